"""A scene's shapes as a still SVG picture, for pages that show a map without running anything."""

from collections.abc import Sequence

from kit.plots import looks
from kit.plots.looks import LOOKS, Look
from kit.plots.table import bounds
from kit.rules import geometry
from kit.rules.scene import Area, Disc, Label, Scene, Shape

WIDTH_PX = 480
_DASHES = {"solid": "none", "dashed": "5 4", "dotted": "2 3"}


def picture(scene: Scene, sides: Sequence[str]) -> str:
    left, bottom, right, top = bounds(scene)
    scale = WIDTH_PX / (right - left)
    height = (top - bottom) * scale
    colours = {side: look.colour for side, look in zip(sides, looks.SIDES, strict=False)}

    def element(shape: Shape, look: Look) -> str:
        style = looks.styled(look, colours.get(str(shape.side), looks.CHALK))
        points = (
            [shape.at]
            if isinstance(shape, Disc | Label)
            else shape.outline
            if isinstance(shape, Area)
            else shape.points
        )
        pixels = [(f"{(x - left) * scale + 1e-6:.1f}", f"{(top - y) * scale + 1e-6:.1f}") for x, y in points]
        if isinstance(shape, Disc):
            start = f'circle cx="{pixels[0][0]}" cy="{pixels[0][1]}" r="{shape.radius * scale:.1f}"'
            style["fill_color"] = style["line_color" if shape.role == "base" else "fill_color"]
        else:
            start = f'{"polygon" if isinstance(shape, Area) else "polyline"} points="{" ".join(map(",".join, pixels))}"'
        return (
            f'<{start} fill="{style["fill_color"]}" fill-opacity="{look.fill_alpha}" stroke="{style["line_color"]}" '
            f'stroke-opacity="{look.line_alpha}" stroke-width="{look.line_width}" '
            f'stroke-dasharray="{_DASHES[look.line_dash]}"/>'
        )

    table = Area(geometry.rectangle(0, 0, scene.width, scene.depth), "zone")
    drawn = [
        element(s, look)
        for role, look in LOOKS.items()
        for s in scene.shapes
        if s.role == role and not isinstance(s, Label)
    ]
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH_PX}" viewBox="0 0 {WIDTH_PX} {height:.0f}">',
            f'<rect width="100%" height="100%" rx="8" fill="{looks.FRAME}"/>',
            element(table, looks.SPACE if scene.space else looks.GROUND),
            *drawn,
            "</svg>\n",
        ]
    )

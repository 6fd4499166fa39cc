"""A scene's shapes as a still SVG picture, for pages that show a map without running anything."""

import math
from collections.abc import Iterator, Sequence
from html import escape

from kit.display.scene import Area, Disc, Label, Path, Scene, Shape
from kit.plots import labels, looks
from kit.plots.looks import LETTERING, LOOKS, Look
from kit.plots.table import bounds, solids
from kit.rules import geometry
from kit.rules.geometry import Point

WIDTH_PX, LETTER_PX = 480, 8.5
_DASHES = {"solid": "none", "dashed": "5 4", "dotted": "2 3"}


def picture(scene: Scene, sides: Sequence[str], detailed: bool = False) -> str:
    """A `detailed` one also has the lettering, arrowheads and each side's badge."""
    left, bottom, right, top = bounds(scene)
    scale = WIDTH_PX / (right - left)
    height = (top - bottom) * scale
    colours = {side: look.colour for side, look in zip(sides, looks.SIDES, strict=False)}

    def element(shape: Shape, look: Look) -> str:
        style = looks.styled(look, colours.get(str(shape.side), looks.CHALK))
        fill = style["fill_color"]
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
            if shape.role == "base" and not detailed:
                fill = style["line_color"]
        else:
            start = f'{"polygon" if isinstance(shape, Area) else "polyline"} points="{" ".join(map(",".join, pixels))}"'
        return (
            f'<{start} fill="{fill}" fill-opacity="{look.fill_alpha}" stroke="{style["line_color"]}" '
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
            *(_details(scene, dict(zip(sides, looks.SIDES, strict=False))) if detailed else ()),
            "</svg>\n",
        ]
    )


def _details(scene: Scene, sides: dict[str, looks.SideLook]) -> Iterator[str]:
    left, _, right, top = frame = bounds(scene)
    scale = WIDTH_PX / (right - left)

    def colour(shape: Shape) -> str:
        return sides[shape.side].colour if shape.side in sides else looks.CHALK

    def polygon(corners: list[Point], fill: str) -> str:
        points = " ".join(f"{(x - left) * scale:.1f},{(top - y) * scale:.1f}" for x, y in corners)
        return f'<polygon points="{points}" fill="{fill}"/>'

    for shape in scene.shapes:
        if isinstance(shape, Disc) and shape.role in ("base", "marker") and shape.side in sides:
            count, size = sides[shape.side].corners, shape.radius * (0.9 if shape.role == "base" else 0.6)
            angles = (360 * (corner + (count % 2 == 0) / 2) / count for corner in range(count))
            fill = colour(shape) if shape.role == "base" else looks.INK
            yield polygon([geometry.towards(shape.at, angle, size) for angle in angles], fill)
        elif isinstance(shape, Path) and shape.arrow:
            before, tip = shape.points[-2:]
            back, size = geometry.bearing_of(tip, before), min(scene.width / 70, math.dist(tip, before))
            barbs = (geometry.towards(tip, back + turn, size) for turn in (-24, 24))
            yield polygon([tip, *barbs], looks.styled(LOOKS[shape.role], colour(shape))["line_color"])

    written = [shape for shape in scene.shapes if isinstance(shape, Label)]
    written.sort(key=lambda label: list(LETTERING).index(label.role))
    shrink = LETTER_PX / 11  # `labels` finds room for 11 px letters
    yield f'<g font-family="{looks.FONT}" font-size="{LETTER_PX}" text-anchor="middle" stroke="{looks.INK}"'
    yield 'stroke-width="2.5" stroke-linejoin="round" paint-order="stroke">'
    for label, x, y, aside, up in labels.place(
        written, solids(scene), frame, WIDTH_PX / shrink / labels.ACROSS_PX
    ):
        style, lines = looks.styled(LETTERING[label.role], colour(label)), label.text.split("\n")
        for number, line in enumerate(lines):
            down = (number - (len(lines) - 1) / 2) * labels.LINE_PX - up + 4
            yield (
                f'<text x="{(x - left) * scale + aside * shrink:.1f}" y="{(top - y) * scale + down * shrink:.1f}" '
                f'fill="{style["text_color"]}" font-weight="{style["text_font_style"]}" '
                f'stroke-opacity="{style["background_fill_alpha"]}">{escape(line)}</text>'
            )
    yield "</g>"

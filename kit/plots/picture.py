"""A scene as a still SVG picture, for pages that show a map without running anything."""

import math
from collections.abc import Iterable, Iterator, Sequence
from html import escape

from kit.display.charts import Marked
from kit.display.marks import marked_scene
from kit.display.scene import Area, Disc, Path, Scene, Shape
from kit.plots import labels, looks, scenery
from kit.plots.looks import LETTERING, LOOKS
from kit.plots.table import arrowhead, by_rank, in_layers, is_piece
from kit.rules import geometry
from kit.rules.geometry import Point

WIDTH_PX, LETTER_PX, SHARE_PX = 480, 8.5, 12
LEAST_FIGURE_PX = 5  # a smaller model shows its side's badge
_DASHES = {"solid": "none", "dashed": "5 4", "dotted": "2 3"}


def picture(scene: Scene, sides: Sequence[str], detailed: bool = False, letters: float = LETTER_PX) -> str:
    """A `detailed` one also has the lettering."""
    pen = _Pen(scene, sides)
    x, y = pen.pixel((0, 0))
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH_PX}" viewBox="0 0 {WIDTH_PX} {pen.height:.0f}">',
            f'<rect width="100%" height="100%" rx="8" fill="{looks.FRAME}"/>',
            f'<g transform="translate({x:.1f} {y:.1f}) scale({pen.scale:.4f} {-pen.scale:.4f})">',
            f"{scenery.ground(scene)}{scenery.terrain(scene)}</g>",
            *(
                part
                for shape in in_layers(scene)
                for part in (pen.piece(shape) if is_piece(shape) else pen.shape(shape))
            ),
            *(pen.lettering(letters) if detailed else ()),
            "</svg>\n",
        ]
    )


def marked(chart: Marked) -> str:
    """A table with shares on it, as HTML. Its letters are large enough for a phone."""
    drawn = picture(marked_scene(chart), chart.sides, True, SHARE_PX)
    drawn = drawn.replace("<svg ", '<svg style="width:100%;max-width:720px;font-weight:600" ', 1)
    return f'<figure style="margin:0">{drawn}<figcaption>{escape(chart.title)}</figcaption></figure>'


class _Pen:
    def __init__(self, scene: Scene, sides: Sequence[str]) -> None:
        self._scene, self._sides = scene, looks.of_sides(sides)
        rim = 0.036 * max(scene.width, scene.depth)
        self._frame = -rim, -rim, scene.width + rim, scene.depth + scene.tray + rim
        self.scale = WIDTH_PX / (scene.width + 2 * rim)
        self.height = (self._frame[3] + rim) * self.scale

    def pixel(self, at: Point) -> Point:
        return (at[0] - self._frame[0]) * self.scale + 1e-6, (self._frame[3] - at[1]) * self.scale + 1e-6

    def _points(self, points: Iterable[Point]) -> str:
        return " ".join(f"{x:.1f},{y:.1f}" for x, y in map(self.pixel, points))

    def _circle(self, disc: Disc) -> str:
        x, y = self.pixel(disc.at)
        return f'circle cx="{x:.1f}" cy="{y:.1f}" r="{disc.radius * self.scale:.1f}"'

    def _colour(self, shape: Shape) -> str:
        return self._sides[shape.side].colour if shape.side in self._sides else looks.CHALK

    def shape(self, shape: Disc | Area | Path) -> Iterator[str]:
        look = looks.styled(LOOKS[shape.role], self._colour(shape))
        if isinstance(shape, Disc):
            starts = [self._circle(shape)]
        elif isinstance(shape, Area):
            starts = [f'polygon points="{self._points(shape.outline)}"']
        else:
            lines = [shape.points, *([arrowhead(shape, self._scene.width / 70)] if shape.arrow else [])]
            starts = [f'polyline points="{self._points(line)}"' for line in lines]
        for start in starts:
            yield (
                f'<{start} fill="{"none" if isinstance(shape, Path) else look["fill_color"]}" '
                f'fill-opacity="{look["fill_alpha"]}" stroke="{look["line_color"]}" '
                f'stroke-opacity="{look["line_alpha"]}" stroke-width="{look["line_width"]}" '
                f'stroke-dasharray="{_DASHES[look["line_dash"]]}"/>'
            )

    def piece(self, disc: Disc) -> Iterator[str]:
        side = self._sides.get(str(disc.side))
        paint = looks.paint(disc.role, side)

        def polygon(outline: Iterable[Point], facing: float = disc.facing) -> str:
            turned = (
                geometry.towards(
                    disc.at, geometry.bearing_of((0, 0), p) + facing, disc.radius * math.hypot(*p)
                )
                for p in outline
            )
            return f'polygon points="{self._points(turned)}"'

        base = polygon(geometry.rectangle(-1, -1, 1, 1)) if disc.square else self._circle(disc)
        rim = 1.5 if disc.role == "marker" else 0.6
        yield f'<{base} fill="{paint.base}" stroke="{paint.rim}" stroke-width="{rim}"/>'
        if disc.figure and disc.radius * self.scale >= LEAST_FIGURE_PX:
            yield from (f'<{polygon(part)} fill="{paint.figure}"/>' for part in disc.figure.body)
            yield from (f'<{polygon(part)} fill="{paint.base}"/>' for part in disc.figure.marks)
        elif side:
            yield f'<{polygon(((0.8 * x, 0.8 * y) for x, y in looks.badge(side)), 0)} fill="{paint.figure}"/>'

    def lettering(self, letters: float) -> Iterator[str]:
        shrink = letters / 11  # `labels` finds room for 11 px letters
        solids = [
            s
            for s in self._scene.shapes
            if isinstance(s, Disc) and s.role in ("base", "marker", "aim", "ghost")
        ]
        written = sorted(by_rank(self._scene), key=lambda label: label.role != "caption")
        yield f'<g font-family="{looks.FONT}" font-size="{letters}" text-anchor="middle" stroke="{looks.INK}"'
        yield 'stroke-width="2.5" stroke-linejoin="round" paint-order="stroke">'
        for label, x, y, aside, up in labels.place(
            written, solids, self._frame, WIDTH_PX / shrink / labels.ACROSS_PX
        ):
            style, lines = looks.styled(LETTERING[label.role], self._colour(label)), label.text.split("\n")
            x, y = self.pixel((x, y))
            for number, line in enumerate(lines):
                down = (number - (len(lines) - 1) / 2) * labels.LINE_PX - up + 4
                yield (
                    f'<text x="{x + aside * shrink:.1f}" y="{y + down * shrink:.1f}" fill="{style["colour"]}" '
                    f'stroke-opacity="{max(0.5, style["plate"])}">{escape(line)}</text>'
                )
        yield "</g>"

"""Templates at true size. One that is larger than the page comes in pieces, to tape edge to edge."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import product
from typing import Any, NamedTuple

import shapely
from reportlab.lib.units import inch, mm
from reportlab.platypus import Flowable
from shapely.geometry.base import BaseGeometry

from kit.display.pack import Cutout, inches
from kit.printing import pieces
from kit.printing.fonts import BOLD, ITALIC, PLAIN
from kit.printing.lettering import TextStyle, centred, width_of

GAP, RULER_HEIGHT = 8.0, 50.0  # points
RULER_INCHES, RULER_MM = 6, 150
SMALLEST_NOTE = 5.5  # a template too small for notes of this size goes without them
_ADVICE = 'Print at 100% or "actual size", never "fit to page", and on one side. Cut along the outlines.'


class _Part(NamedTuple):
    """A whole cut-out, or one piece of it. Its shape is in points, from the cut-out's centre."""

    cutout: Cutout
    shape: shapely.Polygon
    number: int = 1
    of: int = 1
    joins: tuple[tuple[int, BaseGeometry], ...] = ()  # each neighbour's number, and their common edge

    @property
    def size(self) -> tuple[float, float]:
        left, bottom, right, top = self.shape.bounds
        return right - left, top - bottom


def _parts(cutout: Cutout, width: float, height: float) -> list[_Part]:
    across, up = cutout.width * inch, (cutout.depth or cutout.width) * inch
    whole = shapely.box(-across / 2, -up / 2, across / 2, up / 2)
    if not cutout.depth:
        whole = shapely.Point(0, 0).buffer(across / 2, quad_segs=90)
    columns, rows = math.ceil(across / width), math.ceil(up / height)
    if columns == rows == 1:
        return [_Part(cutout, whole)] * cutout.copies
    xs = [across * (column / columns - 0.5) for column in range(columns + 1)]
    ys = [up * (0.5 - row / rows) for row in range(rows + 1)]
    tiles = (shapely.box(xs[c], ys[r + 1], xs[c + 1], ys[r]) for r, c in product(range(rows), range(columns)))
    shapes = [shape for tile in tiles if isinstance(shape := whole & tile, shapely.Polygon) and shape.area]
    parts = []
    for number, shape in enumerate(shapes, 1):
        edges = ((n, shape & other) for n, other in enumerate(shapes, 1) if n != number)
        parts.append(_Part(cutout, shape, number, len(shapes), tuple(e for e in edges if e[1].length)))
    return parts


@dataclass
class _Page:
    """A page being packed. A part takes the first free rectangle that holds it."""

    free: list[tuple[float, float, float, float]]  # left, top, width and height
    placed: list[tuple[_Part, float, float]] = field(default_factory=list)

    def takes(self, part: _Part) -> bool:
        across, up = part.size
        for index, (left, top, width, height) in enumerate(self.free):
            if across <= width + 1e-6 and up <= height + 1e-6:
                self.placed.append((part, left, top))
                self.free[index : index + 1] = [
                    (left + across + GAP, top, width - across - GAP, up),
                    (left, top - up - GAP, width, height - up - GAP),
                ]
                return True
        return False


def pages(cutouts: Iterable[Cutout], width: float, height: float) -> Iterator[list[Any]]:
    def top() -> list[Any]:
        return [*pieces.banner("Cut-outs, at true size"), TextStyle(8).text(_ADVICE, spaceAfter=6)]

    height -= pieces.height_of(top(), width) + 1
    room = width, height - RULER_HEIGHT
    parts = [part for cutout in cutouts if cutout.copies for part in _parts(cutout, *room)]
    filled: list[_Page] = []
    for part in sorted(parts, key=lambda part: -part.cutout.width):
        if not any(page.takes(part) for page in filled):
            filled.append(_Page([(0, height, *room)]))
            filled[-1].takes(part)
    for page in filled:
        yield [*top(), _DrawnPage(page, width, height)]


class _DrawnPage(Flowable):
    def __init__(self, page: _Page, width: float, height: float) -> None:
        super().__init__()
        self._page, self.width, self.height = page, width, height

    def wrap(self, *_: float) -> tuple[float, float]:
        return self.width, self.height

    def draw(self) -> None:
        for part, left, top in self._page.placed:
            self.canv.saveState()
            self.canv.translate(left - part.shape.bounds[0], top - part.shape.bounds[3])
            _draw(self.canv, part)
            self.canv.restoreState()
        _ruler(self.canv, self.width)


def _stroke(canvas: Any, lines: BaseGeometry, thickness: float) -> None:
    canvas.setLineWidth(thickness)
    for line in shapely.get_parts(lines):
        if line.length:
            first, *rest = shapely.get_coordinates(line).tolist()
            path = canvas.beginPath()
            path.moveTo(*first)
            for point in rest:
                path.lineTo(*point)
            canvas.drawPath(path)


def _draw(canvas: Any, part: _Part) -> None:
    cutout, radius = part.cutout, part.cutout.width * inch / 2
    _stroke(canvas, part.shape.exterior, 1.2)
    if cutout.notes:
        arm = min(12, radius / 8)
        cross = shapely.MultiLineString([[(-arm, 0), (arm, 0)], [(0, -arm), (0, arm)]])
        _stroke(canvas, (cross | shapely.Point(0, 0).buffer(arm / 2).exterior) & part.shape, 0.5)
    if cutout.notes and not cutout.depth:
        ways = ((math.sin(a), math.cos(a)) for a in (math.radians(5 * step) for step in range(72)))
        ticks = [[(x * r, y * r) for r in (radius, radius - min(7, radius / 12))] for x, y in ways]
        _stroke(canvas, shapely.MultiLineString(ticks) & part.shape, 0.35)
    for neighbour, edge in part.joins:
        _join(canvas, part, neighbour, edge)
    _name(canvas, part)


def _join(canvas: Any, part: _Part, neighbour: int, edge: BaseGeometry) -> None:
    left, bottom, right, top = edge.bounds
    x, y, upright = (left + right) / 2, (bottom + top) / 2, top - bottom > right - left
    inward = 1 if (part.shape.centroid.x > x if upright else part.shape.centroid.y > y) else -1
    away = (18 if math.hypot(x, y) < 60 else 8) * inward  # clear of the centre's cross
    canvas.saveState()
    canvas.translate(*((x + away, y) if upright else (x, y + away)))
    canvas.rotate(90 if upright else 0)
    text = f"tape to piece {neighbour}" if edge.length > 80 else str(neighbour)
    centred(canvas, 0, 0, text, 7, ITALIC)
    canvas.restoreState()


def _name(canvas: Any, part: _Part) -> None:
    cutout, (across, up) = part.cutout, part.size
    if not cutout.notes:
        size = min(14, 0.75 * across / width_of(cutout.name, 1, BOLD))
        centred(canvas, 0, 0, cutout.name, size, BOLD)
        return
    size_told = f"{inches(cutout.width)} " + (f"by {inches(cutout.depth)}" if cutout.depth else "across")
    size_told = cutout.size or size_told
    needed = [size_told]
    if part.of > 1:
        needed.append(f"Piece {part.number} of {part.of}")
        if cutout.copies > 1:
            needed.append(f"Print {cutout.copies} sets")
    x, y = part.shape.centroid.x, part.shape.centroid.y
    reach = min(0.8 * across, 1.4 * part.shape.exterior.distance(part.shape.centroid))
    roomy = all(width_of(note, SMALLEST_NOTE) <= reach for note in cutout.notes)
    notes = [*needed, *cutout.notes] if roomy else needed
    size = min(9, reach / max(width_of(note, 1, BOLD) for note in notes))
    title = min(20, reach / width_of(cutout.name, 1, BOLD))
    clear = min(14, up / 12) if math.hypot(x, y) < 30 else 2  # of the centre's cross
    centred(canvas, x, y + clear + 0.6 * title, cutout.name, title, BOLD)
    for line, note in enumerate(notes):
        centred(canvas, x, y - clear - size * (0.8 + 1.35 * line), note, size, PLAIN if line else BOLD)


def _ruler(canvas: Any, width: float) -> None:
    """Draw a ruler: inches above its line, and millimetres below."""
    left, line = (width - RULER_INCHES * inch) / 2, 25
    canvas.setLineWidth(0.5)
    canvas.line(left, line, left + RULER_INCHES * inch, line)
    for eighth in range(8 * RULER_INCHES + 1):
        x = left + eighth * inch / 8
        canvas.line(x, line, x, line + {0: 8, 4: 5.5}.get(eighth % 8, 3))
        if eighth % 8 == 0:
            centred(canvas, x, line + 12, f'{eighth // 8}"', 6.5)
    for step in range(0, RULER_MM + 1, 5):
        x = left + step * mm
        canvas.line(x, line, x, line - (3 if step % 10 else 6))
        if step % 50 == 0:
            centred(canvas, x, line - 10, f"{step} mm", 6.5)
    centred(canvas, width / 2, 4, "Check this ruler against a real one before you cut.", 7, ITALIC)

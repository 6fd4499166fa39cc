"""A map to scale. Dimensions and names stand outside its rims, in as many lanes as keep them apart."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from typing import Any, Literal, NamedTuple

from reportlab.platypus import Flowable

from kit.display.pack import Dimension, Map, Rim
from kit.display.scene import Area, Disc, Label, Path, Role
from kit.printing.fonts import BOLD, ITALIC, PLAIN
from kit.printing.lettering import centred, width_of, wrapped
from kit.rules.geometry import Point

SIZE, SMALLEST, HATCH = 7.0, 5.0, 7.0  # points
LINE, LANE = 2, 4  # points that a line of a label, and a lane, have beyond their letters
RIMS: tuple[Rim, ...] = ("left", "right", "bottom", "top")


class _Ink(NamedTuple):
    line: float = 0.7
    dash: tuple[float, ...] = ()
    fill: Literal["none", "hatched", "white", "black"] = "none"


_INKS: dict[Role, _Ink] = {
    "zone": _Ink(0.7, fill="hatched"),
    "range": _Ink(0.7, (3, 2)),
    "field": _Ink(0.7, (3, 2)),
    "ruin": _Ink(0.7, (1, 1.5)),
    "building": _Ink(1.4, fill="white"),
    "marker": _Ink(0.5, fill="black"),
    "ghost": _Ink(0.9, fill="white"),
    "clear": _Ink(4),
}


class _Mark(NamedTuple):
    """Something written along a rim, from `low` to `high` in points."""

    rim: Rim
    text: str
    at: float
    low: float
    high: float
    font: str
    size: float
    upright: bool = False
    dimension: Dimension | None = None


def _axis(rim: Rim) -> int:
    return int(rim in ("left", "right"))


def _marks(plan: Map, scale: float, size: float) -> Iterator[_Mark]:
    """All that is written round a map, from the rim outwards."""
    for rim in RIMS:
        lines = plan.rows if _axis(rim) else plan.columns
        for name, place in lines.items():
            apart = (plan.width, plan.depth)[_axis(rim)] * scale / len(lines)
            fitted = size if size > SIZE else max(SMALLEST, min(size, 0.75 * apart))
            at = place * scale
            half = fitted / 2 if _axis(rim) else width_of(name, fitted, BOLD) / 2 + 0.7
            yield _Mark(rim, name, at, at - half, at + half, BOLD, fitted, upright=True)
    sized = []
    for each in plan.dimensions:
        low, high = sorted(point[_axis(each.rim)] * scale for point in (each.start, each.end))
        half, at = width_of(each.text, size) / 2 + 2, (low + high) / 2
        if high - low > 2 * half + 4:
            sized.append(_Mark(each.rim, each.text, at, low, high, PLAIN, size, dimension=each))
        elif high > low:  # too short to hold its own figure
            sized.append(
                _Mark(each.rim, each.text, high + half, low, high + 2 * half, PLAIN, size, dimension=each)
            )
    for rim, text in plan.rims.items():
        half, at = width_of(text, size, BOLD) / 2 + 2, (plan.width, plan.depth)[_axis(rim)] * scale / 2
        yield _Mark(rim, text, at, at - half, at + half, BOLD, size)
    yield from sorted(sized, key=lambda mark: mark.high - mark.low)


def _in_lanes(plan: Map, scale: float, size: float) -> list[tuple[_Mark, int]]:
    taken: defaultdict[tuple[Rim, int], list[_Mark]] = defaultdict(list)
    for mark in _marks(plan, scale, size):
        lane = 0
        while any(min(mark.high, m.high) - max(mark.low, m.low) > 0.01 for m in taken[mark.rim, lane]):
            lane += 1
        taken[mark.rim, lane].append(mark)
    return [(mark, lane) for (_, lane), marks in taken.items() for mark in marks]


def _margins(plan: Map, scale: float, size: float) -> dict[Rim, float]:
    """The room that the marks take beyond each rim, including any that run past a corner."""
    room = dict.fromkeys(RIMS, 3.0)
    for mark, lane in _in_lanes(plan, scale, size):
        axis = _axis(mark.rim)
        before, after = RIMS[2 * axis : 2 * axis + 2]
        room[mark.rim] = max(room[mark.rim], (size + LANE) * (lane + 1) + 3)
        room[before] = max(room[before], -mark.low)
        room[after] = max(room[after], mark.high - (plan.width, plan.depth)[axis] * scale)
    return room


class DrawnMap(Flowable):
    """A map, drawn as large as fits in `width` by `height`, with `letters` of that many points."""

    def __init__(self, plan: Map, width: float, height: float, letters: float = SIZE) -> None:
        super().__init__()
        self._letters = letters
        self.hAlign, self._plan = "CENTER", plan
        self._scale = min(width / plan.width, height / plan.depth)
        for _ in range(200):
            self._room = room = _margins(plan, self._scale, self._letters)
            self._size = plan.width * self._scale, plan.depth * self._scale
            self.width = self._size[0] + room["left"] + room["right"]
            self.height = self._size[1] + room["bottom"] + room["top"]
            if self.width <= width and self.height <= height:
                break
            self._scale *= 0.985

    def wrap(self, *_: float) -> tuple[float, float]:
        return self.width, self.height

    def draw(self) -> None:
        canvas, plan = self.canv, self._plan
        canvas.translate(self._room["left"], self._room["bottom"])
        self._grid()
        marks = _in_lanes(plan, self._scale, self._letters)
        for mark, lane in marks:
            self._dimension_lines(mark, lane)
        canvas.saveState()
        table = canvas.beginPath()
        table.rect(-2, -2, self._size[0] + 4, self._size[1] + 4)
        canvas.clipPath(table, stroke=0)  # a range ends at the table's edge
        for shape in plan.shapes:
            if not isinstance(shape, Label):
                self._shape(shape)
        canvas.restoreState()
        canvas.setLineWidth(1.3)
        canvas.rect(0, 0, *self._size)
        for mark, lane in marks:
            turned = 90 if _axis(mark.rim) and not mark.upright else 0
            self._words(self._beside(mark.rim, mark.at, lane), mark.text, mark.font, mark.size, turned)
        self._labels([shape for shape in plan.shapes if isinstance(shape, Label)])

    def _at(self, point: Point) -> Point:
        return point[0] * self._scale, point[1] * self._scale

    def _beside(self, rim: Rim, along: float, lane: float) -> Point:
        away = 2.5 + (self._letters + LANE) * (lane + 0.5)
        out = -away if rim in ("left", "bottom") else self._size[1 - _axis(rim)] + away
        return (out, along) if _axis(rim) else (along, out)

    def _grid(self) -> None:
        canvas, (width, depth) = self.canv, self._size
        xs, ys = ([at * self._scale for at in of.values()] for of in (self._plan.columns, self._plan.rows))
        canvas.setLineWidth(0.25)
        canvas.lines([*((x, 0, x, depth) for x in xs), *((0, y, width, y) for y in ys)])
        if len(xs) * (self._letters + LANE) < width:  # dots would clog a finer grid
            for x, y in product(xs, ys):
                canvas.circle(x, y, 1.2, stroke=0, fill=1)

    def _dimension_lines(self, mark: _Mark, lane: int) -> None:
        if not mark.dimension:
            return
        canvas, points = self.canv, [self._at(mark.dimension.start), self._at(mark.dimension.end)]
        ends = [self._beside(mark.rim, point[_axis(mark.rim)], lane) for point in points]
        canvas.saveState()
        canvas.setLineWidth(0.5)
        canvas.lines([(*ends[0], *ends[1]), *((x - 2, y - 2, x + 2, y + 2) for x, y in ends)])
        canvas.setLineWidth(0.35)
        canvas.setDash([0.8, 1.6])
        canvas.lines([(*point, *end) for point, end in zip(points, ends, strict=True)])
        canvas.restoreState()

    def _shape(self, shape: Disc | Area | Path) -> None:
        canvas, ink = self.canv, _INKS.get(shape.role, _Ink())
        path = canvas.beginPath()
        if isinstance(shape, Disc):
            path.circle(*self._at(shape.at), shape.radius * self._scale)
        else:
            points = [self._at(p) for p in (shape.outline if isinstance(shape, Area) else shape.points)]
            path.moveTo(*points[0])
            for point in points[1:]:
                path.lineTo(*point)
            if isinstance(shape, Area):
                path.close()
        canvas.saveState()
        canvas.setLineWidth(ink.line)
        canvas.setDash(list(ink.dash))
        canvas.setFillGray(ink.fill != "black")
        canvas.drawPath(path, fill=ink.fill in ("white", "black"))
        if ink.fill == "hatched":
            canvas.clipPath(path, stroke=0)
            canvas.setLineWidth(0.25)
            width, depth = self._size
            starts = (HATCH * step - depth for step in range(int((width + depth) / HATCH) + 1))
            canvas.lines([(x, 0, x + depth, depth) for x in starts])
        canvas.restoreState()

    def _words(self, at: Point, text: str, font: str, size: float, turned: float) -> None:
        """Write on a white patch, so that no line runs through the text."""
        canvas, half = self.canv, width_of(text, size, font) / 2 + 0.7
        canvas.saveState()
        canvas.translate(*at)
        canvas.rotate(turned)
        _patch(canvas, (0, 0), (half, 0.55 * size))
        centred(canvas, 0, 0, text, size, font)
        canvas.restoreState()

    def _labels(self, labels: list[Label]) -> None:
        """Draw each label on the table, moved up or down until it is clear of the others."""
        placed: list[tuple[Point, Point]] = []
        size, leading = self._letters, self._letters + LINE
        for label in labels:
            font = ITALIC if label.role == "note" else BOLD
            room = self._size[0] - 8
            lines = [line for part in label.text.split("\n") for line in wrapped(part, size, font, room)]
            half = max(width_of(line, size, font) for line in lines) / 2 + 1.5, len(lines) * leading / 2
            x, y = self._place(label, half, placed)
            placed.append(((x, y), half))
            _patch(self.canv, (x, y), half)
            for number, line in enumerate(lines):
                centred(self.canv, x, y + half[1] - leading * (number + 0.5), line, size, font)

    def _place(self, label: Label, half: Point, placed: list[tuple[Point, Point]]) -> Point:
        (x, y), clear, (width, depth) = self._at(label.at), self._at(label.clear), self._size
        hides_it = any(clear) and (clear[0] < half[0] or clear[1] < half[1])
        sits = "above" if label.sits == "on" and hides_it else label.sits
        across, up = half[0] + 3, half[1] + 3
        x += clear[0] + across if sits == "right" else 0
        y += (clear[1] + up) * {"above": 1, "below": -1}.get(sits, 0)
        x, y = max(min(x, width - across), min(across, width / 2)), min(max(y, up), depth - up)

        def free(y: float) -> bool:
            apart = (abs(x - a) >= half[0] + w or abs(y - b) >= half[1] + h for (a, b), (w, h) in placed)
            return up <= y <= depth - up and all(apart)

        return x, next(filter(free, (y + 2 * step for step in sorted(range(-60, 61), key=abs))), y)


def _patch(canvas: Any, at: Point, half: Point) -> None:
    canvas.setFillGray(1)
    canvas.rect(at[0] - half[0], at[1] - half[1], 2 * half[0], 2 * half[1], stroke=0, fill=1)
    canvas.setFillGray(0)

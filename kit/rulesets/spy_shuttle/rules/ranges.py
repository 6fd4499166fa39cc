"""Range, arc and obstruction."""

import math
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import starmap
from typing import NamedTuple

import shapely

from kit.rules import geometry
from kit.rules.geometry import Point
from kit.rules.plane import nearest_on
from kit.rulesets.spy_shuttle.rules.ships import ARCS, Arc
from kit.rulesets.spy_shuttle.rules.templates import CORNER, Base

BAND, BANDS = 100.0, 3
TOUCHING = 0.01  # mm
_FROM_THE_MIDDLE = [n / 20 for n in sorted(range(21), key=lambda n: abs(n - 10))]


class Sight(NamedTuple):
    """The line that decides a shot."""

    line: tuple[Point, Point]
    obstructed: bool

    @property
    def length(self) -> float:
        return math.dist(*self.line)

    @property
    def range(self) -> int:
        return band(self.length)


def band(length: float) -> int:
    return max(1, math.ceil(length / BAND - 1e-9))


def gap(a: Base, b: Base) -> float:
    """The distance between the nearest points of two bases."""
    return 0 if a.overlaps(b) else min(*map(a.gap, b.corners), *map(b.gap, a.corners))


def may_reach(a: Base, b: Base, length: float) -> bool:
    """Whether two bases may be within `length`. It is quick, and False is certain."""
    return math.dist(a.at, b.at) <= length + CORNER * (a.size + b.size)


def in_range(a: Base, b: Base) -> bool:
    reach = BAND * BANDS
    return math.dist(a.at, b.at) <= reach or (may_reach(a, b, reach) and band(gap(a, b)) <= BANDS)


def touching(a: Base, b: Base) -> bool:
    return may_reach(a, b, TOUCHING) and a.sunk_in(b) > -2 * TOUCHING and gap(a, b) < TOUCHING


def may_see(attacker: Base, target: Base, arc: Arc) -> bool:
    """Whether any of the target may be in an arc. It is quick, and False is certain."""
    (right, forward), room = attacker.relative(target.at), CORNER * target.size
    for edges in _wedges(attacker.size, arc):
        for across, on in edges:
            if right * across + forward * on < -room * math.hypot(across, on):
                break
        else:
            return True
    return False


@cache
def _wedges(size: float, arc: Arc) -> tuple[tuple[Point, ...], ...]:
    """Each part of an arc, as the inward normals of its edges, in (right, forward) from the base's centre."""
    slope = math.tan(math.radians(ARCS[size] / 2))
    front, rear = ((-1, slope), (1, slope)), ((-1, -slope), (1, -slope))
    parts: dict[Arc, tuple[tuple[Point, ...], ...]] = {
        "front": (front,),
        "rear": (front, rear),
        "wide": (((0, 1),),),
        "turret": ((),),
    }
    return parts[arc]


def _in_arc(outline: list[Point], size: float, arc: Arc) -> Iterator[list[Point]]:
    """The parts of an outline, as a base sees it, that are in its arc."""
    for edges in _wedges(size, arc):
        part = outline
        for across, on in edges:
            inside = [right * across + forward * on for right, forward in part]
            part = _cut(part, inside) if part and min(inside) < 0 else part
        if part:
            yield part


def covered(base: Base, arc: Arc = "front", reach: float = 10_000) -> list[shapely.Polygon]:
    """The ground that an arc covers, in one part or two."""
    square = list(geometry.rectangle(-reach, -reach, reach, reach))
    return [shapely.Polygon(base.points(part)) for part in _in_arc(square, base.size, arc)]


def sight(
    attacker: Base, target: Base, rocks: Iterable[shapely.Polygon] = (), arc: Arc = "front"
) -> Sight | None:
    """The line to the nearest part of the target that is in arc, or None if no part is."""
    lines, obstacles = sight_lines(attacker, target, arc), list(rocks)
    for line in lines:
        if not obstacles or not shapely.intersects(shapely.linestrings(line), obstacles).any():
            return Sight(line, False)
    return Sight(lines[0], True) if lines else None


@lru_cache(maxsize=1024)
def sight_lines(attacker: Base, target: Base, arc: Arc) -> tuple[tuple[Point, Point], ...]:
    """The shortest lines to the part of the target that is in arc."""
    parts = _in_arc(attacker.relatives(target.corners), attacker.size, arc)
    each = [_nearest_lines(attacker.size / 2, part) for part in parts]
    lines = each[0] if len(each) == 1 else min(each, key=lambda lines: math.dist(*lines[0]), default=[])
    ends = attacker.points([end for line in lines for end in line])
    return tuple(zip(ends[::2], ends[1::2], strict=True))


def _cut(outline: list[Point], inside: list[float]) -> list[Point]:
    """The part of an outline on one side of a line. `inside` is how far each corner is on that side."""
    kept = []
    for n, (x, y) in enumerate(outline):
        if inside[n - 1] * inside[n] < 0:
            (x0, y0), part = outline[n - 1], inside[n - 1] / (inside[n - 1] - inside[n])
            kept.append((x0 + part * (x - x0), y0 + part * (y - y0)))
        if inside[n] >= 0:
            kept.append((x, y))
    return kept


def _sides(half: float, least: float, most: float) -> tuple[float, ...]:
    """The sides of a base on 0 that face some part of a span."""
    return (-half,) if most < 0 else (half,) if least > 0 else (-half, half)


def _nearest_lines(half: float, seen: list[Point]) -> list[tuple[Point, Point]]:
    """The shortest lines from a base on (0, 0) to an outline. Parallel edges have many, and the middle one is first."""
    low, (xs, ys) = -half, zip(*seen, strict=True)
    lines = [
        ((half if x > half else low if x < low else x, half if y > half else low if y < low else y), (x, y))
        for x, y in seen
    ]
    edges = list(zip((seen[-1], *seen), seen, strict=False))
    for x in _sides(half, min(xs), max(xs)):
        for y in _sides(half, min(ys), max(ys)):
            lines += [((x, y), nearest_on(start, end, (x, y))) for start, end in edges]
    lengths = list(starmap(math.dist, lines))
    least = min(lengths) + 1e-6
    first, *others = [line for line, length in zip(lines, lengths, strict=True) if length < least]
    if all(math.dist(start, first[0]) < 1e-3 for start, _ in others):
        return [first]
    last = max([first, *others], key=lambda line: math.dist(line[0], first[0]))
    first = max([first, *others], key=lambda line: math.dist(line[0], last[0]))

    ((x0, y0), (u0, v0)), ((x1, y1), (u1, v1)) = first, last
    dx, dy, du, dv = x1 - x0, y1 - y0, u1 - u0, v1 - v0
    return [((x0 + part * dx, y0 + part * dy), (u0 + part * du, v0 + part * dv)) for part in _FROM_THE_MIDDLE]


def how_far(thing: shapely.Polygon, origin: shapely.Geometry, wholly: bool) -> float:
    """The distance that "within range" goes by: to the thing's nearest point, or to its furthest corner."""
    if not wholly:
        return thing.distance(origin)
    return float(shapely.distance(shapely.points(thing.exterior.coords), origin).max())

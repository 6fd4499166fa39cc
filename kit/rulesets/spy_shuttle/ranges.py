"""Range, arc and obstruction."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import shapely

from kit.rules.geometry import Point
from kit.rulesets.spy_shuttle.flying import Base
from kit.rulesets.spy_shuttle.ships import ARCS

BAND, BANDS = 100.0, 3
TOUCHING = 0.01  # mm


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


def touching(a: Base, b: Base) -> bool:
    return a.shape.distance(b.shape) < TOUCHING


def arc(base: Base, reach: float = 10_000) -> shapely.Polygon:
    across = reach * math.tan(math.radians(ARCS[base.size] / 2))
    return shapely.Polygon([base.at, base.point(-across, reach), base.point(across, reach)])


def between(a: shapely.Geometry, b: shapely.Geometry) -> tuple[Point, Point]:
    (x0, y0), (x1, y1) = shapely.shortest_line(a, b).coords
    return (x0, y0), (x1, y1)


def sight(
    attacker: Base, target: Base, rocks: Iterable[shapely.Polygon] = (), turret: bool = False
) -> Sight | None:
    """From the nearest points, counting only the part of the target in arc. None if no part is."""
    own, seen = attacker.shape, target.shape if turret else target.shape.intersection(arc(attacker))
    if seen.is_empty:
        return None
    obstacles = list(rocks)
    sights = [
        Sight(line, any(shapely.LineString(line).intersects(rock) for rock in obstacles))
        for line in _nearest_lines(own, seen)
    ]
    return next((clear for clear in sights if not clear.obstructed), sights[0])


def _nearest_lines(a: shapely.Geometry, b: shapely.Geometry) -> list[tuple[Point, Point]]:
    """Parallel edges have many nearest lines, and the attacker may choose. The middle one comes first."""
    lines = [between(shapely.Point(corner), b) for corner in shapely.get_coordinates(a)]
    lines += [between(a, shapely.Point(corner)) for corner in shapely.get_coordinates(b)]
    least = min(math.dist(*line) for line in lines)
    first, *others = [line for line in lines if math.dist(*line) < least + 1e-6]
    last = max([first, *others], key=lambda line: math.dist(line[0], first[0]))
    if math.dist(last[0], first[0]) < 1e-3:
        return [first]
    first = max([first, *others], key=lambda line: math.dist(line[0], last[0]))

    def mixed(end: int, part: float) -> Point:
        (x0, y0), (x1, y1) = first[end], last[end]
        return x0 + part * (x1 - x0), y0 + part * (y1 - y0)

    return [(mixed(0, n / 20), mixed(1, n / 20)) for n in sorted(range(21), key=lambda n: abs(n - 10))]


def how_far(thing: shapely.Polygon, origin: shapely.Geometry, wholly: bool) -> float:
    """The distance that "within range" goes by: to the thing's nearest point, or to its furthest corner."""
    if not wholly:
        return thing.distance(origin)
    return float(shapely.distance(shapely.points(thing.exterior.coords), origin).max())

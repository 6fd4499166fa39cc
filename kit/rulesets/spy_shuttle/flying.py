"""Square bases on manoeuvre templates."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import shapely

from kit.rules import geometry
from kit.rules.geometry import Point

STRAIGHT = 40.0  # mm for each point of speed
CURVES = {"bank": (45, (80, 130, 180)), "turn": (90, (35, 62.5, 90))}  # degrees, and the radius at each speed
SLACK = 1e-5  # bases that overlap by less than this only touch


class Manoeuvre(NamedTuple):
    speed: int
    way: str
    colour: str = "white"

    @property
    def name(self) -> str:
        return f"{self.speed} {self.way}"

    @property
    def length(self) -> float:
        if curve := CURVES.get(self.way.split()[0]):
            return math.radians(curve[0]) * curve[1][self.speed - 1]
        return STRAIGHT * self.speed

    def along(self, distance: float) -> tuple[Point, float]:
        """A point on the template's middle line, as (right, forward) from its start, and the bearing there.

        The line runs straight on past both ends.
        """
        curve = CURVES.get(self.way.split()[0])
        if not curve or distance <= 0:
            return (0, distance), 0
        radius, sign = curve[1][self.speed - 1], 1 if self.way.endswith("right") else -1
        angle, beyond = min(distance, self.length) / radius, max(0, distance - self.length)
        right = radius * (1 - math.cos(angle)) + beyond * math.sin(angle)
        return (sign * right, radius * math.sin(angle) + beyond * math.cos(angle)), sign * math.degrees(angle)


class Base(NamedTuple):
    at: Point
    facing: float
    size: float

    def point(self, right: float, forward: float) -> Point:
        sin, cos = math.sin(math.radians(self.facing)), math.cos(math.radians(self.facing))
        return self.at[0] + right * cos + forward * sin, self.at[1] - right * sin + forward * cos

    @property
    def corners(self) -> tuple[Point, ...]:
        half = self.size / 2
        return tuple(self.point(*corner) for corner in geometry.rectangle(-half, -half, half, half))

    @property
    def shape(self) -> shapely.Polygon:
        return shapely.Polygon(self.corners)

    def overlaps(self, other: "Base") -> bool:
        """Two squares overlap unless one of their four edge directions separates them."""
        turned = math.radians(other.facing - self.facing)
        spread = abs(math.cos(turned)) + abs(math.sin(turned))
        dx, dy = other.at[0] - self.at[0], other.at[1] - self.at[1]
        for a, b in ((self, other), (other, self)):
            sin, cos = math.sin(math.radians(a.facing)), math.cos(math.radians(a.facing))
            if (
                max(abs(dx * cos - dy * sin), abs(dx * sin + dy * cos))
                >= (a.size + b.size * spread) / 2 - SLACK
            ):
                return False
        return True

    def on_table(self, width: float, depth: float) -> bool:
        return geometry.bases_inside(self.corners, 0, 0, 0, width, depth)


class Flight(NamedTuple):
    start: Base
    manoeuvre: Manoeuvre
    end: Base
    flown: float  # how much of the template was used
    bumped: bool = False

    @property
    def line(self) -> tuple[Point, ...]:
        steps = 12 if self.manoeuvre.way.split()[0] in CURVES else 1
        ahead = (self.manoeuvre.along(max(self.flown, 0) * step / steps)[0] for step in range(steps + 1))
        return tuple(self.start.point(right, forward + self.start.size / 2) for right, forward in ahead)

    def template(self, width: float) -> shapely.Polygon:
        return shapely.LineString(self.line).buffer(width / 2, cap_style="flat", join_style="mitre")


def _halve(low: float, high: float, past: Callable[[float], bool]) -> float:
    """The last value before `past` turns true."""
    while high - low > 1e-7:
        middle = (low + high) / 2
        low, high = (low, middle) if past(middle) else (middle, high)
    return low


def _riding(start: Base, manoeuvre: Manoeuvre, flown: float) -> Base:
    """The base with the middles of its rear and front edges on the template's line."""
    rear, bearing = manoeuvre.along(flown)
    if flown < manoeuvre.length:
        reach = _halve(
            0, 2 * start.size, lambda d: math.dist(manoeuvre.along(flown + d)[0], rear) > start.size
        )
        bearing = geometry.bearing_of(rear, manoeuvre.along(flown + reach)[0])
    right, forward = geometry.towards(rear, bearing, start.size / 2)
    return Base(
        start.point(right, forward + start.size / 2), round(start.facing + bearing, 9) % 360, start.size
    )


def fly(start: Base, manoeuvre: Manoeuvre, others: Sequence[Base] = ()) -> Flight:
    """A ship that would end on another backs along its template until it is clear, and does not turn round."""

    def blocked(flown: float) -> bool:
        here = _riding(start, manoeuvre, flown)
        return any(here.overlaps(other) for other in others)

    flown = manoeuvre.length
    if not blocked(flown):
        end = _riding(start, manoeuvre, flown)
        return Flight(
            start,
            manoeuvre,
            end._replace(facing=(end.facing + 180 * (manoeuvre.way == "K-turn")) % 360),
            flown,
        )
    while (flown := flown - 1) > -start.size:
        if not blocked(flown):
            flown = _halve(flown, flown + 1, blocked)
            return Flight(start, manoeuvre, _riding(start, manoeuvre, flown), flown, bumped=True)
    return Flight(start, manoeuvre, start, -start.size, bumped=True)


def barrel_roll(start: Base, side: str, slide: float = 0) -> Flight:
    """A 1 straight out of one side. The ship keeps its facing, and may end `slide` further forward."""
    sign, ahead = 1 if side == "right" else -1, Manoeuvre(1, "straight")
    sideways = Base(start.point(0, slide / 2), start.facing + 90 * sign, start.size)
    return Flight(
        sideways,
        ahead,
        start._replace(at=start.point(sign * (start.size + ahead.length), slide)),
        ahead.length,
    )


def cleared(base: Base, others: Iterable[Base], width: float, depth: float) -> Base:
    """The base, moved the least distance that leaves it on the table and on no other."""
    others = list(others)
    if base.on_table(width, depth) and not any(base.overlaps(other) for other in others):
        return base
    own = base._replace(at=(0, 0)).corners
    reach = max(x for x, _ in own)
    room: shapely.Geometry = shapely.box(reach, reach, width - reach, depth - reach)
    for other in others:
        swept = shapely.MultiPoint([(x + dx, y + dy) for x, y in other.corners for dx, dy in own]).convex_hull
        room = shapely.difference(room, swept)
    x, y = shapely.shortest_line(shapely.Point(base.at), room).coords[1]
    return base._replace(at=(x, y))

"""The geometry of square bases and manoeuvre templates."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache, partial
from typing import NamedTuple

import shapely

from kit.rules.geometry import SLACK, Point
from kit.rules.plane import nearest_on

STRAIGHT = 40.0  # mm for each point of speed
CURVES = {"bank": (45, (80, 130, 180)), "turn": (90, (35, 62.5, 90))}  # degrees, and the radius at each speed
LOOP, ROLL = "Segnor's loop", "Tallon roll"
# The curve that each of these follows, and how far the ship then turns on the spot.
STUNTS = {"K-turn": ("straight", 180), LOOP: ("bank", 180), ROLL: ("turn", 90)}
CORNER = 0.7072  # no part of a base is further from its centre than this much of its size
FASTEST_CORNER = 4  # no part of a base moves this many times as far as it goes along a curved template
GRAIN = 2**-24  # mm, to which a bump is placed


@cache
def _course(way: str) -> tuple[str, int]:
    """The template that a manoeuvre follows, and the degrees that the ship then spins."""
    shape = way.removesuffix(" left").removesuffix(" right")
    template, spin = STUNTS.get(shape, (shape, 0))
    return template, -spin if way.endswith("left") else spin


class Manoeuvre(NamedTuple):
    speed: int
    way: str
    colour: str = "white"

    @property
    def name(self) -> str:
        return f"{self.speed} {self.way}"

    @property
    def curve(self) -> tuple[int, tuple[float, ...]] | None:
        return CURVES.get(_course(self.way)[0])

    @property
    def spin(self) -> int:
        """Degrees clockwise that the ship turns at the end of its template."""
        return _course(self.way)[1]

    @property
    def length(self) -> float:
        return _length(self)

    def along(self, distance: float) -> tuple[Point, float]:
        """A point on the template's middle line, as (right, forward) from its start, and the bearing there.

        The line runs straight on past both ends.
        """
        curve = self.curve
        if not curve or distance <= 0:
            return (0, distance), 0
        radius, sign, length = (
            curve[1][self.speed - 1],
            1 if self.way.endswith("right") else -1,
            _length(self),
        )
        angle, beyond = (
            (distance / radius, 0.0) if distance < length else (length / radius, distance - length)
        )
        right = radius * (1 - math.cos(angle)) + beyond * math.sin(angle)
        return (sign * right, radius * math.sin(angle) + beyond * math.cos(angle)), sign * math.degrees(angle)


@cache
def _length(manoeuvre: Manoeuvre) -> float:
    if curve := manoeuvre.curve:
        return math.radians(curve[0]) * curve[1][manoeuvre.speed - 1]
    return STRAIGHT * manoeuvre.speed


class Base(NamedTuple):
    at: Point
    facing: float
    size: float

    def point(self, right: float, forward: float) -> Point:
        (x, y), angle = self.at, math.radians(self.facing)
        sin, cos = math.sin(angle), math.cos(angle)
        return x + right * cos + forward * sin, y - right * sin + forward * cos

    def points(self, places: Iterable[Point]) -> tuple[Point, ...]:
        (x, y), angle = self.at, math.radians(self.facing)
        sin, cos = math.sin(angle), math.cos(angle)
        return tuple([(x + right * cos + on * sin, y - right * sin + on * cos) for right, on in places])

    def relative(self, point: Point) -> Point:
        """A point on the table, as (right, forward) from the centre."""
        dx, dy, angle = point[0] - self.at[0], point[1] - self.at[1], math.radians(self.facing)
        sin, cos = math.sin(angle), math.cos(angle)
        return dx * cos - dy * sin, dx * sin + dy * cos

    def relatives(self, points: Iterable[Point]) -> list[Point]:
        (x0, y0), angle = self.at, math.radians(self.facing)
        sin, cos = math.sin(angle), math.cos(angle)
        return [((x - x0) * cos - (y - y0) * sin, (x - x0) * sin + (y - y0) * cos) for x, y in points]

    def gap(self, point: Point) -> float:
        (right, forward), half = self.relative(point), self.size / 2
        right, forward = abs(right) - half, abs(forward) - half
        return math.hypot(right if right > 0 else 0, forward if forward > 0 else 0)

    @property
    def corners(self) -> tuple[Point, ...]:
        (x, y), angle, half = self.at, math.radians(self.facing), self.size / 2
        sin, cos = half * math.sin(angle), half * math.cos(angle)
        return (
            (x - cos - sin, y + sin - cos),
            (x + cos - sin, y - sin - cos),
            (x + cos + sin, y - sin + cos),
            (x - cos + sin, y + sin + cos),
        )

    @property
    def shape(self) -> shapely.Polygon:
        return shapely.polygons(self.corners)

    def overlaps(self, other: "Base") -> bool:
        return math.dist(self.at, other.at) <= CORNER * (self.size + other.size) and self.sunk_in(other) > 0

    def sunk_in(self, other: "Base") -> float:
        """How deeply two squares overlap, along the edge direction that would part them soonest. Apart: 0 or less."""
        ((x, y), facing, size), ((u, v), its_facing, its_size) = self, other
        own, its, dx, dy = math.radians(facing), math.radians(its_facing), u - x, v - y
        spread = abs(math.cos(its - own)) + abs(math.sin(its - own))
        sin, cos, s, c = math.sin(own), math.cos(own), math.sin(its), math.cos(its)
        room, its_room = (size + its_size * spread) / 2 - SLACK, (its_size + size * spread) / 2 - SLACK
        return min(
            room - abs(dx * cos - dy * sin),
            room - abs(dx * sin + dy * cos),
            its_room - abs(dx * c - dy * s),
            its_room - abs(dx * s + dy * c),
        )

    def on_table(self, width: float, depth: float) -> bool:
        (x, y), angle = self.at, math.radians(self.facing)
        reach = self.size / 2 * (abs(math.sin(angle)) + abs(math.cos(angle))) - 1e-6
        return reach <= x <= width - reach and reach <= y <= depth - reach


# Base(at, facing, size) from one tuple, at half the cost. A simulated game makes hundreds.
new_base: Callable[[tuple[Point, float, float]], Base] = partial(tuple.__new__, Base)


class Flight(NamedTuple):
    start: Base
    manoeuvre: Manoeuvre
    end: Base
    flown: float  # how much of the template was used
    bumped: bool = False

    @property
    def line(self) -> tuple[Point, ...]:
        return self.start.points(_line(self.manoeuvre, self.flown, self.start.size))

    def template(self, width: float) -> shapely.Polygon:
        return shapely.LineString(self.line).buffer(width / 2, cap_style="flat", join_style="mitre")

    def may_pass(self, point: Point, length: float) -> bool:
        """Whether the template's middle line may come within `length` of a point. It is quick, and False is certain."""
        line, (right, forward) = (
            _line(self.manoeuvre, self.flown, self.start.size),
            self.start.relative(point),
        )
        (x0, y0), (x1, y1) = line[0], line[-1]
        left, far = (x0, x1) if x0 < x1 else (x1, x0)
        return left - length <= right <= far + length and y0 - length <= forward <= y1 + length

    def passes(self, point: Point) -> float:
        """How near the template's middle line comes to a point."""
        line, seen = _line(self.manoeuvre, self.flown, self.start.size), self.start.relative(point)
        gaps = [math.dist(seen, bend) for bend in line]
        at = gaps.index(min(gaps))
        before, after = line[max(0, at - 1)], line[min(len(line) - 1, at + 1)]
        return min(math.dist(seen, nearest_on(line[at], end, seen)) for end in (before, after))


@lru_cache(maxsize=256)
def _line(manoeuvre: Manoeuvre, flown: float, size: float) -> tuple[Point, ...]:
    """A template's middle line, as (right, forward) from the centre of the base that it starts at."""
    steps = 12 if manoeuvre.curve else 1
    ahead = (manoeuvre.along(max(flown, 0) * step / steps)[0] for step in range(steps + 1))
    return tuple((right, forward + size / 2) for right, forward in ahead)


def _last_clear(start: float, sunk: Callable[[float], float]) -> float:
    """The last value in the millimetre from `start` at which nothing is sunk, to the nearest GRAIN."""
    low, high = 0, round(1 / GRAIN)
    tried = [(low, sunk(start)), (high, sunk(start + 1))]
    while high - low > 1:
        # A straight line through the last two tries finds it in a few. Halving is the sure way.
        (one, before), (other, after) = tried[-2:]
        straight = len(tried) < 10 and before != after
        guess = one + (other - one) * before / (before - after) if straight else (low + high) / 2
        middle = int(min(high - 1, max(low + 1, guess)))
        tried.append((middle, depth := sunk(start + middle * GRAIN)))
        low, high = (low, middle) if depth > 0 else (middle, high)
    return start + low * GRAIN


@cache
def _end(manoeuvre: Manoeuvre) -> tuple[Point, float]:
    return manoeuvre.along(manoeuvre.length)


def _front(manoeuvre: Manoeuvre, rear: Point, size: float) -> Point:
    """The point further along the template's line that is `size` from `rear`."""
    (x, y), bearing = _end(manoeuvre)
    if not bearing:
        return 0, rear[1] + size
    dx, dy, angle = x - rear[0], y - rear[1], math.radians(bearing)
    if math.hypot(dx, dy) <= size:  # on the straight beyond the end
        sin, cos = math.sin(angle), math.cos(angle)
        ahead = dx * sin + dy * cos
        beyond = math.sqrt(ahead**2 + size**2 - dx**2 - dy**2) - ahead
        return x + beyond * sin, y + beyond * cos
    radius = manoeuvre.length / abs(angle)  # on the curve, by the cosine rule
    across = radius - abs(rear[0])
    out = math.hypot(across, rear[1])
    swept = math.acos(min(1, (radius**2 + out**2 - size**2) / (2 * radius * out)))
    return manoeuvre.along(radius * (math.atan2(rear[1], across) + swept))[0]


@lru_cache(maxsize=8192)
def _offset_along(manoeuvre: Manoeuvre, flown: float, size: float) -> tuple[float, float, float]:
    """How far right and forward a base's centre has gone, and how far it has turned."""
    (right, forward), bearing = manoeuvre.along(flown)
    if flown < manoeuvre.length:
        x, y = _front(manoeuvre, (right, forward), size)
        bearing = math.degrees(math.atan2(x - right, y - forward))
    angle = math.radians(bearing)
    return right + size / 2 * math.sin(angle), forward + size / 2 * (1 + math.cos(angle)), bearing


def _base_along(start: Base, manoeuvre: Manoeuvre, flown: float) -> Base:
    """The base with the middles of its rear and front edges on the template's line."""
    right, forward, bearing = _offset_along(manoeuvre, flown, start.size)
    return new_base((start.point(right, forward), round(start.facing + bearing, 9) % 360, start.size))


def fly(start: Base, manoeuvre: Manoeuvre, others: Sequence[Base] = ()) -> Flight:
    """The flight along a template. A ship that would end on another backs up until clear, and does not spin."""
    if not (flown := manoeuvre.length):
        return Flight(start, manoeuvre, start, 0)
    end = _base_along(start, manoeuvre, flown)
    if not any(map(end.overlaps, others)):
        if spin := manoeuvre.spin:
            end = Base(end.at, (end.facing + spin) % 360, end.size)
        return Flight(start, manoeuvre, end, flown)
    others = [
        other for other in others if math.dist(other.at, start.at) < flown + 2 * start.size + other.size
    ]

    def sunk(flown: float) -> float:
        base = _base_along(start, manoeuvre, flown)
        near = [other for other in others if math.dist(other.at, base.at) < base.size + other.size]
        return max(map(base.sunk_in, near), default=-1)

    # It backs up a millimetre at a time, but skips those that could not get it clear.
    depth, pace = sunk(flown), FASTEST_CORNER if manoeuvre.curve else 1.01
    while (flown := flown - max(1, depth // pace)) > -start.size:
        if (depth := sunk(flown)) <= 0:
            flown = _last_clear(flown, sunk)
            return Flight(start, manoeuvre, _base_along(start, manoeuvre, flown), flown, bumped=True)
    return Flight(start, manoeuvre, start, -start.size, bumped=True)


def barrel_roll(start: Base, side: str, slide: float = 0) -> Flight:
    """A 1 straight out of one side. The ship keeps its facing, and may end `slide` further forward."""
    sign, ahead = 1 if side == "right" else -1, Manoeuvre(1, "straight")
    sideways = Base(start.point(0, slide / 2), start.facing + 90 * sign, start.size)
    end = start._replace(at=start.point(sign * (start.size + ahead.length), slide))
    return Flight(sideways, ahead, end, ahead.length)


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

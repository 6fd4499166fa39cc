"""The asteroid field (S1). The outlines are the kit's own, in the range of the real tokens' sizes."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from random import Random

import shapely
from pydantic import Field

from kit.core.caching import by_identity, for_last_call
from kit.core.frozen import Frozen
from kit.rules import geometry
from kit.rules.geometry import Point
from kit.rules.plane import nearest_on
from kit.rulesets.spy_shuttle.rules import ranges
from kit.rulesets.spy_shuttle.rules.templates import CORNER, Base, Flight
from kit.rulesets.spy_shuttle.settings import ShuttleSettings

# Each one's length, and the radius of a disc of the same area.
SIZES = ((77, 32), (44, 15), (62, 24), (54, 18), (70, 27), (39, 12)) * 2
LONGEST = max(length for length, _ in SIZES)


class Asteroid(Frozen):
    number: int = Field(ge=1, le=len(SIZES))
    at: Point
    turned: float = 0

    @property
    def outline(self) -> tuple[Point, ...]:
        return Base(self.at, self.turned, 0).points(_outline(self.number))

    @property
    def shape(self) -> shapely.Polygon:
        return _shape(self.number, self.at, self.turned)


@lru_cache(maxsize=256)
def _shape(number: int, at: Point, turned: float) -> shapely.Polygon:
    return shapely.polygons(Base(at, turned, 0).points(_outline(number)))


@lru_cache
def _outline(number: int) -> tuple[Point, ...]:
    length, radius = SIZES[number - 1]
    lumps = [
        geometry.towards((0, 0), 30 * i, 1 + 0.13 * math.sin(2.4 * i * number + i * i)) for i in range(12)
    ]
    left, _, right, _ = shapely.Polygon(lumps).bounds
    across = length / (right - left)
    up = math.pi * radius**2 / (shapely.Polygon(lumps).area * across)
    return tuple(((x - (left + right) / 2) * across, y * up) for x, y in lumps)


# How far each one's edge is from its centre, at the most and at the least.
_NUMBERS = range(1, len(SIZES) + 1)
REACH = {number: max(math.hypot(*corner) for corner in _outline(number)) for number in _NUMBERS}
CORE = {number: shapely.LinearRing(_outline(number)).distance(shapely.Point(0, 0)) for number in _NUMBERS}


@by_identity
def discs(field: tuple[Asteroid, ...]) -> list[tuple[Point, float, Asteroid]]:
    """Each asteroid, after the centre and radius of a disc that holds it."""
    return [(asteroid.at, REACH[asteroid.number], asteroid) for asteroid in field]


def surely_legal(settings: ShuttleSettings, number: int, at: Point, field: tuple[Asteroid, ...]) -> bool:
    """Whether S1 allows an asteroid here however it is turned. It is quick, and True is certain."""
    (x, y), room = at, settings.asteroid_gap * ranges.BAND + REACH[number] + 1e-3
    if not (room < x < settings.width - room and room < y < settings.depth - room):
        return False
    for centre, reach, other in discs(field):
        if math.dist(centre, at) <= room + reach and other.number != number:
            return False
    return True


def fault(settings: ShuttleSettings, asteroid: Asteroid, field: tuple[Asteroid, ...]) -> str:
    """Why S1 forbids an asteroid here, if it does."""
    if surely_legal(settings, asteroid.number, asteroid.at, field):
        return ""
    limit, wholly = settings.asteroid_gap * ranges.BAND, settings.within_range == "wholly"
    table, shape = shapely.box(0, 0, settings.width, settings.depth), asteroid.shape
    if not table.contains(shape):
        return f"Asteroid {asteroid.number} must be on the table."
    gaps = {"the table's edge": ranges.how_far(shape, table.exterior, wholly)}
    for other in field:
        if other.number != asteroid.number and math.dist(other.at, asteroid.at) <= limit + 2 * LONGEST:
            both_ways = ranges.how_far(shape, other.shape, wholly), ranges.how_far(other.shape, shape, wholly)
            gaps[f"asteroid {other.number}"] = 0 if shape.intersects(other.shape) else min(both_ways)
    what = min(gaps, key=lambda name: gaps[name])
    if geometry.within(gaps[what], limit):
        near = f"within range {settings.asteroid_gap} of {what}"
        return f"Asteroid {asteroid.number} would be {near}: {gaps[what]:.0f} mm."
    return ""


@for_last_call
def faults(settings: ShuttleSettings, field: tuple[Asteroid, ...]) -> tuple[str, ...]:
    return tuple(filter(None, (fault(settings, asteroid, field) for asteroid in field)))


def legal_places(
    settings: ShuttleSettings, number: int, field: Iterable[Asteroid], random: Random
) -> Iterator[Asteroid]:
    placed = tuple(field)
    for _ in range(600):
        at = round(random.random() * settings.width), round(random.random() * settings.depth)
        asteroid = Asteroid(number=number, at=at, turned=round(360 * random.random()))
        if not fault(settings, asteroid, placed):
            yield asteroid


def filled(
    settings: ShuttleSettings, field: tuple[Asteroid, ...], random: Random
) -> tuple[Asteroid, ...] | None:
    """The field with the rest placed legally at random, or None if no room was found."""
    for _ in range(5):
        placed = list(field)
        while len(placed) < settings.asteroids:
            if not (asteroid := next(legal_places(settings, len(placed) + 1, placed, random), None)):
                break
            placed.append(asteroid)
        else:
            return tuple(placed)
    return None


def around(field: Iterable[Asteroid], point: Point, length: float) -> list[Asteroid]:
    """The asteroids that may be within `length` of a point. The others surely are not."""
    if not isinstance(field, tuple):
        return [a for a in field if math.dist(a.at, point) <= length + REACH[a.number]]
    return [asteroid for at, reach, asteroid in discs(field) if math.dist(at, point) <= length + reach]


def _covers(base: Base, asteroid: Asteroid) -> bool:
    gap, number = base.gap(asteroid.at), asteroid.number
    return gap < CORE[number] or (gap <= REACH[number] and asteroid.shape.intersects(base.shape))


def _sweeps(flight: Flight, width: float, asteroid: Asteroid) -> bool:
    number = asteroid.number
    room = REACH[number] + width / 2 + 1
    if (
        flight.flown <= 0
        or not flight.may_pass(asteroid.at, room)
        or (gap := flight.passes(asteroid.at)) > room
    ):
        return False
    if gap < CORE[number]:
        return True
    near = shapely.distance(asteroid.shape, shapely.linestrings(flight.line)) < width / 2 + 1
    return bool(near) and asteroid.shape.intersects(flight.template(width))


def beneath(field: Iterable[Asteroid], base: Base) -> list[Asteroid]:
    return [asteroid for asteroid in around(field, base.at, CORNER * base.size) if _covers(base, asteroid)]


def crossed(field: Iterable[Asteroid], flight: Flight, width: float) -> list[Asteroid]:
    """The asteroids under a flight's template, or under the base where it ends."""
    start, end = flight.start, flight.end
    middle = (start.at[0] + end.at[0]) / 2, (start.at[1] + end.at[1]) / 2
    near = around(field, middle, max(0, flight.flown) / 2 + 1.25 * start.size)
    return [asteroid for asteroid in near if _covers(end, asteroid) or _sweeps(flight, width, asteroid)]


def between(field: Iterable[Asteroid], lines: Sequence[tuple[Point, Point]]) -> list[Asteroid]:
    """The asteroids that may touch these side-by-side lines. The others surely do not."""
    (start, end), spread = lines[0], math.dist(lines[0][0], lines[-1][0]) + 1e-6
    near = around(
        field, ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2), math.dist(start, end) / 2 + spread
    )
    return [a for a in near if math.dist(a.at, nearest_on(start, end, a.at)) <= REACH[a.number] + spread]


def disturbed(settings: ShuttleSettings, base: Base, field: Iterable[Asteroid]) -> dict[int, float]:
    """The asteroids that an Imperial ship here is in range of (S7), and how far each is."""
    limit, wholly = settings.ambush_range * ranges.BAND, settings.within_range == "wholly"
    near = around(field, base.at, limit + CORNER * base.size)
    gaps = {asteroid.number: ranges.how_far(base.shape, asteroid.shape, wholly) for asteroid in near}
    return {number: gap for number, gap in gaps.items() if geometry.within(gap, limit)}

"""Measuring on the table. x runs right, y runs up, and bearings run clockwise from up."""

import math
from collections.abc import Iterable, Sequence
from typing import Annotated

from pydantic import Field

from kit.core.caching import by_identity

Coordinate = Annotated[float, Field(ge=-10_000, le=10_000)]
Point = tuple[Coordinate, Coordinate]

MM_PER_INCH = 25.4
HAIR = 1e-9  # so that "exactly 3 inches" is within 3 inches, whatever the rounding
SLACK = 1e-5  # how far a model may shift when its place is rounded


def within(length: float, limit: float) -> bool:
    return length <= limit + HAIR


def base_radius(base_mm: float) -> float:
    return base_mm / MM_PER_INCH / 2


def towards(start: Point, bearing: float, length: float) -> Point:
    angle = math.radians(bearing)
    x, y = start[0] + length * math.sin(angle), start[1] + length * math.cos(angle)
    return (x * 1e12 + 0.5) // 1 / 1e12, (y * 1e12 + 0.5) // 1 / 1e12  # quicker than `round`


def bearing_of(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[0] - start[0], end[1] - start[1])) % 360


def centre(points: Sequence[Point]) -> Point:
    across = up = 0.0
    for x, y in points:
        across, up = across + x, up + y
    return across / len(points), up / len(points)


@by_identity
def kept_centre(points: tuple[Point, ...]) -> Point:
    """`centre`, remembered: a unit's is asked for many times between its moves."""
    return centre(points)


@by_identity
def extent(points: tuple[Point, ...]) -> tuple[float, float, float, float]:
    """How far some points reach left of their centre, below it, right of it and above it."""
    (x, y), (xs, ys) = kept_centre(points), zip(*points, strict=True)
    return x - min(xs), y - min(ys), max(xs) - x, max(ys) - y


def centred(points: Sequence[Point], on: Point) -> tuple[Point, ...]:
    """The same shape with its centre moved."""
    (x0, y0), (u, v) = centre(points), on
    return tuple(
        [(((x - x0 + u) * 1e6 + 0.5) // 1 / 1e6, ((y - y0 + v) * 1e6 + 0.5) // 1 / 1e6) for x, y in points]
    )


def nearest(point: Point, others: Iterable[Point]) -> Point:
    return min(others, key=lambda other: math.dist(point, other))


def formation(models: int, spacing: float, on: Point = (0, 0)) -> tuple[Point, ...]:
    """Places for models in staggered ranks, `spacing` from centre to centre."""
    across = math.ceil(math.sqrt(models))
    ranks = [divmod(model, across) for model in range(models)]
    return centred(
        [((file + rank % 2 / 2) * spacing, rank * spacing * 0.75**0.5) for rank, file in ranks], on
    )


def rectangle(left: float, bottom: float, right: float, top: float) -> tuple[Point, ...]:
    return (left, bottom), (right, bottom), (right, top), (left, top)


def bases_inside(
    models: Iterable[Point], radius: float, left: float, bottom: float, right: float, top: float
) -> bool:
    """Whether every round base is wholly inside a rectangle."""
    room = radius - 1e-6
    left, bottom, right, top = left + room, bottom + room, right - room, top - room
    return not [x for x, y in models if not (left <= x <= right and bottom <= y <= top)]

"""Distances to the pad, the edges and other units, and finding a unit room to stand."""

import math
from collections.abc import Iterable
from functools import partial
from itertools import product, starmap

import numpy as np
from numpy.typing import ArrayLike

from kit.core.caching import by_identities
from kit.rules.geometry import Point
from kit.rules.position import Unit
from kit.rules.scatter import Floats
from kit.rulesets.evacuation.settings import Edge, EvacuationSettings

STEP = 2  # inches between the places that the kit tries for a unit
INWARD: dict[Edge, float] = {"left": 90, "far": 180, "right": 270, "near": 0}  # bearings from each edge


def pad_corners(settings: EvacuationSettings) -> tuple[Point, Point]:
    x, half = settings.pad[0], settings.pad_width / 2
    return (x - half, 0), (x + half, settings.pad_depth)


def from_pad(settings: EvacuationSettings, points: ArrayLike) -> Floats:
    """The distance from each point to the pad's rim; 0 on it."""
    at = np.asarray(points, dtype=float)
    away: Floats = np.linalg.norm(np.clip(at, *pad_corners(settings)) - at, axis=-1)
    return away


def rim(settings: EvacuationSettings, point: Point) -> Point:
    """The nearest point of the pad."""
    middle, half = settings.width / 2, settings.pad_width / 2
    (x, y), left, right, top = point, middle - half, middle + half, settings.pad_depth
    return left if x < left else right if x > right else x, 0 if y < 0 else top if y > top else y


def to_pad(settings: EvacuationSettings, point: Point) -> float:
    return math.dist(point, rim(settings, point))


def line_to_pad(settings: EvacuationSettings, unit: Unit) -> tuple[Point, Point]:
    """The unit's nearest model, and the nearest point of the pad."""
    model = min(unit.models, key=partial(to_pad, settings))
    return model, rim(settings, model)


def range_to_pad(settings: EvacuationSettings, unit: Unit) -> float:
    return round(max(0.0, _nearest(settings, unit.models) - unit.radius), 5)


@by_identities
def _nearest(settings: EvacuationSettings, models: tuple[Point, ...]) -> float:
    (left, near), (right, far) = pad_corners(settings)
    return min(
        [
            math.hypot(
                left - x if x < left else x - right if x > right else 0,
                near - y if y < near else y - far if y > far else 0,
            )
            for x, y in models
        ]
    )


def _edge_line(settings: EvacuationSettings, edge: Edge) -> tuple[int, float]:
    """Which coordinate is fixed along an edge, and its value."""
    if edge in ("left", "right"):
        return 0, settings.width if edge == "right" else 0.0
    return 1, settings.depth if edge == "far" else 0.0


def on_edge(settings: EvacuationSettings, edge: Edge, point: Point) -> Point:
    """The nearest point of an edge."""
    axis, line = _edge_line(settings, edge)
    return (point[0], line) if axis else (line, point[1])


def span_from_edge(settings: EvacuationSettings, edge: Edge, unit: Unit) -> tuple[float, float]:
    """The distances from an edge to the near side of the unit's nearest base, and to the far side of its furthest."""
    axis, line = _edge_line(settings, edge)
    away, radius = [abs(model[axis] - line) for model in unit.models], unit.radius
    return min(away) - radius, max(away) + radius


def from_edge(settings: EvacuationSettings, edge: Edge, points: ArrayLike) -> Floats:
    axis, line = _edge_line(settings, edge)
    away: Floats = abs(np.asarray(points, dtype=float)[..., axis] - line)
    return away


def models_at(unit: Unit, centres: ArrayLike) -> Floats:
    """Where a unit's models would stand for each centre, shaped (centres, models, 2)."""
    models: Floats = np.asarray(centres, dtype=float)[:, None, :] + np.subtract(unit.models, unit.centre)
    return models


def apart(unit: Unit, other: Unit) -> float:
    """The gap between two units, from base to base."""
    return min(starmap(math.dist, product(unit.models, other.models))) - unit.radius - other.radius


def clearance(unit: Unit, centres: ArrayLike, others: Iterable[Unit]) -> Floats:
    """For each centre, the gap from base to base between the unit and the nearest of the others."""
    own = models_at(unit, centres) @ np.array([1, 1j])
    gaps = np.full(len(own), np.inf)
    for other in others:
        if other.name != unit.name:
            away = np.abs(own[..., None] - [complex(*model) for model in other.models]).min(axis=(1, 2))
            gaps = np.minimum(gaps, away - (unit.radius + other.radius))
    return gaps


def centre_limits(settings: EvacuationSettings, unit: Unit) -> tuple[Floats, Floats]:
    """The lowest and highest corners of where a unit's centre can be, with every base on the table."""
    shape = np.subtract(unit.models, unit.centre)
    far = np.array([settings.width, settings.depth])
    return unit.radius - shape.min(axis=0), far - unit.radius - shape.max(axis=0)


def places(settings: EvacuationSettings, unit: Unit) -> Floats:
    """Centres all over the table, right up to its edges."""
    lines = (
        np.linspace(low, high, 2 + int(abs(high - low) / STEP))
        for low, high in zip(*centre_limits(settings, unit), strict=True)
    )
    return np.stack(np.meshgrid(*lines), axis=-1).reshape(-1, 2)


def best(centres: Floats, merit: Floats) -> Point:
    """The centre with the highest merit."""
    x, y = centres[int(merit.argmax())].tolist()
    return x, y

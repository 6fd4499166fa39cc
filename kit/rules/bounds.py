"""Whether points and units are on the table."""

from kit.rules import geometry
from kit.rules.geometry import Point
from kit.rules.position import Unit
from kit.rules.settings import Settings


def on_table(settings: Settings, point: Point, margin: float = 0) -> bool:
    return geometry.bases_inside([point], margin, 0, 0, settings.width, settings.depth)


def wholly_on_table(settings: Settings, unit: Unit) -> bool:
    return geometry.bases_inside(unit.models, unit.radius, 0, 0, settings.width, settings.depth)


def nearest_on_table(settings: Settings, point: Point, margin: float = 0) -> Point:
    x, y = point
    return min(max(x, margin), settings.width - margin), min(max(y, margin), settings.depth - margin)

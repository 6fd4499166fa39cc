"""Geometry of lines, circles, outlines and the cells of a map."""

import math
from itertools import repeat

import numpy as np
import shapely

from kit.core.caching import by_identity
from kit.rules import geometry
from kit.rules.geometry import Point
from kit.rules.scatter import Floats


def nearest_on(start: Point, end: Point, point: Point) -> Point:
    """The point of a straight line that is nearest to another."""
    x, y = start
    dx, dy = end[0] - x, end[1] - y
    along, whole = (point[0] - x) * dx + (point[1] - y) * dy, dx * dx + dy * dy
    if along <= 0:
        return start
    return end if along >= whole else (x + dx * along / whole, y + dy * along / whole)


@by_identity
def circle(points: tuple[Point, ...]) -> tuple[Point, float]:
    """The centre of some points, and the distance from it to the furthest."""
    centre = geometry.kept_centre(points)
    return centre, max(map(math.dist, repeat(centre), points))


def outline(shape: shapely.Geometry) -> tuple[Point, ...]:
    return tuple((x, y) for x, y in shapely.get_coordinates(shape).tolist())


def cell_centres(width: float, depth: float, columns: int, rows: int) -> Floats:
    """The middle of each cell of a map, shaped (rows, columns, 2)."""
    up, across = np.indices((rows, columns)) + 0.5
    return np.dstack([across * width / columns, up * depth / rows])

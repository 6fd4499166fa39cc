"""How a computer player gets a unit to where it wants it."""

import math

from kit.rules import forces
from kit.rules.geometry import Point
from kit.rules.position import Unit
from kit.rules.settings import Settings


def stride(settings: Settings, unit: Unit, goal: Point, length: float) -> Point:
    """Where a unit's centre ends if it goes up to `length` towards a goal, and stays on the table."""
    start, goal = unit.centre, forces.room_for(settings, unit, goal)
    share = min(1.0, (length - 1e-4) / (math.dist(start, goal) or 1)) if length else 0
    return start[0] + (goal[0] - start[0]) * share, start[1] + (goal[1] - start[1]) * share

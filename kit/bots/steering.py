"""How a computer player gets a unit to where it wants it."""

import math
from collections.abc import Iterable, Iterator

from kit.bots import ground
from kit.rules import forces, geometry
from kit.rules.geometry import Point
from kit.rules.position import Terrain, Unit
from kit.rules.settings import Settings


def stride(
    settings: Settings,
    unit: Unit,
    goal: Point,
    length: float,
    terrain: tuple[Terrain, ...] = (),
    slow: float = 1,
) -> Point:
    """Where a unit's centre ends if it goes up to `length` towards a goal, and stays on the table.

    Rough ground in the `terrain` counts `slow` times over.
    """
    start, goal = unit.centre, forces.room_for(settings, unit, goal)
    length = ground.reach(terrain, start, goal, length, slow) if terrain else length
    share = min(1.0, (length - 1e-4) / (math.dist(start, goal) or 1)) if length else 0
    return start[0] + (goal[0] - start[0]) * share, start[1] + (goal[1] - start[1]) * share


def detours(
    settings: Settings,
    unit: Unit,
    goal: Point,
    length: float,
    swerves: Iterable[tuple[float, float]],
    nearest_first: bool = False,
    shortest: float = 0,
    terrain: tuple[Terrain, ...] = (),
    slow: float = 1,
) -> Iterator[Point]:
    """Places to try when the straight way to a goal is blocked, each within `length` and on the table.

    A swerve is the degrees off the straight way, and the share of the way to go. They are tried in order,
    or else nearest to the goal first. Any that is shorter than `shortest` is skipped.
    """
    start = unit.centre
    bearing, far = geometry.bearing_of(start, goal), min(length, math.dist(start, goal))
    aims = [geometry.towards(start, bearing + degrees, far * share) for degrees, share in swerves]
    if nearest_first:
        aims.sort(key=lambda aim: math.dist(aim, goal))
    worth = (aim for aim in aims if math.dist(start, aim) >= shortest)
    return (stride(settings, unit, aim, length, terrain, slow) for aim in worth)

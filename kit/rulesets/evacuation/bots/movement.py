"""How the computer players find a way."""

import math
from collections.abc import Iterable

from kit.bots import steering
from kit.rules import forces
from kit.rules.geometry import Point
from kit.rules.position import Terrain
from kit.rulesets.evacuation.bots import stand_in
from kit.rulesets.evacuation.settings import Edge, EvacuationSettings
from kit.rulesets.evacuation.state import Evacuation, Squad

NEAR_ENOUGH = 1.0  # inches from its goal, at which a unit has arrived
DETOURS = ((30, 1), (-30, 1), (0, 0.6), (60, 1), (-60, 1), (0, 0.3), (90, 0.7), (-90, 0.7))
ROUND_ROUGH = ((30, 1), (-30, 1), (55, 1), (-55, 1))
ENTRY_POINTS = 11  # places tried along an edge


def first_reachable(view: Evacuation, unit: Squad, places: Iterable[Point]) -> Point | None:
    for at in places:
        if not stand_in.in_the_way(view, unit, at):
            return at
    return None


def step_towards(
    settings: EvacuationSettings, view: Evacuation, unit: Squad, goal: Point, length: float
) -> Point | None:
    """A clear place that a move of `length` reaches on the way to a goal, round units and rough ground."""
    start, terrain, slow = unit.centre, view.terrain, stand_in.slowed(settings, unit)
    if (far := min(length, math.dist(start, goal))) < min(NEAR_ENOUGH, unit.move) or not far:
        return None
    places = [steering.stride(settings, unit, goal, length, terrain, slow)]
    if math.dist(start, places[0]) < 0.75 * far:
        places += steering.detours(settings, unit, goal, length, ROUND_ROUGH, terrain=terrain, slow=slow)
        places.sort(key=lambda at: math.dist(at, goal))
    to = first_reachable(view, unit, places) or first_reachable(
        view, unit, steering.detours(settings, unit, goal, length, DETOURS, terrain=terrain, slow=slow)
    )
    moves = to and math.dist(start, to) >= min(NEAR_ENOUGH, unit.move) / 4
    return to if to and moves and on_the_table(settings, unit, to) else None


def on_the_table(settings: EvacuationSettings, unit: Squad, at: Point) -> bool:
    """Whether a unit would be wholly on the table there. The umpire may have left it over the edge."""
    return math.dist(at, forces.room_for(settings, unit, at)) < 1e-7


def entry_points(
    settings: EvacuationSettings,
    terrain: tuple[Terrain, ...],
    unit: Squad,
    edge: Edge,
    length: float,
    points: int = ENTRY_POINTS,
) -> list[Point]:
    """Places along its edge, as far in as an arriving unit gets with a move of `length`."""
    (left, near), (right, far) = (
        forces.room_for(settings, unit, corner) for corner in ((0, 0), (settings.width, settings.depth))
    )
    if left > right or near > far:
        return []
    shares = [point / (points - 1) for point in range(points)]
    levels = [(left + (right - left) * share, near + (far - near) * share) for share in shares]
    inmost = (stand_in.furthest_in(settings, terrain, unit, edge, at, length) for at in levels)
    return [forces.room_for(settings, unit, at) for at in inmost]


def between(start: Point, end: Point, length: float) -> Point:
    """The point `length` along the line from one point through another."""
    share = length / (math.dist(start, end) or 1)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share

"""Getting units to their goals by moves that the referee allows."""

import math
from collections.abc import Iterable
from random import Random

import numpy as np

from kit.bots import steering
from kit.rules import bounds, crowding, geometry
from kit.rules.geometry import Point
from kit.rulesets.custom.blocks.deploy import Deploy
from kit.rulesets.custom.blocks.terrain import impassable
from kit.rulesets.custom.bots import aims, stand_in
from kit.rulesets.custom.bots.aims import Aim
from kit.rulesets.custom.mission import Mission
from kit.rulesets.custom.parts import places
from kit.rulesets.custom.rules import room
from kit.rulesets.custom.settings import MissionSettings
from kit.rulesets.custom.state import Battle, Troop

_SWERVES = [
    (turn * way, share)
    for turn, share in ((20, 1), (45, 1), (70, 1), (30, 0.5), (95, 0.7))
    for way in (1, -1)
]
_NEAR_ENOUGH = 0.3


def _pace(mission: Mission, view: Battle, unit: Troop, aim: Aim, far: float, hurry: bool) -> float:
    """Walk if that gets there, or if there is an enemy to shoot and still time to arrive. Otherwise run."""
    walk, run, at = stand_in.walk(mission, view, unit), stand_in.run(mission, view, unit), unit.centre
    if far <= walk or hurry or aim.urgent:
        return walk if far <= walk else run
    in_time = aim.do in ("attack", "keep") or far - walk <= (aims.turns_left(mission, view) - 1) * run * 0.9
    reach = mission.model.gun_range + walk / 2
    foes = (other for other in view.standing() if other.side != unit.side)
    return walk if in_time and any(math.dist(at, foe.models[0]) <= reach for foe in foes) else run


def _is_clear(settings: MissionSettings, view: Battle, unit: Troop, to: Point) -> bool:
    mission, moved = settings.mission, unit.moved(to)
    blocked = impassable(mission)
    if not blocked.is_empty and (
        places.touches(blocked, moved) or stand_in.crosses(mission, unit.centre, to)
    ):
        return False
    return bounds.wholly_on_table(settings, moved) and not crowding.stood_on(view, moved)


def _step(settings: MissionSettings, view: Battle, unit: Troop, aim: Aim, hurry: bool) -> Point | None:
    mission = settings.mission
    far = math.dist(unit.centre, aim.at) - aim.short
    if far < _NEAR_ENOUGH:
        return None
    pace = _pace(mission, view, unit, aim, far, hurry)
    if unit.entry:
        spots = np.concatenate([room.by_edge(mission, way, unit, view.map, pace) for way in unit.entry])
        to = room.nearest_free(view, unit, spots, aim.at)
        return (
            to
            if to and stand_in.distance_moved(mission, view, unit, to) <= stand_in.run(mission, view, unit)
            else None
        )
    straight = steering.stride(settings, unit, aim.at, min(pace, far))
    if _is_clear(settings, view, unit, straight):
        return straight
    others = steering.detours(
        settings, unit, aim.at, min(pace, far + aim.short), _SWERVES, nearest_first=True
    )
    barred = stand_in.crosses(mission, unit.centre, aim.at)
    useful = (to for to in others if barred or math.dist(to, aim.at) < far + aim.short - _NEAR_ENOUGH)
    return next((to for to in useful if _is_clear(settings, view, unit, to)), None)


def marched(
    settings: MissionSettings, view: Battle, goals: Iterable[tuple[Troop, Aim]], hurry: bool = False
) -> dict[str, Point]:
    """Where each unit goes this turn, in the order that they must move."""
    moves = {}
    for unit, aim in goals:
        if to := _step(settings, view, unit, aim, hurry):
            moves[unit.name], view = to, view.with_unit(unit.moved(to))
    return moves


def deployed(
    mission: Mission, view: Battle, goals: Iterable[tuple[Troop, Aim]], rng: Random
) -> dict[str, Point]:
    """Where each unit that deploys stands: roughly as near to its goal as its zone allows."""
    moves = {}
    for unit, aim in goals:
        block, goal = (
            mission.numbered(unit.group),
            geometry.towards(aim.at, 360 * rng.random(), 2 * unit.per_inch),
        )
        if isinstance(block, Deploy) and (
            to := room.nearest_free(view, unit, room.in_zone(mission, block, unit, view.map), goal)
        ):
            moves[unit.name], view = to, view.with_unit(unit.moved(to))
    return moves

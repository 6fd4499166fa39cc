"""Which objective each unit fights for. It is the nearest, so a player needs no memory of its plan."""

import math
from collections.abc import Callable
from itertools import repeat
from typing import NamedTuple

from kit.core.caching import by_identity
from kit.rules import geometry
from kit.rules.geometry import Point
from kit.rulesets.orbital_barrage.settings import DEFENDER, BarrageSettings
from kit.rulesets.orbital_barrage.state import Barrage, Objective, Trooper

ENOUGH = 2.5  # models for each of the enemy's, past which a unit can be spared
FAN = 80  # degrees between squads that stand round one objective


class Front(NamedTuple):
    """An objective, with the units that are nearer to it than to any other."""

    objective: Objective
    ours: list[Trooper]
    theirs: list[Trooper]


def models(units: list[Trooper]) -> int:
    return sum([len(unit.models) for unit in units])


@by_identity
def _nearest(objectives: tuple[Objective, ...]) -> tuple[list[Objective], Callable[[tuple[Point, ...]], int]]:
    """The objectives in play, and a function that remembers which of them some models are nearest to."""
    left = [objective for objective in objectives if not objective.tagged] or list(objectives)
    places = [objective.at for objective in left]

    def number(models: tuple[Point, ...]) -> int:
        aways = list(map(math.dist, repeat(geometry.kept_centre(models)), places))
        return aways.index(min(aways))

    return left, by_identity(number)


def in_play(view: Barrage) -> list[Objective]:
    """The objectives that are still on the table, or all of them once none is."""
    return _nearest(view.objectives)[0]


def fronts(view: Barrage, side: str) -> list[Front]:
    objectives, number = _nearest(view.objectives)
    found = [Front(objective, [], []) for objective in objectives]
    for unit in view.units:
        if unit.placed and (standing := unit.models):
            front = found[number(standing)]
            (front.ours if unit.side == side else front.theirs).append(unit)
    return found


def _is_safe(ours: list[Trooper], theirs: list[Trooper]) -> bool:
    return models(ours) >= ENOUGH * models(theirs) and any(unit.scores for unit in ours)


def front_of(settings: BarrageSettings, view: Barrage, unit: Trooper) -> Front:
    """A unit's own front. If it can be spared there, it joins the nearest that is not safe."""
    every = fronts(view, unit.side)
    own = every[_nearest(view.objectives)[1](unit.models)]
    if len(own.ours) == 1 or unit.dug_in:
        return own
    if not _is_safe([each for each in own.ours if each is not unit], own.theirs):
        return own
    if not (needy := [front for front in every if not _is_safe(front.ours, front.theirs)]):
        return own
    other = min(needy, key=lambda front: math.dist(front.objective.at, own.objective.at))
    away = math.dist(unit.centre, other.objective.at)
    if own.theirs and away > (settings.turns - view.turn + 1) * unit.move * settings.run_moves:
        return own  # it would leave one fight and be late for the other
    staying = [each for each in own.ours if math.dist(each.centre, other.objective.at) > away]
    return other._replace(ours=[*other.ours, unit]) if _is_safe(staying, own.theirs) else own


def rank(front: Front, unit: Trooper) -> float:
    """How many places right of the middle of its friends a unit is."""
    x = unit.centre[0]
    return sum([each.centre[0] < x for each in front.ours]) - (len(front.ours) - 1) / 2


def post(settings: BarrageSettings, objective: Objective, unit: Trooper, place: float) -> Point:
    """Where to stand to hold an objective: on the unit's own side of it, and `place` places to the right."""
    bearing = 180 - FAN * place if unit.side == DEFENDER else FAN * place
    depth = 0.8 * unit.radius if len(unit.models) > 3 else 0
    return geometry.towards(objective.at, bearing, settings.control_range + depth)


def allotted(view: Barrage, unit: Trooper, objectives: list[Objective]) -> tuple[Objective, float]:
    """A unit's objective and place, when its side's units are shared out evenly in the order of their list."""
    force = [each.name for each in view.units if each.side == unit.side and each.models]
    shares = [int((n + 0.5) * len(objectives) / len(force)) for n in range(len(force))]
    number = force.index(unit.name)
    mine = shares[number]
    return objectives[mine], number - shares.index(mine) - (shares.count(mine) - 1) / 2


def every_objective(settings: BarrageSettings, view: Barrage) -> list[Objective]:
    return in_play(view)


def weakest(settings: BarrageSettings, view: Barrage) -> list[Objective]:
    """Just the objectives that are needed, side by side: the least defended, and then the furthest forward."""
    every = fronts(view, DEFENDER)
    rows = [every[first : first + settings.goal] for first in range(max(1, len(every) - settings.goal + 1))]
    row = min(rows, key=lambda row: sum(models(each.ours) - each.objective.at[1] / 10 for each in row))
    return [front.objective for front in row]

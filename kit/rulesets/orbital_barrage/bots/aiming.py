"""How the computer players judge meteors: where to aim them, and where to dash from them."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain

import numpy as np

from kit.bots import firefight, steering
from kit.rules import geometry
from kit.rules.geometry import Point
from kit.rules.scatter import Floats, chance_covered
from kit.rulesets.orbital_barrage.odds import questions
from kit.rulesets.orbital_barrage.rules import grid, meteors
from kit.rulesets.orbital_barrage.settings import ATTACKER, DEFENDER, BarrageSettings, Weight
from kit.rulesets.orbital_barrage.state import Barrage, Meteor, Trooper

Targets = list[tuple[Point, float]]  # where units are expected, and what striking each is worth
_TYPICAL = Trooper(name="Typical", side=ATTACKER)
FURTHEST = 40  # inches from its aim, past which no meteor strikes


@lru_cache(maxsize=64)
def _risks(settings: BarrageSettings, weight: Weight) -> Floats:
    """The chance that a typical squad is struck, for each whole inch from its centre to the aim point."""
    offsets = [[(x + away, y) for x, y in _TYPICAL.models] for away in range(FURTHEST + 1)]
    reach = meteors.reach(settings, weight, _TYPICAL.radius)
    return chance_covered(offsets, reach, questions.rings(settings))


@lru_cache(maxsize=64)
def _grid(settings: BarrageSettings) -> tuple[list[Point], Floats]:
    points = list(grid.points(settings).values())
    return points, np.array(points).T


def risk(settings: BarrageSettings, falling: Iterable[Meteor], at: Point) -> float:
    """How many of these meteors can be expected to strike a squad there."""
    return float(sum(_risks(settings, m.weight)[min(FURTHEST, round(math.dist(m.aim, at)))] for m in falling))


def best_aims(settings: BarrageSettings, view: Barrage, enemies: Targets) -> dict[str, tuple[Point, ...]]:
    """The grid points that strike the most enemies and fewest friends. Each light meteor takes its own."""
    friends = [(unit.centre, -len(unit.models)) for unit in view.force(DEFENDER) if unit.on_table]
    targets = [((0.0, 0.0), 0.0), *enemies, *friends]  # never empty
    points, (xs, ys) = _grid(settings)
    where, worth = np.array([at for at, _ in targets]), np.array([value for _, value in targets])
    inches = np.minimum(
        np.hypot(xs[:, None] - where[:, 0], ys[:, None] - where[:, 1]) + 0.5, FURTHEST
    ).astype(int)
    aims: dict[str, tuple[Point, ...]] = {}
    for weight, count in settings.meteors.items():
        taken = list(chain(*aims.values())) if settings.same_point == "forbidden" else []
        # Rounded, so that no machine's last digit breaks a tie its own way.
        value = (_risks(settings, weight)[inches] @ worth).round(9)
        best = (points[n] for n in np.argsort(-value, kind="stable")[: count + len(taken)])
        aims[weight] = tuple(point for point in best if point not in taken)[:count]
    return aims


def ahead(settings: BarrageSettings, view: Barrage) -> Targets:
    """Where the attackers will be when the next barrage falls, if each makes for its nearest objective."""
    goals = [objective.at for objective in view.objectives]
    moves = view.next_barrage(settings) - max(view.turn, 1)
    targets: Targets = []
    for number, unit in enumerate(view.force(ATTACKER)):
        if unit.models:
            start = unit.centre if unit.placed else (goals[number % len(goals)][0], settings.depth)
            goal = geometry.nearest(start, goals)
            bearing = geometry.bearing_of(start, goal)
            walks = firefight.targets(settings, view, ATTACKER, geometry.towards(start, bearing, unit.move))
            length = moves * unit.move * (1 if walks else settings.run_moves)
            targets.append(
                (geometry.towards(start, bearing, min(length, math.dist(start, goal))), len(unit.models))
            )
    return targets


def approaches(settings: BarrageSettings, view: Barrage) -> Targets:
    """The ground in front of each objective, worth as much as the attackers who are nearest to it."""
    goals = [objective.at for objective in view.objectives if not objective.tagged]
    coming = dict.fromkeys(goals, 1)
    for unit in view.force(ATTACKER):
        if goals and unit.on_table:
            coming[geometry.nearest(unit.centre, goals)] += len(unit.models)
    return [((x, y + settings.scatter), models) for (x, y), models in coming.items()]


def refuge(settings: BarrageSettings, falling: Sequence[Meteor], unit: Trooper, goal: Point) -> Point:
    """Where to dash: out of danger, and towards the goal."""
    bearings = (geometry.bearing_of(unit.centre, goal) + turn for turn in (0, 45, -45, 90, -90, 180))
    reach = settings.dash_move
    spots = [
        steering.stride(settings, unit, geometry.towards(unit.centre, b, reach), reach) for b in bearings
    ]
    spots.append(steering.stride(settings, unit, goal, reach))
    moves = [at for at in spots if math.dist(at, unit.centre) > 0.01] or spots
    return min(moves, key=lambda at: risk(settings, falling, at) + math.dist(at, goal) / (3 * (reach or 1)))

"""How the computer players judge meteors: where to aim them, and where to dash from them."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain
from random import Random

import numpy as np
from numpy.typing import NDArray

from kit.bots import ground, steering
from kit.rules import geometry
from kit.rules.geometry import Point
from kit.rules.scatter import Floats, chance_covered
from kit.rulesets.orbital_barrage.bots import deploying, fronts, movement
from kit.rulesets.orbital_barrage.odds import questions
from kit.rulesets.orbital_barrage.rules import grid, meteors
from kit.rulesets.orbital_barrage.settings import ATTACKER, DEFENDER, BarrageSettings, Weight
from kit.rulesets.orbital_barrage.state import Barrage, Meteor, Trooper

Targets = list[tuple[Point, float]]  # where units are expected, and what striking each is worth
_TYPICAL = Trooper(name="Typical", side=ATTACKER)
FURTHEST = 40  # inches from its aim, past which no meteor strikes
CARE = 2.0  # the attackers that a defender is worth, to the one who aims
RIVALS, NEARLY = 3, 0.8  # how many other points a plot may take, and how good they must be beside the best


@lru_cache(maxsize=64)
def _risks(settings: BarrageSettings, weight: Weight) -> Floats:
    """The chance that a typical squad is struck, for each whole inch from its centre to the aim point."""
    offsets = [[(x + away, y) for x, y in _TYPICAL.models] for away in range(FURTHEST + 1)]
    reach = meteors.reach(settings, weight, _TYPICAL.radius)
    return chance_covered(offsets, reach, questions.rings(settings))


@lru_cache(maxsize=64)
def _grid(settings: BarrageSettings) -> tuple[list[Point], NDArray[np.complex128]]:
    """The grid points, and the same as a column of complex numbers."""
    points = list(grid.points(settings).values())
    return points, np.array([[complex(*point)] for point in points])


@lru_cache(maxsize=64)
def _risk_lists(settings: BarrageSettings) -> dict[Weight, list[float]]:
    return {weight: _risks(settings, weight).tolist() for weight in settings.meteors}


def risk(settings: BarrageSettings, falling: Iterable[Meteor], at: Point) -> float:
    """How many of these meteors can be expected to strike a squad there."""
    risks, total = _risk_lists(settings), 0.0
    for meteor in falling:
        if (away := math.dist(meteor.aim, at)) < FURTHEST:
            total += risks[meteor.weight][int(away + 0.5)]
    return total


def best_aims(
    settings: BarrageSettings, view: Barrage, enemies: Targets, rng: Random | None = None, care: float = CARE
) -> dict[str, tuple[Point, ...]]:
    """The grid points that strike the most enemies and fewest friends. Each light meteor takes its own.

    With `rng`, any point that is nearly as good may be taken, so that the plot cannot be foreseen.
    """
    friends = [(u.centre, -care * len(u.models)) for u in view.force(DEFENDER) if u.on_table]
    (points, places), targets = _grid(settings), [*enemies, *friends]
    inches = (np.abs(places - np.array([complex(*at) for at, _ in targets])) + 0.5).astype(int)
    costs = np.array([-1e9 * worth for _, worth in targets])
    aims: dict[str, tuple[Point, ...]] = {}
    for weight, count in settings.meteors.items():
        taken = list(chain(*aims.values())) if settings.same_point == "forbidden" else []
        # Rounded, so that no machine's last digit breaks a tie its own way.
        cost = np.rint(_risks(settings, weight).take(inches, mode="clip").dot(costs))
        order = cost.argsort(kind="stable")[: count + len(taken) + RIVALS].tolist()
        if rng:
            order.sort(key=lambda n: cost.item(n) * rng.uniform(NEARLY, 1))
        aims[weight] = tuple([points[n] for n in order if points[n] not in taken][:count])
    return aims


def ahead(settings: BarrageSettings, view: Barrage) -> Targets:
    """Where the attackers will be when the next barrage falls, if each makes for its nearest objective."""
    goals = [objective.at for objective in fronts.in_play(view)]
    goes = view.next_barrage(settings) - max(view.turn, 1)
    targets: Targets = []
    for number, unit in enumerate(view.force(ATTACKER)):
        if not unit.models:
            continue
        at = unit.centre if unit.placed else deploying.entry(settings, unit, goals[number % len(goals)][0])
        if moves := max(0, goes - (not unit.placed or unit.order == "used")):
            goal = geometry.nearest(at, goals)
            if (short := math.dist(at, goal) - settings.control_range) > 0:
                bearing = geometry.bearing_of(at, goal)
                runs = movement.must_run(settings, view, unit, goal, geometry.towards(at, bearing, unit.move))
                allowance = moves * unit.move * (settings.run_moves if runs else 1)
                far = ground.reach(view.terrain, at, goal, allowance, settings.rough_going)
                at = geometry.towards(at, bearing, min(far, short))
        targets.append((at, len(unit.models)))
    return targets


def approaches(settings: BarrageSettings, view: Barrage) -> Targets:
    """The way to each objective, as far out as its attackers will be at a steady walk, and worth as much as they."""
    targets: Targets = []
    for objective, coming, _ in fronts.fronts(view, ATTACKER):
        x, y = objective.at
        if coming:
            across, up = geometry.centre([unit.centre for unit in coming])
            nearer = max(settings.control_range, math.dist((across, up), (x, y)) - _TYPICAL.move)
            at = geometry.towards((x, y), geometry.bearing_of((x, y), (across, up)), nearer)
            targets.append((at, fronts.models(coming)))
        elif not view.turn:
            targets.append(((x, settings.depth - _TYPICAL.sprint), len(_TYPICAL.models)))
    return targets


def refuge(settings: BarrageSettings, falling: Sequence[Meteor], unit: Trooper, goal: Point) -> Point:
    """Where to dash: out of danger, and towards the goal."""
    start, reach = unit.centre, settings.dash_move
    bearing = geometry.bearing_of(start, goal)
    aims = [goal, *(geometry.towards(start, bearing + turn, reach) for turn in (45, -45, 90, -90, 180))]
    spots = [steering.stride(settings, unit, aim, reach) for aim in aims]
    moves = [at for at in spots if math.dist(at, start) > 0.01] or spots
    return min(moves, key=lambda at: risk(settings, falling, at) + math.dist(at, goal) / (3 * (reach or 1)))

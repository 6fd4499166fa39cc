"""Where the computer players deploy and enter."""

import math
from random import Random

from kit.bots import ground
from kit.rules import crowding, forces, geometry
from kit.rules.actions import Move
from kit.rules.geometry import Point
from kit.rulesets.antares.bots import fighting
from kit.rulesets.orbital_barrage.bots import fronts
from kit.rulesets.orbital_barrage.rules import battle, set_up
from kit.rulesets.orbital_barrage.settings import DEFENDER, BarrageSettings
from kit.rulesets.orbital_barrage.state import Barrage, Objective, Trooper

ABREAST = 4.5  # inches between squads that stand side by side
STRAY = 3.0  # inches either way by which an entering squad varies its line


def _in_zone(settings: BarrageSettings, unit: Trooper, at: Point) -> Point:
    """The nearest place to `at` where a defender may deploy."""
    front = geometry.extent(unit.models)[3] + unit.radius
    return forces.room_for(settings, unit, (at[0], min(at[1], settings.deployment_depth - front - 1e-4)))


def _trench(settings: BarrageSettings, view: Barrage, unit: Trooper) -> Point:
    """Where a defender digs in: as near to its objective as it may, or in cover that is within a move of there."""
    objective, place = fronts.allotted(view, unit, list(view.objectives))
    post = _in_zone(
        settings, unit, (objective.at[0] + place * ABREAST, objective.at[1] - settings.control_range / 2)
    )
    for piece in view.terrain:
        if piece.cover and math.dist(piece.at, post) <= unit.move:
            spot = _in_zone(settings, unit, (piece.at[0] + place * ABREAST, piece.at[1]))
            if ground.cover((piece,), unit.moved(spot).models):
                return spot
    return post


def deploy(settings: BarrageSettings, view: Barrage) -> Move:
    """The defender's next step: each unit goes to its post and digs in, and then the battle starts."""
    for unit in view.force(DEFENDER):
        if not unit.models:
            continue
        post = _trench(settings, view, unit)
        if not unit.placed or math.dist(unit.centre, post) > 0.01:
            deployed = unit.placed and math.dist(unit.centre, _in_zone(settings, unit, unit.centre)) < 0.01
            there = unit.moved(post)
            there = there if deployed else crowding.nearest_clear(settings, view, there, along_edge=True)
            if not crowding.stood_on(view, there):
                return Move(battle.move, unit=unit.name, to=there.centre)
        if not unit.dug_in:
            return Move(battle.dig_in, unit=unit.name)
    return Move(set_up.start_battle)


def entry(settings: BarrageSettings, unit: Trooper, x: float) -> Point:
    """Where an attacker ends if it comes on here, as far in as it may."""
    front = geometry.extent(unit.models)[1] + unit.radius
    return forces.room_for(settings, unit, (x, settings.depth - unit.sprint + front + 1e-4))


def enter(
    settings: BarrageSettings,
    view: Barrage,
    unit: Trooper,
    objective: Objective,
    aside: float = 0,
    rng: Random | None = None,
) -> Move:
    """An attacker's move onto the table, about so far to one side of its objective, by the least rough way."""
    goals, x = [each.at for each in fronts.in_play(view)], objective.at[0] + aside
    x += rng.uniform(-STRAY, STRAY) if rng else 0
    spots = [entry(settings, unit, x + step) for step in (0, -STRAY, STRAY)]
    own = [at for at in spots if geometry.nearest(at, goals) == objective.at]

    def rough(at: Point) -> int:
        return round((fighting.going(settings, view, at, objective.at) - math.dist(at, objective.at)) / STRAY)

    to = min(own, key=rough) if own else entry(settings, unit, objective.at[0])
    return Move(battle.move, unit=unit.name, to=to)

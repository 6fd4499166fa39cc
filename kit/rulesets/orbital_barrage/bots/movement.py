"""Where the computer players deploy, enter and move their units."""

import math
from collections.abc import Iterator
from itertools import product

from kit.bots import ground, steering
from kit.rules import crowding, forces, geometry
from kit.rules.actions import Move
from kit.rules.geometry import Point
from kit.rulesets.antares.bots import stand_in
from kit.rulesets.antares.bots.movement import NEAR_ENOUGH, Tactics
from kit.rulesets.orbital_barrage.bots.stand_in import assault, open_fire
from kit.rulesets.orbital_barrage.rules import battle, set_up
from kit.rulesets.orbital_barrage.settings import DEFENDER, BarrageSettings
from kit.rulesets.orbital_barrage.state import Barrage, Objective, Trooper

TACTICS = Tactics(battle.move, open_fire, assault)
ABREAST = 4.5  # inches between squads that stand side by side
WIDE = 10.0  # and between squads that keep apart
SHORT = 2.0  # inches from an objective at which each side halts, on its own side of it
ASIDE = sorted(range(-24, 25, 2), key=abs)  # inches along its edge that an entering squad tries
DETOURS = tuple(product((0, 20, -20, 45, -45, 80, -80), (1, 0.75, 0.5, 0.25)))  # see steering.detours


def _post(view: Barrage, unit: Trooper, objectives: tuple[Objective, ...]) -> tuple[Point, float]:
    """A unit's objective and how many places right of it to stand. Once that is tagged, the nearest other."""
    force = [each.name for each in view.force(unit.side)]
    shares = [int((n + 0.5) * len(objectives) / len(force)) for n in range(len(force))]
    number = force.index(unit.name)
    mine = shares[number]
    untagged = [objective.at for objective in view.objectives if not objective.tagged]
    if untagged and objectives[mine].at not in untagged:
        return geometry.nearest(unit.centre, untagged), 0
    return objectives[mine].at, number - shares.index(mine) - (shares.count(mine) - 1) / 2


def hold(settings: BarrageSettings, view: Barrage, unit: Trooper) -> Point:
    """A defender's goal: where it is dug in, until it must move to be on its objective in time."""
    (x, y), place = _post(view, unit, view.objectives)
    post = x + place * ABREAST, y - SHORT
    if not view.turn:
        return post
    in_time = math.dist(unit.centre, post) <= (settings.turns - view.turn) * unit.move
    return unit.centre if unit.gap((x, y)) <= settings.control_range or (unit.dug_in and in_time) else post


def spread(settings: BarrageSettings, view: Barrage, unit: Trooper) -> Point:
    """An attacker's goal at one of all the objectives, wide of the others until it is near."""
    (x, y), place = _post(view, unit, view.objectives)
    far = not unit.placed or unit.centre[1] - y > 3 * unit.move
    return x + place * (WIDE if far else ABREAST), y + SHORT


def bunch(settings: BarrageSettings, view: Barrage, unit: Trooper) -> Point:
    """An attacker's goal at one of just the objectives that are needed."""
    (x, y), place = _post(view, unit, view.objectives[: settings.goal])
    return x + place * ABREAST, y + SHORT


def _in_zone(settings: BarrageSettings, unit: Trooper, at: Point) -> Point:
    """The nearest place to `at` where a defender may deploy."""
    front = max(y for _, y in unit.models) - unit.centre[1] + unit.radius
    return forces.room_for(settings, unit, (at[0], min(at[1], settings.deployment_depth - front - 1e-4)))


def deploy(settings: BarrageSettings, view: Barrage) -> Move:
    """The defender's next step: each unit goes to its post and digs in, and then the battle starts."""
    for unit in view.force(DEFENDER):
        post = _in_zone(settings, unit, hold(settings, view, unit))
        deployed = unit.placed and math.dist(unit.centre, _in_zone(settings, unit, unit.centre)) < 0.01
        if not deployed:
            post = crowding.nearest_clear(settings, view, unit.moved(post), along_edge=True).centre
        away = not unit.placed or math.dist(unit.centre, post) > 0.01
        if away and not crowding.stood_on(view, unit.moved(post)):
            return Move(battle.move, unit=unit.name, to=post)
        if not unit.dug_in:
            return Move(battle.dig_in, unit=unit.name)
    return Move(set_up.start_battle)


def enter(settings: BarrageSettings, unit: Trooper, x: float) -> Move:
    """An attacker's move onto the table, as far in as it can go."""
    front = unit.centre[1] - min(y for _, y in unit.models) + unit.radius
    y = settings.depth - min(unit.sprint, unit.move * settings.run_moves) + front + 1e-4
    return Move(battle.move, unit=unit.name, to=forces.room_for(settings, unit, (x, y)))


def avoid_units(settings: BarrageSettings, view: Barrage, move: Move) -> Move:
    """The same move, unless it would end on another unit: then one nearby, or none."""
    if move.action is not battle.move:
        return move
    unit, to = view.unit(move.args["unit"]), move.args["to"]
    if not crowding.stood_on(view, unit.moved(to)):
        return move
    if spot := crowding.first_clear(view, unit, _places_near(settings, view, unit, to)):
        return Move(battle.move, unit=unit.name, to=spot)
    return TACTICS.shoot(settings, view, unit) if unit.placed else Move(stand_in.hold_fire, unit=unit.name)


def _places_near(settings: BarrageSettings, view: Barrage, unit: Trooper, to: Point) -> Iterator[Point]:
    """Places near `to` that take no longer a move."""
    if not unit.placed:
        yield from (forces.room_for(settings, unit, (to[0] + aside, to[1])) for aside in ASIDE)
        return
    slow, shortest = (1, 0.0) if unit.dash_from else (settings.rough_going, NEAR_ENOUGH)
    length = ground.going(view.terrain, unit.centre, to, slow)
    yield from steering.detours(settings, unit, to, length, DETOURS, True, shortest, view.terrain, slow)
    if unit.dash_from:  # a dash that was passed must be made, however short
        yield steering.stride(settings, unit, to, 2e-4)

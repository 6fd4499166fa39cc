"""A computer player's go in the battle: whether to move, where to, and whom to fight."""

import math
from collections.abc import Iterator
from itertools import product

from kit.bots import ground, steering
from kit.rules import crowding, forces, geometry, plane
from kit.rules.actions import Move
from kit.rules.geometry import SLACK, Point
from kit.rulesets.antares.bots import fighting, stand_in
from kit.rulesets.antares.bots.movement import NEAR_ENOUGH, Tactics
from kit.rulesets.orbital_barrage.bots import fronts
from kit.rulesets.orbital_barrage.bots.fronts import Front
from kit.rulesets.orbital_barrage.bots.stand_in import assault, open_fire
from kit.rulesets.orbital_barrage.rules import battle
from kit.rulesets.orbital_barrage.settings import BarrageSettings
from kit.rulesets.orbital_barrage.state import Barrage, Trooper

TACTICS = Tactics(battle.move, open_fire, assault)
ASIDE = sorted(range(-24, 25, 2), key=abs)  # inches along its edge that an entering squad tries
DETOURS = tuple(product((0, 20, -20, 45, -45, 80, -80), (1, 0.75, 0.5, 0.25)))  # see steering.detours
# What things are worth to a player, in enemy models.
TRENCH = 0.5  # being dug in, which an assault gives up
ELSEWHERE = 0.6  # a model at another objective
AT_THE_END = 0.1  # one of its own, in an even fight on what may be the last turn


def fight(settings: BarrageSettings, view: Barrage, unit: Trooper, front: Front | None = None) -> Move | None:
    """The shot or assault that does most to win a unit's front, if it has one worth making."""
    shots, near = fighting.targets(settings, view, unit), fighting.assault_targets(settings, view, unit)
    if not near and len(shots) < 2:
        return Move(open_fire, unit=unit.name, target=shots[0].name) if shots else None
    front = front or fronts.front_of(settings, view, unit)
    rivals = [each.name for each in front.theirs]
    # The side with more models can afford to trade them. At the end, an objective that is in doubt matters more.
    cost = fronts.models(front.theirs) / fronts.models(front.ours) if rivals else 1
    cost *= AT_THE_END if rivals and view.turn >= settings.turns else 1
    best, most = None, 0.0
    for action, enemies in ((open_fire, shots), (assault, near)):
        for enemy in enemies:
            if action is assault:
                mine, theirs = fighting.assault_losses(settings, unit, enemy)
                mine += TRENCH * unit.dug_in
            else:
                mine, theirs = 0, fighting.shot_losses(settings, view, unit, enemy)
            worth = theirs * (1 if enemy.name in rivals else ELSEWHERE) - mine * cost
            if (worth := worth * (1 + 1 / len(enemy.models))) > most + 1e-9:
                best, most = (action, enemy), worth
    return Move(best[0], unit=unit.name, target=best[1].name) if best else None


def stand(settings: BarrageSettings, view: Barrage, unit: Trooper, front: Front | None = None) -> Move:
    return fight(settings, view, unit, front) or Move(stand_in.hold_fire, unit=unit.name)


def short_by(settings: BarrageSettings, view: Barrage, unit: Trooper, front: Front) -> float:
    """How much of a move a unit needs to be in range of its objective. It is 0 if it is there."""
    at = front.objective.at
    if (short := unit.gap(at) - settings.control_range) <= 0:
        return 0
    return short + fighting.going(settings, view, unit.centre, at) - math.dist(unit.centre, at)


def can_wait(settings: BarrageSettings, view: Barrage, unit: Trooper, front: Front) -> bool:
    """Whether a unit is dug in or unopposed, and could stay this turn and still walk to its objective in time."""
    spare = max(0, (settings.turns - view.turn) * unit.move - NEAR_ENOUGH)
    return (unit.dug_in or not front.theirs) and short_by(settings, view, unit, front) <= spare


def goal_of(settings: BarrageSettings, unit: Trooper, front: Front, apart: float = 0) -> Point:
    """Its post at the objective, within an assault of the enemy if it can be. Far off, squads keep `apart`."""
    at, place = front.objective.at, fronts.rank(front, unit)
    if apart and place and math.dist(unit.centre, at) > 3.5 * unit.move:
        return at[0] + place * apart, at[1]
    post = fronts.post(settings, front.objective, unit, place)
    if front.theirs and settings.assault_range:
        enemy = geometry.nearest(post, [each.centre for each in front.theirs])
        if (over := math.dist(post, enemy) - settings.assault_range - 3 * unit.radius) > 0:
            nearer = geometry.towards(post, geometry.bearing_of(post, enemy), over)
            return nearer if math.dist(nearer, at) <= settings.control_range else post
    return post


def go(settings: BarrageSettings, view: Barrage, unit: Trooper, apart: float = 0) -> Move:
    """A unit that can wait fights from where it is. Any other closes in."""
    if unit.name == view.acting:
        return stand(settings, view, unit)
    front = fronts.front_of(settings, view, unit)
    if can_wait(settings, view, unit, front):
        if move := fight(settings, view, unit, front) or _lend_a_hand(settings, view, unit, front):
            return move
        if unit.dug_in or not short_by(settings, view, unit, front):
            return Move(stand_in.hold_fire, unit=unit.name)
    short = unit.gap(front.objective.at) > settings.control_range
    move = _advance(settings, view, unit, front, apart) if short else _close_in(settings, view, unit, front)
    return move or stand(settings, view, unit, front)


def _lend_a_hand(settings: BarrageSettings, view: Barrage, unit: Trooper, front: Front) -> Move | None:
    """A walk that gives an unopposed unit a shot, and leaves it time to walk back."""
    if front.theirs or view.turn < 2:
        return None
    if not (enemies := [each.centre for each in view.standing() if each.side != unit.side]):
        return None
    to = fighting.stride(settings, view, unit, geometry.nearest(unit.centre, enemies), unit.move)
    if not fighting.targets(settings, view, unit, to):
        return None
    in_time = can_wait(settings, view, unit.moved(to), front)
    return clear_move(settings, view, unit, to) if in_time else None


def must_run(settings: BarrageSettings, view: Barrage, unit: Trooper, objective: Point, walk: Point) -> bool:
    """Whether a walk to this place would leave a unit late. With a shot to take, it may count on running later."""
    left = fighting.going(settings, view, walk, objective) - settings.control_range - unit.radius
    turns, run = max(0, settings.turns - view.turn), unit.move * settings.run_moves
    if left <= turns * unit.move:
        return False
    hopeless = left + unit.move > (settings.last_turn - view.turn + 1) * run + unit.radius
    return not ((left <= turns * run or hopeless) and fighting.targets(settings, view, unit, walk))


def _advance(
    settings: BarrageSettings, view: Barrage, unit: Trooper, front: Front, apart: float
) -> Move | None:
    """Walk if there is time, since a unit that runs into range gives the enemy the first shot."""
    at, goal, run = front.objective.at, goal_of(settings, unit, front, apart), unit.move * settings.run_moves
    if view.turn >= settings.turns:
        for allowance, aim in product((unit.move, run), (goal, at)):
            move = clear_move(settings, view, unit, fighting.stride(settings, view, unit, aim, allowance))
            if move and not short_by(settings, view, unit.moved(move.args["to"]), front):
                return move
    to = fighting.stride(settings, view, unit, goal, unit.move)
    if math.dist(to, goal) > NEAR_ENOUGH and must_run(settings, view, unit, at, to):
        to = fighting.stride(settings, view, unit, goal, run)
    return clear_move(settings, view, unit, to) if math.dist(to, unit.centre) > SLACK else None


def _close_in(settings: BarrageSettings, view: Barrage, unit: Trooper, front: Front) -> Move | None:
    """For a unit at its objective, a walk that keeps it there and brings an enemy within an assault."""
    if not settings.assault_range or not front.theirs or fighting.assault_targets(settings, view, unit):
        return None
    to = fighting.stride(settings, view, unit, goal_of(settings, unit, front), unit.move)
    there = unit.moved(to)
    if short_by(settings, view, there, front) or crowding.stood_on(view, there):
        return None
    return (
        Move(battle.move, unit=unit.name, to=to) if fighting.assault_targets(settings, view, there) else None
    )


def _is_near_others(view: Barrage, unit: Trooper, at: Point) -> bool:
    """Whether a unit that stood there might touch another. It is quicker to ask than `crowding.stood_on`."""
    room = plane.circle(unit.models)[1] + unit.radius
    for other in view.units:
        if other is not unit and other.placed and other.models:
            centre, spread = plane.circle(other.models)
            if math.dist(at, centre) < room + spread + other.radius:
                return True
    return False


def clear_move(settings: BarrageSettings, view: Barrage, unit: Trooper, to: Point) -> Move | None:
    """A move to a place, or if another unit is there, to one nearby."""
    if _is_near_others(view, unit, to) and crowding.stood_on(view, unit.moved(to)):
        if not (spot := crowding.first_clear(view, unit, _places_near(settings, view, unit, to))):
            return None
        to = spot
    return Move(battle.move, unit=unit.name, to=to)


def avoid_units(settings: BarrageSettings, view: Barrage, move: Move) -> Move:
    """The same move, unless it would end on another unit: then one nearby, or none."""
    if move.action is not battle.move:
        return move
    unit = view.unit(move.args["unit"])
    return clear_move(settings, view, unit, move.args["to"]) or TACTICS.shoot(settings, view, unit)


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

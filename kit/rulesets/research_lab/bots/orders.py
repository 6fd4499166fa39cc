"""What one of a computer player's units does with its go, for each job that it can have."""

import math

from kit.bots import assault
from kit.rules import geometry
from kit.rules.actions import Move
from kit.rules.geometry import Point
from kit.rulesets.antares.bots import fighting
from kit.rulesets.antares.rules import base_game
from kit.rulesets.research_lab.bots import attacks
from kit.rulesets.research_lab.bots.jobs import Plan
from kit.rulesets.research_lab.bots.movement import Route
from kit.rulesets.research_lab.bots.situation import Situation
from kit.rulesets.research_lab.bots.stand_in import STAND_IN, hold_fire
from kit.rulesets.research_lab.rules import battle, corners, generators, lab
from kit.rulesets.research_lab.state import Bearer, Generator


def move_to(now: Situation, unit: Bearer, spot: Point | None) -> Move:
    """A move, or else an attack if it has nowhere to go."""
    if spot and math.dist(spot, unit.centre) > geometry.SLACK:
        return Move(battle.move, unit=unit.name, to=spot)
    return attacks.best(now, unit)


def run_for(now: Situation, route: Route, goal: Point) -> Move:
    unit = route.unit
    if unit.placed:
        return move_to(now, unit, route.towards(goal, route.run))
    if not corners.may_enter(now.settings, now.view, unit):
        return Move(hold_fire, unit=unit.name)
    if spot := route.entry(goal):
        return Move(battle.move, unit=unit.name, to=spot)
    return Move(battle.enter, units=[unit.name])


def close_with(now: Situation, route: Route, enemy: Bearer) -> Point | None:
    """The end of a walk from which a unit could assault an enemy."""
    unit, reach = route.unit, now.settings.assault_range
    if (short := assault.gap(unit, enemy) - reach) <= 0:
        return route.start
    if short >= unit.move:
        return None
    bearing = geometry.bearing_of(route.start, enemy.centre)
    spot = route.towards(geometry.towards(route.start, bearing, short + 1), unit.move)
    return spot if spot and assault.in_range(unit.moved(spot), enemy, reach) else None


def fight(now: Situation, unit: Bearer, hunts: bool = False) -> Move:
    """Assault or shoot, or else close in. A unit that `hunts` closes in on the nearest carrier as it shoots."""
    settings, route = now.settings, Route(now, unit)
    if not unit.placed:
        return run_for(now, route, (settings.width / 2, settings.depth / 2))
    for enemy in attacks.prey(now, unit):
        if spot := close_with(now, route, enemy):
            return move_to(now, unit, spot)
    carriers = [enemy for enemy in now.enemies if enemy.carrying]
    attack = attacks.best(now, unit)
    can_attack = attack.action is not hold_fire
    if not now.enemies or (can_attack and not (hunts and carriers)):
        return attack
    goal = geometry.nearest(route.start, [enemy.centre for enemy in carriers or now.enemies])
    walk = route.towards(goal, unit.move)
    if walk and now.sees_an_enemy(unit, walk):
        return move_to(now, unit, walk)
    return attack if can_attack else run_for(now, route, goal)


def fetch(now: Situation, unit: Bearer, prize: Generator) -> Move:
    settings, view = now.settings, now.view
    touches = unit.placed and generators.touches(settings, unit, prize)
    if touches and not generators.hindrance(settings, view, unit):
        return Move(generators.pick_up, unit=unit.name, generator=prize.name)
    route = Route(now, unit)
    if not unit.placed or math.dist(route.start, prize.at) > 2 * route.run:
        return run_for(now, route, prize.at)
    return run_for(now, route, route.beside(prize.at, route.start))


def go_home(now: Situation, unit: Bearer) -> Move:
    if generators.can_leave(now.settings, now.view, unit, STAND_IN):
        return Move(generators.carry_off, unit=unit.name)
    return run_for(now, Route(now, unit), generators.way_out(now.settings, now.view, unit))


def can_get_home(now: Situation, unit: Bearer) -> bool:
    """Whether a carrier could leave the table before the game ends, if there is every extra turn."""
    settings, view = now.settings, now.view
    gate = corners.gate(corners.edges(settings, view, unit.side), unit.centre)
    goes = max(view.turn, settings.last_turn) - view.turn + 1
    return unit.gap(gate) <= goes * unit.move * settings.run_moves


def is_weak(unit: Bearer) -> bool:
    return 2 * len(unit.models) <= unit.size


def is_threatened(now: Situation, unit: Bearer) -> bool:
    """Whether an enemy could walk into range of it."""
    at, gun = unit.centre, now.settings.gun
    return any(math.dist(at, enemy.centre) <= enemy.move + gun(enemy).reach for enemy in now.enemies)


def _should_drop(now: Situation, unit: Bearer) -> bool:
    """Whether the game may end with the lab lost, unless this carrier drops its load and runs in."""
    settings = now.settings
    if not (now.may_end and now.lab_can_be_won and settings.lab_vp > settings.held_vp * len(unit.carrying)):
        return False
    if any(now.in_the_lab(other) <= now.view.turn for other in now.friends if not other.carrying):
        return False
    return now.in_the_lab(unit) <= now.view.turn and bool(Route(now, unit.but(carrying=())).nearest_way_in())


def carry(plan: Plan, now: Situation, unit: Bearer) -> Move:
    """Run for home if that is the plan and there is time. Otherwise fight, until half of the unit is lost."""
    settings, view = now.settings, now.view
    if plan.carries_off and settings.carried_vp >= settings.held_vp and can_get_home(now, unit):
        return go_home(now, unit)
    if _should_drop(now, unit):
        return Move(generators.drop, unit=unit.name)
    if is_weak(unit):
        if not is_threatened(now, unit):
            return attacks.best(now, unit)
        return run_for(now, Route(now, unit), generators.way_out(settings, view, unit))
    if not generators.why_unable(settings, unit):
        for prize in view.loose():
            if now.arrivals(unit, [prize.at], settings.contact)[0] <= view.turn:
                return fetch(now, unit, prize)
    return fight(now, unit, plan.raids)


def has_time_for_lab(now: Situation, unit: Bearer) -> bool:
    last = max(now.view.turn, now.settings.last_turn)
    return now.lab_can_be_won and now.settings.lab_vp > 0 and now.in_the_lab(unit) <= last


def occupy(now: Situation, unit: Bearer, urgent: bool) -> Move:
    """Be in the lab when the game may end, and attack on the way as far as that allows."""
    settings, view = now.settings, now.view
    if not has_time_for_lab(now, unit):
        return fight(now, unit, hunts=True)
    route = Route(now, unit, keep_off=bool(view.loose()))
    if not unit.placed:
        own = corners.edges(settings, view, unit.side)
        return run_for(now, route, route.place_in_lab(corners.gate(own, lab.door(settings, own[2]))))
    inside = lab.models_inside(settings, unit)
    goal = None if base_game.mostly(inside, unit) else route.place_in_lab(route.start)
    if spot := _place_to_attack(now, route, goal, shoots=bool(inside or not urgent)):
        return move_to(now, unit, spot)
    spot = goal and route.towards(goal, route.run)
    if now.may_end and not (spot and lab.inside(settings, unit.moved(spot))):
        spot = None if inside else route.nearest_way_in() or spot
    return move_to(now, unit, spot)


def _place_to_attack(now: Situation, route: Route, goal: Point | None, shoots: bool) -> Point | None:
    """Where a unit could walk and attack, and not be late for the lab. It walks towards its goal if that will serve."""
    unit, reach = route.unit, now.settings.assault_range
    walk = route.towards(goal, unit.move) if goal else route.start
    on_the_way = walk if walk and _in_time(now, route, walk) else None
    for enemy in attacks.prey(now, unit):
        if on_the_way and assault.in_range(unit.moved(on_the_way), enemy, reach):
            return on_the_way
        spot = close_with(now, route, enemy)
        if spot and (_in_time(now, route, spot) or (enemy.carrying and _can_be_spared(now, unit))):
            return spot
    return on_the_way if goal and on_the_way and shoots and now.sees_an_enemy(unit, on_the_way) else None


def _can_be_spared(now: Situation, unit: Bearer) -> bool:
    """Whether another unit, in fair strength, can be in the lab when the game may end."""
    end = max(now.view.turn, now.settings.turns)
    others = (other for other in now.friends if other is not unit and not other.carrying)
    return any(not is_weak(other) and now.in_the_lab(other) <= end for other in others)


def _in_time(now: Situation, route: Route, spot: Point) -> bool:
    """Whether a unit that walks there can still be in the lab when the game may end."""
    settings, view = now.settings, now.view
    if now.may_end:
        return lab.inside(settings, route.unit.moved(spot))
    way = fighting.going(settings, view, spot, lab.door(settings, spot))
    return way <= (settings.turns - view.turn) * route.run

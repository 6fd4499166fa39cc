"""The Research Lab's computer players. Both sides have the same ones."""

import math
from collections.abc import Iterator
from functools import partial
from random import Random

from kit.bots.players import RANDOM, Due, Style
from kit.rules.actions import Move
from kit.rulesets.antares.bots import stand_in
from kit.rulesets.antares.bots.movement import Tactics
from kit.rulesets.research_lab.bots import attacks, jobs, openings, orders
from kit.rulesets.research_lab.bots.jobs import Job, Plan
from kit.rulesets.research_lab.bots.movement import Route
from kit.rulesets.research_lab.bots.situation import Situation, table_of
from kit.rulesets.research_lab.bots.stand_in import STAND_IN, assault, hold_fire, open_fire
from kit.rulesets.research_lab.rules import battle, corners, generators, lab, set_up, turns
from kit.rulesets.research_lab.settings import SIDES, LabSettings
from kit.rulesets.research_lab.state import Bearer, Race

GRAB, CARRY, CAMP = "grab and hold", "carry off", "camp in the lab"
TACTICS = Tactics(battle.move, open_fire, assault, hold_fire)


def due(settings: LabSettings, view: Race) -> Due:
    if not view.turn:
        return Move(set_up.start_battle if view.corners_settled else set_up.choose_corners)
    if view.turn == 1 and not view.ready() and (late := corners.next_up(settings, view)):
        return Move(battle.enter, units=late)
    return stand_in.due(view, then=Move(turns.end_turn))


def nearest_prize(settings: LabSettings, view: Race, unit: Bearer) -> tuple[str, Move]:
    """What a unit could make for next, and its move: home with a generator, a loose one, or else the lab."""
    now = Situation(settings, view, unit.side)
    if unit.carrying:
        return "home", orders.go_home(now, unit)
    start = unit.centre if unit.placed else corners.edges(settings, view, unit.side)[1]
    in_lab = unit.placed and lab.inside(settings, unit)
    if view.loose() and not (in_lab or generators.why_unable(settings, unit)):
        prize = min(view.loose(), key=lambda each: math.dist(each.at, start))
        return prize.name, orders.fetch(now, unit, prize)
    return "the lab", orders.occupy(now, unit, urgent=True)


def _in_order(plan: Plan, now: Situation) -> list[Job]:
    """The units that are still to go, with their jobs. A race comes first, and then the nearest fight."""
    carriers = [Job(unit) for unit in now.friends if unit.carrying and unit.order != "used"]
    free = [job for job in jobs.share_out(plan, now) if job.unit.order != "used"]
    if now.view.turn == 1 or len(free) + len(carriers) == 1:
        return free + carriers

    def haste(job: Job) -> float:
        unit = job.unit
        if job.prize:
            return -1
        away = now.nearest_enemy(unit)
        if away > unit.move + now.settings.gun(unit).reach:
            return 100 if unit.carrying else 200
        return 0 if unit.carrying and orders.is_weak(unit) else away

    return sorted(free + carriers, key=haste)


def _order(plan: Plan, now: Situation, job: Job) -> Move:
    if job.prize:
        return orders.fetch(now, job.unit, job.prize)
    if job.unit.carrying:
        return orders.carry(plan, now, job.unit)
    return orders.occupy(now, job.unit, job.urgent)


def _play(plan: Plan, settings: LabSettings, view: Race, rng: Random) -> Move:
    script = plan, table_of(settings, view.ground(settings))
    return openings.remembered(script, view, partial(_choose, plan, settings, view))


def _choose(plan: Plan, settings: LabSettings, view: Race) -> Move:
    now = Situation(settings, view, view.drawn)
    for unit in now.friends if view.acting else ():
        if unit.name == view.acting and unit.order != "used":
            return attacks.best(now, unit)
    return _order(plan, now, _in_order(plan, now)[0])


def _random(settings: LabSettings, view: Race, rng: Random) -> Move:
    unit, now = rng.choice(view.to_order()), Situation(settings, view, view.drawn)
    if generators.can_leave(settings, view, unit, STAND_IN) and rng.random() < 0.5:
        return Move(generators.carry_off, unit=unit.name)
    if not unit.placed:
        anywhere = rng.random() * settings.width, rng.random() * settings.depth
        return orders.run_for(now, Route(now, unit), anywhere)
    move = TACTICS.at_random(settings, view, unit, rng)
    return orders.run_for(now, Route(now, unit), move.args["to"]) if "to" in move.args else move


def passes(settings: LabSettings, view: Race, side: str) -> Move | None:
    return next((Move(hold_fire, unit=unit.name) for unit in view.to_order() if unit.placed), None)


_STYLES: dict[str, Style[LabSettings, Race]] = {
    CARRY: Style(
        "Runs for the generators, and takes home each one that it has time for. The rest go for the lab.",
        partial(_play, Plan()),
    ),
    GRAB: Style(
        "Keeps every unit in the fight, and hunts the enemy's carriers with its own. The rest go for the lab.",
        partial(_play, Plan(carries_off=False, raids=True)),
    ),
    CAMP: Style(
        "Rushes its first wave into the lab, and attacks from there. The rest go for the generators.",
        partial(_play, Plan(camps=0.5)),
    ),
    RANDOM: Style("Moves, shoots and assaults at random.", _random),
}
STYLES: dict[str, dict[str, Style[LabSettings, Race]]] = dict.fromkeys(SIDES, _STYLES)

"""The Research Lab's computer players. Both sides have the same ones."""

from collections.abc import Iterator
from functools import partial
from random import Random

from kit.bots.players import RANDOM, Due, Style
from kit.rules.actions import Move
from kit.rulesets.antares.bots import fighting, stand_in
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
MOST_TRIED = 3  # of a unit's attacks, or of the units that could go first
TACTICS = Tactics(battle.move, open_fire, assault, hold_fire)


def due(settings: LabSettings, view: Race) -> Due:
    if not view.turn:
        return Move(set_up.start_battle if view.corners_settled else set_up.choose_corners)
    if view.turn == 1 and not view.ready() and (late := corners.next_up(settings, view)):
        return Move(battle.enter, units=late)
    return stand_in.due(view, then=Move(turns.end_turn))


def next_goal(settings: LabSettings, view: Race, unit: Bearer) -> tuple[str, Move]:
    """What a person's unit could make for, and its move: home with a generator, a loose one, or else the lab."""
    now = Situation(settings, view, unit.side)
    if unit.carrying:
        return "home" if orders.can_get_home(now, unit) else "safety", orders.go_home(now, unit)
    job = next(job for job in jobs.share_out(Plan(carries_off=False), now) if job.unit.name == unit.name)
    if job.prize:
        return job.prize.name, orders.fetch(now, unit, job.prize)
    move = orders.occupy(now, unit, urgent=True)
    if unit.placed and "to" in move.args:
        there = unit.moved(move.args["to"])
        if not lab.inside(settings, there) and (near := fighting.assault_targets(settings, view, there)):
            return near[0].name, move
    return "the lab" if orders.has_time_for_lab(now, unit) else "the enemy", move


def _in_order(plan: Plan, now: Situation) -> list[Job]:
    """The units that are still to go, with their jobs. A race comes first, and then the nearest fight."""
    carriers = [Job(unit) for unit in now.friends if unit.carrying and unit.order != "used"]
    free = [job for job in jobs.share_out(plan, now) if job.unit.order != "used"]
    if now.view.turn == 1 or len(free) + len(carriers) == 1:
        return free + carriers

    def haste(job: Job) -> tuple[int, float]:
        unit = job.unit
        if job.prize:
            return 0, 0
        if (away := now.nearest_enemy(unit)) > unit.move + now.settings.gun(unit).reach:
            return 2, not unit.carrying  # the last to close in lets the enemy come into range first
        return 1, 0 if unit.carrying and orders.is_weak(unit) else away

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
            for prize in generators.in_contact(settings, view, unit):
                if not generators.hindrance(settings, view, unit):
                    return orders.fetch(now, unit, prize)
            return attacks.best(now, unit)
    return _order(plan, now, _in_order(plan, now)[0])


def candidates(settings: LabSettings, view: Race, side: str) -> Iterator[Move]:
    """For the search: another attack, another unit first, or a dash for the lab or for home. None before contact."""
    now = Situation(settings, view, side)
    units = [unit for unit in view.to_order() if unit.placed and orders.is_threatened(now, unit)]
    if not units or side != view.drawn:
        return
    if units[0].name == view.acting:
        yield from (move for _, move in attacks.ranked(now, units[0])[:MOST_TRIED])
        return
    for job in [job for job in _in_order(Plan(), now) if job.unit in units][:MOST_TRIED]:
        yield _order(Plan(), now, job)
    unit = min(units, key=now.nearest_enemy)
    yield from (move for _, move in attacks.ranked(now, unit)[:2])
    yield orders.go_home(now, unit) if unit.carrying else orders.occupy(now, unit, urgent=True)
    yield orders.fight(now, unit, hunts=True)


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

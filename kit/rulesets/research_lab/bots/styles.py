"""The Research Lab's computer players. Both sides have the same ones."""

import math
from functools import partial
from random import Random

from kit.bots import firefight, steering
from kit.bots.players import RANDOM, Due, Style
from kit.rules import geometry
from kit.rules.actions import Move
from kit.rules.geometry import Point
from kit.rulesets.antares.bots import stand_in
from kit.rulesets.antares.bots.movement import Tactics
from kit.rulesets.research_lab.bots import jobs
from kit.rulesets.research_lab.bots.jobs import Plan, Runner
from kit.rulesets.research_lab.bots.movement import Route
from kit.rulesets.research_lab.bots.stand_in import STAND_IN, assault, hold_fire, lab_shelters, open_fire
from kit.rulesets.research_lab.rules import battle, corners, generators, lab, set_up, turns
from kit.rulesets.research_lab.settings import SIDES, LabSettings
from kit.rulesets.research_lab.state import Bearer, Generator, Race

GRAB, CARRY, CAMP = "grab and hold", "carry off", "camp in the lab"
NOW = 0  # the turn to arrive by, for a unit that will not slow down to shoot


def due(settings: LabSettings, view: Race) -> Due:
    if not view.turn:
        return Move(set_up.start_battle if view.corners_settled else set_up.choose_corners)
    if view.turn == 1 and not view.ready() and (late := corners.next_up(settings, view)):
        return Move(battle.enter, units=late)
    return stand_in.due(view, then=Move(turns.end_turn))


TACTICS = Tactics(battle.move, open_fire, assault, hold_fire)


def _steered(route: Route, move: Move, goal: Point | None = None) -> Move:
    """The same order, but round whatever is in the way."""
    if move.action is not battle.move:
        return move
    settings, unit, to = route.settings, route.unit, move.args["to"]
    length = unit.move * (1 if math.dist(route.start, to) <= unit.move else settings.run_moves)
    if spot := route.step(to, goal or to, length):
        return Move(battle.move, unit=unit.name, to=spot)
    return TACTICS.shoot(settings, route.view, unit)


def _go(route: Route, goal: Point, by: int) -> Move:
    settings, view, unit = route.settings, route.view, route.unit
    if unit.placed:
        return _steered(route, TACTICS.make_for(settings, view, unit, goal, by), goal)
    if not corners.may_enter(settings, view, unit):
        return Move(hold_fire, unit=unit.name)
    if spot := route.entry(goal):
        return Move(battle.move, unit=unit.name, to=spot)
    return Move(battle.enter, units=[unit.name])


def _fight(settings: LabSettings, view: Race, unit: Bearer) -> Move:
    """Shoot, or else close to gun range."""
    if unit.placed and firefight.targets(settings, view, unit.side, unit.centre):
        return TACTICS.shoot(settings, view, unit)
    route, enemies = Route(settings, view, unit), [e.centre for e in view.standing() if e.side != unit.side]
    if not unit.placed:
        return _go(route, (settings.width / 2, settings.depth / 2), NOW)
    if not enemies:
        return TACTICS.shoot(settings, view, unit)
    enemy = geometry.nearest(route.start, enemies)
    goal = geometry.towards(enemy, geometry.bearing_of(enemy, route.start), max(0, settings.gun_range - 1))
    return _go(route, goal, by=jobs.NEVER)


def _half_destroyed(unit: Bearer) -> bool:
    return 2 * len(unit.models) <= unit.size


def _should_drop(settings: LabSettings, view: Race, unit: Bearer) -> bool:
    """Whether a carrier should drop its load for the lab, which no other unit can reach before the end."""
    if view.turn < settings.turns or settings.lab_vp <= settings.held_vp * len(unit.carrying):
        return False
    others = [Runner(settings, view, each) for each in jobs.hands_free(view, unit.side)]
    return (
        not jobs.should_rush_lab(settings, view, others)
        and jobs.should_rush_lab(settings, view, [Runner(settings, view, unit)])
        and Route(settings, view, unit.but(carrying=())).nearest_way_in() is not None
    )


def _carry(plan: Plan, settings: LabSettings, view: Race, unit: Bearer) -> Move:
    """Run for home if that is the plan and there is time. Otherwise fight, until half of the unit is lost."""
    runner, home = Runner(settings, view, unit), generators.way_out(settings, view, unit)
    if plan.carries_off and runner.arrives(home) <= settings.last_turn:
        if generators.can_leave(settings, view, unit, STAND_IN):
            return Move(generators.carry_off, unit=unit.name)
        return _go(Route(settings, view, unit), home, NOW)
    if _should_drop(settings, view, unit):
        return Move(generators.drop, unit=unit.name)
    if _half_destroyed(unit):
        in_range = firefight.targets(settings, view, unit.side, unit.centre)
        return (
            _go(Route(settings, view, unit), home, NOW) if in_range else TACTICS.shoot(settings, view, unit)
        )
    if not generators.hindrance(settings, view, unit):
        for prize in view.loose():
            if runner.arrives(prize.at, settings.contact) <= view.turn:
                return _fetch(settings, view, unit, prize)
    return _fight(settings, view, unit)


def _fetch(settings: LabSettings, view: Race, unit: Bearer, prize: Generator) -> Move:
    touches = unit.placed and generators.touches(settings, unit, prize)
    if touches and not generators.hindrance(settings, view, unit):
        return Move(generators.pick_up, unit=unit.name, generator=prize.name)
    route, own = Route(settings, view, unit), corners.edges(settings, view, unit.side)
    goal = route.beside(prize.at, route.start if unit.placed else corners.gate(own, prize.at))
    if unit.placed and math.dist(route.start, goal) < unit.move:
        to = steering.stride(settings, unit, goal, unit.move)
        return _steered(route, Move(battle.move, unit=unit.name, to=to))
    return _go(route, goal, NOW)


def _occupy(settings: LabSettings, view: Race, unit: Bearer, urgent: bool) -> Move:
    """Make for a place in the lab. If the game may be about to end, one model inside will do."""
    if not jobs.lab_can_be_won(settings, view):
        return _fight(settings, view, unit)
    if unit.placed and lab_shelters(settings, view, unit):
        return TACTICS.shoot(settings, view, unit)
    route, own = Route(settings, view, unit, keep_off=urgent), corners.edges(settings, view, unit.side)
    start = route.start if unit.placed else corners.gate(own, lab.door(settings, own[2]))
    move = _go(route, route.place_in_lab(start), NOW if urgent else settings.turns)
    may_be_last = unit.placed and view.turn >= settings.turns
    if not may_be_last or lab.inside(settings, unit.moved(move.args.get("to", start))):
        return move
    if lab.inside(settings, unit):
        return TACTICS.shoot(settings, view, unit)
    spot = route.nearest_way_in()
    return Move(battle.move, unit=unit.name, to=spot) if spot else move


def nearest_prize(settings: LabSettings, view: Race, unit: Bearer) -> tuple[str, Move]:
    """What a unit could make for next, and its move: home with a generator, a loose one, or else the lab."""
    if unit.carrying:
        return "home", _go(Route(settings, view, unit), generators.way_out(settings, view, unit), NOW)
    start = unit.centre if unit.placed else corners.edges(settings, view, unit.side)[1]
    in_lab = unit.placed and lab.inside(settings, unit)
    if view.loose() and not (in_lab or generators.why_unable(settings, unit)):
        prize = min(view.loose(), key=lambda each: math.dist(each.at, start))
        return prize.name, _fetch(settings, view, unit, prize)
    return "the lab", _occupy(settings, view, unit, urgent=True)


def _play(plan: Plan, settings: LabSettings, view: Race, rng: Random) -> Move:
    """A style's next move. A weak carrier goes first, then the units with jobs, and then the other carriers."""
    units = view.to_order()
    if units[0].name == view.acting:
        return TACTICS.shoot(settings, view, units[0])
    if weak := [unit for unit in units if unit.carrying and _half_destroyed(unit)]:
        return _carry(plan, settings, view, weak[0])
    if all(unit.carrying for unit in units):
        return _carry(plan, settings, view, units[0])
    job = next(job for job in jobs.share_out(plan, settings, view, view.drawn) if job.unit.order != "used")
    if job.prize:
        return _fetch(settings, view, job.unit, job.prize)
    return _occupy(settings, view, job.unit, job.urgent)


def _random(settings: LabSettings, view: Race, rng: Random) -> Move:
    unit = rng.choice(view.to_order())
    if generators.can_leave(settings, view, unit, STAND_IN) and rng.random() < 0.5:
        return Move(generators.carry_off, unit=unit.name)
    route = Route(settings, view, unit)
    if unit.placed:
        return _steered(route, TACTICS.at_random(settings, view, unit, rng))
    return _go(route, (rng.random() * settings.width, rng.random() * settings.depth), NOW)


def passes(settings: LabSettings, view: Race, side: str) -> Move | None:
    return next((Move(hold_fire, unit=unit.name) for unit in view.to_order() if unit.placed), None)


_STYLES: dict[str, Style[LabSettings, Race]] = {
    GRAB: Style(
        "Runs for the generators, and keeps their carriers in the fight. The rest go for the lab.",
        partial(_play, Plan()),
    ),
    CARRY: Style(
        "Runs for the generators, and takes home each one that it has time for. The rest go for the lab.",
        partial(_play, Plan(carries_off=True)),
    ),
    CAMP: Style(
        "Rushes its first wave into the lab, and shoots from there. The rest go for the generators.",
        partial(_play, Plan(camps=True)),
    ),
    RANDOM: Style("Moves and shoots at random.", _random),
}
STYLES: dict[str, dict[str, Style[LabSettings, Race]]] = dict.fromkeys(SIDES, _STYLES)

"""Orbital Barrage's computer players."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import Random

from kit.bots import steering
from kit.bots.players import RANDOM, Due, Style
from kit.rules.actions import Move
from kit.rulesets.antares.bots import fighting, stand_in
from kit.rulesets.orbital_barrage.bots import aiming, deploying, fronts, movement
from kit.rulesets.orbital_barrage.bots.movement import TACTICS
from kit.rulesets.orbital_barrage.rules import barrage, battle, grid, set_up, turns
from kit.rulesets.orbital_barrage.settings import ATTACKER, DEFENDER, BarrageSettings
from kit.rulesets.orbital_barrage.state import Barrage, Meteor, Objective, Trooper

Aim = Callable[[BarrageSettings, Barrage], aiming.Targets]

WORTH_A_DASH = 0.35  # the chance of being struck, at which a unit gives up its go
OTHER_CARE = (0.5, 10)  # for the search to try, beside aiming.CARE
WIDE = 10.0  # inches between squads that keep apart
_STEPS = {  # what ends each phase, where that is nobody's choice
    "objectives": Move(set_up.scatter_objectives),
    "declare": Move(barrage.declare),
    "dash": Move(barrage.scatter),
    "damage": Move(barrage.damage),
    "battle": Move(turns.end_turn),
}


def due(settings: BarrageSettings, view: Barrage) -> Due:
    if (phase := view.phase) == "battle":
        return stand_in.due(view, _STEPS[phase])
    if phase == "dash":
        return tuple({unit.side: None for unit in _dashers(settings, view)}) or _STEPS[phase]
    return _STEPS.get(phase) or (DEFENDER,)


def _dashers(settings: BarrageSettings, view: Barrage) -> list[Trooper]:
    """Units that have passed their test and are yet to move, or else those that are yet to choose."""
    return barrage.to_drag(settings, view) or [unit for unit, _ in barrage.may_dash(settings, view)]


def _dash(settings: BarrageSettings, view: Barrage, unit: Trooper, apart: float) -> Move:
    """A dash takes the place of a run at no cost. Otherwise the danger must be worth the go that it gives up."""
    if unit.dug_in and not unit.dash_from:
        return Move(barrage.stay, unit=unit.name)
    front, may_be_last = fronts.front_of(settings, view, unit), view.turn >= settings.turns
    goal = movement.goal_of(settings, unit, front, apart)
    if unit.dash_from:
        to = aiming.refuge(settings, () if may_be_last else view.meteors, unit, goal)
        return movement.avoid_units(settings, view, Move(battle.move, unit=unit.name, to=to))
    if not may_be_last and aiming.risk(settings, view.meteors, unit.centre) > WORTH_A_DASH:
        return Move(barrage.dash, unit=unit.name)
    if movement.short_by(settings, view, unit, front) <= unit.move:
        return Move(barrage.stay, unit=unit.name)
    walk = fighting.stride(settings, view, unit, goal, unit.move)
    runs = movement.must_run(settings, view, unit, front.objective.at, walk)
    return Move(barrage.dash if runs else barrage.stay, unit=unit.name)


@dataclass(frozen=True)
class Plan:
    side: str
    aim: Aim = aiming.ahead
    wants: Callable[[BarrageSettings, Barrage], list[Objective]] = fronts.every_objective
    apart: float = deploying.ABREAST  # inches between squads on their way to one objective

    def __call__(self, settings: BarrageSettings, view: Barrage, rng: Random) -> Move:
        if view.phase == "deploy":
            return deploying.deploy(settings, view)
        if view.phase == "plot":
            return Move(barrage.plot, **aiming.best_aims(settings, view, self.aim(settings, view), rng))
        unit = _next_unit(self.side, settings, view, rng)
        if view.phase == "dash":
            return _dash(settings, view, unit, self.apart)
        if unit.placed:
            return movement.go(settings, view, unit, self.apart)
        return self.enter(settings, view, unit, rng)

    def enter(
        self, settings: BarrageSettings, view: Barrage, unit: Trooper, rng: Random | None = None
    ) -> Move:
        objective, place = fronts.allotted(view, unit, self.wants(settings, view))
        move = deploying.enter(settings, view, unit, objective, place * self.apart, rng)
        return movement.avoid_units(settings, view, move)


SPREAD, BUNCH = Plan(ATTACKER, apart=WIDE), Plan(ATTACKER, wants=fronts.weakest)


def _next_unit(side: str, settings: BarrageSettings, view: Barrage, rng: Random) -> Trooper:
    if view.phase == "dash":
        return next(unit for unit in _dashers(settings, view) if unit.side == side)
    return rng.choice(view.to_order())


def _random(side: str, settings: BarrageSettings, view: Barrage, rng: Random) -> Move:
    if view.phase == "deploy":
        return Move(set_up.start_battle)
    if view.phase == "plot":
        points = rng.sample(list(grid.points(settings).values()), sum(settings.meteors.values()))
        heavy = settings.heavy_meteors
        return Move(barrage.plot, heavy=tuple(points[:heavy]), light=tuple(points[heavy:]))
    anywhere = rng.random() * settings.width, rng.random() * settings.depth
    unit = _next_unit(side, settings, view, rng)
    if view.phase == "dash" and unit.dash_from:
        move = Move(
            battle.move, unit=unit.name, to=steering.stride(settings, unit, anywhere, settings.dash_move)
        )
    elif view.phase == "dash":
        move = Move(rng.choice((barrage.dash, barrage.stay)), unit=unit.name)
    elif unit.placed:
        move = TACTICS.at_random(settings, view, unit, rng)
    else:
        move = Move(battle.move, unit=unit.name, to=deploying.entry(settings, unit, anywhere[0]))
    return movement.avoid_units(settings, view, move)


def candidates(settings: BarrageSettings, view: Barrage, side: str) -> list[Move]:
    """Meteors close to friends or well clear, dash or stay, another objective, assault or shoot, run or stand."""
    if view.phase == "plot":
        targets = aiming.ahead(settings, view)
        return [Move(barrage.plot, **aiming.best_aims(settings, view, targets, care=c)) for c in OTHER_CARE]
    if view.phase == "dash":
        unit = next((unit for unit in _dashers(settings, view) if unit.side == side), None)
        actions = (barrage.dash, barrage.stay)
        return [Move(action, unit=unit.name) for action in actions] if unit and not unit.dash_from else []
    units = view.to_order() if view.phase == "battle" and view.drawn == side else []
    for unit in units:
        if fighting.assault_targets(settings, view, unit):
            best = {each.assaults: each.target for each in reversed(fighting.attacks(settings, view, unit))}
            actions = TACTICS.open_fire, TACTICS.assault
            return [Move(actions[assaults], unit=unit.name, target=e.name) for assaults, e in best.items()]
    return _other_moves(settings, view, units[0]) if units and not view.acting else []


def _other_moves(settings: BarrageSettings, view: Barrage, unit: Trooper) -> list[Move]:
    if not unit.placed:
        moves = [deploying.enter(settings, view, unit, objective) for objective in fronts.in_play(view)]
        return [movement.avoid_units(settings, view, move) for move in moves]
    front = fronts.front_of(settings, view, unit)
    if unit.dug_in or movement.short_by(settings, view, unit, front) <= unit.move:
        return []
    to = fighting.stride(settings, view, unit, front.objective.at, unit.move * settings.run_moves)
    run = movement.clear_move(settings, view, unit, to)
    return [move for move in (run, movement.fight(settings, view, unit, front)) if move]


def passes(settings: BarrageSettings, view: Barrage, side: str) -> Move | None:
    if view.phase == "battle":
        return Move(stand_in.hold_fire, unit=view.to_order()[0].name)
    choices = candidates(settings, view, side) if view.phase == "dash" else []
    return next((move for move in choices if move.action is barrage.stay), None)


def sample_hidden(settings: BarrageSettings, view: Barrage, rng: Random) -> Barrage:
    """The view, with any hidden plot guessed in one of the defender's styles."""
    if view.plot or not view.plotted:
        return view
    before = view.but(turn=view.turn - 1) if view.phase == "declare" else view
    targets = rng.choice((aiming.ahead, aiming.approaches))(settings, before)
    aims = aiming.best_aims(settings, before, targets, rng)
    return view.but(plot=tuple(Meteor(weight=w, aim=aim) for w in settings.meteors for aim in aims[w]))


STYLES: dict[str, dict[str, Style[BarrageSettings, Barrage]]] = {
    DEFENDER: {
        "aim ahead": Style(
            "Digs in at the objectives, and aims its meteors where each squad is going to be.",
            Plan(DEFENDER, aiming.ahead),
        ),
        "guard the objectives": Style(
            "Digs in at the objectives, and keeps its meteors falling on the ways to them.",
            Plan(DEFENDER, aiming.approaches),
        ),
        RANDOM: Style("Aims and moves at random.", partial(_random, DEFENDER)),
    },
    ATTACKER: {
        "spread": Style(
            "Goes for all three objectives, and keeps its squads wide apart until the last rush.",
            SPREAD,
        ),
        "bunch": Style(
            "Goes shoulder to shoulder for just the objectives that it needs, the least defended.",
            BUNCH,
        ),
        RANDOM: Style("Moves at random.", partial(_random, ATTACKER)),
    },
}

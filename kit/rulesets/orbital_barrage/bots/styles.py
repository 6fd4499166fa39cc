"""Orbital Barrage's computer players."""

import math
from collections.abc import Callable
from functools import partial
from random import Random

from kit.bots import firefight, steering
from kit.bots.players import RANDOM, Due, Style
from kit.rules.actions import Move
from kit.rules.geometry import Point
from kit.rulesets.antares.bots import stand_in
from kit.rulesets.antares.bots.movement import NEAR_ENOUGH
from kit.rulesets.orbital_barrage.bots import aiming, movement
from kit.rulesets.orbital_barrage.bots.movement import TACTICS
from kit.rulesets.orbital_barrage.rules import barrage, battle, grid, set_up, turns
from kit.rulesets.orbital_barrage.settings import ATTACKER, DEFENDER, BarrageSettings
from kit.rulesets.orbital_barrage.state import Barrage, Meteor, Trooper

Plan = Callable[[BarrageSettings, Barrage, Trooper], Point]  # where a unit is going
Aim = Callable[[BarrageSettings, Barrage], aiming.Targets]
Player = Callable[[BarrageSettings, Barrage, Random], Move]

WORTH_A_DASH = 0.35  # the chance of being struck, at which a unit gives up its go


def due(settings: BarrageSettings, view: Barrage) -> Due:
    if view.phase == "battle":
        return stand_in.due(view, then=Move(turns.end_turn))
    if view.phase in ("deploy", "plot"):
        return (DEFENDER,)
    if view.phase == "dash":
        return tuple(dict.fromkeys(unit.side for unit in _dashers(settings, view))) or Move(barrage.scatter)
    steps = {"objectives": set_up.scatter_objectives, "declare": barrage.declare, "damage": barrage.damage}
    return Move(steps[view.phase])


def _dashers(settings: BarrageSettings, view: Barrage) -> list[Trooper]:
    """Units that have passed their test and are yet to move, or else those that are yet to choose."""
    return barrage.to_drag(settings, view) or barrage.dashing(settings, view)


def _dash(settings: BarrageSettings, view: Barrage, unit: Trooper, goal: Point) -> Move:
    if unit.dash_from:
        return Move(battle.move, unit=unit.name, to=aiming.refuge(settings, view.meteors, unit, goal))
    walk = steering.stride(settings, unit, goal, unit.move)
    would_run = math.dist(walk, goal) > NEAR_ENOUGH and not firefight.targets(settings, view, unit.side, walk)
    too_late = view.turn >= settings.turns and math.dist(unit.centre, goal) < settings.dash_move / 2
    in_danger = aiming.risk(settings, view.meteors, unit.centre) > WORTH_A_DASH
    dashes = (would_run or in_danger) and not (unit.dug_in or too_late)
    return Move(barrage.dash if dashes else barrage.stay, unit=unit.name)


def _planned(side: str, plan: Plan, aim: Aim = aiming.ahead) -> Player:
    def choose(settings: BarrageSettings, view: Barrage, rng: Random) -> Move:
        if view.phase == "deploy":
            return movement.deploy(settings, view)
        if view.phase == "plot":
            return Move(barrage.plot, **aiming.best_aims(settings, view, aim(settings, view)))
        unit = _next_unit(side, settings, view, rng)
        goal = plan(settings, view, unit)
        if view.phase == "dash":
            move = _dash(settings, view, unit, goal)
        elif unit.placed:
            move = TACTICS.make_for(settings, view, unit, goal, by=settings.turns)
        else:
            move = movement.enter(settings, unit, goal[0])
        return movement.avoid_units(settings, view, move)

    return choose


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
        move = movement.enter(settings, unit, anywhere[0])
    return movement.avoid_units(settings, view, move)


def candidates(settings: BarrageSettings, view: Barrage, side: str) -> list[Move]:
    """To dash or to stay."""
    units = [unit for unit in _dashers(settings, view) if unit.side == side] if view.phase == "dash" else []
    if not units or units[0].dash_from:
        return []
    return [Move(action, unit=units[0].name) for action in (barrage.dash, barrage.stay)]


def passes(settings: BarrageSettings, view: Barrage, side: str) -> Move | None:
    if view.phase == "battle":
        return Move(stand_in.hold_fire, unit=view.to_order()[0].name)
    return next((move for move in candidates(settings, view, side) if move.action is barrage.stay), None)


def sample_hidden(settings: BarrageSettings, view: Barrage, rng: Random) -> Barrage:
    """The view, with any hidden plot guessed in one of the defender's styles."""
    if view.plot or not view.plotted:
        return view
    before = view.but(turn=view.turn - 1) if view.phase == "declare" else view
    aims = aiming.best_aims(settings, before, rng.choice((aiming.ahead, aiming.approaches))(settings, before))
    return view.but(plot=tuple(Meteor(weight=w, aim=aim) for w in settings.meteors for aim in aims[w]))


STYLES: dict[str, dict[str, Style[BarrageSettings, Barrage]]] = {
    DEFENDER: {
        "aim ahead": Style(
            "Digs in at the objectives, and aims its meteors where the attackers are going to be.",
            _planned(DEFENDER, movement.hold, aiming.ahead),
        ),
        "guard the objectives": Style(
            "Digs in at the objectives, and keeps its meteors falling on the ground in front of them.",
            _planned(DEFENDER, movement.hold, aiming.approaches),
        ),
        RANDOM: Style("Aims and moves at random.", partial(_random, DEFENDER)),
    },
    ATTACKER: {
        "spread": Style(
            "Goes for all three objectives, and keeps its squads wide apart until the last rush.",
            _planned(ATTACKER, movement.spread),
        ),
        "bunch": Style(
            "Goes shoulder to shoulder for just the objectives that it needs.",
            _planned(ATTACKER, movement.bunch),
        ),
        RANDOM: Style("Moves at random.", partial(_random, ATTACKER)),
    },
}

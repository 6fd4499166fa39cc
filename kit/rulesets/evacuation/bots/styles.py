"""Evacuation's computer players."""

from functools import partial
from random import Random

from kit.bots.players import RANDOM, Due, Style
from kit.rules import crowding, geometry
from kit.rules.actions import Move
from kit.rules.geometry import Point
from kit.rulesets.evacuation.bots import attacker, defender, movement, stand_in, tactics
from kit.rulesets.evacuation.bots.marks import Mark
from kit.rulesets.evacuation.bots.tactics import Tactics
from kit.rulesets.evacuation.rules import attacks, battle, landing, reserves, set_up, turns
from kit.rulesets.evacuation.settings import ATTACKER, DEFENDER, EvacuationSettings
from kit.rulesets.evacuation.state import Evacuation, Squad


def due(settings: EvacuationSettings, view: Evacuation) -> Due:
    """The side to choose next. The attacker rolls for its own reserves, and each side ends its own turn."""
    if not view.turn:
        return (DEFENDER if view.phase == "deploy" else ATTACKER,)
    if view.phase != "battle":
        return (ATTACKER,)
    if dropping := view.dropping:
        return (DEFENDER if dropping[0].drop == "misplaced" else ATTACKER,)
    return (view.playing or DEFENDER,)


def _defend(turn: Tactics, settings: EvacuationSettings, view: Evacuation, rng: Random) -> Move:
    if not view.turn:
        for unit in view.defenders:
            if not set_up.may_stay(view, settings, unit):
                to = set_up.auto_deployed(view, settings, unit).centre
                if not crowding.stood_on(view, unit.moved(to)):
                    return Move(battle.move, unit=unit.name, to=to)
        return Move(set_up.finish_deploying)
    if dropping := view.dropping:
        to = defender.misplacement(settings, view, dropping[0])
        return Move(landing.misplace, unit=dropping[0].name, to=to)
    return turn.play(settings, view, rng)


def _lead_with(settings: EvacuationSettings, view: Evacuation, unit: Squad) -> Move:
    if to := attacker.firing_post(settings, view, unit):
        return Move(battle.move, unit=unit.name, to=to)
    return Move(set_up.start_battle, lead=unit.name)


def _attack(plan: attacker.Plan | None, settings: EvacuationSettings, view: Evacuation, rng: Random) -> Move:
    """The attacker's next move. With no plan, it chooses at random."""
    if not view.turn:
        for unit in view.attackers:
            if not set_up.may_stay(view, settings, unit):
                return Move(set_up.recall, unit=unit.name)
        able = [unit for unit in view.reserves if unit.may_lead]
        if view.attackers or not able:
            return Move(set_up.start_battle)
        if plan:
            return _lead_with(settings, view, attacker.lead(settings, view, able))
        return Move(set_up.start_battle, lead=rng.choice(able).name)
    if view.phase != "battle":
        return Move(reserves.roll_reserves if view.phase == "reserves" else reserves.carry_on)
    if dropping := view.dropping:
        anywhere = rng.random() * settings.width, rng.random() * settings.depth
        to = attacker.drop_zone(settings, view) if plan else anywhere
        return Move(landing.deep_strike, unit=dropping[0].name, to=to)
    return (plan.tactics if plan else _AT_RANDOM).play(settings, view, rng)


def _random_move(view: Evacuation, own: Mark, enemies: list[Mark], rng: Random) -> Point | None:
    settings, unit = own.settings, own.unit
    length = rng.choice((unit.move, unit.move, stand_in.run(settings, unit)))
    if edge := view.entry_edge(unit):
        points = movement.entry_points(settings, view.terrain, unit, edge, length)
        return movement.first_reachable(view, unit, rng.sample(points, len(points)))
    goal = geometry.towards(unit.centre, 360 * rng.random(), length)
    return movement.step_towards(settings, view, unit, goal, length)


def _random_shot(view: Evacuation, own: Mark, enemies: list[Mark], rng: Random) -> Move | None:
    shots = tactics.every_attack(own.settings, view, own.unit)
    return rng.choice(shots) if shots else None


def candidates(settings: EvacuationSettings, view: Evacuation, side: str) -> list[Move]:
    """Which unit leads the attack. In battle, whether the next unit fires at the pad, shoots or assaults."""
    if not view.turn:
        able = [u for u in view.reserves if u.may_lead] if side == ATTACKER and not view.attackers else []
        return [_lead_with(settings, view, unit) for unit in able]
    if view.phase != "battle" or view.dropping or side != view.playing:
        return []
    usual = next(iter(STYLES[side].values())).choose(settings, view, Random(0))
    if usual.action not in (attacks.fire, stand_in.open_fire, stand_in.assault):
        return []
    unit = view.unit(usual.args["unit"])
    nearest = {move.name: move for move in reversed(tactics.every_attack(settings, view, unit))}
    weighty = "assault" in nearest or (unit.gun and not unit.gun.heavy)
    return [move for name, move in nearest.items() if weighty and name != usual.name]


def passes(settings: EvacuationSettings, view: Evacuation, side: str) -> Move | None:
    return Move(turns.end_turn) if view.turn and view.phase == "battle" and not view.dropping else None


_AT_RANDOM = Tactics(_random_move, _random_shot)
_HUNT, _GUARD = defender.Plan(hunts=True), defender.Plan(hunts=False)

STYLES: dict[str, dict[str, Style[EvacuationSettings, Evacuation]]] = {
    DEFENDER: {
        "guard the pad": Style(
            "Stays by the pad, blocks charges, and shoots or assaults the worst threat in reach.",
            partial(_defend, Tactics(_GUARD.move, _GUARD.shoot)),
        ),
        "hunt": Style(
            "Goes out after whatever most threatens the pad, before the rest can arrive.",
            partial(_defend, Tactics(_HUNT.move, _HUNT.shoot)),
        ),
        RANDOM: Style("Moves, shoots and assaults at random.", partial(_defend, _AT_RANDOM)),
    },
    ATTACKER: {
        "rush": Style(
            "Sends each unit at the pad as it arrives, and passes up the defenders for any fair shot at it.",
            partial(_attack, attacker.Plan(gathers=False, wound=0.008)),
        ),
        "gather": Style(
            "Fires from afar while its assault units gather, then fights its way in with them all.",
            partial(_attack, attacker.Plan(gathers=True, wound=0.06)),
        ),
        RANDOM: Style("Moves, shoots and assaults at random.", partial(_attack, None)),
    },
}

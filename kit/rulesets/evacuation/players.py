"""Evacuation's computer players."""

from functools import partial
from random import Random

from kit.rules import crowding, firefight, geometry
from kit.rules.geometry import Point
from kit.rules.players import RANDOM, Due, Move, Style
from kit.rulesets.evacuation import (
    attacker,
    attacks,
    battle,
    defender,
    deployment,
    fighting,
    landing,
    reserves,
    tactics,
)
from kit.rulesets.evacuation.settings import ATTACKER, DEFENDER, EvacuationSettings
from kit.rulesets.evacuation.state import Evacuation, Squad
from kit.rulesets.evacuation.tactics import Tactics


def due(settings: EvacuationSettings, view: Evacuation) -> Due:
    """Every step is somebody's: the attacker rolls for its own reserves, and each side ends its own turn."""
    if not view.turn:
        return (DEFENDER if view.phase == "deploy" else ATTACKER,)
    if view.phase != "battle":
        return (ATTACKER,)
    if dropping := view.dropping:
        return (DEFENDER if dropping[0].drop == "misplaced" else ATTACKER,)
    return (view.playing or DEFENDER,)


def _defend(turn: Tactics, settings: EvacuationSettings, view: Evacuation, whim: Random) -> Move:
    if not view.turn:
        for unit in view.defenders:
            to = deployment.better_place(view, settings, unit)
            if to and not crowding.stood_on(view, unit.moved(to)):
                return Move(battle.move, unit=unit.name, to=to)
        return Move(deployment.finish_deploying)
    if dropping := view.dropping:
        return Move(landing.misplace, unit=dropping[0].name, to=landing.far_off(settings, view, dropping[0]))
    return turn.play(settings, view, whim)


def _attack(plan: attacker.Plan | None, settings: EvacuationSettings, view: Evacuation, whim: Random) -> Move:
    """With no plan, it chooses at random."""
    if not view.turn:
        for unit in view.attackers:
            if not deployment.may_stay(view, settings, unit):
                return Move(deployment.recall, unit=unit.name)
        able = [unit for unit in view.reserves if unit.may_lead]
        if view.attackers or not able:
            return Move(deployment.start_battle)
        lead = attacker.lead(settings, able, plan.gathers) if plan else whim.choice(able)
        if plan and (to := attacker.firing_post(settings, view, lead)):
            return Move(battle.move, unit=lead.name, to=to)
        return Move(deployment.start_battle, lead=lead.name)
    if view.phase != "battle":
        return Move(reserves.roll_reserves if view.phase == "reserves" else reserves.carry_on)
    if dropping := view.dropping:
        anywhere = whim.random() * settings.width, whim.random() * settings.depth
        to = attacker.drop_zone(settings, view) if plan else anywhere
        return Move(landing.deep_strike, unit=dropping[0].name, to=to)
    return (Tactics(plan.move, plan.shoot) if plan else _AT_RANDOM).play(settings, view, whim)


def _wander(settings: EvacuationSettings, view: Evacuation, unit: Squad, whim: Random) -> Point | None:
    length = whim.choice((unit.move, unit.move, fighting.run(settings, unit)))
    if edge := fighting.entry_edge(view, unit):
        doors = tactics.doors(settings, unit, edge, length)
        return tactics.first_clear(view, unit, whim.sample(doors, len(doors)))
    goal = geometry.towards(unit.centre, 360 * whim.random(), length)
    return tactics.make_for(settings, view, unit, goal, length)


def _any_shot(settings: EvacuationSettings, view: Evacuation, unit: Squad, whim: Random) -> Move | None:
    enemies = firefight.targets(settings, view, unit.side, unit.centre)
    shots = [Move(fighting.open_fire, unit=unit.name, target=enemy.name) for enemy in enemies]
    if unit.side == ATTACKER and tactics.shot_at_pad(settings, unit) > 1e-9:
        shots.append(Move(attacks.fire, unit=unit.name))
    return whim.choice(shots) if shots else None


_AT_RANDOM = Tactics(_wander, _any_shot)
_HUNT, _GUARD = defender.Plan(hunts=True), defender.Plan(hunts=False)

STYLES: dict[str, dict[str, Style[EvacuationSettings, Evacuation]]] = {
    DEFENDER: {
        "hunt": Style(
            "Goes out after whatever most threatens the pad, before the rest can arrive.",
            partial(_defend, Tactics(_HUNT.move, _HUNT.shoot)),
        ),
        "guard the pad": Style(
            "Stays by the pad, blocks charges, and shoots the worst threat in range.",
            partial(_defend, Tactics(_GUARD.move, _GUARD.shoot)),
        ),
        RANDOM: Style("Moves and shoots at random.", partial(_defend, _AT_RANDOM)),
    },
    ATTACKER: {
        "gather": Style(
            "Fires from afar while its assault units gather, then fights its way in with them all.",
            partial(_attack, attacker.Plan(gathers=True)),
        ),
        "rush": Style(
            "Sends each unit at the pad as it arrives, and fires at the pad whenever that could harm it.",
            partial(_attack, attacker.Plan(gathers=False)),
        ),
        RANDOM: Style("Moves and shoots at random.", partial(_attack, None)),
    },
}

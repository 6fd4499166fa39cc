"""Evacuation's computer players."""

from functools import partial
from random import Random

from kit.bots import firefight
from kit.bots.players import RANDOM, Due, Style
from kit.rules import crowding, geometry
from kit.rules.actions import Move
from kit.rules.geometry import Point
from kit.rulesets.evacuation.bots import attacker, defender, movement, stand_in
from kit.rulesets.evacuation.bots.movement import Tactics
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


def _attack(plan: attacker.Plan | None, settings: EvacuationSettings, view: Evacuation, rng: Random) -> Move:
    """The attacker's next move. With no plan, it chooses at random."""
    if not view.turn:
        for unit in view.attackers:
            if not set_up.may_stay(view, settings, unit):
                return Move(set_up.recall, unit=unit.name)
        able = [unit for unit in view.reserves if unit.may_lead]
        if view.attackers or not able:
            return Move(set_up.start_battle)
        lead = attacker.lead(settings, able, plan.gathers) if plan else rng.choice(able)
        if plan and (to := attacker.firing_post(settings, view, lead)):
            return Move(battle.move, unit=lead.name, to=to)
        return Move(set_up.start_battle, lead=lead.name)
    if view.phase != "battle":
        return Move(reserves.roll_reserves if view.phase == "reserves" else reserves.carry_on)
    if dropping := view.dropping:
        anywhere = rng.random() * settings.width, rng.random() * settings.depth
        to = attacker.drop_zone(settings, view) if plan else anywhere
        return Move(landing.deep_strike, unit=dropping[0].name, to=to)
    return (Tactics(plan.move, plan.shoot) if plan else _AT_RANDOM).play(settings, view, rng)


def _random_move(settings: EvacuationSettings, view: Evacuation, unit: Squad, rng: Random) -> Point | None:
    length = rng.choice((unit.move, unit.move, stand_in.run(settings, unit)))
    if edge := view.entry_edge(unit):
        points = movement.entry_points(settings, unit, edge, length)
        return movement.first_reachable(view, unit, rng.sample(points, len(points)))
    goal = geometry.towards(unit.centre, 360 * rng.random(), length)
    return movement.step_towards(settings, view, unit, goal, length)


def _random_shot(settings: EvacuationSettings, view: Evacuation, unit: Squad, rng: Random) -> Move | None:
    enemies = firefight.targets(settings, view, unit.side, unit.centre)
    shots = [Move(stand_in.open_fire, unit=unit.name, target=enemy.name) for enemy in enemies]
    if unit.side == ATTACKER and movement.shot_at_pad(settings, unit) > 1e-9:
        shots.append(Move(attacks.fire, unit=unit.name))
    return rng.choice(shots) if shots else None


def candidates(settings: EvacuationSettings, view: Evacuation, side: str) -> list[Move]:
    """Which unit leads the attack."""
    if view.turn or side != ATTACKER or view.attackers:
        return []
    return [Move(set_up.start_battle, lead=unit.name) for unit in view.reserves if unit.may_lead]


def passes(settings: EvacuationSettings, view: Evacuation, side: str) -> Move | None:
    return Move(turns.end_turn) if view.turn and view.phase == "battle" and not view.dropping else None


_AT_RANDOM = Tactics(_random_move, _random_shot)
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

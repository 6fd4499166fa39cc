"""Moving units, and the umpire's edits."""

import math

from kit.core import words
from kit.core.errors import KitError
from kit.rules import crowding, forces
from kit.rules.actions import owned_by, unit_owner
from kit.rules.game_length import turn_set
from kit.rules.geometry import Point
from kit.rules.referee import UMPIRE
from kit.rulesets.evacuation.rules import reserves, set_up
from kit.rulesets.evacuation.rules.combat import EvacuationCombat
from kit.rulesets.evacuation.settings import ATTACKER, Ref
from kit.rulesets.evacuation.state import Evacuation

LAST_SET_TURN = 50


@owned_by(unit_owner())
def move(state: Evacuation, ref: Ref, unit: str, to: Point, model: int | None = None) -> Evacuation:
    """Move a unit's centre, or one of its models: to deploy, to enter, or in the battle."""
    if state.real_table:
        raise KitError("This game is on a real table: move the models there.")
    before = state.unit(unit)
    after = forces.shifted(ref, before, to, model)
    who, where = forces.mover(before, model), words.place(to) if ref.logs else ""
    if not state.turn:
        return set_up.deploy(state, ref, after, who)
    if not before.placed:
        if before.landing:
            ref.require(False, f"{who} arrives by Deep Strike. Drag the red ring instead.", "E9")
        else:
            ref.require(before.side != ATTACKER, f"{who} is in reserve until it passes its roll.", "E5")
        ref.say(f"{who} is put at {where}.")
        crowding.check_room(state, ref, after)
        return state.with_unit(after.but(drop=None, arrived=state.turn, edge=None, has_moved=True))
    combat = EvacuationCombat.of(ref)
    after = combat.moved(state, ref, before, after, whole=model is None)
    does = "runs" if after.ran else "moves"
    if edge := state.entry_edge(before):
        reserves.require_entered(ref, after, edge)
        ref.say(f"{who} {does} on from the {edge} edge to {where}.", "E8")
    elif ref.logs:
        length = max(map(math.dist, before.models, after.models))
        if round(length, 1) > before.move and not after.ran:
            where += f", further than its move of {words.inches(before.move)}"
        elif after.ran and length <= before.move:
            where += ", slowed by rough ground"
        ref.say(f"{who} {does} {words.inches(length)} to {where}.")
    combat.check_room(state, ref, after)
    return state.with_unit(after.but(has_moved=True))


@owned_by(UMPIRE)
def set_structure(state: Evacuation, ref: Ref, structure: int) -> Evacuation:
    full = ref.settings.structure
    if not state.turn or not 0 <= structure <= full:
        raise KitError(
            f"The pad can have from 0 to {words.count(full, 'structure point')}, once the battle has started."
        )
    ref.umpire_edits(f"the pad has {words.count(structure, 'structure point')}.")
    return state.but(damage=full - structure, over=not structure)


@owned_by(UMPIRE)
def set_turn(state: Evacuation, ref: Ref, turn: int) -> Evacuation:
    return turn_set(state, ref, turn, LAST_SET_TURN).but(over=not state.structure(ref.settings))

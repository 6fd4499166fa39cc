"""Moving units, and the umpire's edits."""

import math
from typing import Annotated

from pydantic import Field

from kit.rules import crowding, forces, words
from kit.rules.errors import KitError
from kit.rules.geometry import Point
from kit.rulesets.evacuation import deployment, fighting, reserves
from kit.rulesets.evacuation.settings import ATTACKER, Ref
from kit.rulesets.evacuation.state import Evacuation

LAST_SET_TURN = 50


def move(state: Evacuation, ref: Ref, unit: str, to: Point, model: int | None = None) -> Evacuation:
    """Move a unit's centre, or one of its models: to deploy, to enter, or in the battle."""
    before = state.unit(unit)
    after = forces.shifted(ref, before, to, model)
    who, where = forces.mover(before, model), words.place(to) if ref.logs else ""
    if not state.turn:
        return deployment.deploy(state, ref, after, who)
    if state.modelled and before.placed:
        after = fighting.moved(state, ref, before, after, whole=model is None)
    if not before.placed:
        if before.landing:
            ref.require(False, f"{who} arrives by Deep Strike. Drag the red ring instead.", "E9")
        else:
            ref.require(before.side != ATTACKER, f"{who} is in reserve until it passes its roll.", "E5")
        ref.say(f"{who} is put at {where}.")
        after = after.but(drop=None, arrived=state.turn, edge=None)
    elif edge := fighting.entry_edge(state, before):
        reserves.require_entered(ref, after, edge)
        ref.say(f"{who} {'runs' if after.ran else 'moves'} on from the {edge} edge to {where}.", "E8")
    elif ref.logs:
        length = max(map(math.dist, before.models, after.models))
        far = f", further than its move of {words.inches(before.move)}" * (round(length, 1) > before.move)
        does, far = ("runs", "") if after.ran else ("moves", far)
        ref.say(f"{who} {does} {words.inches(length)} to {where}{far}.")
    if not (state.modelled and before.placed):  # the model has its own, stricter, check
        crowding.check_room(state, ref, after)
    return state.with_unit(after.but(has_moved=True))


def set_structure(state: Evacuation, ref: Ref, structure: int) -> Evacuation:
    full = ref.settings.structure
    if not state.turn or not 0 <= structure <= full:
        raise KitError(
            f"The pad can have from 0 to {words.count(full, 'structure point')}, once the battle has started."
        )
    ref.umpire_edits(f"the pad has {words.count(structure, 'structure point')}.")
    return state.but(damage=full - structure, over=not structure)


def set_turn(state: Evacuation, ref: Ref, turn: Annotated[int, Field(ge=1, le=LAST_SET_TURN)]) -> Evacuation:
    if not state.turn:
        raise KitError("The turn can be set once the battle has started.")
    ref.umpire_edits(f"it is turn {turn}.")
    return state.but(turn=turn, over=not state.structure(ref.settings))

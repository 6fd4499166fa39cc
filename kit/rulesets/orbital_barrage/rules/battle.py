"""What players tell the kit about the base game: moves, orders and who holds what."""

import math
from typing import Literal

from kit.core import words
from kit.core.errors import KitError
from kit.rules import bounds, crowding, forces
from kit.rules.actions import owned_by, unit_owner
from kit.rules.geometry import SLACK, Point, within
from kit.rules.referee import UMPIRE
from kit.rulesets.antares.rules import base_game
from kit.rulesets.antares.rules.combat import AntaresCombat
from kit.rulesets.antares.rules.squad import Order
from kit.rulesets.antares.state import real_table_owner
from kit.rulesets.orbital_barrage.rules.set_up import require_deployed
from kit.rulesets.orbital_barrage.rules.turns import require_phase
from kit.rulesets.orbital_barrage.settings import ATTACKER, DEFENDER, Ref, Side
from kit.rulesets.orbital_barrage.state import Barrage, Holder, Trooper

ORDERS = {
    "in bag": "In the bag",
    "ambush": "On Ambush",
    "kept": "Kept from last turn",
    "used": "Used this turn",
}


@owned_by(unit_owner())
def move(state: Barrage, ref: Ref, unit: str, to: Point, model: int | None = None) -> Barrage:
    """Move a unit's centre, or one of its models: to deploy, enter, dash, or in the battle."""
    before = state.unit(unit)
    after = forces.shifted(ref, before, to, model)
    who, length = forces.mover(before, model), after.furthest(before.dash_from or before.models)
    if state.setting_up:
        ref.require(before.side == DEFENDER, "The attacker does not deploy. It enters on turn 1.", "B3")
        if before.side == DEFENDER:
            require_deployed(ref, after)
        crowding.check_room(state, ref, after)
        ref.say(f"{who} deploys at {words.place(to)}.", "B3")
        return state.with_unit(after)
    where = _whereabouts(state, after, to) if ref.logs else ""
    if before.dash_from:
        why = f'A dash is {words.inches(ref.settings.dash_move)} at most, and that is {length:.2f}".'
        ref.require(within(length, ref.settings.dash_move + SLACK), why, "B7")
        ref.say(f"{who} dashes {words.inches(length)}, and is {where}.", "B7")
    elif state.phase == "dash":
        ref.require(False, f"{before.name} may move now only after passing a dash test.", "B7")
        ref.say(f"{who} moves, and is {where}.")
    else:
        require_phase(state, ref, "battle")
        if not before.placed:
            _require_entry(ref, who, after)
            ref.say(f"{who} enters, and is {where}.", "B3")
        elif ref.logs:
            ref.say(f"{who} moves {words.inches(length)}: {before.pace(length)}. It is {where}.")
    crowding.check_room(state, ref, after)
    if before.dug_in:
        ref.say(f"{before.name} is no longer dug in.")
        after = after.but(dug_in=False)
    state = state.with_unit(after)
    return AntaresCombat.of(ref).moved(state, ref, before, length) if state.phase == "battle" else state


def _whereabouts(state: Barrage, unit: Trooper, at: Point) -> str:
    """Where a unit is, by its cover and the nearest objective. `at` is the part of it that has moved."""
    debris = min(state.objectives, key=lambda each: (bool(each.tagged), math.dist(each.at, at)))
    gap = unit.gap(debris.at)
    near = f"{words.inches(gap)} from {debris.name}" if round(gap, 1) else f"on {debris.name}"
    inside = (piece for piece in state.terrain if base_game.mostly(piece.holds(unit.models), unit))
    return next((f"in {piece.name}, {near}" for piece in inside if piece.cover), near)


def _require_entry(ref: Ref, who: str, unit: Trooper) -> None:
    """An attacker enters within a sprint of the far edge (B3). A slow one may take the room that it needs."""
    ups = [y for _, y in unit.models]
    inward, room = ref.settings.depth - min(ups) + unit.radius, max(ups) - min(ups) + 2 * unit.radius
    if unit.side == ATTACKER and not within(inward, max(unit.sprint, room + SLACK)):
        why = f"{who} enters from the far edge, and a sprint takes it only {words.inches(unit.sprint)}."
        ref.require(False, why, "B3")


def _unit_to_order(state: Barrage, ref: Ref, name: str) -> Trooper:
    unit = forces.living(state.unit(name))
    ref.side = unit.side
    ref.require(state.turn > 0 or unit.side == DEFENDER, "Only defenders start dug in or on Ambush.", "B3")
    return unit


@owned_by(unit_owner())
def dig_in(state: Barrage, ref: Ref, unit: str, dug_in: bool = True) -> Barrage:
    squad = _unit_to_order(state, ref, unit)
    ref.require(not dug_in or state.phase not in ("dash", "damage"), "It is too late to dig in now.", "B6")
    ref.say(f"{squad.name} is {'dug in' if dug_in else 'no longer dug in'}.", "" if state.turn else "B3")
    return state.with_unit(squad.but(dug_in=dug_in))


@owned_by(unit_owner())
def give_order(state: Barrage, ref: Ref, unit: str, order: Order) -> Barrage:
    """Where the unit's order die is, which decides whether it can dash."""
    squad = _unit_to_order(state, ref, unit)
    told = ORDERS[order][0].lower() + ORDERS[order][1:]
    ref.say(f"{squad.name}'s order die: {told}.", "" if state.turn else "B3")
    return state.with_unit(squad.but(order=order))


@owned_by(real_table_owner)
def hold(state: Barrage, ref: Ref, objective: str, holder: Holder) -> Barrage:
    """The players' word on who controls an objective, until they change it."""
    debris = state.objective(objective)
    if debris.tagged:
        raise KitError(f"{debris.name} has been tagged, and has left the table (B12).")
    told = {"measured": "goes by the models on screen", "nobody": "is ticked as held by nobody"}
    ref.say(f"{debris.name} {told.get(holder, f'is ticked as held by the {holder}')}.", "B13")
    return state.with_objective(debris.but(ticked=holder))


@owned_by(UMPIRE)
def move_objective(state: Barrage, ref: Ref, objective: str, to: Point) -> Barrage:
    debris = state.objective(objective)
    if not bounds.on_table(ref.settings, to):
        raise KitError(f"{debris.name} must be on the table.")
    ref.umpire_edits(f"{debris.name} is at {words.place(to)}.")
    return state.with_objective(debris.but(at=to))


@owned_by(UMPIRE)
def set_tag(state: Barrage, ref: Ref, objective: str, side: Side | Literal["nobody"]) -> Barrage:
    debris = state.objective(objective)
    ref.umpire_edits(f"{debris.name} is {'not tagged' if side == 'nobody' else f'tagged by the {side}'}.")
    return state.with_objective(debris.but(tagged=None if side == "nobody" else side))

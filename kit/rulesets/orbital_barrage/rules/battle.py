"""What players tell the kit about the base game: forces, moves, orders and who holds what."""

from typing import Literal

from kit.core import words
from kit.core.errors import KitError
from kit.rules import bounds, crowding, forces
from kit.rules.geometry import Point, within
from kit.rulesets.antares.bots import stand_in
from kit.rulesets.antares.rules.combat import AntaresCombat
from kit.rulesets.antares.rules.squad import Order
from kit.rulesets.orbital_barrage.rules.turns import Ref, require_deployed, require_phase
from kit.rulesets.orbital_barrage.settings import ATTACKER, DEFENDER, Side
from kit.rulesets.orbital_barrage.state import Barrage, Holder, Trooper

ORDERS = {
    "in bag": "In the bag",
    "ambush": "On Ambush",
    "kept": "Kept from last turn",
    "used": "Used this turn",
}


def setting_up(state: Barrage) -> bool:
    return state.phase in ("objectives", "deploy")


def add_unit(state: Barrage, ref: Ref, side: Side, **details: object) -> Barrage:
    ref.require(setting_up(state), "Forces are chosen before the battle.", "B1")
    return forces.enlist(state, ref, Trooper, side, details)


def remove_unit(state: Barrage, ref: Ref, unit: str) -> Barrage:
    ref.require(setting_up(state), "Forces are fixed once the battle starts. Record a loss instead.", "B1")
    return forces.dismiss(state, ref, unit)


def move(state: Barrage, ref: Ref, unit: str, to: Point, model: int | None = None) -> Barrage:
    """Move a unit's centre, or one of its models: to deploy, enter, dash, or in the battle."""
    before = state.unit(unit)
    after = forces.shifted(ref, before, to, model)
    who, where = forces.mover(before, model), words.place(to)
    if setting_up(state):
        ref.require(before.side == DEFENDER, "The attacker does not deploy. It enters on turn 1.", "B3")
        if before.side == DEFENDER:
            require_deployed(ref, after)
        crowding.check_room(state, ref, after)
        ref.say(f"{who} deploys at {where}.", "B3")
        return state.with_unit(after)
    if before.dash_from:
        furthest = after.furthest(before.dash_from)
        why = f'A dash is {words.inches(ref.settings.dash_move)} at most, and that is {furthest:.2f}".'
        ref.require(within(furthest, ref.settings.dash_move + 1e-5), why, "B7")
        ref.say(f"{who} dashes {words.inches(furthest)} to {where}.", "B7")
    elif state.phase == "dash":
        ref.require(False, f"{before.name} may move now only after passing a dash test.", "B7")
        ref.say(f"{who} moves to {where}.")
    else:
        require_phase(state, ref, "battle")
        _say_move(ref, who, before, after, where)
    crowding.check_room(state, ref, after)
    if before.dug_in:
        ref.say(f"{before.name} is no longer dug in.")
    state = state.with_unit(after.but(dug_in=False))
    return (
        AntaresCombat.of(ref).moved(state, ref, before, after.furthest(before.models))
        if state.phase == "battle"
        else state
    )


def open_fire(state: Barrage, ref: Ref, unit: str, target: str) -> Barrage:
    """A shot by the kit's own model, in a game against the computer."""
    require_phase(state, ref, "battle")
    return stand_in.fire(state, ref, unit, target)


def _say_move(ref: Ref, who: str, before: Trooper, after: Trooper, where: str) -> None:
    if before.placed and not ref.logs:
        return
    if before.placed:
        length = after.furthest(before.models)
        ref.say(f"{who} moves {words.inches(length)} to {where}: {before.pace(length)}.")
        return
    if before.side == ATTACKER:
        inward = max(ref.settings.depth - y + after.radius for _, y in after.models)
        why = f"{who} enters from the far edge, and a sprint takes it only {words.inches(before.sprint)}."
        ref.require(within(inward, max(before.sprint, 2 * after.radius)), why, "B3")
    ref.say(f"{who} enters, and moves to {where}.", "B3")


def _ready(state: Barrage, ref: Ref, name: str) -> Trooper:
    unit = forces.living(state.unit(name))
    ref.side = unit.side
    ref.require(state.turn > 0 or unit.side == DEFENDER, "Only defenders start dug in or on Ambush.", "B3")
    return unit


def dig_in(state: Barrage, ref: Ref, unit: str, dug_in: bool = True) -> Barrage:
    squad = _ready(state, ref, unit)
    ref.require(not dug_in or state.phase not in ("dash", "damage"), "It is too late to dig in now.", "B6")
    ref.say(f"{squad.name} is {'dug in' if dug_in else 'no longer dug in'}.", "" if state.turn else "B3")
    return state.with_unit(squad.but(dug_in=dug_in))


def give_order(state: Barrage, ref: Ref, unit: str, order: Order) -> Barrage:
    """Where the unit's order die is, which decides whether it can dash."""
    squad = _ready(state, ref, unit)
    ref.say(
        f"{squad.name}'s order die: {ORDERS[order][0].lower()}{ORDERS[order][1:]}.",
        "" if state.turn else "B3",
    )
    return state.with_unit(squad.but(order=order))


def hold(state: Barrage, ref: Ref, objective: str, holder: Holder) -> Barrage:
    """The players' word on who controls an objective, until they change it."""
    debris = state.objective(objective)
    if debris.tagged:
        raise KitError(f"{debris.name} has been tagged, and has left the table (B12).")
    told = {"measured": "goes by the models on screen", "nobody": "is ticked as held by nobody"}
    ref.say(f"{debris.name} {told.get(holder, f'is ticked as held by the {holder}')}.", "B13")
    return state.with_objective(debris.but(ticked=holder))


def move_objective(state: Barrage, ref: Ref, objective: str, to: Point) -> Barrage:
    debris = state.objective(objective)
    if not bounds.on_table(ref.settings, to):
        raise KitError(f"{debris.name} must be on the table.")
    ref.umpire_edits(f"{debris.name} is at {words.place(to)}.")
    return state.with_objective(debris.but(at=to))


def set_tag(state: Barrage, ref: Ref, objective: str, side: Side | Literal["nobody"]) -> Barrage:
    debris = state.objective(objective)
    ref.umpire_edits(f"{debris.name} is {'not tagged' if side == 'nobody' else f'tagged by the {side}'}.")
    return state.with_objective(debris.but(tagged=None if side == "nobody" else side))

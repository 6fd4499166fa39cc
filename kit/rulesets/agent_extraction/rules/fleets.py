"""What players tell the kit about their ships.

These actions are taken in the public view. So until the agent's ship is revealed, what each one says,
refuses or changes in public must be the same for that ship as for any other.
"""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from kit.core import words
from kit.core.errors import KitError
from kit.core.frozen import Name, checked
from kit.rules import crowding, forces
from kit.rules.actions import EITHER, named_side, owned_by, unit_owner
from kit.rules.geometry import Point
from kit.rules.position import MOST_UNITS
from kit.rules.referee import BASE_GAME, UMPIRE
from kit.rulesets.agent_extraction.rules.combat import Combat
from kit.rulesets.agent_extraction.rules.set_up import require_deployed
from kit.rulesets.agent_extraction.rules.ships import (
    TYPICAL,
    Fate,
    Kind,
    Ship,
    candidates,
    in_play,
    placed_in_zone,
)
from kit.rulesets.agent_extraction.settings import ATTACKER, DEFENDER, ExtractionSettings, Ref, Side
from kit.rulesets.agent_extraction.state import Extraction

MOST_SHIPS = 8  # added at once


def _fleet_owner(settings: ExtractionSettings, state: Extraction, args: Mapping[str, Any]) -> str:
    """The side named. Either may add to a fleet that cannot play yet, as a computer adds no ships."""
    side = named_side(settings, state, args)
    return side if (candidates(settings, state) if side == DEFENDER else state.force(side)) else EITHER


def _holder(settings: ExtractionSettings, state: Extraction, args: Mapping[str, Any]) -> str:
    """The side that has a ship now. A captured one is the attacker's to move, except where fleets take goes."""
    if not args.get("unit"):
        return EITHER
    ship = state.unit(args["unit"])
    return ATTACKER if ship.captured and not state.going else ship.side


def _pick_again(state: Extraction, ref: Ref, side: str) -> Extraction:
    """Void the pick after any change to the defender's list. To do so for one ship alone would give it away."""
    if state.phase != "deploy" or side != DEFENDER:
        return state
    ref.say("The defender's list has changed, so the attacker picks the agent's ship again.", "A2")
    return state.but(phase="pick", agent="", going=None)


@owned_by(_fleet_owner)
def add_squadron(
    state: Extraction,
    ref: Ref,
    side: Side,
    name: Name,
    kind: Kind = "cruiser",
    ships: Annotated[int, Field(ge=1, le=MOST_SHIPS)] = 3,
) -> Extraction:
    ref.side = side
    ref.require(not state.turn, "Fleets are chosen before the battle.", "A1")
    if len(state.units) + ships > MOST_UNITS:
        raise KitError(f"The table is full: the limit is {MOST_UNITS} ships.")
    for _ in range(ships):
        called = forces.spare_name(name[:36], (ship.name for ship in state.units))
        ship = checked(Ship, {"name": called, "side": side, "squadron": name, **TYPICAL[kind]})
        state = state.but(units=(*state.units, placed_in_zone(ref.settings, state, ship)))
    ref.say(
        f"{words.listed(ship.name for ship in state.units[-ships:])}: added, with a typical {kind}'s profile."
    )
    return _pick_again(state, ref, side)


@owned_by(unit_owner())
def edit_unit(state: Extraction, ref: Ref, unit: str, **details: object) -> Extraction:
    """Rename a ship or change its profile. The agent stays aboard."""
    old = state.unit(unit)
    after = forces.edit_unit(state, ref, unit, **details)
    new = after.units[state.units.index(old)]
    after = after.but(**{role: new.name for role in ("agent", "carrier") if getattr(state, role) == old.name})
    if new.squadron != old.squadron and state.phase == "carrier":
        raise KitError("No ship changes squadron until the agent's carrier is named (A4).")
    if new.tier == old.tier:
        return after
    ref.require(not state.turn, "A ship's tier is fixed once the battle starts.", "A2")
    return _pick_again(after, ref, old.side)


@owned_by(unit_owner())
def remove_unit(state: Extraction, ref: Ref, unit: str) -> Extraction:
    side = state.unit(unit).side
    if state.turn:
        raise KitError("Fleets are fixed once the battle starts. Record the ship as destroyed instead (A1).")
    return _pick_again(forces.dismiss(state, ref, unit), ref, side)


def shifted(state: Extraction, ref: Ref, before: Ship, to: Point) -> Ship:
    """A ship in a new place, which must be on the table, and before the battle in its zone."""
    after = forces.shifted(ref, in_play(before), to, None)
    if not state.turn:
        require_deployed(ref, after)
    if ref.logs and state.turn:
        ref.say(f"{before.name} moves {words.inches(before.range_to(after))} to {words.place(to)}.")
    elif ref.logs:
        ref.say(f"{before.name} deploys at {words.place(to)}.", "A1")
    return after


@owned_by(_holder)
def move(state: Extraction, ref: Ref, unit: str, to: Point) -> Extraction:
    before = state.unit(unit)
    after = shifted(state, ref, before, to)
    crowding.check_room(state, ref, after)
    return Combat.of(ref).moved(state, ref, before, after)


def tell_agents_fate(state: Extraction, ref: Ref, fate: Fate) -> None:
    """Log what it means for the mission that the ship with the agent has left the battle."""
    mission = state.mission
    if fate == "destroyed" and mission.success:
        pays = "still gains" if ref.settings.carrier_destroyed == "pays" else "gains nothing"
        ref.say(f"It had the agent aboard. By the ruling in use, the attacker {pays} at the end.", "A8")
    elif fate == "destroyed":
        ref.say("It had the agent aboard, so there can be no extraction now.", "A3")
    elif mission.tried:
        rule = "A8" if mission.success else "A9"
        ref.say("It has the agent aboard, so the mission is settled in this End Phase.", rule)


def _leaving(state: Extraction, ref: Ref, name: str) -> Ship:
    state.during("battle")
    state.on_screen()
    Combat.of(ref).require_other_attacks(ref)
    ship = in_play(state.unit(name))
    ref.side = ship.side
    return ship.but(models=())


@owned_by(_holder)
def destroy(state: Extraction, ref: Ref, unit: str) -> Extraction:
    """Record a ship as destroyed. It is never refused under A5, as that would name the agent's ship."""
    ship = _leaving(state, ref, unit)
    ref.say(f"{ship.name} is destroyed. Enter any change in Battle Logs, from your rulebook.", BASE_GAME)
    if state.carrying == state.unit(unit):
        tell_agents_fate(state, ref, "destroyed")
    return state.with_unit(ship)


@owned_by(_holder)
def shunt_out(state: Extraction, ref: Ref, unit: str) -> Extraction:
    ship = _leaving(state, ref, unit)
    ref.say(f"{ship.name} shunts out.", BASE_GAME)
    if state.carrying == state.unit(unit):
        tell_agents_fate(state, ref, "shunted out")
    return state.with_unit(ship.but(shunted=True))


@owned_by(UMPIRE)
def restore(state: Extraction, ref: Ref, unit: str) -> Extraction:
    """The umpire brings back a ship that was destroyed, shunted out or captured."""
    ship = state.unit(unit)
    if ship.models and not ship.captured:
        raise KitError(f"{ship.name} is still in play.")
    ref.umpire_edits(f"{ship.name} is back in the {ship.side}'s fleet.")
    ship = ship.but(shunted=False, captured=False)
    return state.with_unit(
        ship if ship.models else placed_in_zone(ref.settings, state, ship.but(models=((0, 0),)))
    )

"""What the players report from a real table. `move` and `turn` also serve the set-up."""

from typing import Annotated

from pydantic import Field

from kit.core import words
from kit.core.errors import KitError
from kit.rules import geometry
from kit.rules.actions import EITHER, owned_by, unit_owner
from kit.rules.geometry import Point
from kit.rules.referee import BASE_GAME
from kit.rulesets.spy_shuttle.rules import hiding, manoeuvres, set_up, shooting, turns
from kit.rulesets.spy_shuttle.rules.damage import damaged, ionised
from kit.rulesets.spy_shuttle.rules.hiding import Facing
from kit.rulesets.spy_shuttle.rules.ships import ION_CANNON, ION_TURRET
from kit.rulesets.spy_shuttle.rules.templates import Base
from kit.rulesets.spy_shuttle.rules.turns import Ref, advance
from kit.rulesets.spy_shuttle.settings import EMPIRE, REBELS
from kit.rulesets.spy_shuttle.state import Ambush, Ship


@owned_by(unit_owner())
def move(state: Ambush, ref: Ref, unit: str, to: Point) -> Ambush:
    ship = state.flying(unit)
    return _put(state, ref, ship, ship.base._replace(at=to), f"is moved to {words.place(to)}")


@owned_by(unit_owner())
def turn(state: Ambush, ref: Ref, unit: str, facing: Facing | None = None, to: Point | None = None) -> Ambush:
    """Face a bearing, or towards a point."""
    ship = state.flying(unit)
    if facing is None:
        if to is None:
            raise KitError("Give 'facing', or a point 'to' face.")
        facing = round(geometry.bearing_of(ship.base.at, to))
    facing %= 360
    return _put(state, ref, ship, ship.base._replace(facing=facing), f"is turned to face {facing:g}°")


def _put(state: Ambush, ref: Ref, ship: Ship, base: Base, does: str) -> Ambush:
    settings, ref.side = ref.settings, ship.side
    set_up.require_room(state, ref, ship, base)
    how = manoeuvres.leaves(settings, base, ship.kind == "shuttle")
    if how and not (state.turn and state.real_table):
        raise KitError(f"{ship.name} must stay on the table.")
    if not state.turn:
        set_up.require_start(state, ref, ship, base)
    elif state.real_table:
        turns.require_nothing_waiting(state, ref)
        turns.require_free_to_move(ref, ship)
        ship = ship.but(has_moved=True, unchecked=ship.side == EMPIRE, lair=None)
    else:
        ref.require(False, "On screen, ships move by their dials.", BASE_GAME)
    ref.say(f"{ship.name} {does}.")
    ship = ship.on(base).but(trail=())
    return advance(manoeuvres.leave(state, ref, ship, how) if how else state.with_unit(ship), ref)


def _require_real_table(state: Ambush, ref: Ref) -> None:
    turns.require_nothing_waiting(state, ref)
    if not state.real_table:
        raise KitError("That is for a game on a real table. This one is being flown on screen.")


def _from_the_table(state: Ambush, ref: Ref) -> Ambush:
    """The state once anything is reported from a real table, when it is too late to reveal by choice (S6)."""
    _require_real_table(state, ref)
    return state.but(planned=(REBELS, EMPIRE))


@owned_by(unit_owner())
def damage(state: Ambush, ref: Ref, unit: str, points: Annotated[int, Field(ge=1, le=30)] = 1) -> Ambush:
    state = _from_the_table(state, ref)
    ship = state.flying(unit)
    now = damaged(ship.craft(ref.settings), ship.harm, points)
    return advance(turns.take_damage(state, ref, ship, now), ref)


@owned_by(unit_owner())
def ion_hit(state: Ambush, ref: Ref, unit: str, turret: bool = False) -> Ambush:
    state = _from_the_table(state, ref)
    ship, weapon = state.flying(unit), ION_TURRET if turret else ION_CANNON
    now = ionised(ref.settings, ship.craft(ref.settings), ship.harm, weapon)
    state = shooting.take_hit(state, ref, ship, weapon, now, fires_back=False)
    return advance(state.with_unit(state.unit(unit).but(ions=0)), ref)  # the token is on the real table


@owned_by(unit_owner())
def leave(state: Ambush, ref: Ref, unit: str, far_edge: bool = False) -> Ambush:
    state = _from_the_table(state, ref)
    ship = state.flying(unit)
    turns.require_free_to_move(ref, ship)
    return advance(
        manoeuvres.leave(state, ref, ship, "escapes" if far_edge and ship.kind == "shuttle" else "flees"), ref
    )


def unchecked(state: Ambush) -> list[Ship]:
    """Imperial ships that were dragged, and may have sprung an ambush."""
    return [
        ship for ship in state.standing() if ship.unchecked and any(other.hidden for other in state.units)
    ]


@owned_by(unit_owner())
def end_move(state: Ambush, ref: Ref, unit: str) -> Ambush:
    """An Imperial ship has ended its move where it now stands on screen (S7)."""
    state = _from_the_table(state, ref)
    ship = state.flying(unit)
    ref.say(f"{ship.name} ends its move.", "S7")
    return hiding.end_of_move(state.with_unit(ship.but(unchecked=False, has_moved=True)), ref, unit)


@owned_by(EMPIRE)
def disturb(state: Ambush, ref: Ref, asteroids: Annotated[tuple[int, ...], Field(max_length=12)]) -> Ambush:
    """The players measured an Imperial ship in range of these asteroids (S7)."""
    state = _from_the_table(state, ref)
    if not asteroids:
        raise KitError("Tick at least one asteroid that an Imperial ship ended near.")
    why = "As measured by the players, an Imperial ship ends in range of"
    return hiding.force_out(state, ref, {state.asteroid(number).number: why for number in asteroids})


@owned_by(EITHER)
def end_round(state: Ambush, ref: Ref) -> Ambush:
    _require_real_table(state, ref)
    waiting = words.listed(ship.name for ship in unchecked(state))
    ref.require(not unchecked(state), f"First say that the move has ended for {waiting}.", "S7")
    return advance(turns.begin_round(state, ref), ref)

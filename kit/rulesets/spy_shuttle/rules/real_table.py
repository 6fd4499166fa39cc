"""What the players report from a real table. `move` and `turn` also serve the set-up."""

from typing import Annotated

from pydantic import Field

from kit.core import words
from kit.core.errors import KitError, unknown
from kit.rules import geometry
from kit.rules.actions import EITHER, owned_by, unit_owner
from kit.rules.geometry import Point
from kit.rules.referee import BASE_GAME
from kit.rulesets.spy_shuttle.rules import hiding, manoeuvres, scoring, set_up, shooting, turns
from kit.rulesets.spy_shuttle.rules.damage import damaged, ionised
from kit.rulesets.spy_shuttle.rules.hiding import Facing
from kit.rulesets.spy_shuttle.rules.ships import ION_CANNON, ION_TURRET
from kit.rulesets.spy_shuttle.rules.templates import Base
from kit.rulesets.spy_shuttle.rules.turns import Ref, advance
from kit.rulesets.spy_shuttle.settings import EMPIRE, REBELS, ShuttleSettings
from kit.rulesets.spy_shuttle.state import Ambush, Ship

ION, ESCAPES, NO_ESCORTS, NO_REBELS = "Ion hit", "Shuttle escapes", "Escorts destroyed", "Rebels destroyed"
DAMAGE = {f"{points} damage": points for points in range(1, 6)}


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
    base, does = ship.base._replace(facing=facing), f"is turned to face {facing:g}°"
    if not hiding.may_turn(state, ship):
        return _put(state, ref, ship, base, does)
    ref.side = ship.side
    set_up.require_room(state, ref, ship, base)
    ref.say(f"{ship.name} {does}.", "S6")
    return state.with_unit(ship.on(base))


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
    why = "An Imperial ship ends in range of"
    state = hiding.force_out(state, ref, {state.asteroid(number).number: why for number in asteroids})
    return state.but(searched=tuple(sorted({*state.searched, *asteroids})))


def asteroids_by_name(state: Ambush) -> dict[str, int]:
    return {f"Asteroid {asteroid.number}": asteroid.number for asteroid in state.asteroids}


def endings(settings: ShuttleSettings, state: Ambush) -> list[str]:
    """What could happen next on a real table that bears on who wins (S8, S11)."""
    possible = {
        ESCAPES: turns.can_move(settings, state.shuttle),
        NO_ESCORTS: bool(scoring.escorts(state)),
        NO_REBELS: not state.hidden(),
    }
    return [event for event, can in possible.items() if can]


@owned_by(EITHER)
def report(
    state: Ambush, ref: Ref, events: Annotated[tuple[str, ...], Field(min_length=1, max_length=1)]
) -> Ambush:
    """One thing that happened on a real table: "Asteroid 3" was neared, the shuttle took "2 damage", or an ending."""
    [event], state, asteroids = events, _from_the_table(state, ref), asteroids_by_name(state)
    shuttle = state.shuttle.name
    if event in asteroids:
        state = disturb(state, ref, (asteroids[event],))
        for name in state.sprung:
            state = hiding.reveal(state, ref, name)
        return state
    if event not in (known := [*DAMAGE, ION, *endings(ref.settings, state)]):
        raise unknown("thing to report now", event, [*known, *asteroids])
    if event == ESCAPES:
        return leave(state, ref, shuttle, far_edge=True)
    state = state.but(firing=True)
    if event in DAMAGE:
        return damage(state, ref, shuttle, DAMAGE[event])
    if event == ION:
        return ion_hit(state, ref, shuttle)
    ref.say(f"The last {'escort' if event == NO_ESCORTS else 'rebel ship'} is destroyed.", "S11")
    for ship in scoring.escorts(state) if event == NO_ESCORTS else state.alive(REBELS):
        state = turns.remove(state, ship)
    return advance(state, ref)


@owned_by(EITHER)
def end_round(state: Ambush, ref: Ref) -> Ambush:
    _require_real_table(state, ref)
    waiting = words.listed(ship.name for ship in unchecked(state))
    ref.require(not unchecked(state), f"First say that the move has ended for {waiting}.", "S7")
    return advance(turns.begin_round(state, ref), ref)

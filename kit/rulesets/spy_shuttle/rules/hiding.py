"""Hiding behind asteroids, and both ways of coming out (S5 to S7)."""

from typing import Annotated

from pydantic import Field

from kit.core import words
from kit.core.errors import KitError
from kit.rules import forces, geometry
from kit.rules.actions import owned_by
from kit.rulesets.spy_shuttle.rules import asteroids, templates
from kit.rulesets.spy_shuttle.rules.ships import BASES
from kit.rulesets.spy_shuttle.rules.templates import Base
from kit.rulesets.spy_shuttle.rules.turns import Ref, advance, needing_dials, require_nothing_waiting
from kit.rulesets.spy_shuttle.settings import EMPIRE, MOST_SHIPS, REBELS, ShuttleSettings
from kit.rulesets.spy_shuttle.state import Ambush, Ship, lined_up, with_new_ship

Facing = Annotated[float, Field(ge=-360, le=360)]


def without(names: dict[str, int], name: str) -> dict[str, int]:
    return {other: number for other, number in names.items() if other != name}


@owned_by(REBELS)
def hide(state: Ambush, ref: Ref, unit: str, asteroid: int | tuple[int, ...]) -> Ambush:
    """A rebel ship hides behind an asteroid, in secret (S5)."""
    ship = state.unit(unit)
    if ship.side != REBELS or state.phase != "deploy":
        raise KitError(
            "Only rebel ships hide, once the asteroids are placed and before the first round (S5)."
        )
    numbers = (asteroid,) if isinstance(asteroid, int) else asteroid
    if len(numbers) != 1:
        raise KitError(f"Choose one asteroid for {ship.name} to hide behind.")
    ref.in_secret(REBELS)
    number, others = state.asteroid(numbers[0]).number, without(state.hiding, ship.name)
    if ref.settings.shared_asteroid == "forbidden":
        ref.require(
            number not in others.values(),
            f"By the ruling in force, asteroid {number} hides only one ship.",
            "S5",
        )
    ref.say(f"{ship.name} hides behind an asteroid.", "S5")
    ref.say(f"Secret: {ship.name} is behind asteroid {number}.", "S5", REBELS)
    gone = ship.but(hidden=True, placed=False, models=((0, 0),), facing=0)
    return state.with_unit(gone).but(hiding=others | {ship.name: number})


def with_unlisted_rebel(settings: ShuttleSettings, state: Ambush) -> Ambush:
    """The state with a rebel that stands for a real model. The kit needs only a name for it."""
    if len(squad := state.force(REBELS)) >= MOST_SHIPS:
        raise KitError(f"The rebels can have up to {MOST_SHIPS} ships.")
    name, taken = f"Rebel {len(squad) + 1}", [ship.name for ship in state.units]
    name = forces.spare_name("Rebel", taken) if name in taken else name
    return with_new_ship(settings, state, Ship(name=name, side=REBELS, kind="xwing"))


@owned_by(REBELS)
def hide_another(state: Ambush, ref: Ref, asteroid: int | tuple[int, ...]) -> Ambush:
    """On a real table, a ship that the kit was not told of hides behind an asteroid (S5)."""
    if not state.off_screen:
        raise KitError("That is for a game on a real table. On screen, add the ship under Ships.")
    state = with_unlisted_rebel(ref.settings, state)
    return hide(state, ref, state.units[-1].name, asteroid)


@owned_by(REBELS)
def come_out(state: Ambush, ref: Ref, unit: str) -> Ambush:
    """Before the first round, a hidden ship goes back to the half-way line (S5)."""
    ship = state.unit(unit)
    if state.turn or not ship.hidden:
        raise KitError("Only a hidden ship can go back to the line, and only before the first round.")
    ref.side = ship.side
    ref.say(f"{ship.name} sets up on the half-way line instead.", "S5")
    state = state.with_unit(lined_up(ref.settings, state, ship.but(hidden=False)))
    return state.but(hiding=without(state.hiding, unit))


def revealed_base(settings: ShuttleSettings, state: Ambush, ship: Ship, facing: float) -> Base:
    """Where a ship reveals: centred on its asteroid, or as near to that as other ships allow."""
    centred = Base(state.asteroid((state.hiding | state.sprung)[ship.name]).at, facing, BASES[ship.kind])
    return templates.cleared(centred, state.bases(ship), settings.width, settings.depth)


def round_is_starting(state: Ambush) -> bool:
    return (
        state.phase in ("plan", "table")
        and not (state.planned or state.staying_hidden)
        and not any(ship.has_moved for ship in state.units)
    )


def may_reveal(state: Ambush) -> list[Ship]:
    """The ships that may now reveal by choice (S6)."""
    return state.hidden() if round_is_starting(state) else []


def may_turn(state: Ambush, ship: Ship) -> bool:
    """Whether a ship has just revealed by choice, and may still face any way (S6)."""
    return state.phase in ("plan", "table") and not (ship.lair is None or ship.forced or state.planned)


def towards_the_empire(state: Ambush, number: int) -> int:
    """The bearing from an asteroid to the shuttle, or else to the nearest escort."""
    at = state.asteroid(number).at
    enemies = state.shuttle.models or [s.base.at for s in state.standing() if s.side == EMPIRE]
    return round(geometry.bearing_of(at, geometry.nearest(at, enemies))) if enemies else 0


@owned_by(REBELS)
def stay_hidden(state: Ambush, ref: Ref) -> Ambush:
    """The rebels reveal no more ships by choice this round, so both sides may set their dials (S6)."""
    require_nothing_waiting(state, ref)
    if state.phase != "plan" or not may_reveal(state):
        raise KitError("That choice comes at the start of a round, while a ship is hidden (S6).")
    ref.side, names = REBELS, [ship.name for ship in state.hidden()]
    ref.say(f"{words.listed(names)} {'stays' if len(names) == 1 else 'stay'} hidden.", "S6")
    planned = () if needing_dials(ref.settings, state, REBELS) else (REBELS,)
    return advance(state.but(staying_hidden=True, planned=planned), ref)


@owned_by(REBELS)
def reveal(state: Ambush, ref: Ref, unit: str, facing: Facing | None = None) -> Ambush:
    """A hidden ship appears: by choice at the start of a round (S6), or when forced to (S7).

    With no `facing`, it faces the shuttle.
    """
    ship, forced = state.unit(unit), unit in state.sprung
    if not ship.hidden:
        raise KitError(f"{ship.name} is not hidden.")
    if not forced:
        require_nothing_waiting(state, ref)
        ref.require(round_is_starting(state), "A ship reveals by choice only at the start of a round.", "S6")
    ref.side, ref.reveals = REBELS, True
    number = state.hiding[unit]
    base = revealed_base(
        ref.settings, state, ship, towards_the_empire(state, number) if facing is None else facing
    )
    nudged = ", moved just clear of another ship" if base.at != state.asteroid(number).at else ""
    then = "It cannot move this round, but may fire its primary weapon." if forced else "It flies as normal."
    told = f"{ship.name} reveals on asteroid {number}{nudged}."
    if state.off_screen:
        told = f"Centre {ship.name} on asteroid {number}, facing any way."
    ref.say(f"{told} {then}", "S7" if forced else "S6")
    state = state.with_unit(ship.on(base, hidden=False, lair=number, forced=forced, held=forced))
    return advance(state.but(hiding=without(state.hiding, unit), sprung=without(state.sprung, unit)), ref)


def force_out(state: Ambush, ref: Ref, near: dict[int, str]) -> Ambush:
    """Force out whoever hides behind these asteroids (S7). Each comes with the reason that it is in range."""
    ref.reveals = True  # even that nobody is there
    for name, number in state.hiding.items():
        if number in near and name not in state.sprung:
            ref.say(f"{near[number]} asteroid {number}, where {name} is hiding. It must reveal.", "S7")
            state = state.but(sprung=state.sprung | {name: number})
    empty = [number for number in near if number not in state.sprung.values()]
    if empty:
        ref.say(f"Nobody is hiding behind asteroid {words.listed(empty, 'or')}.", "S7")
    return state


def end_of_move(state: Ambush, ref: Ref, name: str) -> Ambush:
    """Force out whoever hides in range of where an Imperial ship has ended its move (S7)."""
    if not state.hiding or (ship := state.unit(name)).side != EMPIRE or not ship.on_table:
        return state
    lairs = state.hiding.values()  # the empty ones matter only to the log
    field = state.asteroids if ref.logs else [state.asteroid(number) for number in lairs]
    near = asteroids.disturbed(ref.settings, ship.base, field)
    return force_out(state, ref, {number: f"{name} ends {gap:.0f} mm from" for number, gap in near.items()})

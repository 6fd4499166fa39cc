"""Hiding behind asteroids, and both ways of coming out (S5 to S7)."""

from typing import Annotated

from pydantic import Field

from kit.core import words
from kit.core.errors import KitError
from kit.rules.actions import owned_by
from kit.rulesets.spy_shuttle.rules import asteroids, templates
from kit.rulesets.spy_shuttle.rules.ships import BASES
from kit.rulesets.spy_shuttle.rules.templates import Base
from kit.rulesets.spy_shuttle.rules.turns import Ref, advance, require_nothing_waiting
from kit.rulesets.spy_shuttle.settings import EMPIRE, REBELS, ShuttleSettings
from kit.rulesets.spy_shuttle.state import Ambush, Ship, lined_up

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
        and not state.planned
        and not any(ship.has_moved for ship in state.units)
    )


@owned_by(REBELS)
def reveal(state: Ambush, ref: Ref, unit: str, facing: Facing) -> Ambush:
    """A hidden ship appears: by choice at the start of a round (S6), or when forced to (S7)."""
    ship, forced = state.unit(unit), unit in state.sprung
    if not ship.hidden:
        raise KitError(f"{ship.name} is not hidden.")
    if not forced:
        require_nothing_waiting(state, ref)
        ref.require(round_is_starting(state), "A ship reveals by choice only at the start of a round.", "S6")
    ref.side, ref.reveals = REBELS, True
    base, number = revealed_base(ref.settings, state, ship, facing), state.hiding[unit]
    nudged = ", moved just clear of another ship" if base.at != state.asteroid(number).at else ""
    then = "It cannot move this round, but may fire its primary weapon." if forced else "It flies as normal."
    ref.say(f"{ship.name} reveals on asteroid {number}{nudged}. {then}", "S7" if forced else "S6")
    state = state.with_unit(ship.on(base).but(hidden=False, lair=number, forced=forced, held=forced))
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
    ship = state.unit(name)
    if ship.side != EMPIRE or not ship.on_table or not state.hiding:
        return state
    lairs = state.hiding.values()  # the empty ones matter only to the log
    field = [asteroid for asteroid in state.asteroids if ref.logs or asteroid.number in lairs]
    near = asteroids.disturbed(ref.settings, ship.base, field)
    return force_out(state, ref, {number: f"{name} ends {gap:.0f} mm from" for number, gap in near.items()})

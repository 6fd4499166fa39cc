"""The asteroid field, the squads and where they start (S1 to S5)."""

from collections.abc import Mapping
from random import Random
from typing import Annotated, Any

from pydantic import Field

from kit.core import words
from kit.core.errors import KitError
from kit.core.frozen import checked
from kit.rules import forces
from kit.rules.actions import EITHER, owned_by, unit_owner
from kit.rules.dice import d
from kit.rules.geometry import Point
from kit.rules.referee import BASE_GAME, UMPIRE
from kit.rulesets.spy_shuttle.rules import asteroids, cards, hiding, start_positions
from kit.rulesets.spy_shuttle.rules.asteroids import Asteroid
from kit.rulesets.spy_shuttle.rules.hiding import Facing
from kit.rulesets.spy_shuttle.rules.ships import BASES, FIGHTERS
from kit.rulesets.spy_shuttle.rules.templates import Base
from kit.rulesets.spy_shuttle.rules.turns import Ref, advance, begin_round
from kit.rulesets.spy_shuttle.settings import EMPIRE, MOST_SHIPS, REBELS, SIDES, THE, ShuttleSettings
from kit.rulesets.spy_shuttle.state import Ambush, Ship, with_new_ship

Upgrades = Annotated[str, Field(max_length=cards.LONGEST)]


def placer(state: Ambush) -> str:
    """The side to place the next asteroid. They take turns, the rebels first (S1)."""
    return SIDES[len(state.asteroids) % 2]


def _whoever_is_placing(settings: ShuttleSettings, state: Ambush, args: object) -> str:
    """The side whose turn it is to place. A full field is for both sides to agree on."""
    return placer(state) if len(state.asteroids) < settings.asteroids else EITHER


def _asteroid_owner(settings: ShuttleSettings, state: Ambush, args: Mapping[str, Any]) -> str:
    """The side that placed an asteroid, until the field is full."""
    placing = len(state.asteroids) < settings.asteroids
    return SIDES[(args["asteroid"] - 1) % 2] if placing and "asteroid" in args else EITHER


def _pilot_owner(settings: ShuttleSettings, state: Ambush, args: Mapping[str, Any]) -> str:
    return cards.pilot_by_id(args["pilot"]).side if args.get("pilot") else EITHER


def _starter(settings: ShuttleSettings, state: Ambush, args: Mapping[str, Any]) -> str:
    """A computer cannot fly real models, so one seat alone may not take the game to a real table."""
    return UMPIRE if args.get("real_table") else EITHER


def _require_field_phase(state: Ambush) -> None:
    if state.phase != "field":
        raise KitError("The asteroid field is finished (S1).")


@owned_by(_whoever_is_placing)
def place_asteroid(state: Ambush, ref: Ref, at: Point, turned: Facing = 0) -> Ambush:
    _require_field_phase(state)
    if len(state.asteroids) >= ref.settings.asteroids:
        raise KitError(f"All {ref.settings.asteroids} asteroids are placed (S1).")
    asteroid = Asteroid(number=len(state.asteroids) + 1, at=at, turned=turned)
    fault = asteroids.fault(ref.settings, asteroid, state.asteroids)
    ref.side = placer(state)
    ref.require(not fault, fault, "S1")
    ref.say(f"Asteroid {asteroid.number} is placed by {THE[ref.side]}.", "S1")
    return state.but(asteroids=(*state.asteroids, asteroid))


@owned_by(_asteroid_owner)
def move_asteroid(state: Ambush, ref: Ref, asteroid: int, to: Point) -> Ambush:
    moved = state.asteroid(asteroid).but(at=to)
    ref.require(state.phase == "field", "The asteroid field is finished.", "S1")
    fault = asteroids.fault(ref.settings, moved, state.asteroids)
    ref.require(not fault, fault, "S1")
    ref.say(f"Asteroid {asteroid} is moved.", "S1")
    return state.but(asteroids=tuple(moved if old.number == asteroid else old for old in state.asteroids))


@owned_by(_whoever_is_placing)
def clear_field(state: Ambush, ref: Ref) -> Ambush:
    _require_field_phase(state)
    ref.say("The asteroids are taken off, to be placed in turn.", "S1")
    return state.but(asteroids=())


@owned_by(_whoever_is_placing)
def random_field(state: Ambush, ref: Ref) -> Ambush:
    """Place the rest at random, or all of them anew if the field is full."""
    _require_field_phase(state)
    roll = ref.dice.roll(d(100), 1, "Random field", kind="Random asteroid fields", by="nobody")
    random = Random(f"{roll}/{[a.at for a in state.asteroids]}")
    kept = state.asteroids if len(state.asteroids) < ref.settings.asteroids else ()
    if (field := asteroids.filled(ref.settings, kept, random)) is None:
        raise KitError(
            "No room was found for them all. Clear the field, or use fewer asteroids or a larger table."
        )
    ref.say(f"{words.count(len(field) - len(kept), 'asteroid')} placed at random, all legally.", "S1")
    return state.but(asteroids=field)


@owned_by(_whoever_is_placing)
def finish_field(state: Ambush, ref: Ref) -> Ambush:
    _require_field_phase(state)
    if state.off_screen:
        return _numbered_only(state, ref)
    placed, wanted = len(state.asteroids), ref.settings.asteroids
    ref.require(placed == wanted, f"{placed} of the {wanted} asteroids are placed.", "S1")
    for fault in asteroids.faults(ref.settings, state.asteroids):
        ref.require(False, fault.replace("would be", "is"), "S1")
    ref.say("The asteroid field is set.", "S1")
    return state.but(phase="deploy")


def _numbered_only(state: Ambush, ref: Ref) -> Ambush:
    """The field of a real table. Only its numbers are used, so the places that the kit lacks are made up."""
    settings = ref.settings
    lacking = range(len(state.asteroids) + 1, settings.asteroids + 1)
    more = (
        Asteroid(number=n, at=(n * settings.width / (settings.asteroids + 1), settings.depth / 2))
        for n in lacking
    )
    ref.say("The asteroid field is set.", "S1")
    return state.but(phase="deploy", asteroids=(*state.asteroids, *more))


def _require_set_up(state: Ambush) -> None:
    if state.turn:
        raise KitError("The squads are fixed once the first round begins.")


@owned_by(_pilot_owner)
def add_unit(
    state: Ambush, ref: Ref, pilot: str, name: str = "", ion: bool = False, upgrades: Upgrades = ""
) -> Ambush:
    """Add a ship. `pilot` is an XWS id, and `upgrades` are names or XWS ids between commas."""
    card = cards.pilot_by_id(pilot)
    taken, usual = [ship.name for ship in state.units], cards.short_name(card)
    ion, upgrades = cards.fitted(card.kind, ion, cards.names(upgrades))
    details = {
        "name": name.strip()
        or (forces.spare_name(usual, [*taken, f"{usual} 1"]) if usual in taken else usual),
        "side": card.side,
        "kind": card.kind,
        "pilot": card.name,
        "skill": card.skill,
        "points": card.points + cards.cost(card.kind, ion, upgrades),
        "ion": ion,
        "upgrades": upgrades,
    }
    return enlist(state, ref, checked(Ship, details))


def enlist(state: Ambush, ref: Ref, ship: Ship) -> Ambush:
    _require_set_up(state)
    if sum(other.kind != "shuttle" for other in state.force(ship.side)) >= MOST_SHIPS:
        raise KitError(f"A side can have up to {MOST_SHIPS} ships, besides the shuttle.")
    ref.side, ion = ship.side, ", with an ion weapon" if ship.ion else ""
    points = f", for {words.count(ship.points, 'point')}" if ship.points else ""
    ref.say(
        f"{ship.name} joins {THE[ship.side]}: {FIGHTERS[ship.kind].name}, skill {ship.skill}{ion}{points}."
    )
    _tell_unpriced(ref, ship.upgrades)
    return with_new_ship(ref.settings, state, ship.but(base_mm=BASES[ship.kind]))


def _tell_unpriced(ref: Ref, upgrades: str) -> None:
    if unknown := cards.unpriced(upgrades):
        ref.say(
            f"The kit knows no cost for {words.listed(unknown)}, so correct the ship's points if need be."
        )


def _refitted(old: Ship, details: dict[str, object]) -> dict[str, object]:
    """The details, with any new upgrades under their printed names and counted in the points."""
    forces.only_described(Ship, details)
    new = old.edited(**details)
    if (new.ion, new.upgrades) == (old.ion, old.upgrades):
        return details
    ion, upgrades = cards.fitted(new.kind, new.ion, cards.names(new.upgrades))
    more = cards.cost(new.kind, ion, upgrades) - cards.cost(old.kind, old.ion, old.upgrades)
    points = max(0, old.points + more) if new.points == old.points else new.points
    return details | {"ion": ion, "upgrades": upgrades, "points": points}


@owned_by(unit_owner())
def edit_unit(state: Ambush, ref: Ref, unit: str, **details: object) -> Ambush:
    _require_set_up(state)
    names, old = [ship.name for ship in state.units], state.unit(unit)
    details = _refitted(old, details)
    state = forces.edit_unit(state, ref, unit, **details)
    if (upgrades := str(details.get("upgrades", old.upgrades))) != old.upgrades:
        _tell_unpriced(ref, upgrades)
    renamed = dict(zip(names, (ship.name for ship in state.units), strict=True))
    ships = tuple(ship.but(lock=renamed.get(ship.lock, "")) for ship in state.units)
    return state.but(units=ships, hiding={renamed[name]: number for name, number in state.hiding.items()})


@owned_by(unit_owner())
def remove_unit(state: Ambush, ref: Ref, unit: str) -> Ambush:
    _require_set_up(state)
    if state.unit(unit).kind == "shuttle":
        raise KitError("There is no game without the shuttle (S2).")
    return forces.dismiss(state, ref, unit).but(hiding=hiding.without(state.hiding, unit))


def require_room(state: Ambush, ref: Ref, ship: Ship, base: Base) -> None:
    under = [
        other.name for other in state.standing() if other.name != ship.name and base.overlaps(other.base)
    ]
    ref.require(not under, f"{ship.name} would be on top of {words.listed(under)}.", BASE_GAME)


def require_start(state: Ambush, ref: Ref, ship: Ship, base: Base) -> None:
    """Refuse a starting place that S4 or S5 forbids."""
    settings = ref.settings
    if ship.kind == "shuttle":
        fixed = base == start_positions.shuttles_place(settings)
        ref.require(fixed, "The shuttle starts in the middle of its short edge.", "S4")
    elif ship.side == EMPIRE:
        gap, near = start_positions.escorts_gap(settings, base, state.shuttle.base)
        why = f"{ship.name} must start within range {settings.escort_range} of the shuttle, and that is {gap:.0f} mm."
        ref.require(near, why, "S4")
    else:
        left, _, right, _ = base.shape.bounds
        on_the_line = left <= settings.width / 2 <= right
        ref.require(on_the_line, f"{ship.name} must start on the half-way line, or hide.", "S5")


@owned_by(_starter)
def start_battle(state: Ambush, ref: Ref, real_table: bool = False) -> Ambush:
    """Begin round 1. With `real_table`, the players fly their own models from the places on screen."""
    if state.phase != "deploy":
        raise KitError(
            "The battle has already started." if state.turn else "Finish the asteroid field first (S1)."
        )
    if state.off_screen:
        state = state if state.force(REBELS) else hiding.with_unlisted_rebel(ref.settings, state)
        return advance(begin_round(state.but(uncopied=True), ref), ref)
    ref.require(bool(state.force(REBELS)), "The rebels have no ships. Add some under Ships.", "S5")
    for ship in state.standing():
        require_room(state, ref, ship, ship.base)
        require_start(state, ref, ship, ship.base)
    return advance(begin_round(state.but(real_table=real_table), ref), ref)

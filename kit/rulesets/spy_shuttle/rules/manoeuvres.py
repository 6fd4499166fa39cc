"""Dials, manoeuvres and actions."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from kit.core import words
from kit.core.errors import KitError, unknown
from kit.core.text import plain
from kit.rules.actions import EITHER, named_side, owned_by, unit_owner
from kit.rules.referee import BASE_GAME
from kit.rulesets.spy_shuttle.rules import asteroids, combat_dice, damage, hiding, ranges, templates, turns
from kit.rulesets.spy_shuttle.rules.asteroids import Asteroid
from kit.rulesets.spy_shuttle.rules.ships import LARGE, SMALL, dial_up_to
from kit.rulesets.spy_shuttle.rules.templates import Base, Flight, Manoeuvre
from kit.rulesets.spy_shuttle.rules.turns import Ref, advance
from kit.rulesets.spy_shuttle.settings import THE, ShuttleSettings, Side
from kit.rulesets.spy_shuttle.state import Ambush, Ship

DRIFT, STRESSED = Manoeuvre(1, "straight"), Manoeuvre(2, "straight")
Sidestep = Literal["boost left", "boost straight", "boost right", "barrel roll left", "barrel roll right"]
MOST_SLIDE = {SMALL: 20, LARGE: 60}  # a 20 mm template may lie anywhere along each side
Slide = Annotated[float, Field(ge=-MOST_SLIDE[LARGE], le=MOST_SLIDE[LARGE])]


def dial(settings: ShuttleSettings, ship: Ship) -> dict[str, Manoeuvre]:
    """What is left of a ship's dial (S9)."""
    return dict(dial_up_to(ship.kind, ship.top_speed(settings)))


def as_flown(chosen: Manoeuvre, stress: int) -> tuple[Manoeuvre, int]:
    """The manoeuvre that a ship really flies, and its stress afterwards."""
    if chosen.colour == "red" and stress:
        return STRESSED, stress
    return chosen, max(0, stress + {"red": 1, "green": -1}.get(chosen.colour, 0))


def safe_asteroid(settings: ShuttleSettings, ship: Ship) -> int | None:
    """The asteroid that a ship revealed on, if that does it no harm on its first move (S6)."""
    return ship.lair if not ship.forced or settings.forced_out == "spared" else None


def rocks_hit(settings: ShuttleSettings, state: Ambush, ship: Ship, flight: Flight) -> list[Asteroid]:
    hit = asteroids.crossed(state.asteroids, flight, settings.template_width)
    return [asteroid for asteroid in hit if asteroid.number != safe_asteroid(settings, ship)]


def leaves(settings: ShuttleSettings, base: Base, shuttle: bool) -> Literal["escapes", "flees"] | None:
    """How a ship that ends here leaves the table, if it does (S8)."""
    if base.on_table(settings.width, settings.depth):
        return None
    if not shuttle or not base.on_table(float("inf"), settings.depth):
        return "flees"
    gone = min(x for x, _ in base.corners) >= settings.width
    return "escapes" if gone or settings.shuttle_leaves == "any-part" else None


def leave(state: Ambush, ref: Ref, ship: Ship, how: Literal["escapes", "flees"]) -> Ambush:
    ref.blame(None if how == "escapes" else "Flying off the table")
    if how == "escapes":
        ref.say(f"{ship.name} leaves by the far edge.", "S8")
    else:
        ref.say(f"{ship.name} goes off the table, and counts as destroyed.", BASE_GAME)
    return turns.remove(state, ship.but(escaped=how == "escapes"))


def dials_set(settings: ShuttleSettings, state: Ambush, side: str) -> dict[str, str]:
    """The dials that a side has set so far this round, and that its ships can still fly."""
    ships, dials = turns.needing_dials(settings, state, side), state.dials
    return {s.name: dials[s.name] for s in ships if s.name in dials and dials[s.name] in dial(settings, s)}


def still_to_dial(settings: ShuttleSettings, state: Ambush, side: str) -> list[Ship]:
    """A side's ships that have no dial set. Once all have, it is the last, until they are locked in."""
    ships, done = turns.needing_dials(settings, state, side), dials_set(settings, state, side)
    return [ship for ship in ships if ship.name not in done] or ships[-1:]


def _checked_dials(state: Ambush, ref: Ref, side: Side, dials: dict[str, str], whole: bool) -> dict[str, str]:
    """The dials as they are printed, if the side may set them now. `whole`: every ship must have one."""
    turns.require_nothing_waiting(state, ref)
    if state.phase != "plan":
        raise KitError("Dials are set at the start of a round.")
    ref.require(
        side in turns.may_plan(ref.settings, state), f"It is not for {THE[side]} to set dials now.", "S6"
    )
    ref.in_secret(side)
    ships, given = turns.needing_dials(ref.settings, state, side), dict(dials)
    names = {ship.name for ship in ships}
    if not (given.keys() == names if whole else given and given.keys() <= names):
        raise KitError(f"Set a dial for just these: {words.listed(ship.name for ship in ships)}.")
    for ship in ships:
        if ship.name not in given or given[ship.name] in dial_up_to(ship.kind, ship.top_speed(ref.settings)):
            continue
        printed = dial_up_to(ship.kind)
        spellings = {plain(name): name for name in printed}
        given[ship.name] = spellings.get(plain(given[ship.name]), given[ship.name])
        if given[ship.name] not in printed:
            raise unknown(f"manoeuvre on {ship.name}'s dial", given[ship.name], printed)
        why = f"{ship.name} has lost {given[ship.name]} from its dial."
        ref.require(given[ship.name] in dial(ref.settings, ship), why, "S9")
    return given


@owned_by(named_side)
def set_dials(state: Ambush, ref: Ref, side: Side, dials: dict[str, str]) -> Ambush:
    """Some of a side's secret dials. They can be changed until `plan` locks them in."""
    given = _checked_dials(state, ref, side, dials, whole=False)
    for name, manoeuvre in given.items():
        ref.say(f"Secret: {name} will fly a {manoeuvre}.", secret_to=side)
    return state.but(dials=state.dials | given)


@owned_by(named_side)
def plan(state: Ambush, ref: Ref, side: Side, dials: dict[str, str] | None = None) -> Ambush:
    """Lock in a side's secret dials: a manoeuvre such as "2 bank left" for each ship that has none set."""
    given = dials_set(ref.settings, state, side) | (dials or {})
    given = _checked_dials(state, ref, side, given, whole=True)
    if ref.logs:
        ref.say(f"Dials are set by {THE[side]}.")
        chosen = words.listed(f"{name} ({manoeuvre})" for name, manoeuvre in given.items())
        ref.say(f"Secret dials: {chosen}.", secret_to=side)
    return advance(state.but(dials=state.dials | given, planned=(*state.planned, side)), ref)


@owned_by(unit_owner())
def fly(state: Ambush, ref: Ref, unit: str) -> Ambush:
    """Reveal a ship's dial and fly it."""
    turns.require_nothing_waiting(state, ref)
    settings, ship = ref.settings, state.flying(unit)
    if state.phase != "move":
        raise KitError("Ships move once both sides have set their dials.")
    due = turns.next_to_move(settings, state)
    if not any(other is ship for other in due):
        turns.require_free_to_move(ref, ship)
        ref.require(False, f"It is for {words.listed((s.name for s in due), 'or')} to move.", BASE_GAME)
    ref.side, ref.reveals = ship.side, True
    dials, ionised = dict(state.dials), ship.ionised
    set_to = dials.pop(unit, "")
    chosen = DRIFT if ionised else dial_up_to(ship.kind).get(set_to, DRIFT)
    manoeuvre, stress = as_flown(chosen, ship.stress)
    if ref.logs:
        why = f" is too stressed for a {chosen.name}, and" if manoeuvre != chosen else ""
        why = " is ionised, and" if ionised else why
        feels = {1: " It is stressed.", -1: " It loses a stress token."}.get(stress - ship.stress, "")
        ref.say(f"{ship.name}{why} flies a {manoeuvre.colour} {manoeuvre.name}.{feels}")
    flight = templates.fly(ship.base, manoeuvre, state.bases(ship))
    if flight.bumped:
        ref.say(f"{ship.name} would end on another ship, so it stops short and loses its action.", BASE_GAME)
    rocks = rocks_hit(settings, state, ship, flight)
    trail, ions = flight.line if ref.logs and manoeuvre.speed else (), 0 if ionised else ship.ions
    ship = ship.on(flight.end, stress=stress, ions=ions, has_moved=True, lair=None, forced=False, trail=trail)
    how = leaves(settings, flight.end, ship.kind == "shuttle")
    acting = state.acting if how or flight.bumped or rocks or stress else unit
    state = state.with_ship(ship, dials=dials, acting=acting)
    for rock in rocks:
        state = _crash(state, ref, state.unit(unit), rock)
    if how and (ship := state.unit(unit)).on_table:
        state = leave(state, ref, ship, how)
    return advance(hiding.end_of_move(state, ref, unit), ref)


def _crash(state: Ambush, ref: Ref, ship: Ship, rock: Asteroid) -> Ambush:
    if not ship.on_table:
        return state
    why, about = f"{ship.name} hits asteroid {rock.number}", "Damage from asteroids"
    roll = combat_dice.throw(combat_dice.ATTACK, 1, ref.dice, why, kind=about, by=ship.side, good="low")
    unhurt = "" if roll.good or roll.criticals else ", but takes no damage"
    ref.say(f"{why} and loses its action{unhurt}.", BASE_GAME)
    if unhurt:
        return state
    ref.blame("Asteroids")
    taken = combat_dice.damage_done(roll.good, roll.criticals, ship.shields_left(ref.settings), ref.dice)
    return turns.take_damage(state, ref, ship, damage.damaged(ship.craft(ref.settings), ship.harm, taken))


def _acting_side(settings: ShuttleSettings, state: Ambush, args: object) -> str:
    return state.unit(state.acting).side if state.acting else EITHER


def _acting(state: Ambush, ref: Ref, action: str = "") -> Ship:
    if not state.acting:
        raise KitError("No ship is waiting to take an action.")
    ship = state.unit(state.acting)
    ref.side = ship.side
    if state.sprung:
        ref.require(False, f"{words.listed(state.sprung)} must reveal first.", "S7")
    if action and action not in ship.craft(ref.settings).actions:
        ref.require(False, f"{ship.name} does not have the {action} action.", BASE_GAME)
    return ship


def _acted(state: Ambush, ref: Ref, ship: Ship, does: str) -> Ambush:
    ref.say(f"{ship.name} {does}.")
    return state.with_ship(ship, acting="")


@owned_by(_acting_side)
def focus(state: Ambush, ref: Ref) -> Ambush:
    ship = _acting(state, ref)
    return advance(_acted(state, ref, ship.but(focus=ship.focus + 1), "takes a focus token"), ref)


@owned_by(_acting_side)
def evade(state: Ambush, ref: Ref) -> Ambush:
    ship = _acting(state, ref, "evade")
    return advance(_acted(state, ref, ship.but(evade=ship.evade + 1), "takes an evade token"), ref)


@owned_by(_acting_side)
def no_action(state: Ambush, ref: Ref) -> Ambush:
    return advance(_acted(state, ref, _acting(state, ref), "takes no action"), ref)


def may_lock(ship: Ship, other: Ship) -> bool:
    return other.side != ship.side and ranges.in_range(ship.base, other.base)


def lockable(state: Ambush, ship: Ship) -> list[Ship]:
    return [other for other in state.standing() if may_lock(ship, other)]


@owned_by(_acting_side)
def lock(state: Ambush, ref: Ref, target: str) -> Ambush:
    ship, enemy = _acting(state, ref, "lock"), state.flying(target)
    ref.require(may_lock(ship, enemy), f"{enemy.name} is not an enemy at range 1 to 3.", BASE_GAME)
    return advance(_acted(state, ref, ship.but(lock=enemy.name), f"locks on to {enemy.name}"), ref)


def sidesteps(actions: tuple[str, ...]) -> list[str]:
    """The boosts and barrel rolls that these actions allow."""
    return [how for how in get_args(Sidestep) if how.startswith(actions)]


def sidestep_flight(start: Base, how: str, slide: float) -> Flight:
    action, _, way = how.rpartition(" ")
    if action == "boost":
        return templates.fly(start, Manoeuvre(1, way if way == "straight" else f"bank {way}"))
    return templates.barrel_roll(start, way, slide)


def sidestepped(
    settings: ShuttleSettings, state: Ambush, ship: Ship, how: str, slide: float
) -> tuple[Flight, str]:
    """A boost or barrel roll, and what is in its way."""
    flight = sidestep_flight(ship.base, how, slide)
    if any(flight.end.overlaps(other) for other in state.bases(ship)):
        return flight, "It would end on another ship."
    if asteroids.crossed(state.asteroids, flight, settings.template_width):
        return flight, "An asteroid is in the way."
    return flight, "" if flight.end.on_table(settings.width, settings.depth) else "It would go off the table."


@owned_by(_acting_side)
def sidestep(state: Ambush, ref: Ref, how: Sidestep, slide: Slide = 0) -> Ambush:
    """Boost or barrel roll. A roll may end `slide` millimetres forward or back."""
    ship = _acting(state, ref, how.rpartition(" ")[0])
    if abs(slide) > (most := MOST_SLIDE[ship.base.size]):
        raise KitError(f"{ship.name} can end a barrel roll up to {most} mm forward or back.")
    flight, fault = sidestepped(ref.settings, state, ship, how, slide)
    ref.require(not fault, f"{ship.name} cannot {how}. {fault}", BASE_GAME)
    state = _acted(state, ref, ship.on(flight.end), f"makes a {how}")
    return advance(hiding.end_of_move(state, ref, ship.name), ref)

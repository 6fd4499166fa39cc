"""Shots and melee at the pad (E2, E12)."""

from typing import Annotated, Literal

from pydantic import Field

from kit.core import words
from kit.core.errors import KitError
from kit.rules import forces, geometry
from kit.rules.actions import owned_by
from kit.rules.dice import D6, Dice
from kit.rules.geometry import Point, within
from kit.rules.referee import BASE_GAME
from kit.rulesets.evacuation.rules import measuring, pad, turns
from kit.rulesets.evacuation.rules.combat import EvacuationCombat
from kit.rulesets.evacuation.rules.pad import Harm, Volley
from kit.rulesets.evacuation.rules.weapons import MELTA_BOMB, MOST_WEAPONS, Gun, Special, Weapon
from kit.rulesets.evacuation.settings import ATTACKER, EvacuationSettings, Ref
from kit.rulesets.evacuation.state import Evacuation, Squad

Distance = Literal["measured", "in-range", "half-range"]  # on screen, or the players' word
Count = Annotated[int, Field(ge=1, le=MOST_WEAPONS)]
Hits = Annotated[int, Field(ge=0, le=MOST_WEAPONS)]
LONGEST_CHARGE = 2 * D6.sides


def _require_attackers_turn(state: Evacuation, ref: Ref) -> None:
    turns.require_reserves_done(state, ref)
    ref.side = ATTACKER
    ref.require(state.playing == ATTACKER, "The pad is attacked in the attacker's turn.", BASE_GAME)


def _attacker(state: Evacuation, ref: Ref, name: str) -> Squad:
    unit = forces.living(state.unit(name))
    _require_attackers_turn(state, ref)
    ref.require(unit.side == ATTACKER, f"{unit.name} is defending the pad.", "E2")
    if not unit.placed:
        raise KitError(f"{unit.name} is still in reserve (E5).")
    return unit


def _require_melee(state: Evacuation, ref: Ref, unit: Squad) -> None:
    ref.require(ref.settings.melee == "allowed", "The ruling in force forbids melee against the pad.", "E12")
    ref.require(unit.arrived != state.turn, f"{unit.name} arrived this turn, so it cannot charge.", BASE_GAME)


def _damage(state: Evacuation, ref: Ref, harm: Harm) -> Evacuation:
    before = state.structure(ref.settings)
    lost = min(before, pad.structure_lost(ref.settings, harm, ref.dice))
    loses = words.count(lost, "structure point") if lost else "nothing"
    ref.say(f"The pad loses {loses}: {before - lost} left.", "E12")
    if lost == before:
        ref.say("The pad is destroyed: the attacker wins.", "E2")
    return state.but(damage=state.damage + lost, phase="battle", over=state.over or lost == before)


def _resolve(state: Evacuation, ref: Ref, volley: Volley, does: str) -> Evacuation:
    hits = pad.hits(ref.settings, volley, ref.dice)
    if ref.logs:
        ref.say(f"{does} ({volley.weapon.profile}): {words.count(hits, 'hit')}.", BASE_GAME)
    harm = pad.penetrate(ref.settings, volley.weapon, hits, ref.dice) if hits else Harm(0, 0)
    if hits:
        ref.say(f"{harm.glancing} glancing and {harm.penetrating} penetrating.", "E12")
    return _damage(state, ref, harm)


def aim(
    settings: EvacuationSettings,
    unit: Squad,
    weapon: Gun | None = None,
    count: int | None = None,
    distance: Distance = "measured",
    snap: bool = False,
) -> tuple[Volley, str]:
    """The volley that a unit would fire, and what forbids it, if anything."""
    gun = weapon or unit.weapon
    if gun == "none":
        raise KitError(f"{unit.name} has no weapon listed. Name the one that it fires.")
    profile, away, why = unit.profile_of(gun), measuring.range_to_pad(settings, unit), ""
    measured = distance == "measured"
    fired = pad.from_afar(profile, away) if measured else pad.at_range(profile, distance == "half-range")
    if measured and not profile.reaches(away):
        why = f'{unit.name} is {round(away, 2):g}" from the pad, and its {profile.name} reaches {profile.range:g}".'
    elif snap and profile.blast:
        why = "A blast cannot be fired as a snap shot."
    count = count or (unit.weapons_left if gun == unit.weapon else 1)
    return Volley(fired, count, pad.SNAP if snap else unit.skill), why


@owned_by(ATTACKER)
def fire(
    state: Evacuation,
    ref: Ref,
    unit: str,
    weapon: Gun | None = None,
    count: Count | None = None,
    distance: Distance = "measured",
    snap: bool = False,
) -> Evacuation:
    """Fire a named weapon: by default, the unit's own. `snap` is for a Heavy weapon that moved."""
    squad = _attacker(state, ref, unit)
    combat = EvacuationCombat.of(ref)
    if weapon not in (None, squad.weapon) or (count or 0) > squad.weapons_left or distance != "measured":
        combat.accept_report(ref)
    if state.real_table and distance == "measured":
        raise KitError(
            "The kit cannot measure a real table. Say whether the pad is in range or in half range."
        )
    combat.require_shot(state, ref, squad)
    snap = snap or combat.must_snap(squad)
    volley, why = aim(ref.settings, squad, weapon, count, distance, snap)
    name = volley.weapon.name
    ref.require(name not in squad.fired, f"{squad.name} has fired its {name} this turn.", BASE_GAME)
    ref.require(not why, why, BASE_GAME)
    combat.require_sight(state, ref, squad)
    state = state.with_unit(squad.but(fired=(*squad.fired, name)))
    how = f" as {'a snap shot' if volley.shots == 1 else 'snap shots'}, at BS {pad.SNAP}" if snap else ""
    return _resolve(state, ref, volley, f"{squad.name} fires {words.count(volley.count, name)}{how}")


def charge_ends(settings: EvacuationSettings, unit: Squad, away: float) -> Point:
    """Where a unit's centre is after charging `away` inches at the pad."""
    bearing = geometry.bearing_of(*measuring.line_to_pad(settings, unit))
    return forces.room_for(settings, unit, geometry.towards(unit.centre, bearing, away))


def roll_charge(dice: Dice, why: str = "") -> int:
    return dice.roll(D6, 2, why, kind="Inches of charge", good="high")


def may_fire(unit: Squad) -> bool:
    """Whether a unit has a listed weapon, and has not fired it this turn."""
    return unit.gun is not None and unit.gun.name not in unit.fired


def may_plant(settings: EvacuationSettings, unit: Squad, turn: int) -> bool:
    """Whether a unit has bombs, and is free to charge with them this turn."""
    return settings.melee == "allowed" and unit.bombs > 0 and not unit.charged and unit.arrived != turn


@owned_by(ATTACKER)
def charge(
    state: Evacuation, ref: Ref, unit: str, bombs: Count | None = None, in_contact: bool = False
) -> Evacuation:
    """Charge the pad and plant melta bombs. `in_contact` is the players' word that the charge has been made."""
    squad = _attacker(state, ref, unit)
    _require_melee(state, ref, squad)
    ref.require(not squad.charged, f"{squad.name} has charged this turn.", BASE_GAME)
    if not (bombs := bombs or squad.bombs_left):
        raise KitError(f"{squad.name} has no melta bombs listed. Say how many it plants.")
    why = f"Each model plants one bomb, and {squad.name} has {words.count(len(squad.models), 'model')}."
    ref.require(bombs <= len(squad.models), why, BASE_GAME)
    combat = EvacuationCombat.of(ref)
    if bombs > squad.bombs_left or in_contact:
        combat.accept_report(ref)
    if state.real_table and not in_contact:
        raise KitError(
            "The kit cannot measure a real table. Roll the charge there, and say that it is in contact."
        )
    combat.require_charge(ref, squad)
    squad = squad.but(charged=True)
    if not in_contact and (away := measuring.range_to_pad(ref.settings, squad)):
        why = f'{squad.name} is {round(away, 2):g}" from the pad, and a charge reaches {LONGEST_CHARGE}" at most.'
        ref.require(within(away, LONGEST_CHARGE), why, BASE_GAME)
        ends = charge_ends(ref.settings, squad, away)
        combat.require_clear(state, ref, squad, ends)
        roll = roll_charge(ref.dice, f"{squad.name} charges {words.inches(away)}")
        made = within(away, roll)
        outcome = "it reaches the pad" if made else "it falls short"
        ref.say(f"{squad.name} needs {words.inches(away)} and rolls {roll}: {outcome}.", BASE_GAME)
        if not made:
            return state.with_unit(squad).but(phase="battle")
        squad = squad.moved(ends)
    does = f"{squad.name} plants {words.count(bombs, MELTA_BOMB.name)}"
    return _resolve(state.with_unit(squad), ref, Volley(MELTA_BOMB, bombs, None), does)


@owned_by(ATTACKER)
def attack(
    state: Evacuation,
    ref: Ref,
    unit: str,
    shots: Count,
    strength: Annotated[int, Field(ge=1, le=10)],
    special: Literal[Special, "none"] = "none",
    twin_linked: bool = False,
    melee: bool = False,
) -> Evacuation:
    """Attack with a weapon that the kit does not list. The players vouch for its range."""
    squad = _attacker(state, ref, unit)
    EvacuationCombat.of(ref).accept_report(ref)
    if melee:
        _require_melee(state, ref, squad)
    weapon = Weapon("weapon", 0, strength, None if special == "none" else special, twin_linked=twin_linked)
    does = f"makes {words.count(shots, 'melee attack')}" if melee else f"fires {words.count(shots, 'shot')}"
    return _resolve(state, ref, Volley(weapon, shots, None if melee else squad.skill), f"{squad.name} {does}")


@owned_by(ATTACKER)
def record_hits(state: Evacuation, ref: Ref, glancing: Hits = 0, penetrating: Hits = 0) -> Evacuation:
    """Make E12's roll for hits that were rolled on a real table."""
    _require_attackers_turn(state, ref)
    EvacuationCombat.of(ref).accept_report(ref)
    if not glancing + penetrating:
        raise KitError("Give at least one glancing or penetrating hit.")
    harm = Harm(glancing, penetrating)
    hits = (words.count(count, f"{kind} hit") for kind, count in harm._asdict().items() if count)
    ref.say(f"The pad takes {words.listed(hits)}.", "E12")
    return _damage(state, ref, harm)

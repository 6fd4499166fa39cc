"""Setting up: the defenders, the Lead Element and the roll-off (E3, E4, E10)."""

import math
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from kit.core import words
from kit.core.errors import KitError
from kit.rules import bounds, crowding, forces
from kit.rules.actions import owned_by
from kit.rules.dice import D6
from kit.rules.geometry import SLACK, Point
from kit.rules.plane import circle
from kit.rules.scatter import Floats
from kit.rulesets.evacuation.rules import army, measuring, turns
from kit.rulesets.evacuation.settings import ATTACKER, DEFENDER, SLOTS, EvacuationSettings, Ref, Side
from kit.rulesets.evacuation.state import Evacuation, Squad

ENOUGH_ROOM = 2


def measured_from(settings: EvacuationSettings, models: ArrayLike) -> Floats:
    """For each model, the point of the pad that E3 measures from."""
    corners = (
        measuring.pad_corners(settings) if settings.measured_from == "rim" else (settings.pad, settings.pad)
    )
    nearest: Floats = np.clip(np.asarray(models, dtype=float), *corners)
    return nearest


def _furthest(settings: EvacuationSettings, unit: Squad, centres: Floats | list[Point]) -> Floats:
    """For each centre, the distance from the pad to the base of the unit's furthest model."""
    models = measuring.models_at(unit, centres)
    away: Floats = np.linalg.norm(models - measured_from(settings, models), axis=-1).max(axis=-1)
    return away - unit.radius


@lru_cache(maxsize=256)
def _out_of_zone(settings: EvacuationSettings, unit: Squad) -> str:
    away, most = _furthest(settings, unit, [unit.centre])[0], settings.zone_range(unit.scout)
    if away <= most + SLACK:
        return ""
    return (
        f"{unit.name} must deploy within {words.inches(most)} of the pad's {settings.measured_from}, "
        f'and one model is {math.ceil(100 * away - 0.01) / 100:g}" away.'
    )


def _breaches(state: Evacuation, settings: EvacuationSettings, unit: Squad) -> Iterator[str]:
    if unit.side == DEFENDER:
        if why := _out_of_zone(settings, unit):
            yield why
        return
    if not unit.may_lead:
        bought = f"{unit.name} is {SLOTS[unit.slot]}, without Scout"
        yield f"The Lead Element is a Troops choice or a unit with Scout. {bought}."
    centre, spread = circle(unit.models)
    if others := [other.name for other in state.attackers if other.name != unit.name]:
        yield f"The Lead Element is one unit, and {words.listed(others)} is on the table."
    near = (
        other for other in state.defenders if other.gap(centre) - spread - unit.radius < settings.lead_gap
    )
    gaps = {other.name: measuring.apart(unit, other) for other in near}
    if gaps and not state.real_table:
        nearest = min(gaps, key=gaps.__getitem__)
        gap, least = max(0, gaps[nearest]), settings.lead_gap
        if gap < least - SLACK:
            yield (
                f'{unit.name} is {math.floor(100 * gap + 0.01) / 100:g}" from {nearest}, '
                f"and must be at least {words.inches(least)} from every defender."
            )


def require_deployed(state: Evacuation, ref: Ref, unit: Squad) -> None:
    for why in _breaches(state, ref.settings, unit):
        ref.require(False, why, "E3" if unit.side == DEFENDER else "E4")


def deploy(state: Evacuation, ref: Ref, unit: Squad, who: str) -> Evacuation:
    """Put a unit where it has been moved to, during the set-up."""
    if unit.side == DEFENDER:
        ref.require(state.phase == "deploy", "The defender has finished deploying.", "E3")
    else:
        ref.require(state.phase == "lead", "The defender deploys first.", "E4")
    require_deployed(state, ref, unit)
    crowding.check_room(state, ref, unit)
    does, rule = ("deploys", "E3") if unit.side == DEFENDER else ("deploys as the Lead Element", "E4")
    ref.say(f"{who} {does} at {words.place(unit.centre)}.", rule)
    return state.with_unit(unit)


def auto_deployed(state: Evacuation, settings: EvacuationSettings, unit: Squad) -> Squad:
    """The unit at a legal place near the pad, or the closest thing to one."""
    return _best_place(settings, tuple(state.standing()), unit)


@lru_cache(maxsize=64)
def _best_place(settings: EvacuationSettings, standing: tuple[Squad, ...], unit: Squad) -> Squad:
    centres = measuring.places(settings, unit)
    if unit.side == DEFENDER:
        breach = _furthest(settings, unit, centres) - settings.zone_range(unit.scout)
    else:
        defenders = (other for other in standing if other.side == DEFENDER)
        breach = settings.lead_gap - measuring.clearance(unit, centres, defenders)
    room = np.minimum(measuring.clearance(unit, centres, standing), ENOUGH_ROOM)
    astray = abs(measuring.from_pad(settings, centres) - ENOUGH_ROOM)
    return unit.moved(measuring.best(centres, -1e9 * np.maximum(breach, 0) + 100 * room - astray))


def may_stay(state: Evacuation, settings: EvacuationSettings, unit: Squad) -> bool:
    """Whether a unit is on the table, and deployed where it may be."""
    return bounds.wholly_on_table(settings, unit) and not any(_breaches(state, settings, unit))


def _deploy_defenders(state: Evacuation, ref: Ref) -> Evacuation:
    if state.real_table:  # the players check their own armies and distances
        return state.but(units=tuple(u.but(placed=True) if u.side == DEFENDER else u for u in state.units))
    army.require_legal(state, ref)
    for unit in state.force(DEFENDER):
        if unit.waiting:
            unit = auto_deployed(state, ref.settings, unit)
            ref.say(f"{unit.name} was not placed, so it deploys at {words.place(unit.centre)}.", "E3")
            state = state.with_unit(unit)
        if unit.on_table:
            require_deployed(state, ref, unit)
    return state


@owned_by(DEFENDER)
def finish_deploying(state: Evacuation, ref: Ref) -> Evacuation:
    """Check both armies (E1), and where the defenders stand (E3)."""
    if state.phase != "deploy":
        raise KitError("The defender has already deployed.")
    state = _deploy_defenders(state, ref)
    ref.side = DEFENDER
    ref.say("The defender has deployed.", "E3")
    return state.but(phase="lead")


@owned_by(ATTACKER)
def recall(state: Evacuation, ref: Ref, unit: str) -> Evacuation:
    """Take the Lead Element back, to choose another."""
    squad = state.unit(unit)
    if squad not in state.attackers:
        raise KitError(f"{squad.name} is not an attacking unit on the table.")
    ref.side = ATTACKER
    ref.require(not state.turn, "A unit cannot go back into reserve once the battle starts.", "E4")
    ref.say(f"{squad.name} goes back into reserve.", "E4")
    return state.with_unit(squad.but(placed=False, arrived=0, edge=None))


def _roll_off(ref: Ref) -> Side:
    while True:
        defender, attacker = (
            ref.dice.roll(D6, 1, f"Roll-off, the {side}", kind="Roll-off", by=side)
            for side in (DEFENDER, ATTACKER)
        )
        rolls = f"The defender rolls {defender} and the attacker {attacker}"
        if defender != attacker:
            first: Side = "defender" if defender > attacker else "attacker"
            ref.say(f"{rolls}: the {first} has the first turn.", "E10")
            return first
        ref.say(f"{rolls}: roll again.", "E10")


@owned_by(ATTACKER)
def start_battle(state: Evacuation, ref: Ref, lead: str | None = None) -> Evacuation:
    """Check the Lead Element (E4) and roll off (E10). The kit places `lead` if it is not on the table."""
    if state.turn:
        raise KitError("The battle has already started.")
    ref.require(state.phase == "lead", "The defender must finish deploying first.", "E3")
    state = _deploy_defenders(state, ref)
    if lead is not None:
        unit = forces.living(state.unit(lead))
        if unit.side != ATTACKER:
            raise KitError(
                f"{unit.name} is a defender. The Lead Element is one of the attacker's units (E4)."
            )
        if unit.waiting:
            unit = auto_deployed(state, ref.settings, unit)
            where = "" if state.real_table else f" at {words.place(unit.centre)}"
            ref.say(f"{unit.name} deploys as the Lead Element{where}.", "E4")
            state = state.with_unit(unit)
    ref.require(bool(state.attackers) or state.unlisted, "The attacker must deploy a Lead Element.", "E4")
    for unit in state.attackers:
        require_deployed(state, ref, unit)
    first = _roll_off(ref)
    return turns.begin(state.but(first=first, turn=1), ref, first)

"""Picking up, dropping and carrying off the generators (L7, L12)."""

import math
from collections.abc import Mapping
from typing import Any

from kit.core import words
from kit.core.errors import KitError
from kit.rules import bounds, forces, geometry
from kit.rules.actions import owned_by, unit_owner
from kit.rules.geometry import Point, within
from kit.rules.referee import UMPIRE
from kit.rulesets.antares.state import real_table_owner
from kit.rulesets.research_lab.rules import corners, lab
from kit.rulesets.research_lab.rules.combat import LabCombat
from kit.rulesets.research_lab.rules.owners import side_concerned
from kit.rulesets.research_lab.rules.shooting import check_on_table
from kit.rulesets.research_lab.settings import SIDES, LabSettings, Ref
from kit.rulesets.research_lab.state import Bearer, Claim, Generator, Race

CLAIMS: dict[str, str] = {
    "nobody": "Held by nobody",
    **{side: f"Held by {side}" for side in SIDES},
    **{f"{side}-off": f"Carried off by {side}" for side in SIDES},
}


def claim(state: Race, generator: Generator) -> str:
    carrier = state.carrier(generator)
    return carrier.side if carrier else generator.claim


def touches(settings: LabSettings, unit: Bearer, generator: Generator) -> bool:
    return within(unit.gap(generator.at), settings.contact)


def in_contact(settings: LabSettings, state: Race, unit: Bearer) -> list[Generator]:
    """The loose generators that a unit touches, nearest first."""
    if not unit.on_table:
        return []
    centre, spread = unit.circle
    reach = spread + settings.contact + geometry.SLACK
    if not (near := [each for each in state.generators if math.dist(centre, each.at) < reach]):
        return []
    touched = [each for each in near if claim(state, each) == "nobody" and touches(settings, unit, each)]
    return touched if len(touched) < 2 else sorted(touched, key=lambda each: unit.gap(each.at))


def why_unable(settings: LabSettings, unit: Bearer) -> tuple[str, str] | None:
    """Why a unit cannot pick up a generator anywhere, with the rule."""
    if not unit.scores:
        return f"{unit.name} cannot hold objectives, so it cannot pick up a generator.", "L7"
    if unit.carrying and settings.unit_carries == "one":
        return f"{unit.name} already has {unit.carrying[0]}, and the ruling is one to a unit.", "L7"
    return None


def hindrance(settings: LabSettings, state: Race, unit: Bearer) -> tuple[str, str] | None:
    """Why a unit cannot pick up a generator where it stands, with the rule."""
    reason = why_unable(settings, unit)
    if not reason and lab.repels(settings, state, unit):
        return f"{unit.name} is in the lab, where it cannot have a generator.", "L12"
    return reason


def _acting_unit(state: Race, ref: Ref, name: str) -> Bearer:
    unit = forces.standing(forces.living(state.unit(name)))
    ref.side = unit.side
    if state.turn:
        LabCombat.of(ref).require_go(state, ref, unit)
    return unit


def _acting_carrier(state: Race, ref: Ref, name: str) -> Bearer:
    unit = _acting_unit(state, ref, name)
    if not unit.carrying:
        raise KitError(f"{unit.name} is not carrying a generator.")
    return unit


@owned_by(unit_owner())
def pick_up(state: Race, ref: Ref, unit: str, generator: str) -> Race:
    squad, prize = _acting_unit(state, ref, unit), state.generator(generator)
    if claim(state, prize) != "nobody":
        raise KitError(f"{prize.name} is not there to be picked up. {CLAIMS[claim(state, prize)]}.")
    ref.require(state.turn > 0, "Nothing is picked up before the first turn.", "L4")
    if not touches(ref.settings, squad, prize):
        gap, contact = squad.gap(prize.at), words.inches(ref.settings.contact)
        ref.require(False, f'{squad.name} is {gap:.2f}" from {prize.name}, and contact is {contact}.', "L7")
    if reason := hindrance(ref.settings, state, squad):
        ref.require(False, *reason)
    ref.say(f"{squad.name} picks up {prize.name}.", "L7")
    return state.with_unit(squad.but(carrying=(*squad.carrying, prize.name)))


def pick_up_on_contact(state: Race, ref: Ref, before: Bearer) -> Race:
    """Have a unit that has just moved pick up what it newly touches. What it had put down stays down."""
    for prize in in_contact(ref.settings, state, state.unit(before.name)):
        if before.on_table and touches(ref.settings, before, prize):
            continue
        if reason := hindrance(ref.settings, state, state.unit(before.name)):
            ref.say(*reason)
        else:
            state = pick_up(state, ref, before.name, prize.name)
    return state


def _put_down(state: Race, unit: str, generator: str, at: Point) -> Race:
    squad = state.unit(unit)
    state = state.with_unit(squad.but(carrying=tuple(name for name in squad.carrying if name != generator)))
    return state.with_generator(state.generator(generator).but(at=at))


@owned_by(unit_owner())
def drop(state: Race, ref: Ref, unit: str, generator: str | None = None) -> Race:
    """Put down one generator, or all that the unit has."""
    squad = _acting_carrier(state, ref, unit)
    if generator is not None and state.generator(generator).name not in squad.carrying:
        raise KitError(f"{squad.name} is not carrying {generator}.")
    for name in [generator] if generator else squad.carrying:
        ref.say(f"{squad.name} drops {name} at {words.place(squad.centre)}.", "L12")
        state = _put_down(state, unit, name, squad.centre)
    return state


def drop_if_destroyed(state: Race, ref: Ref, before: Bearer) -> Race:
    """Drop a unit's generators where it stood, if it is now destroyed."""
    for name in () if state.unit(before.name).models else before.carrying:
        ref.say(f"{name} drops where {before.name} stood, at {words.place(before.centre)}.", "L7")
        state = _put_down(state, before.name, name, before.centre)
    return state


def way_out(settings: LabSettings, state: Race, unit: Bearer) -> Point:
    """The place on its own edges that is nearest to any of its models."""
    own = corners.edges(settings, state, unit.side)
    return min((corners.gate(own, model) for model in unit.models), key=unit.gap)


def _leaving(unit: Bearer, at: Point) -> list[Point]:
    """Where its models are when the first of them reaches the edge."""
    x, y = geometry.nearest(at, unit.models)
    return [(u + at[0] - x, v + at[1] - y) for u, v in unit.models]


def _reach_to(settings: LabSettings, state: Race, unit: Bearer, at: Point, combat: LabCombat) -> float:
    return combat.reach(settings, state, unit, geometry.nearest(at, unit.models), at)


def can_leave(settings: LabSettings, state: Race, unit: Bearer, combat: LabCombat) -> bool:
    """Whether `carry_off` would let it leave by the nearest way."""
    if not unit.carrying or not combat.may_still_move(state, unit):
        return False
    at = way_out(settings, state, unit)
    in_reach = within(unit.gap(at), _reach_to(settings, state, unit, at, combat))
    return in_reach and not combat.cuts_through_lab(settings, state, unit, _leaving(unit, at))


@owned_by(unit_owner())
def carry_off(state: Race, ref: Ref, unit: str, at: Point | None = None) -> Race:
    """Leave the table with the unit's generators: at a place on the edge, or else by the nearest way."""
    settings, squad, combat = ref.settings, _acting_carrier(state, ref, unit), LabCombat.of(ref)
    own = corners.edges(settings, state, squad.side)
    at = bounds.nearest_on_table(settings, at) if at else way_out(settings, state, squad)
    if not within(corners.from_gate(own, at), 0):
        edges = f"the edges within {words.inches(settings.entry_range)} of its own corner"
        why = f"{squad.name} can carry a generator off only by {edges}, and not at {words.place(at)}."
        ref.require(False, why, "L7")
    gap, furthest = squad.gap(at), combat.furthest_move(settings, squad)
    if not within(gap, _reach_to(settings, state, squad, at, combat)):
        away = f"{squad.name} is {words.inches(gap)} from {words.place(at)} on its own edge"
        rough = ", less over rough ground" if within(gap, furthest) else ""
        ref.require(False, f"{away}, and {combat.fastest_pace} is {words.inches(furthest)}{rough}.", "L7")
    lab.require_way_round(state, ref, squad, _leaving(squad, at))
    for name in squad.carrying:
        ref.say(f"{squad.name} carries {name} off at {words.place(at)}, for {settings.carried_vp} VP.", "L7")
        state = state.with_generator(state.generator(name).but(at=at, claim=f"{squad.side}-off"))
    return combat.moved(state.with_unit(squad.but(carrying=(), gone=True, placed=False)), ref, squad, gap)


def _without_carrier(state: Race, generator: str) -> Race:
    carrier = state.carrier(state.generator(generator))
    return _put_down(state, carrier.name, generator, carrier.centre) if carrier else state


def _tick_owner(settings: LabSettings, state: Race, args: Mapping[str, Any]) -> str:
    """A side may claim a generator or give it up, but not take it from the other."""
    had = claim(state, state.generator(args["generator"])) if args.get("generator") else ""
    sides = had.removesuffix("-off"), args.get("holder", "").removesuffix("-off")
    return side_concerned(real_table_owner(settings, state, args), *sides)


@owned_by(_tick_owner)
def hold(state: Race, ref: Ref, generator: str, holder: Claim) -> Race:
    """Tick who holds a generator, or has carried it off. Any carrier on screen loses it."""
    state = _without_carrier(state, generator)
    ref.require(state.turn > 0, "Nothing is picked up before the first turn.", "L4")
    ref.say(f"{generator} is ticked as {CLAIMS[holder].lower()}.", "L7")
    return state.with_generator(state.generator(generator).but(claim=holder))


@owned_by(UMPIRE)
def move_generator(state: Race, ref: Ref, generator: str, to: Point) -> Race:
    check_on_table(ref.settings, to)
    state = _without_carrier(state, generator)
    ref.umpire_edits(f"{generator} is at {words.place(to)}.")
    return state.with_generator(state.generator(generator).but(at=to))

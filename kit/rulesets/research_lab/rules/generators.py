"""Picking up, dropping and carrying off the generators (L7, L12)."""

import math

from kit.core import words
from kit.core.errors import KitError
from kit.rules import bounds, forces, geometry
from kit.rules.geometry import Point, within
from kit.rulesets.antares.bots import stand_in
from kit.rulesets.antares.rules.combat import AntaresCombat
from kit.rulesets.research_lab.rules import corners, lab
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
    near = (each for each in state.loose() if math.dist(centre, each.at) < spread + settings.contact + 1)
    touched = [each for each in near if touches(settings, unit, each)]
    return sorted(touched, key=lambda each: unit.gap(each.at))


def hindrance(settings: LabSettings, state: Race, unit: Bearer) -> tuple[str, str] | None:
    """Why a unit cannot pick up a generator, with the rule."""
    if not unit.scores:
        return f"{unit.name} cannot hold objectives, so it cannot pick up a generator.", "L7"
    if unit.carrying and settings.unit_carries == "one":
        return f"{unit.name} already has {unit.carrying[0]}, and the ruling is one to a unit.", "L7"
    if lab.repels(settings, state, unit):
        return f"{unit.name} is in the lab, where it cannot have a generator.", "L12"
    return None


def _standing(state: Race, ref: Ref, name: str) -> Bearer:
    unit = forces.standing(forces.living(state.unit(name)))
    ref.side = unit.side
    if state.modelled and state.turn:
        stand_in.require_go(state, ref, unit)
    return unit


def _laden(state: Race, ref: Ref, name: str) -> Bearer:
    unit = _standing(state, ref, name)
    if not unit.carrying:
        raise KitError(f"{unit.name} is not carrying a generator.")
    return unit


def pick_up(state: Race, ref: Ref, unit: str, generator: str) -> Race:
    squad, prize = _standing(state, ref, unit), state.generator(generator)
    if prize not in state.loose():
        raise KitError(f"{prize.name} is not there to be picked up. {CLAIMS[claim(state, prize)]}.")
    ref.require(state.turn > 0, "Nothing is picked up before the first turn.", "L4")
    gap, contact = squad.gap(prize.at), ref.settings.contact
    why = f'{squad.name} is {gap:.2f}" from {prize.name}, and contact is {words.inches(contact)}.'
    ref.require(touches(ref.settings, squad, prize), why, "L7")
    if reason := hindrance(ref.settings, state, squad):
        ref.require(False, *reason)
    ref.say(f"{squad.name} picks up {prize.name}.", "L7")
    return state.with_unit(squad.but(carrying=(*squad.carrying, prize.name)))


def make_contact(state: Race, ref: Ref, before: Bearer) -> Race:
    """A unit that has just moved picks up what it newly touches. What it had put down stays down."""
    touched = in_contact(ref.settings, state, state.unit(before.name))
    passed_over = in_contact(ref.settings, state, before) if touched else []
    for prize in touched:
        if prize in passed_over:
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


def drop(state: Race, ref: Ref, unit: str, generator: str | None = None) -> Race:
    """Put down one generator, or all that the unit has."""
    squad = _laden(state, ref, unit)
    if generator is not None and state.generator(generator).name not in squad.carrying:
        raise KitError(f"{squad.name} is not carrying {generator}.")
    for name in [generator] if generator else squad.carrying:
        ref.say(f"{squad.name} drops {name} at {words.place(squad.centre)}.", "L12")
        state = _put_down(state, unit, name, squad.centre)
    return state


def let_fall(state: Race, ref: Ref, before: Bearer) -> Race:
    """If the unit is now destroyed, its generators drop where it stood."""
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


def can_leave(settings: LabSettings, state: Race, unit: Bearer) -> bool:
    if not unit.carrying:
        return False
    at = way_out(settings, state, unit)
    if not within(unit.gap(at), state.furthest_move(settings, unit)):
        return False
    return not state.modelled or not (
        unit.name == state.acting or lab.in_the_way(settings, state, unit.models, _leaving(unit, at))
    )


def carry_off(state: Race, ref: Ref, unit: str, at: Point | None = None) -> Race:
    """Leave the table with the unit's generators: at a place on the edge, or else by the nearest way."""
    settings, squad = ref.settings, _laden(state, ref, unit)
    own = corners.edges(settings, state, squad.side)
    at = bounds.nearest_on_table(settings, at) if at else way_out(settings, state, squad)
    edges = f"the edges within {words.inches(settings.entry_range)} of its own corner"
    why = f"{squad.name} can carry a generator off only by {edges}, and not at {words.place(at)}."
    ref.require(within(math.dist(at, corners.gate(own, at)), 0), why, "L7")
    gap, furthest = squad.gap(at), state.furthest_move(settings, squad)
    why = (
        f"{squad.name} is {words.inches(gap)} from {words.place(at)} on its own edge, "
        f"and {state.fastest_pace} is {words.inches(furthest)}."
    )
    ref.require(within(gap, furthest), why, "L7")
    lab.require_way_round(state, ref, squad, _leaving(squad, at))
    for name in squad.carrying:
        ref.say(f"{squad.name} carries {name} off at {words.place(at)}, for {settings.carried_vp} VP.", "L7")
        state = state.with_generator(state.generator(name).but(at=at, claim=f"{squad.side}-off"))
    return AntaresCombat.of(ref).moved(
        state.with_unit(squad.but(carrying=(), gone=True, placed=False)), ref, squad, gap
    )


def _taken_away(state: Race, generator: str) -> Race:
    carrier = state.carrier(state.generator(generator))
    return _put_down(state, carrier.name, generator, carrier.centre) if carrier else state


def hold(state: Race, ref: Ref, generator: str, holder: Claim) -> Race:
    """The players' word on what has become of a generator. It leaves any carrier on screen."""
    state = _taken_away(state, generator)
    ref.require(state.turn > 0, "Nothing is picked up before the first turn.", "L4")
    ref.say(f"{generator} is ticked as {CLAIMS[holder].lower()}.", "L7")
    return state.with_generator(state.generator(generator).but(claim=holder))


def move_generator(state: Race, ref: Ref, generator: str, to: Point) -> Race:
    check_on_table(ref.settings, to)
    state = _taken_away(state, generator)
    ref.umpire_edits(f"{generator} is at {words.place(to)}.")
    return state.with_generator(state.generator(generator).but(at=to))

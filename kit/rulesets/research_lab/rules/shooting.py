"""Refereeing shots, blasts and munitions among the fields (L8 to L11). Rolls to hit are the players' own."""

import math
from collections.abc import Sequence
from typing import Annotated

import pydantic

from kit.core import words
from kit.core.errors import KitError, unknown
from kit.rules import bounds, forces
from kit.rules.actions import EITHER, owned_by
from kit.rules.geometry import Point
from kit.rules.referee import UMPIRE
from kit.rulesets.antares.state import real_table_owner
from kit.rulesets.research_lab.rules import fields
from kit.rulesets.research_lab.rules.fields import Count, Field
from kit.rulesets.research_lab.settings import LabSettings, Ref
from kit.rulesets.research_lab.state import MOST_ARCS, Marker, Race

Crossed = Annotated[int, pydantic.Field(ge=0, le=MOST_ARCS)]


def check_on_table(settings: LabSettings, *points: Point) -> None:
    for point in points:
        if not bounds.on_table(settings, point):
            size = f"{settings.width:g} by {settings.depth:g}"
            raise KitError(f"{words.place(point)} is off the table, which is {size}.")


def _may_fire(state: Race, ref: Ref, *points: Point) -> None:
    check_on_table(ref.settings, *points)
    ref.require(state.turn > 0, "Nobody shoots before the first turn.", "L4")


def named(some: Sequence[Field]) -> str:
    return f"the {'fields' if len(some) > 1 else 'field'} of {words.listed(field.name for field in some)}"


def _test(ref: Ref, shots: int, met: Sequence[Field], quiet: bool = False) -> int:
    """The shots that reach the roll to hit. If `quiet`, the players are not told to roll them."""
    for number, field in enumerate(met):
        if shots:
            before, shots = shots, fields.get_through(field, shots, ref.dice)
            if not ref.logs:
                continue
            needs = f"{field.passes_on} or less{' (assumed)' if field.ordinary else ''}"
            rule = "L9" if number or field.ordinary else "L8"
            ref.say(f"{field.name} lets {shots} of {words.count(before, 'shot')} through, on {needs}.", rule)
    if not shots:
        ref.say("Every shot is deflected.", "L8")
    elif not quiet:
        ref.say(f"Roll to hit with {words.count(shots, 'shot')}.", "L8")
    return shots


def through_fields(state: Race, ref: Ref, start: Point, end: Point, shots: int, named_line: str = "") -> int:
    """The shots that reach the roll to hit. A `named_line` is a unit's, and is logged only if it meets a field."""
    met = fields.crossed(ref.settings, fields.working(ref.settings, state), start, end)
    if named_line and not met:
        return shots
    if ref.logs:
        line = named_line or f"from {words.place(start)} to {words.place(end)}"
        ref.say(f"The line of fire {line} is tested by {named(met) if met else 'no field'}.", "L8")
    return _test(ref, shots, met, quiet=bool(named_line))


@owned_by(real_table_owner)
def shoot(state: Race, ref: Ref, shots: Count, start: Point, end: Point) -> Race:
    """Test one kind of weapon's shots against each field on their line."""
    _may_fire(state, ref, start, end)
    through_fields(state, ref, start, end, shots)
    return state


@owned_by(real_table_owner)
def shoot_through(state: Race, ref: Ref, shots: Count, generators: Crossed = 1, arcs: Crossed = 0) -> Race:
    """Test shots against fields that were counted on a real table."""
    _may_fire(state, ref)
    if generators > len(state.generators):
        raise KitError(f"This game has only {words.count(len(state.generators), 'generator')} (L2).")
    met = [fields.of_generator(ref.settings, f"Field {n + 1}", (0, 0)) for n in range(generators)]
    met += [fields.of_arc(ref.settings, f"Ordinary Arc {n + 1}", (0, 0)) for n in range(arcs)]
    if state.real_table and len(met) == 1:
        met = [met[0]._replace(name="The field")]
    else:
        ref.say(f"The line of fire crosses {words.count(len(met), 'field')}, as counted on the table.", "L8")
    _test(ref, shots, met)
    return state


def blast_told(settings: LabSettings, around: Sequence[Field], at: Point, hits: int, thing: str) -> str:
    """A sentence on what the fields do to a blast (L10). `thing` is a hit or a pin."""
    over, all_of = fields.covering(around, at), words.count(hits, thing)
    if over:
        cut = "halved" if settings.blast_divisor == 2 else "cut"
        if len(over) > 1 and settings.blast_in_two == "each":
            cut += " for each"
        told = f"In {named(over)}: {all_of}, {cut} to {fields.halved(settings, hits, len(over))}."
    else:
        told = f"In no generator's field: {all_of}, in full."
    if fields.covering(around, at, ordinary=True):
        told += " See your rulebook for what ordinary Arc does to it."
    return told


@owned_by(real_table_owner)
def blast(state: Race, ref: Ref, hits: Count, at: Point, net: bool = False) -> Race:
    """Land an overhead blast's hits, or a Net's pins."""
    _may_fire(state, ref, at)
    told = blast_told(ref.settings, fields.working(ref.settings, state), at, hits, "pin" if net else "hit")
    ref.say(f"{'A Net' if net else 'An overhead blast'} lands at {words.place(at)}. {told}", "L10")
    return state


def munition_told(around: Sequence[Field], at: Point, firer: Point) -> str:
    """A sentence on where a munition ends up (L11)."""
    to = fields.pushed_out(around, at, firer)
    if over := fields.covering(around, at):
        push = words.inches(math.dist(at, to))
        told = f"In {named(over)}: it moves {push} to the edge, at {words.place(to)}."
    else:
        told = "In no generator's field: it is not moved."
    arcs = fields.covering(around, to, ordinary=True)
    return f"{told} {arcs[0].name} is ordinary Arc, and destroys it there." if arcs else told


@owned_by(real_table_owner)
def munition(state: Race, ref: Ref, at: Point, firer: Point, arc: bool = False) -> Race:
    """Land a special munition. With `arc` it is Arc ammo, and leaves an ordinary field."""
    _may_fire(state, ref, at, firer)
    around = fields.working(ref.settings, state)
    what = "Arc ammo" if arc else "A special munition"
    ref.say(f"{what} lands at {words.place(at)}. {munition_told(around, at, firer)}", "L11")
    to = fields.pushed_out(around, at, firer)
    if not arc or fields.covering(around, to, ordinary=True):
        return state
    if len(state.arcs) >= MOST_ARCS:
        raise KitError(f"The table is full: the limit is {MOST_ARCS} fields of ordinary Arc.")
    name = forces.spare_name("Arc", (old.name for old in state.arcs))
    ref.say(f"It leaves a field, {name}. Tap it to remove it when your rulebook says so.", "L9")
    return state.but(arcs=(*state.arcs, Marker(name=name, at=to)))


def _other_arcs(state: Race, arc: str) -> tuple[Marker, ...]:
    if arc not in (names := [old.name for old in state.arcs]):
        raise unknown("Arc field", arc, names)
    return tuple(old for old in state.arcs if old.name != arc)


@owned_by(UMPIRE)
def move_arc(state: Race, ref: Ref, arc: str, to: Point) -> Race:
    check_on_table(ref.settings, to)
    others = _other_arcs(state, arc)
    ref.umpire_edits(f"{arc} is at {words.place(to)}.")
    return state.but(arcs=(*others, Marker(name=arc, at=to)))


@owned_by(EITHER)
def remove_arc(state: Race, ref: Ref, arc: str) -> Race:
    others = _other_arcs(state, arc)
    ref.say(f"{arc} is removed.", "L9")
    return state.but(arcs=others)

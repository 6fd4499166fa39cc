"""What the shield fields do to shots, blasts and munitions (L8 to L11)."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import Annotated, NamedTuple

import pydantic

from kit.rules import geometry
from kit.rules.dice import Dice, at_most
from kit.rules.geometry import Point, within
from kit.rules.plane import nearest_on
from kit.rulesets.research_lab.settings import LabSettings
from kit.rulesets.research_lab.state import Race

MOST_SHOTS = 100
Count = Annotated[int, pydantic.Field(ge=1, le=MOST_SHOTS)]  # shots, hits or pins


class Field(NamedTuple):
    name: str
    at: Point
    radius: float
    passes_on: int
    ordinary: bool = False  # Arc ammo's, and not a generator's

    def covers(self, point: Point) -> bool:
        return within(math.dist(self.at, point), self.radius)


def of_generator(settings: LabSettings, name: str, at: Point) -> Field:
    return Field(name, at, settings.field_radius, settings.passes_on)


def of_arc(settings: LabSettings, name: str, at: Point) -> Field:
    return Field(name, at, settings.arc_radius, settings.arc_passes_on, ordinary=True)


def working(settings: LabSettings, state: Race) -> list[Field]:
    """Every field on the table."""
    generators = [each for each in state.generators if not each.off]
    if settings.carried_field == "off":
        generators = state.loose()
    carried = {name: unit.centre for name, unit in state.carriers().items()}
    shields = [of_generator(settings, each.name, carried.get(each.name, each.at)) for each in generators]
    return shields + [of_arc(settings, arc.name, arc.at) for arc in state.arcs]


def crossed(settings: LabSettings, fields: Iterable[Field], start: Point, end: Point) -> list[Field]:
    """The fields that test a shot, nearest to the firer first."""
    met = [f for f in fields if math.dist(f.at, nearest_on(start, end, f.at)) <= f.radius + geometry.HAIR]
    if settings.from_or_into == "not-tested":
        met = [field for field in met if not field.covers(start) and not field.covers(end)]
    return met if len(met) < 2 else sorted(met, key=lambda f: math.dist(start, nearest_on(start, end, f.at)))


def get_through(field: Field, shots: int, dice: Dice) -> int:
    """L8: the shots that one field lets by."""
    why = f"{field.name} lets a shot through on {field.passes_on} or less"
    return dice.roll(at_most(field.passes_on), shots, why, kind="Shots through a field", good="high")


def covering(fields: Iterable[Field], point: Point, ordinary: bool = False) -> list[Field]:
    """The generators' fields over a point, or else the ordinary ones."""
    return [field for field in fields if field.ordinary == ordinary and field.covers(point)]


def halved(settings: LabSettings, hits: int, fields: int) -> int:
    """L10: the blast hits or Net pins that are left under so many generators' fields."""
    rounded = math.floor if settings.halving == "down" else math.ceil
    for _ in range(fields if settings.blast_in_two == "each" else min(1, fields)):
        hits = rounded(hits / settings.blast_divisor)
    return hits


def pushed_out(fields: Iterable[Field], point: Point, firer: Point) -> Point:
    """L11: the nearest point on the edge of all the generators' fields together. Ties go towards the firer."""
    shields = [field for field in fields if not field.ordinary]
    if not covering(shields, point):
        return point
    outside = (
        spot
        for spot in _edge_points(shields, point, firer)
        if all(math.dist(spot, field.at) >= field.radius - 1e-7 for field in shields)
    )
    return min(outside, key=lambda spot: (round(math.dist(spot, point), 6), math.dist(spot, firer)))


def _edge_points(shields: Sequence[Field], point: Point, firer: Point) -> Iterator[Point]:
    """Candidates for the nearest edge: straight out from each centre, and where two equal circles meet."""
    for field in shields:
        away = firer if within(math.dist(point, field.at), 1e-6) else point
        yield geometry.towards(field.at, geometry.bearing_of(field.at, away), field.radius)
    for one, other in combinations(shields, 2):
        if 0 < (apart := math.dist(one.at, other.at)) <= 2 * one.radius:
            between, spread = geometry.bearing_of(one.at, other.at), math.acos(apart / 2 / one.radius)
            for turn in (-spread, spread):
                yield geometry.towards(one.at, between + math.degrees(turn), one.radius)

"""The barrage beside real models: the kit says where to measure, and is told only what scores."""

import math

from kit.core import words
from kit.rules import geometry
from kit.rules.actions import owned_by
from kit.rules.geometry import Point
from kit.rulesets.antares.state import real_table_owner
from kit.rulesets.orbital_barrage.rules import grid
from kit.rulesets.orbital_barrage.settings import BarrageSettings, Ref
from kit.rulesets.orbital_barrage.state import Barrage, Meteor, Objective


def way(start: Point, end: Point) -> str:
    """A scatter as players measure it, such as "7 inches north-east"."""
    length = words.count(round(math.dist(start, end), 1), "inch", "inches")
    return f"{length} {words.compass(geometry.bearing_of(start, end))}"


def landing_told(settings: BarrageSettings, meteor: Meteor, landing: Point) -> str:
    """Where to lay a meteor's template, and what it does there (B8 to B10)."""
    radius, hits, strike_value = settings.rock(meteor.weight)
    return (
        f"Measure {way(meteor.aim, landing)} from {grid.name(settings, meteor.aim)}. "
        f"Lay the {2 * radius:g}-inch template: D{hits} hits at SV{strike_value}."
    )


def to_report(settings: BarrageSettings, state: Barrage) -> list[Objective]:
    """The objectives whose holder must be known before this turn ends (B12)."""
    if not state.real_table or state.turn < settings.turns:
        return []
    return [each for each in state.objectives if not each.tagged and each.ticked == "measured"]


def asks_afresh(state: Barrage) -> Barrage:
    """The state with last turn's reports forgotten, apart from those that cannot change."""
    objectives = tuple(objective.but(ticked="measured") for objective in state.objectives)
    return state.but(objectives=objectives, broken=state.broken or None)


@owned_by(real_table_owner)
def report_break(state: Barrage, ref: Ref, broken: bool) -> Barrage:
    """The players' word on whether the attacker is broken (B13)."""
    ref.require(state.real_table, "On screen, the attacker's losses decide whether it is broken.", "B13")
    ref.say(f"The attacker is {'' if broken else 'not '}broken.", "B13")
    return state.but(broken=broken)

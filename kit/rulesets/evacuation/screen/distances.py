"""The measured lines that decide where a unit may deploy or enter."""

from itertools import product
from math import dist

from kit.display import drawing
from kit.display.scene import Shape
from kit.rules import geometry
from kit.rulesets.evacuation.rules import measuring, set_up
from kit.rulesets.evacuation.rules.measuring import INWARD
from kit.rulesets.evacuation.settings import Edge, EvacuationSettings
from kit.rulesets.evacuation.state import Squad


def furthest_line(settings: EvacuationSettings, unit: Squad, legal: bool) -> tuple[Shape, ...]:
    """The measured line from the pad to the base that is furthest from it."""
    lines = zip(map(tuple, set_up.measured_from(settings, unit.models).tolist()), unit.models, strict=True)
    start, model = max(lines, key=lambda line: dist(*line))
    if (gap := dist(start, model) - unit.radius) <= 0:
        return ()
    end = geometry.towards(start, geometry.bearing_of(start, model), gap)
    return tuple(drawing.measure(start, end, "clear" if legal else "blocked"))


def nearest_line(unit: Squad, others: list[Squad], legal: bool) -> tuple[Shape, ...]:
    """The measured line, from base to base, to the nearest of the others."""
    other = min(others, key=lambda each: measuring.apart(unit, each))
    mine, theirs = min(product(unit.models, other.models), key=lambda pair: dist(*pair))
    bearing = geometry.bearing_of(mine, theirs)
    ends = geometry.towards(mine, bearing, unit.radius), geometry.towards(theirs, bearing, -other.radius)
    return tuple(drawing.measure(*ends, "clear" if legal else "blocked"))


def edge_line(settings: EvacuationSettings, unit: Squad, edge: Edge, legal: bool) -> tuple[Shape, ...]:
    """The measured line from an edge to the far side of the unit's furthest base."""
    model = max(unit.models, key=lambda at: float(measuring.from_edge(settings, edge, at)))
    end = geometry.towards(model, INWARD[edge], unit.radius)
    start = geometry.towards(end, INWARD[edge], -measuring.span_from_edge(settings, edge, unit)[1])
    return tuple(drawing.measure(start, end, "clear" if legal else "blocked"))

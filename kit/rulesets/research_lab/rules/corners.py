"""Each side's corner: its entry edges (L4) and its first wave (L5)."""

import math
from collections.abc import Iterable, Mapping

import shapely

from kit.core import words
from kit.rules import plane
from kit.rules.geometry import Point
from kit.rulesets.research_lab.settings import SIDES, LabSettings, Side
from kit.rulesets.research_lab.state import Bearer, Race

Edges = tuple[Point, Point, Point]  # up the short edge, the corner, along the long edge


def edges(settings: LabSettings, state: Race, side: str) -> Edges:
    """The two stretches of table edge by which a side enters and leaves."""
    reach = settings.entry_range
    x, end = (0, reach) if side == state.left_corner else (settings.width, settings.width - reach)
    return (x, reach), (x, 0), (end, 0)


def gate(own: Edges, point: Point) -> Point:
    """The place on a side's edges that is nearest to a point."""
    ((x, top), (_, y), (end, _)), (u, v) = own, point
    left, right = (x, end) if x < end else (end, x)
    along = left if u < left else right if u > right else u, y
    up = x, y if v < y else top if v > top else v
    return along if math.dist(point, along) <= math.dist(point, up) else up


def from_gate(own: Edges, point: Point) -> float:
    return math.dist(point, gate(own, point))


def inward(own: Edges, unit: Bearer) -> float:
    """How far the unit's furthest base reaches from a side's edges."""
    return max(from_gate(own, model) for model in unit.models) + unit.radius


def zone(settings: LabSettings, own: Edges, reach: float) -> tuple[Point, ...]:
    """The outline of all the table within `reach` of a side's edges."""
    area = shapely.LineString(own).buffer(reach) & shapely.box(0, 0, settings.width, settings.depth)
    return plane.outline(area)


def weight(settings: LabSettings, unit: Bearer) -> int:
    """What a unit counts for towards half its army."""
    return 1 if settings.army_counted_in == "units" else unit.order_dice


def counted(settings: LabSettings, amount: int) -> str:
    if settings.army_counted_in == "units":
        return words.count(amount, "unit")
    return words.count(amount, "order die", "order dice")


def counted_by_side(settings: LabSettings, amounts: Mapping[Side, int]) -> str:
    return words.listed(f"{side} {counted(settings, amount)}" for side, amount in amounts.items())


def first_wave(settings: LabSettings, state: Race, side: str) -> int:
    share = sum(weight(settings, unit) for unit in state.force(side)) * settings.first_wave / 100
    return math.ceil(share) if settings.odd_army == "up" else math.floor(share)


def owed(settings: LabSettings, state: Race, side: str) -> int:
    """How much more of a side must enter this turn, as far as the kit knows."""
    if state.turn != 1 or state.real_table:
        return 0
    entered = sum(weight(settings, unit) for unit in state.force(side) if not unit.waiting)
    return max(0, first_wave(settings, state, side) - entered)


def may_enter(settings: LabSettings, state: Race, unit: Bearer) -> bool:
    """L5: on turn 1, only until its side's first wave is on."""
    return state.turn > 1 or not weight(settings, unit) or owed(settings, state, unit.side) > 0


def next_up(settings: LabSettings, state: Race, sides: Iterable[str] = SIDES) -> list[str]:
    """Units that would make up these sides' first waves."""
    names = []
    for side in sides:
        short = owed(settings, state, side)
        for unit in state.waiting(side):
            if short > 0 and weight(settings, unit):
                names.append(unit.name)
                short -= weight(settings, unit)
    return names

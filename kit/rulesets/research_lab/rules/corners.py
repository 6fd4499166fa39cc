"""Each side's corner: its entry edges (L4), its first wave (L5), and what it can see (L3)."""

import math
from functools import lru_cache
from itertools import product

import shapely

from kit.core import words
from kit.rules import plane
from kit.rules.geometry import Point
from kit.rules.position import Terrain
from kit.rulesets.research_lab.settings import SIDES, LabSettings
from kit.rulesets.research_lab.state import Bearer, Race

BLOCKS_SIGHT = ("woods", "ruin", "building", "hill")
EYE = 0.5  # a model that has just entered stands this far in from the edge
Edges = tuple[Point, Point, Point]  # up the short edge, the corner, along the long edge


def _edges(settings: LabSettings, left: bool) -> Edges:
    x, reach = 0 if left else settings.width, settings.entry_range
    return (x, reach), (x, 0), (x + reach if left else x - reach, 0)


def edges(settings: LabSettings, state: Race, side: str) -> Edges:
    """The two stretches of table edge by which a side enters and leaves."""
    return _edges(settings, side == state.left_corner)


def gate(own: Edges, point: Point) -> Point:
    """The nearest place on those edges."""
    ((x, top), (_, y), (end, _)), (u, v) = own, point
    left, right = (x, end) if x < end else (end, x)
    along = left if u < left else right if u > right else u, y
    up = x, y if v < y else top if v > top else v
    return along if math.dist(point, along) <= math.dist(point, up) else up


def from_gate(own: Edges, point: Point) -> float:
    return math.dist(point, gate(own, point))


def zone(settings: LabSettings, own: Edges, reach: float) -> tuple[Point, ...]:
    """The outline of all the table within `reach` of those edges."""
    area = shapely.LineString(own).buffer(reach) & shapely.box(0, 0, settings.width, settings.depth)
    return plane.outline(area)


def weight(settings: LabSettings, unit: Bearer) -> int:
    """What a unit counts for towards half its army."""
    return 1 if settings.army_counted_in == "units" else unit.order_dice


def counted(settings: LabSettings, amount: int) -> str:
    if settings.army_counted_in == "units":
        return words.count(amount, "unit")
    return words.count(amount, "order die", "order dice")


def first_wave(settings: LabSettings, state: Race, side: str) -> int:
    share = sum(weight(settings, unit) for unit in state.force(side)) * settings.first_wave / 100
    return math.ceil(share) if settings.odd_army == "up" else math.floor(share)


def owed(settings: LabSettings, state: Race, side: str) -> int:
    """How much more of a side must enter this turn."""
    if state.turn != 1:
        return 0
    entered = sum(weight(settings, unit) for unit in state.force(side) if not unit.waiting)
    return max(0, first_wave(settings, state, side) - entered)


def next_up(settings: LabSettings, state: Race) -> list[str]:
    """Units that would make up both first waves."""
    names = []
    for side in SIDES:
        short = owed(settings, state, side)
        for unit in state.waiting(side):
            if short > 0 and weight(settings, unit):
                names.append(unit.name)
                short -= weight(settings, unit)
    return names


def sight_line(settings: LabSettings, state: Race) -> tuple[Point, Point] | None:
    """The shortest clear line between the two sides' entry edges, if there is one."""
    return _sight_line(settings, tuple(piece for piece in state.terrain if piece.kind in BLOCKS_SIGHT))


@lru_cache(maxsize=32)
def _sight_line(settings: LabSettings, blocking: tuple[Terrain, ...]) -> tuple[Point, Point] | None:
    steps = [max(EYE, settings.entry_range * step / 12) for step in range(13)]
    left = [(EYE, step) for step in steps] + [(step, EYE) for step in steps]
    right = [(settings.width - x, y) for x, y in left]
    pairs = list(product(left, right))
    screen = shapely.union_all([shapely.Polygon(piece.outline) for piece in blocking])
    shapely.prepare(screen)
    blocked = shapely.intersects(screen, shapely.linestrings(pairs))
    clear = (pair for pair, hidden in zip(pairs, blocked, strict=True) if not hidden)
    return min(clear, key=lambda pair: math.dist(*pair), default=None)

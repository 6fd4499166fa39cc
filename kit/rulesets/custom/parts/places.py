"""Named ground: edges, halves, quarters, and whatever zones and terrain a mission adds."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import pairwise

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from kit.core.caching import by_identity
from kit.display.scene import Area, Path, Role, Shape
from kit.rules import geometry
from kit.rules.geometry import SLACK, Point
from kit.rules.plane import nearest_on, outline
from kit.rules.position import Unit
from kit.rules.scatter import Floats
from kit.rulesets.custom.parts.block import Block, Fault, Plan
from kit.rulesets.custom.parts.header import EDGES, OPPOSITE

QUARTERS = {
    f"{up}-{across} quarter": (across, up) for up in ("south", "north") for across in ("west", "east")
}
BUILT_IN = {
    "table": "the table",
    "centre": "the centre",
    "centre line": "the centre line",
    "own half": "its own half",
    "enemy half": "the enemy's half",
    "own edge": "its own edge",
    "enemy edge": "the enemy's edge",
    "side edges": "a side edge",
    "left edge": "the edge on its left",
    "right edge": "the edge on its right",
    "any edge": "any edge",
    **{f"{edge} edge": f"the {edge} edge" for edge in EDGES},
    **{quarter: f"the {quarter}" for quarter in QUARTERS},
}
LINES = {name for name in BUILT_IN if "edge" in name or "centre" in name}  # these have no area
_LEFT_OF = {"south": "west", "west": "north", "north": "east", "east": "south"}


def maps(mission: Plan) -> list[str]:
    """The name of each map, or one empty name if there is no choice of them."""
    return list(mission.names("map")) or [""]


def own_edge(mission: Plan, side: str, map_: str) -> str:
    chosen = (block for block in mission.blocks if map_ in block.names(mission, "map"))
    first: str = getattr(next(chosen, mission.header), "edge")  # noqa: B009
    return first if side == mission.sides[0] else OPPOSITE[first]


def ground(mission: Plan, place: str, side: str, map_: str = "") -> BaseGeometry:
    """The point, line or area that a side means by a name. It is empty if this map has no such place."""

    def found() -> BaseGeometry:
        if place in BUILT_IN:
            shape = _built_in(mission, place, own_edge(mission, side, map_))
        else:
            parts = [block.shape(mission, place, side, map_) for block in mission.having(Block.shape)]
            shape = shapely.union_all([part for part in parts if part is not None])
        shapely.prepare(shape)
        return shape

    return mission.kept(("ground", place, side, map_), found)


def _built_in(mission: Plan, place: str, own: str) -> BaseGeometry:
    width, depth, (x, y) = mission.header.width, mission.header.depth, mission.centre
    ends: dict[str, list[Point]] = {
        "south": [(0, 0), (width, 0)],
        "north": [(0, depth), (width, depth)],
        "west": [(0, 0), (0, depth)],
        "east": [(width, 0), (width, depth)],
    }
    halves = {
        "south": shapely.box(0, 0, width, y),
        "north": shapely.box(0, y, width, depth),
        "west": shapely.box(0, 0, x, depth),
        "east": shapely.box(x, 0, width, depth),
    }
    left, word = _LEFT_OF[own], place.split()[0]
    meant = {"own": [own], "enemy": [OPPOSITE[own]], "left": [left], "right": [OPPOSITE[left]]}
    meant |= {"side": [left, OPPOSITE[left]], "any": list(ends)}
    if place in QUARTERS:
        return shapely.intersection_all([halves[half] for half in QUARTERS[place]])
    if place.endswith("half"):
        return halves[meant[word][0]]
    if "edge" in place:
        return shapely.MultiLineString([ends[edge] for edge in meant.get(word, [word])])
    if place == "centre line":
        return halves[own].intersection(halves[OPPOSITE[own]])
    return shapely.Point(x, y) if place == "centre" else shapely.box(0, 0, width, depth)


def way_on(mission: Plan, place: str, side: str, map_: str) -> BaseGeometry:
    """Where units cross onto or off the table by a place: its stretch of edge, or else the place itself."""

    def found() -> BaseGeometry:
        shape = ground(mission, place, side, map_)
        if place == "table" or not shape.area:
            return shape
        edges = (shape.intersection(ground(mission, edge, side, map_)) for edge in ("own edge", "any edge"))
        return next((edge for edge in edges if edge.length), shape)

    return mission.kept(("way on", place, side, map_), found)


def missing(mission: Plan, block: Block, field: str) -> Iterator[Fault]:
    """A fault, if the place in a block's field is not there for one of its sides on one of the maps."""
    for side in mission.each(getattr(block, "side", "")):
        for map_ in maps(mission):
            if ground(mission, getattr(block, field), side, map_).is_empty:
                yield Fault(
                    f"There is no such place for {mission.called(side)}{f' on {map_}' if map_ else ''}.",
                    field,
                )
                return


def gaps(shape: BaseGeometry, unit: Unit) -> Floats:
    """From each of a unit's bases to a place. Less than nothing means that the base is partly in it."""
    found: Floats = shapely.distance(shape, shapely.points(unit.models)) - unit.radius
    return found


def holds(shape: BaseGeometry, at: Point) -> bool:
    return bool(shapely.intersects_xy(shape, *at))


def touches(shape: BaseGeometry, unit: Unit, within: float = 0) -> bool:
    if not unit.on_table:
        return False
    return bool(shapely.dwithin(shape, shapely.multipoints(unit.models), unit.radius + within + SLACK))


@by_identity
def _insets(shape: BaseGeometry) -> Callable[[float], BaseGeometry]:
    """For any margin, ground that is surely so far inside a shape."""

    @lru_cache(maxsize=16)
    def inset(margin: float) -> BaseGeometry:
        found = shape.buffer(-1.01 * margin)
        shapely.prepare(found)
        return found

    return inset


def wholly_in(shape: BaseGeometry, unit: Unit) -> bool:
    if shapely.intersects_xy(_insets(shape)(unit.radius), unit.models).all():
        return True
    if not shapely.intersects_xy(shape, unit.models).all():
        return False
    return bool((gaps(shape.boundary, unit) >= -SLACK).all())


def nearest(shape: BaseGeometry, to: Point) -> Point:
    return outline(shapely.shortest_line(shape, shapely.Point(to)))[0]


def nearest_way(mission: Plan, place: str, side: str, map_: str, to: Point) -> Point:
    """The spot of `way_on` that is nearest to a point."""

    def lines() -> list[tuple[Point, Point]]:
        parts = shapely.get_parts(way_on(mission, place, side, map_))
        straight = all(isinstance(part, shapely.LineString) for part in parts)
        return [line for part in parts for line in pairwise(outline(part))] if straight else []

    if not (found := mission.kept(("lines", place, side, map_), lines)):
        return nearest(way_on(mission, place, side, map_), to)
    if len(found) == 1:
        return nearest_on(*found[0], to)
    return geometry.nearest(to, [nearest_on(start, end, to) for start, end in found])


def middle_of(mission: Plan, place: str, side: str, map_: str) -> Point:
    return mission.kept(("middle", place, side, map_), lambda: middle(ground(mission, place, side, map_)))


def middle(shape: BaseGeometry) -> Point:
    """A point in the middle of a place, and always in it."""
    centre = shape.centroid
    return outline(centre if shape.intersects(centre) else shape.representative_point())[0]


def inner(mission: Plan, place: str, side: str, map_: str) -> BaseGeometry:
    """A place less a margin, so that a unit whose centre is there is well inside it."""

    def found() -> BaseGeometry:
        shape = ground(mission, place, side, map_)
        inside = shape.buffer(-3 * mission.header.per_inch)
        return shape if shape.is_empty else shapely.Point(middle(shape)) if inside.is_empty else inside

    return mission.kept(("inner", place, side, map_), found)


def across(mission: Plan, shape: BaseGeometry, share: float, side: str, map_: str) -> Point:
    """The spot of a place that is a share of the way across it, as a side faces, and nearest to the centre line."""

    def found() -> Point:
        if shape.is_empty:
            return mission.centre
        (left, bottom, right, top), (x, y) = shape.bounds, mission.centre
        along = share if side == mission.sides[0] else 1 - share  # so that a mirrored mission is even
        if (own_edge(mission, side, map_) in ("south", "north") or top == bottom) and left < right:
            return nearest(shape, (left + along * (right - left), y))
        return nearest(shape, (x, bottom + along * (top - bottom)))

    return mission.kept(("across", id(shape), share, side, map_), found)


def grid(mission: Plan) -> Floats:
    """Spots all over the table, at round numbers, among which to look for a legal one."""

    def spots() -> Floats:
        width, depth = mission.header.width, mission.header.depth
        step = next(step for step in (0.5, 1, 2, 2.5, 5) if width * depth / step**2 <= 6500)
        across, up = np.meshgrid(np.arange(0, width + SLACK, step), np.arange(0, depth + SLACK, step))
        return np.column_stack([across.ravel(), up.ravel()]).astype(float)

    return mission.kept("grid", spots)


def flattened(spots: Floats) -> NDArray[np.complex128]:
    """Each spot as one complex number, whose distances are quick to find."""
    return np.ascontiguousarray(spots).view(np.complex128).ravel()


def drawn(shape: BaseGeometry, role: Role, side: str | None = None) -> Iterator[Shape]:
    for part in shapely.get_parts(shape):
        if part.area:
            # An outline has no holes, so each is slit open by the shortest way out.
            slits = [shapely.shortest_line(hole, part.exterior).buffer(1e-3) for hole in part.interiors]
            pieces = shapely.get_parts(part.difference(shapely.union_all(slits))) if slits else [part]
            yield from (Area(outline(piece.exterior), role, side) for piece in pieces)
        elif part.length:
            yield Path(outline(part), role, side)


def arrows(mission: Plan, way: BaseGeometry, side: str, inward: bool) -> Iterator[Shape]:
    """Arrows across a stretch of edge. Any other way on or off is outlined."""
    if way.area or not way.intersects(ground(mission, "any edge", side)):
        yield from drawn(way, "range", side) if way.area < ground(mission, "table", side).area else ()
        return
    width, depth = mission.header.width, mission.header.depth
    for part in shapely.get_parts(way):
        for share in () if not part.length else (0.25, 0.75) if inward else (0.4, 0.6):
            x, y = outline(part.interpolate(share, normalized=True))[0]
            bearing = min((y, 0), (x, 90), (depth - y, 180), (width - x, 270))[1]
            ends = (x, y), geometry.towards((x, y), bearing, width / 24)
            yield Path(ends if inward else ends[::-1], "range", side, arrow=True)

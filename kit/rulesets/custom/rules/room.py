"""Finding room for a unit that the kit puts down: in its deployment zone, or at the edge that it comes on by."""

import math
from collections.abc import Iterator

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from kit.core.caching import by_identity
from kit.rules import crowding, plane
from kit.rules.geometry import Point
from kit.rules.position import Layout
from kit.rules.scatter import Floats
from kit.rulesets.custom.blocks.deploy import Deploy
from kit.rulesets.custom.blocks.terrain import impassable
from kit.rulesets.custom.parts import groups, places
from kit.rulesets.custom.parts.block import Plan
from kit.rulesets.custom.state import Forces, Troop


def _form(unit: Troop) -> tuple[tuple[Point, ...], float]:
    """A unit's shape about its centre, to look up what is known of units like it."""
    return _offsets(unit.models), unit.radius


@by_identity
def _offsets(models: tuple[Point, ...]) -> tuple[Point, ...]:
    x, y = plane.circle(models)[0]
    return tuple([(round(a - x, 4), round(b - y, 4)) for a, b in models])


def _fitting(mission: Plan, unit: Troop, area: BaseGeometry) -> Floats:
    """The centres at which every base is in an area, and on open ground."""
    offsets, radius = _form(unit)
    blocked = impassable(mission)
    inner = (area if blocked.is_empty else area.difference(blocked)).buffer(-radius - 2e-3)
    shapely.prepare(inner)
    spots = places.grid(mission)
    fits = shapely.intersects_xy(
        inner.buffer(-1.01 * max(math.hypot(*offset) for offset in offsets) - 0.01), spots
    )
    doubtful = np.flatnonzero(~fits)
    for offset in offsets:
        doubtful = doubtful[shapely.intersects_xy(inner, spots[doubtful] + offset)]
    fits[doubtful] = True
    found: Floats = spots[fits]
    return found


def in_zone(mission: Plan, block: Deploy, unit: Troop, map_: str) -> Floats:
    key = "room", id(block), unit.side, map_, _form(unit)
    return mission.kept(key, lambda: _fitting(mission, unit, block.area(mission, unit.side, map_)))


def by_edge(mission: Plan, place: str, unit: Troop, map_: str, reach: float = 0) -> Floats:
    """The centres at which a unit has just come on, or has then gone up to `reach`."""

    def found() -> Floats:
        spots = _fitting(mission, unit, places.ground(mission, "table", ""))
        away = shapely.distance(places.way_on(mission, place, unit.side, map_), shapely.points(spots))
        near: Floats = spots[away <= max(reach, away.min() + 1e-6)] if len(spots) else spots
        return near

    return mission.kept(("by edge", place, unit.side, map_, reach, _form(unit)), found)


def nearest_free(layout: Layout[Troop], unit: Troop, spots: Floats, goal: Point) -> Point | None:
    """The spot nearest to a goal at which a unit stands on no other: well clear of them, if it can be."""
    if not len(spots):
        return None
    spread, taken = plane.circle(unit.models)[1] + unit.radius, []
    for other in layout.standing():
        if other.name != unit.name:
            centre, reach = plane.circle(other.models)
            taken.append((centre, spread + reach + other.radius))
    flat = places.flattened(spots)
    away = abs(flat - complex(*goal))
    while away[best := away.argmin()] < math.inf:
        x, y = spots[best].tolist()
        if not (near := next((each for each in taken if math.dist((x, y), each[0]) < each[1]), None)):
            return x, y
        away[abs(flat - complex(*near[0])) < near[1]] = away[best] = math.inf
    nearest = spots[np.argsort(abs(flat - complex(*goal)), kind="stable")[:300]].tolist()
    return crowding.first_clear(layout.with_unit(unit.but(placed=False)), unit, ((x, y) for x, y in nearest))


def shortages(mission: Plan, forces: Forces) -> Iterator[tuple[Deploy, str]]:
    """Each deployment that the example's units do not fit in."""
    for map_ in places.maps(mission):
        layout = forces
        for side in mission.sides:
            for group, units, _ in groups.divided(mission, forces.force(side), side)[0]:
                for unit in units if isinstance(group, Deploy) else ():
                    assert isinstance(group, Deploy)
                    if not (at := nearest_free(layout, unit, in_zone(mission, group, unit, map_), (0, 0))):
                        yield (
                            group,
                            f"There is no room for {unit.name}{f' on {map_}' if map_ else ''}. Make it larger.",
                        )
                        return
                    layout = layout.with_unit(unit.moved(at))

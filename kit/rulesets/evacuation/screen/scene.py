"""Evacuation's table, as shapes."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import groupby

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry
from shapely.ops import polylabel

from kit.bots import ground
from kit.core import words
from kit.display import drawing, figures
from kit.display.scene import Area, Disc, Label, Path, Role, Scene, Shape
from kit.rules import geometry
from kit.rules.geometry import Point
from kit.rules.position import Layout
from kit.rulesets.evacuation.bots import movement, stand_in
from kit.rulesets.evacuation.odds import questions
from kit.rulesets.evacuation.rules import landing, measuring, reserves
from kit.rulesets.evacuation.rules.weapons import GUNS
from kit.rulesets.evacuation.settings import ATTACKER, DEFENDER, Edge, EvacuationSettings
from kit.rulesets.evacuation.state import Evacuation, Squad

STRIP_POINTS = 145


def scene(settings: EvacuationSettings, view: Evacuation, tray: bool = True) -> Scene:
    if view.real_table:
        return _real_table(settings, view)
    table = drawing.draw_layout(
        settings, view, terrain_fixed=view.phase != "deploy", tray=False, figure=figure
    )
    blast = GUNS["demolisher"].blast
    table = replace(table, templates={f"{words.inches(blast)} blast": blast / 2})
    strips, rings = _stand_in_moves(settings, view) if view.modelled else (entry_zones(settings, view), [])
    table = table.plus(*_pad(settings, view), *_zones(settings, view, strips), *_edge_rolls(settings), *rings)
    off_table = [unit for unit in view.units if unit.side == ATTACKER or unit.waiting]
    return drawing.with_tokens(table, off_table, figure) if tray else table


def figure(unit: Squad) -> figures.Figure:
    """What a unit most likely is, from how it was bought."""
    if unit.transport and not unit.placed:
        return figures.TRANSPORT
    if unit.base_mm >= 50:
        return (
            figures.WALKER
            if unit.slot != "heavy-support" and unit.base_mm < 80
            else drawing.figure_by_size(unit)
        )
    likely = (
        (unit.slot == "hq", figures.LEADER),
        (unit.deep_strike, figures.JUMP),
        (unit.slot == "heavy-support", figures.HEAVY),
        (unit.slot == "fast-attack", figures.RIDER),
        (unit.scout, figures.SCOUT),
    )
    return next((shown for fits, shown in likely if fits), figures.INFANTRY)


def _real_table(settings: EvacuationSettings, view: Evacuation) -> Scene:
    """Only what the kit knows of a real table: the pad, who is in reserve, and who comes on by which edge."""
    zones = _defenders_zones(settings) if view.phase == "deploy" else _arrivals(settings, view)
    table = Scene(settings.width, settings.depth).plus(*_pad(settings, view), *zones, *_edge_rolls(settings))
    if not view.unlisted:
        table = drawing.with_tokens(table, view.force(ATTACKER), figure)
    return replace(table, handles=tuple(replace(handle, action="", args={}) for handle in table.handles))


def _arrivals(settings: EvacuationSettings, view: Evacuation) -> Iterator[Shape]:
    """An arrow in from each edge that reserves are entering by, with their names."""
    width, depth = settings.width, settings.depth
    arrows: dict[Edge, tuple[Point, Point]] = {
        "left": ((0, 0.4 * depth), (0.25 * width, 0.4 * depth)),
        "right": ((width, 0.4 * depth), (0.75 * width, 0.4 * depth)),
        "far": ((width / 2, depth), (width / 2, 0.8 * depth)),
        "near": ((width / 4, 0), (width / 4, 0.2 * depth)),
    }
    for edge, (start, end) in arrows.items():
        if names := [words.cut(unit.name, 18) for unit in view.entering if unit.edge == edge]:
            at = geometry.centre((start, end)) if edge in ("left", "right") else end
            yield Path((start, end), "clear", ATTACKER, arrow=True)
            yield Label(at, "\n".join(names), "name", ATTACKER, "below" if edge == "far" else "above", (1, 1))


def _pad(settings: EvacuationSettings, view: Evacuation) -> Iterator[Shape]:
    (low, high), left = measuring.pad_corners(settings), view.structure(settings)
    radius = min(settings.pad_width, settings.pad_depth) / 2
    yield Area(geometry.rectangle(*low, *high), "pad" if left else "ruin")
    if not left:
        yield Disc(settings.pad, 0.85 * radius, "template")
    for point in range(settings.structure):
        at = geometry.towards(settings.pad, 360 * point / settings.structure, 0.52 * radius)
        yield Disc(at, radius * min(0.17, 1.1 / settings.structure), "gain" if point < left else "struck")
    told = f"{left} of {words.count(settings.structure, 'structure point')}" if left else "destroyed"
    short = f"Pad: {left} of {settings.structure}" if left else "Pad destroyed"
    yield Label((settings.pad[0], -settings.width / 55), f"Landing pad: {told}", "note", short=(short,))


def _stand_in_moves(settings: EvacuationSettings, view: Evacuation) -> tuple[Iterable[Shape], list[Shape]]:
    """For the units that may still move under the kit's model: the strips along the edges, and rings at a Move."""
    if stand_in.shooting_has_begun(view):
        return (), []
    due = [unit for unit in view.standing() if unit.side == view.playing and not unit.has_moved]
    rings = [draw_ring(settings, view, unit, unit.move, "ring") for unit in due if not view.entry_edge(unit)]
    moving = view.phase == "battle" and not (view.over or view.dropping)
    return _run_strips(settings, view, due), rings if moving else []


def draw_ring(
    settings: EvacuationSettings, view: Evacuation, unit: Squad, length: float, role: Role
) -> Shape:
    """How far a unit's centre gets with a move of `length`, under the kit's model. Rough ground dents it."""
    points = ground.ring(view.terrain, unit.centre, length, stand_in.slowed(settings, unit))
    if all(math.dist(unit.centre, point) > length - 1e-6 for point in points):
        return Disc(unit.centre, length, role)
    return Area(tuple(points), role)


def _run_strips(settings: EvacuationSettings, view: Evacuation, units: list[Squad]) -> Iterator[Shape]:
    """Along each edge, the ground where every unit that is entering by it could put its centre, with a run."""
    strips: dict[Edge, BaseGeometry] = {}
    for unit in units:
        if edge := view.entry_edge(unit):
            run = stand_in.run(settings, unit)
            if inmost := movement.entry_points(settings, view.terrain, unit, edge, run, STRIP_POINTS):
                ends = (measuring.on_edge(settings, edge, at) for at in (inmost[-1], inmost[0]))
                strip = shapely.make_valid(shapely.Polygon([*inmost, *ends]))
                strips[edge] = strips.get(edge, _table(settings)) & strip
    for strip in strips.values():
        yield from _areas(strip.simplify(0.02), "zone", ATTACKER)


def _edge_rolls(settings: EvacuationSettings) -> Iterator[Shape]:
    width, depth, rim = settings.width, settings.depth, settings.width / 55
    spots = {
        "left": (-rim, depth / 2),
        "right": (width + rim, depth / 2),
        "far": (width / 2, depth),
        "near": (width / 6, -rim),
    }
    for edge, faces in reserves.edge_faces(settings).items():
        upright = edge in ("left", "right")
        text = faces.replace(", ", "\n") if upright else f"Reserves enter on {faces} (the kit's stand-in)"
        yield Label(spots[edge], text, "note", sits="below", short=() if upright else (f"Enter on {faces}",))


def _areas(region: shapely.Geometry, role: Role, side: str | None = None) -> Iterator[Shape]:
    for part in shapely.get_parts(region):
        if isinstance(part, shapely.Polygon) and not part.is_empty:
            outline = tuple((x, y) for x, y in part.exterior.coords)
            yield Path(outline, role, side) if part.interiors else Area(outline, role, side)


def _zones(settings: EvacuationSettings, view: Evacuation, strips: Iterable[Shape]) -> Iterable[Shape]:
    if view.phase == "deploy":
        return _defenders_zones(settings)
    if view.phase == "lead":
        return _lead_zone(settings, tuple((unit.models, unit.radius) for unit in view.defenders))
    return () if view.over else strips


def _table(settings: EvacuationSettings) -> shapely.Polygon:
    return shapely.box(0, 0, settings.width, settings.depth)


def zone_of(settings: EvacuationSettings, reach: float) -> tuple[shapely.Geometry, float]:
    """The table within `reach` of the pad (E3), and how far up that range goes."""
    low, high = measuring.pad_corners(settings)
    origin = shapely.box(*low, *high) if settings.measured_from == "rim" else shapely.Point(settings.pad)
    return origin.buffer(reach) & _table(settings), origin.bounds[3] + reach


def _defenders_zones(settings: EvacuationSettings) -> Iterator[Shape]:
    for who, reach in settings.zones.items():
        zone, top = zone_of(settings, reach)
        yield from _areas(zone, "zone", DEFENDER)
        at = settings.pad[0], min(settings.depth, top)
        yield Label(at, f"{who} within {words.inches(reach)}", "note", DEFENDER, "below")


@lru_cache(maxsize=8)
def _lead_zone(
    settings: EvacuationSettings, defenders: tuple[tuple[tuple[Point, ...], float], ...]
) -> tuple[Shape, ...]:
    gap = settings.lead_gap
    near = shapely.union_all([shapely.Point(at).buffer(gap + r) for models, r in defenders for at in models])
    clear = _table(settings) - near
    shapes = (*_areas(near & _table(settings), "forbidden"), *_areas(clear, "zone", ATTACKER))
    if clear.is_empty:
        return shapes
    spot = polylabel(max(shapely.get_parts(clear), key=shapely.area))
    text = f"Lead Element:\n{words.inches(settings.lead_gap)} or more from\nevery defender"
    return *shapes, Label((spot.x, spot.y), text, "note", ATTACKER)


def entry_zones(settings: EvacuationSettings, view: Evacuation) -> Iterator[Shape]:
    """Where this turn's reserves may go, until they have moved on (E8): along each edge, as far as the fastest."""
    depths: dict[Edge, float] = {}
    for unit in view.entering:
        if edge := view.entry_edge(unit):
            depths[edge] = max(depths.get(edge, 0), reserves.entry_depth(settings, unit))
    width, depth = settings.width, settings.depth
    for edge, inward in depths.items():
        strips = {
            "left": (0, 0, inward, depth),
            "right": (width - inward, 0, width, depth),
            "near": (0, 0, width, inward),
            "far": (0, depth - inward, width, depth),
        }
        yield from _areas(shapely.box(*strips[edge]) & _table(settings), "zone", ATTACKER)


def draw_reach(settings: EvacuationSettings, reach: float) -> Iterator[Shape]:
    """The ground from which a weapon reaches the pad."""
    low, high = measuring.pad_corners(settings)
    yield from _areas(shapely.box(*low, *high).buffer(reach) & _table(settings), "zone", ATTACKER)


def draw_range(settings: EvacuationSettings, unit: Squad, in_range: bool) -> Iterator[Shape]:
    """The line from a unit's nearest base to the pad."""
    model, rim = measuring.line_to_pad(settings, unit)
    if away := measuring.range_to_pad(settings, unit):
        start = geometry.towards(rim, geometry.bearing_of(rim, model), away)
        yield from drawing.measure(start, rim, "clear" if in_range else "blocked")


def draw_ghost(unit: Squad, at: Point) -> Iterator[Shape]:
    """A unit's bases as they would land."""
    return (Disc(model, unit.radius, "ghost", unit.side) for model in landing.base_to_base(unit, at).models)


def draw_scatter(
    settings: EvacuationSettings, layout: Layout[Squad], unit: Squad, aim: Point
) -> Iterator[Shape]:
    """The Deep Strike template: a ring for each roll of 2D6, red where landing is a mishap."""
    yield from draw_ghost(unit, aim)
    for ring in questions.SCATTER_INCHES:
        points = [geometry.towards(aim, bearing, ring) for bearing in range(0, 361, 4)]
        bad = np.any(list(landing.mishap_causes(settings, layout, unit, points).values()), axis=0).tolist()
        for mishap, run in groupby(range(len(points) - 1), bad.__getitem__):
            steps = list(run)
            yield Path(tuple(points[steps[0] : steps[-1] + 2]), "aim" if mishap else "ring")

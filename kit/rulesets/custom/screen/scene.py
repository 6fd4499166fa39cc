"""The table: whatever each block draws, under the units."""

from collections.abc import Iterator
from dataclasses import replace

from kit.core import words
from kit.display import drawing, figures
from kit.display.scene import Disc, Handle, Label, Scene, Shape
from kit.rules import geometry
from kit.rules.geometry import Point
from kit.rulesets.custom.blocks.deploy import Deploy
from kit.rulesets.custom.blocks.place import Placed
from kit.rulesets.custom.blocks.zone import EVERY_MAP, Zone
from kit.rulesets.custom.mission import Mission
from kit.rulesets.custom.parts import places
from kit.rulesets.custom.parts.block import Block
from kit.rulesets.custom.parts.groups import Group
from kit.rulesets.custom.parts.objectives import marker_piece
from kit.rulesets.custom.rules import turns
from kit.rulesets.custom.screen import wording
from kit.rulesets.custom.settings import MissionSettings
from kit.rulesets.custom.state import Battle, Troop

_COLOURS = "blue", "red", "orange"
MOST_STOPS, MOST_MEASURED = 6, 6


def scene(settings: MissionSettings, view: Battle, tray: bool = True) -> Scene:
    mission = settings.mission
    layout = view
    if view.real_table:
        layout = view.but(units=(), terrain=tuple(mission.fixed_terrain) if view.turn else view.terrain)
    table = drawing.draw_layout(
        settings, layout, bool(view.turn) or view.real_table, tray=False, figure=_figure
    )
    if tray and view.phase not in ("roll", "choose"):
        slots = [unit for unit in layout.units if (not unit.started if view.turn else unit.waiting)]
        table = drawing.with_tokens(
            table, sorted(slots, key=lambda unit: mission.sides.index(unit.side)), _figure
        )
    fixed = {drawing.terrain_piece(piece.name) for piece in mission.fixed_terrain}
    names = {drawing.unit_piece(unit.name): unit for unit in view.units}
    table = replace(
        table,
        shapes=tuple(_relabelled(shape, names, view.modelled) for shape in table.shapes),
        handles=tuple(handle for handle in table.handles if handle.piece not in fixed),
        centimetres=mission.header.measure != "inches",
    )
    blocks = mission.having(Block.draw)
    blocks = (
        mission.kept("drawn in play", lambda: [b for b in blocks if _matters(mission, b)])
        if view.turn
        else blocks
    )
    drawn = [*(each for block in blocks for each in block.draw(mission, view)), *_edges(mission, view)]
    return table.plus(
        *drawn, *_objective_handles(mission, view), *_to_move(mission, view), *_measured(mission, view)
    )


def _figure(unit: Troop) -> figures.Figure:
    return figures.LEADER if unit.leader and unit.base_mm < 50 else drawing.figure_by_size(unit)


def _relabelled(shape: Shape, units: dict[str, Troop], modelled: bool) -> Shape:
    """A unit's colour tells its side, and cover matters only in a computer's game."""
    if not isinstance(shape, Label):
        return shape
    if not (unit := units.get(shape.piece)):
        return (
            shape
            if modelled or not shape.short
            else replace(shape, text=shape.text.rpartition(" ")[0], short=())
        )
    name = wording.short_name(unit.name, unit.side)[:22]
    marks = ", ".join(mark for mark in unit.marks() if mark not in name.lower()) if unit.placed else ""
    number = name.rpartition(" ")[2]
    return replace(shape, text=f"{name}\n{marks}".strip(), short=(name, *[number] * number.isdigit()))


def _matters(mission: Mission, block: Block) -> bool:
    """Whether a block is still drawn once play has begun. A zone that only the set-up uses is not."""
    if not isinstance(block, Zone):
        return True
    users = (each for each in mission.blocks if not isinstance(each, Group | Placed))
    named = {
        getattr(each, name) for each in users for name, spec in each.specs().items() if spec.refers == "place"
    }
    said = " ".join(getattr(each, "text", "") for each in mission.blocks).lower()
    return bool(named & block.names(mission, "place").keys()) or block.name.lower() in said


def _edges(mission: Mission, view: Battle) -> Iterator[Label]:
    """Each side's name in its colour, by its own edge, unless its units or its name tell that. It needs the map."""
    if not view.map and (maps := mission.names("map")):
        yield Label(mission.centre, f"A die picks the map: {words.listed(maps, 'or')}")
        return
    for side in mission.sides:
        if view.real_table or side not in _COLOURS:
            edge = places.ground(mission, "own edge", side, view.map)
            at = places.across(mission, edge, 0.1 if side == mission.sides[0] else 0.9, side, view.map)
            inward = geometry.towards(at, geometry.bearing_of(at, mission.centre), mission.header.width / 30)
            yield Label(inward, side.title(), "name", side)


def _objective_handles(mission: Mission, view: Battle) -> Iterator[Handle]:
    for marker in view.markers:
        if not (marker.gone or marker.carrier):
            action, args = "" if marker.zone else "move_objective", {"objective": marker.name}
            size = mission.header.width / 70
            yield Handle(
                marker_piece(marker.name), marker.at, action, args, (marker.at,), radius=size, fixed=True
            )


def _to_move(mission: Mission, view: Battle) -> Iterator[Shape]:
    """Against the computer, a ring on each unit that may still move."""
    if view.modelled and view.phase == "play" and not view.over:
        for unit in view.force(turns.mover(mission, view)):
            if unit.on_table and unit.pace == "still":
                yield from (Disc(model, unit.radius, "chosen") for model in unit.models)


def _measured(mission: Mission, view: Battle) -> Iterator[Shape]:
    """While a real table is laid out, how far each objective is from the nearest edges."""
    spots = [marker.at for marker in view.markers if not marker.zone]
    width, depth = mission.header.width, mission.header.depth
    if view.real_table and not (view.turn or view.to_place) and len(spots) <= MOST_MEASURED:
        for x, y in spots:
            for edge in ((0 if x <= width / 2 else width, y), (x, 0 if y <= depth / 2 else depth)):
                if (x, y) not in (edge, mission.centre):
                    yield from drawing.measure(edge, (x, y), told=mission.measured)


def dimension_stops(mission: Mission, map_: str) -> tuple[list[Point], list[Point]]:
    """The points to measure between, across and then up: the fixed objectives, and the limits of the zones."""
    width, depth = mission.header.width, mission.header.depth
    spots = [marker.at for marker in mission.laid_out(Battle(map=map_)).markers if not marker.zone]
    blocks = [
        *mission.every(Deploy),
        *(zone for zone in mission.every(Zone) if zone.map in (EVERY_MAP, map_)),
    ]
    areas = (
        block.area(mission, side, map_)
        for block in blocks
        if isinstance(block, Deploy | Zone)
        for side in mission.each(block.side)
    )
    for left, bottom, right, top in (area.bounds for area in areas if area.area):
        spots += [(left, bottom), (right, bottom), (left, top)]

    def along(axis: int, size: float, end: Point) -> list[Point]:
        inside = {round(spot[axis], 1): spot for spot in sorted(spots, key=lambda spot: -spot[1 - axis])}
        stops = [spot for at, spot in sorted(inside.items()) if 0 < at < size]
        return [(0, 0), *stops, end] if 0 < len(stops) <= MOST_STOPS else []

    return along(0, width, (width, 0)), along(1, depth, (0, depth))

"""The shapes that every scenario uses for its units, terrain and measurements."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from kit.core import words
from kit.display import figures
from kit.display.figures import Figure
from kit.display.scene import Area, Disc, Handle, Label, Path, Role, Scene, Shape
from kit.rules import geometry
from kit.rules.geometry import Point
from kit.rules.position import Layout, Terrain, Unit
from kit.rules.settings import Settings
from kit.rules.table_dice import Scattered

TRAY, MOST_IN_A_ROW, TOKENS_IN_A_ROW = 4.0, 8, 10
FigureOf = Callable[[Any], Figure]  # given a unit
Told = Callable[[float], str]  # a length in words


def unit_piece(name: str) -> str:
    return f"unit:{name}"


def terrain_piece(name: str) -> str:
    return f"terrain:{name}"


def figure_by_size(unit: Unit) -> Figure:
    """The likeliest figure for a unit, from its bases alone."""
    if unit.base_mm >= 80:
        return figures.VEHICLE
    if unit.base_mm >= 50:
        return figures.HEAVY if unit.size > 1 else figures.WALKER
    return figures.INFANTRY if unit.size > 1 else figures.LEADER


def draw_layout(
    settings: Settings,
    layout: Layout[Any],
    terrain_fixed: bool,
    tray: bool = True,
    figure: FigureOf = figure_by_size,
) -> Scene:
    """Terrain and units, with those that are waiting lined up in the tray."""
    things: list[Shape | Handle] = []
    for piece in layout.terrain:
        things += draw_terrain(piece, terrain_fixed)
    for unit in layout.standing():
        things += draw_unit(unit, figure)
    arriving = {unit.side for unit in layout.units if unit.waiting and tray}
    slots = [unit for unit in layout.units if unit.side in arriving]  # each keeps its place as others leave
    table = Scene(settings.width, settings.depth, tray=TRAY if slots else 0).plus(*things)
    if len(slots) > MOST_IN_A_ROW or any(len(unit.models) * unit.radius > 3 for unit in slots):
        return with_tokens(table, slots, figure)
    for slot, unit in enumerate(slots):
        at = ((slot + 0.5) * settings.width / len(slots), settings.depth + TRAY / 2)
        table = table.plus(*draw_unit(unit.moved(at).but(placed=False), figure)) if unit.waiting else table
    return table


def with_tokens(table: Scene, slots: Sequence[Unit], figure: FigureOf = figure_by_size) -> Scene:
    """A tray with one token for each unit that is waiting, for when their models would not fit."""
    if not any(unit.waiting for unit in slots):
        return table
    rows, size = math.ceil(len(slots) / TOKENS_IN_A_ROW), table.width / 60
    across = math.ceil(len(slots) / rows)
    for slot, unit in enumerate(slots):
        row, column = divmod(slot, across)
        at = (column + 0.5) * table.width / across, table.depth + size * (4 * (rows - row) - 2.2)
        if unit.waiting:
            piece, name = unit_piece(unit.name), words.cut(unit.name, 14)
            table = table.plus(
                Disc(at, size, "base", unit.side, figure(unit), piece),
                Label(at, name, "name", unit.side, "above", (size, size), shorter(name), piece),
                Handle(piece, at, "move", {"unit": unit.name}, (at,), radius=size),
            )
    return replace(table, tray=size * (4 * rows - 1))


def shorter(name: str) -> tuple[str, ...]:
    """A name, and then its first word if that says enough."""
    first, _, rest = name.partition(" ")
    return (name, first) if len(first) > 2 and len(rest) > 2 else (name,)


def draw_unit(unit: Unit, figure: FigureOf = figure_by_size) -> Iterator[Shape | Handle]:
    piece, args, name = unit_piece(unit.name), {"unit": unit.name}, words.cut(unit.name, 22)
    yield from (Disc(model, unit.radius, "base", unit.side, figure(unit), piece) for model in unit.models)
    xs, ys = zip(*unit.models, strict=True)
    middle = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
    clear = max(xs) - middle[0] + unit.radius, max(ys) - middle[1] + unit.radius
    text = "\n".join(filter(None, [name, ", ".join(unit.marks())]))
    yield Label(
        middle, text, "name", unit.side, "below" if unit.placed else "above", clear, shorter(name), piece
    )
    yield Handle(piece, unit.centre, "move", args, unit.models, radius=unit.radius, models=unit.placed)


def draw_terrain(piece: Terrain, fixed: bool) -> Iterator[Shape | Handle]:
    yield Area(piece.outline, piece.kind)
    cover = (f"+{piece.cover}",) if piece.cover else ()
    yield Label(piece.at, " ".join((piece.name, *cover)), "caption", short=cover)
    args = {"terrain": piece.name}
    yield Handle(
        terrain_piece(piece.name), piece.at, "move_terrain", args, outline=piece.outline, fixed=fixed
    )


def move_ring(centre: Point, allowance: float, outline: tuple[Point, ...], role: Role) -> Shape:
    """Where a move can end: a circle, unless rough ground has dented its `outline`."""
    dented = any(math.dist(centre, edge) < allowance - geometry.SLACK for edge in outline)
    return Area(outline, role) if dented else Disc(centre, allowance, role)


def measure(
    start: Point, end: Point, role: Role = "measure", arrow: bool = False, told: Told = words.inches
) -> Iterator[Shape]:
    """A line with its length."""
    yield Path((start, end), role, arrow=arrow)
    yield Label(geometry.centre((start, end)), told(math.dist(start, end)), "measure")


def draw_scatter(throw: Scattered) -> Iterator[Shape]:
    yield Path((throw.start, throw.end), "aim" if throw.radius else "measure", arrow=True, burst=throw.radius)
    yield Label(
        geometry.centre((throw.start, throw.end)), words.inches(math.dist(throw.start, throw.end)), "measure"
    )
    if throw.radius:
        yield Disc(throw.end, throw.radius, "template")


def measure_gap(point: Point, unit: Unit, told: Told = words.inches) -> Iterator[Shape]:
    """The line from a point to a unit's nearest base."""
    if (gap := unit.gap(point)) > 0:
        bearing = geometry.bearing_of(point, geometry.nearest(point, unit.models))
        yield from measure(point, geometry.towards(point, bearing, gap), told=told)


def drag_ring(
    piece: str, at: Point, action: str, size: float, reach: float = 0, **args: object
) -> tuple[Disc, Handle]:
    """A red ring to drag. It can be grabbed from `reach` away, if that is more than its size."""
    return Disc(at, size, "aim"), Handle(piece, at, action, args, (at,), radius=max(size, reach))

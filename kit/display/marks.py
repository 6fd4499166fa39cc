"""A blend of choices, drawn on the table."""

import math
from collections.abc import Iterator
from dataclasses import replace

from kit.display.charts import Mark, Marked
from kit.display.scene import Area, Disc, Label, Path, Scene, Shape

LARGEST = 0.06  # the radius of a choice that is always taken, as a part of the table's width
ANSWERS = 0.35  # how much smaller the opponent's marks are
LEAST_WRITTEN = 0.025
_CLUTTER = ("scorch", "ring", "chosen")


def marked_scene(chart: Marked) -> Scene:
    """The table without its tray or notes. A mark's area shows how often it is chosen."""
    table, chooser = chart.scene, chart.marks[0].side
    kept = (_brief(shape) for shape in table.shapes if _stays(shape, chart))
    marks = sorted(chart.marks, key=lambda mark: (mark.side != chooser, -mark.share))
    drawn = (shape for mark in marks for shape in _drawn(mark, mark.side == chooser, table.width))
    return replace(table, shapes=(*kept, *drawn), handles=(), tray=0)


def _brief(shape: Shape) -> Shape:
    return replace(shape, text=shape.text.partition("\n")[0]) if isinstance(shape, Label) else shape


def _stays(shape: Shape, chart: Marked) -> bool:
    """Of the labels, only a grid's, the numbers, and the names of what is marked leave room for the shares."""
    depth = chart.scene.depth
    match shape:
        case Label():
            named = any(mark.size and mark.at == shape.at for mark in chart.marks)
            return named or shape.role == "number" or min(shape.at) < 0
        case Disc():
            lowest = shape.at[1]
        case Path(points) | Area(points):
            lowest = min(y for _, y in points)
    return lowest <= depth and shape.role not in _CLUTTER


def _drawn(mark: Mark, chooses: bool, width: float) -> Iterator[Shape]:
    largest = LARGEST * width * (1 if chooses else ANSWERS)
    radius = math.sqrt(mark.size**2 + mark.share * largest**2)
    if mark.start:
        yield Path((mark.start, mark.at), "ghost", mark.side, arrow=True)
    yield Disc(mark.at, radius, "share" if chooses else "ghost", mark.side)
    if mark.text and mark.share >= LEAST_WRITTEN:
        beside = bool(mark.size) or not chooses
        yield Label(
            mark.at,
            mark.text,
            "measure" if chooses else "name",
            mark.side,
            "above" if beside else "on",
            (radius, radius),
        )

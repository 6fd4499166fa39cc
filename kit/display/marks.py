"""A blend of choices, drawn on the table."""

import math
from collections.abc import Iterator
from dataclasses import replace

from kit.display.charts import Mark, Marked
from kit.display.scene import Disc, Label, Path, Scene, Shape

LARGEST = 0.055  # the radius of a choice that is always taken, as a part of the table's width
LEAST_NAMED = 0.025
_KEPT = ("caption", "number")  # the table's own labels that leave room for the shares


def marked_scene(chart: Marked) -> Scene:
    """The table without its tray or notes. A mark's area shows how often it is chosen."""
    table = chart.scene
    kept = tuple(shape for shape in table.shapes if _stays(shape, table.depth))
    marks = sorted(chart.marks, key=lambda mark: (mark.side != chart.marks[0].side, -mark.share))
    drawn = (shape for mark in marks for shape in _drawn(mark, mark.side == marks[0].side, table.width))
    return replace(table, shapes=(*kept, *drawn), handles=(), tray=0)


def _stays(shape: Shape, depth: float) -> bool:
    if isinstance(shape, Label):
        return shape.role in _KEPT and shape.at[1] <= depth
    points = (
        (shape.at,) if isinstance(shape, Disc) else shape.points if isinstance(shape, Path) else shape.outline
    )
    return any(y <= depth for _, y in points)


def _drawn(mark: Mark, chooses: bool, width: float) -> Iterator[Shape]:
    radius = math.sqrt(mark.size**2 + mark.share * (LARGEST * width * (1 if chooses else 0.5)) ** 2)
    if mark.start:
        yield Path((mark.start, mark.at), "ghost", mark.side, arrow=True)
    if chooses or not mark.size:
        yield Disc(mark.at, radius, "share" if chooses else "ghost", mark.side)
    if mark.name and mark.share >= LEAST_NAMED:
        text = f"{mark.share:.0%}\n{mark.name}"
        yield Label(mark.at, text, "name", mark.side, "above" if chooses else "below", (radius, radius))

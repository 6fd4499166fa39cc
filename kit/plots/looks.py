"""Colours and line styles. Plots bring their own dark ground, so they read the same in any theme."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, fields
from functools import cache
from types import MappingProxyType
from typing import Any, NamedTuple

import numpy as np
from bokeh.models import ColumnDataSource, NumeralTickFormatter
from bokeh.plotting import figure

from kit.display.scene import Role
from kit.rules import geometry
from kit.rules.geometry import Point

FRAME, CHALK, DIM, INK = "#1d2422", "#f4f1e6", "#b9c4b8", "#111614"
GOLD, FIRE = "#f0e442", "#ff7a66"
SIDE = "side"  # in a Look: the colour of the side that the shape belongs to
FONT = "system-ui, Helvetica, Arial, sans-serif"
TEXT = {"text_font": {"value": FONT}, "text_font_size": "11px", "text_color": CHALK}


@dataclass(frozen=True)
class SideLook:
    colour: str
    corners: int  # of the badge on its bases
    marker: str


# Okabe and Ito's blue and orange, which colour-blind readers can tell apart.
SIDES = (SideLook("#56b4e9", 4, "square"), SideLook("#e69f00", 3, "triangle"))
OTHERS = ((CHALK, "circle"), ("#2fc79a", "diamond"), ("#cc79a7", "inverted_triangle"), (GOLD, "hex"))
PLAIN = "#8fb8a0"  # a bar that is nobody's


@dataclass(frozen=True)
class Look:
    fill_color: str = CHALK
    fill_alpha: float = 0
    line_color: str = CHALK
    line_alpha: float = 1
    line_width: float = 1
    line_dash: str = "solid"


# From the bottom layer to the top. Terrain is painted by `scenery`.
LOOKS: dict[Role, Look] = {
    "zone": Look(SIDE, 0.16, SIDE, 0.7, 1, "dashed"),
    "forbidden": Look("#d7261e", 0.15, FIRE, 0.5, 1, "dotted"),
    "field": Look("#7fe3e0", 0.16, "#7fe3e0", 0.8, 1.5),
    "gain": Look(GOLD, 0.5, GOLD, 0.9),
    "loss": Look(INK, 0.6, CHALK, 0.5, 1, "dotted"),
    "share": Look(SIDE, 0.42, CHALK, 0.9),
    "ring": Look(line_alpha=0.33),
    "range": Look(SIDE, 0.05, SIDE, 0.8, 1, "dashed"),
    "template": Look(FIRE, 0.3, FIRE, 1, 2),
    "arc": Look(SIDE, 0.09, SIDE, 0.45),
    "lost": Look(line_alpha=0.15, line_width=1.5),
    "marker": Look(CHALK, 1, SIDE, 1, 2.5),
    "ghost": Look(SIDE, 0.25, SIDE, 1, 1.5),
    "base": Look(INK, 1, SIDE, 0.75),
    "hull": Look(SIDE, 1, SIDE, 1, 0.5),
    "handle": Look(CHALK, 0.9, INK),
    "red": Look(line_color=FIRE, line_width=2),
    "struck": Look("#d7261e", 1, CHALK, 1, 2),
    "chosen": Look(line_color=GOLD, line_width=2),
    "aim": Look(INK, 0.6, FIRE, 1, 2.5),
    "measure": Look(line_width=1.5),
    "clear": Look(line_color="#8ff0b8", line_width=2),
    "blocked": Look(line_color=FIRE, line_width=2, line_dash="dashed"),
}


@dataclass(frozen=True)
class Lettering:
    colour: str = CHALK
    bold: bool = False
    plate: float = 0  # how opaque its background is


# In the order that they are given a place.
LETTERING: dict[Role, Lettering] = {
    "aim": Lettering(FIRE, True, 0.85),
    "measure": Lettering(CHALK, True, 0.85),
    "name": Lettering(SIDE, True, 0.8),
    "number": Lettering(CHALK, True),
    "note": Lettering(CHALK, plate=0.55),
    "caption": Lettering("#e2e8df", plate=0.3),
}


class Paint(NamedTuple):
    """The colours of a model or an objective."""

    base: str
    rim: str
    figure: str


def of_sides(sides: Sequence[str]) -> dict[str, SideLook]:
    """Each side's look, in order, unless that would paint a side called Red blue, or one called Blue orange."""
    crossed = {*sides[:1]} & {"red", "orange", "yellow"} or {*sides[1:]} & {"blue"}
    return dict(zip(sides, SIDES[::-1] if crossed else SIDES, strict=False))


def shade(side: str, sides: Sequence[str]) -> int:
    """The number of a side's look, as the style sheets know it."""
    return SIDES.index(of_sides(sides)[side])


def paint(role: Role, side: SideLook | None) -> Paint:
    """The first side is dark on light and the second light on dark, so that they differ without colour."""
    if role == "marker" or not side:
        return Paint(CHALK, side.colour if side else INK, INK)
    return Paint(side.colour, CHALK, INK) if side == SIDES[0] else Paint(INK, side.colour, "#ffb52e")


def badge(side: SideLook) -> tuple[Point, ...]:
    """The side's own shape, within a circle of radius 1."""
    angles = (360 * (corner + (side.corners % 2 == 0) / 2) / side.corners for corner in range(side.corners))
    return tuple(geometry.towards((0, 0), angle, 1) for angle in angles)


@cache
def styled(look: Look | Lettering, side_colour: str) -> MappingProxyType[str, Any]:
    """Read-only, because every plot shares it."""
    return MappingProxyType(
        {name: side_colour if value == SIDE else value for name, value in asdict(look).items()}
    )


def by_column(kind: type[Look]) -> dict[str, Any]:
    """Glyph properties that each read the column of their own name."""
    return {field.name: {"field": field.name} for field in fields(kind)}


def source(*columns: str, name: str | None = None) -> ColumnDataSource:
    return ColumnDataSource({column: [] for column in columns}, name=name)


def fill(target: ColumnDataSource, rows: Sequence[Mapping[str, Any]]) -> None:
    """While the number of rows holds, only the columns that differ go to the browser."""
    data = {column: [row[column] for row in rows] for column in target.data}
    if len(rows) != len(next(iter(target.data.values()))):
        target.data = data
    elif changed := {column: new for column, new in data.items() if not _same(new, target.data[column])}:
        target.data.update(changed)


def _same(new: list[Any], old: Any) -> bool:
    if new and isinstance(new[0], np.ndarray):
        return all(map(np.array_equal, new, old))
    return bool(new == old)


def bare_figure(**options: Any) -> Any:
    """A figure with fixed ranges and no tools, grid or axes unless asked for."""
    bare: dict[str, Any] = {"x_axis_location": None, "y_axis_location": None, "min_border": 0, "tools": ""}
    bare |= {"x_range": (0, 1), "y_range": (0, 1)}
    plot: Any = figure(**(bare | options))
    plot.update(
        toolbar_location=None, outline_line_color=None, background_fill_color=FRAME, border_fill_color=FRAME
    )
    plot.grid.visible = False
    return plot


def figure_with_axes(height: int) -> Any:
    axes = {"x_axis_location": "below", "y_axis_location": "left"}
    plot = bare_figure(sizing_mode="stretch_width", height=height, min_border=10, title=" ", **axes)
    plot.title.update(text_color=CHALK, text_font=FONT, text_font_size="11px", standoff=2)
    for axis in plot.axis:
        axis.update(axis_line_color=DIM, major_label_text_color=CHALK, major_tick_line_color=None)
        axis.update(axis_label_text_color=DIM, axis_label_text_font_style="normal", axis_label_standoff=2)
        axis.ticker, axis.formatter = [0], NumeralTickFormatter(format="0,0")
    return plot


def round_ticks(low: float, high: float, whole: bool) -> list[float]:
    """Up to seven round numbers from `low` to `high`."""
    steps = (digit * 10.0**power for power in range(0 if whole else -2, 9) for digit in (1, 2, 5))
    step = next(step for step in steps if (high - low) / step <= 6)
    return [step * n for n in range(math.ceil(low / step), math.floor(high / step + 1e-9) + 1)]

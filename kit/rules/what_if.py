"""What-if questions, described as data: a position to drag about, controls, charts and sentences."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from kit.rules import words
from kit.rules.forces import L, kept_on_table
from kit.rules.frozen import Frozen
from kit.rules.geometry import Point
from kit.rules.prompts import Ask, Board
from kit.rules.scene import Grip, Scene
from kit.rules.settings import Settings

Trial = TypeVar("Trial", bound=Frozen)


@dataclass(frozen=True)
class Bar:
    label: str
    value: float
    text: str  # the value as it is printed


@dataclass(frozen=True)
class Bars:
    title: str
    bars: tuple[Bar, ...]
    marked: str = ""  # the label of one that stands out


def chance_bars(title: str, chances: Mapping[Any, float], marked: str = "") -> Bars:
    return Bars(title, tuple(Bar(str(label), p, words.percent(p)) for label, p in chances.items()), marked)


@dataclass(frozen=True)
class Curves:
    """Lines over whole numbers, such as turns. A line named after a side takes its colour."""

    title: str
    across: str
    lines: Mapping[str, Mapping[int, float]]
    percent: bool = False


@dataclass(frozen=True)
class Cells:
    """A chance for each pair of whole numbers, with a line where it crosses `level`."""

    title: str
    across: tuple[str, range]
    up: tuple[str, range]
    chances: Sequence[Sequence[float]]  # [up][across]
    level: float | None = None
    marked: tuple[int, int] | None = None


@dataclass(frozen=True)
class Span:
    """An estimate and its interval. One that is named after a side takes its colour."""

    label: str
    value: float
    low: float
    high: float
    text: str


@dataclass(frozen=True)
class Spans:
    title: str
    spans: tuple[Span, ...]
    scale: tuple[float, float] | None = None  # its ends, if they are fixed
    level: float | None = None


@dataclass(frozen=True)
class Bands:
    """Estimates along a number, each line with its interval."""

    title: str
    across: str
    lines: Mapping[str, Mapping[float, tuple[float, float, float]]]  # value, low and high
    percent: bool
    level: float | None = None
    now: float | None = None  # the setting as it stands


@dataclass(frozen=True)
class Tiles:
    """An estimate for each pair of choices, written on its tile."""

    title: str
    across: tuple[str, tuple[str, ...]]
    up: tuple[str, tuple[str, ...]]
    tiles: Mapping[tuple[int, int], tuple[float, str]]  # by column and row: a shade from 0 to 1, and text


Chart = Bars | Curves | Cells | Spans | Bands | Tiles


@dataclass(frozen=True)
class Answer:
    scene: Scene | None  # with none, the chart takes the table's place
    sentences: tuple[str, ...]  # the first is the headline
    chart: Chart | None
    basis: str  # how sure it is, and what it takes for granted
    asks: tuple[Ask, ...] = ()  # each sets the trial's field of the same name
    board: Board | None = None
    # What it does not use of a game's position, to follow "It leaves out". Empty: nothing. None: it does not say.
    leaves_out: str | None = None


@dataclass(frozen=True)
class WhatIf(Generic[Trial]):
    """A ruleset's questions. They share one trial: a position that is nobody's game."""

    start: Callable[[Any, Any], Trial]  # from the settings and the example
    from_game: Callable[[Trial, Any], Trial]  # with a game's public view put on it
    drag: Callable[[Any, Trial, Grip, Point, int | None], Trial]
    questions: Mapping[str, Callable[[Any, Trial], Answer]]


def later_on(settings: Settings, table: L, places: Mapping[str, Point]) -> L:
    """The example's table, with any of its units that have a later place moved there."""
    for unit in table.units:
        moved = unit.moved(places[unit.name]) if unit.name in places and unit.models else unit
        table = table.with_unit(kept_on_table(settings, moved))
    return table


def unit_dragged(settings: Settings, table: L, grip: Grip, to: Point, model: int | None = None) -> L:
    """A trial has no referee, so a unit goes wherever it fits."""
    return table.with_unit(kept_on_table(settings, table.unit(str(grip.args["unit"])).moved(to, model)))


def without_fixed_grips(scene: Scene) -> Scene:
    return replace(scene, grips=tuple(grip for grip in scene.grips if not grip.fixed))

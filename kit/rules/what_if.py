"""What-if questions, described as data: a position to drag about, controls, charts and sentences."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from kit.rules.frozen import Frozen
from kit.rules.geometry import Point
from kit.rules.prompts import Ask, Board
from kit.rules.scene import Grip, Scene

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


Chart = Bars | Curves | Cells


@dataclass(frozen=True)
class Answer:
    scene: Scene | None  # with none, the chart takes the table's place
    sentences: tuple[str, ...]  # the first is the headline
    chart: Chart | None
    basis: str  # how sure it is, and what it takes for granted
    asks: tuple[Ask, ...] = ()  # each sets the trial's field of the same name
    board: Board | None = None


@dataclass(frozen=True)
class WhatIf(Generic[Trial]):
    """A ruleset's questions. They share one trial: a position that is nobody's game."""

    start: Callable[[Any, Any], Trial]  # from the settings and the example
    from_game: Callable[[Trial, Any], Trial]  # with a game's public view put on it
    drag: Callable[[Any, Trial, Grip, Point, int | None], Trial]
    questions: Mapping[str, Callable[[Any, Trial], Answer]]

"""Charts, described as data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from kit.core import words
from kit.display.scene import Scene
from kit.rules.geometry import Point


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
    """An estimate and its interval. One that is named after a side, up to any comma, takes its colour."""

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
    cases: Mapping[tuple[int, int], str] = field(default_factory=dict)  # whose games each tile stands for


@dataclass(frozen=True)
class Mark:
    """A choice, and how often a side takes it."""

    side: str
    share: float
    at: Point
    size: float = 0  # the radius of what stands there
    start: Point | None = None  # an arrow is drawn from here
    text: str = ""  # written on it, or beside it


@dataclass(frozen=True)
class Marked:
    """The table, with one side's choices and then the other's answers."""

    title: str
    scene: Scene
    sides: tuple[str, ...]
    marks: tuple[Mark, ...]


Chart = Bars | Curves | Cells | Spans | Bands | Tiles | Marked

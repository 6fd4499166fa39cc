"""What-if questions, described as data: a position to drag about, controls, charts and sentences."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from kit.rules.frozen import Frozen
from kit.rules.geometry import Point
from kit.rules.prompts import Ask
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
class Answer:
    scene: Scene
    sentences: tuple[str, ...]  # the first is the headline
    chart: Bars
    basis: str  # how sure it is, and what it takes for granted
    asks: tuple[Ask, ...] = ()  # each sets the trial's field of the same name


@dataclass(frozen=True)
class WhatIf(Generic[Trial]):
    """A ruleset's questions. They share one trial: a position that is nobody's game."""

    start: Callable[[Any, Any], Trial]  # from the settings and the example
    from_game: Callable[[Trial, Any], Trial]  # with a game's public view put on it
    drag: Callable[[Any, Trial, Grip, Point, int | None], Trial]
    questions: Mapping[str, Callable[[Any, Trial], Answer]]

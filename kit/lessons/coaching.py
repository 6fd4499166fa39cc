"""What a ruleset gives so that a turn can be demonstrated, and a first game coached."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, NamedTuple

from kit.core.errors import Refusal
from kit.display.prompts import Preview
from kit.display.scene import Shape
from kit.rules.actions import Move, P, S
from kit.rules.geometry import Point
from kit.rules.referee import TABLE


class Played(NamedTuple):
    """A move with its throws, as they would be typed. With None, the kit rolls from a fixed seed."""

    move: Move
    dice: tuple[str, ...] | None = None


@dataclass(frozen=True)
class Beat:
    """One step of a demonstration. The referee takes its moves, and the table is shown as they leave it."""

    phase: str
    caption: str
    moves: tuple[Played, ...] = ()
    seen_by: str = TABLE  # a side, to show the audience its secret
    shapes: tuple[Shape, ...] = ()
    focus: tuple[Point, float] | None = None  # as a scene's
    skipped: tuple[Played, ...] = ()  # taken before its moves, with nothing said of them
    most_lines: int | None = None  # of the referee's. Past it, those with dice are kept first


@dataclass(frozen=True)
class Coach(Generic[S, P]):
    """Each function is given the learner's own view."""

    side: str  # the one to learn on
    explains: Callable[[S, P, str], str]  # what a side's choice is now, and why it matters
    advises: Callable[[S, P, Move], Preview]  # a computer player's move in words, with its odds, and drawn
    shows: Callable[[S, P, Move, Refusal], Iterable[Shape]]  # the zone or the distance that refused a move

"""A secret choice, described as data: what one side may choose, and how the other may answer without knowing it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from kit.rules.actions import Move
from kit.rules.geometry import Point

# Given the side's own player, the settings and its view. It must pickle, to reach a worker.
Plays = Callable[[Callable[[Any, Any, Random], Move], Any, Any, Random], Move]


@dataclass(frozen=True)
class Option:
    """One thing that a side may choose, with its place on the table. `name` reads in a sentence."""

    name: str
    at: Point
    size: float = 0  # the radius of what stands there
    start: Point | None = None  # an arrow is drawn from here
    moves: tuple[Move, ...] = ()  # made at once, in a game with this choice
    plays: Plays | None = None  # how the side plays from then on, if the choice changes that
    part: str = ""  # with exact odds, each part of a force answers for itself, and their payoffs add up


@dataclass(frozen=True)
class Dilemma:
    """A secret choice in one position. With no `odds`, games are played for each option against each answer."""

    options: tuple[Option, ...]
    answers: tuple[Option, ...]
    odds: Sequence[Sequence[float]] | None = None  # the chooser's exact payoff, by option and then by answer
    counts: str = ""  # what the odds are of, as it reads in a sentence

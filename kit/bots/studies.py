"""Questions about whole games, described as data. kit/simulation answers them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from kit.bots.secret_choices import Dilemma
from kit.core import words
from kit.rules.ledger import DRAW


class Loss(NamedTuple):
    cause: str
    side: str
    own: bool  # whether it was that side's own weapon
    models: int


class Outcome(NamedTuple):
    """How one game went."""

    winner: str
    scores: tuple[float, ...]  # in the order of the sides
    turns: int
    ending: str
    contact: int = 0  # the turn of the first shot or assault, if there was one
    losses: tuple[Loss, ...] = ()


@dataclass(frozen=True)
class Measure:
    """A figure for each game, to be averaged. `label` reads in the middle of a sentence."""

    label: str
    of: Callable[[Outcome], float]
    share: bool = True  # it runs from 0 to 1, and is shown as a percentage
    even: float | None = None  # where a line is drawn
    aside: str = ""
    side: str = ""  # whose wins it counts, if it counts any

    @property
    def title(self) -> str:
        return words.capital(f"{self.label}, {self.aside}" if self.aside else self.label)


def wins(side: str, called: str = "") -> Measure:
    """A side's share of wins. A draw counts half, so that 50% is even chances."""
    whose = called or f"{words.the(side)}{'’' if side.endswith('s') else '’s'}"
    return Measure(
        f"{whose} share of wins",
        lambda game: (game.winner == side) + (game.winner == DRAW) / 2,
        even=0.5,
        aside="with a draw as half a win",
        side=side,
    )


@dataclass(frozen=True)
class Case:
    """Some changes to the settings. A side's name, as a key, chooses that side's style."""

    label: str
    changes: Mapping[str, Any] = field(default_factory=dict)


AS_IT_IS = (Case(""),)


@dataclass(frozen=True)
class Axis:
    """Values of a setting, or styles of a side. With none given, the kit picks them."""

    name: str
    values: tuple[Any, ...] = ()


@dataclass(frozen=True)
class Compare:
    """Each case against the first, on the same seeds. With no measure, a study takes the ruleset's usual one."""

    cases: tuple[Case, ...]
    measure: Measure | None = None
    note: str = ""  # said with the answer


@dataclass(frozen=True)
class Sweep:
    """A curve along one number, for each case."""

    along: Axis
    cases: tuple[Case, ...] = AS_IT_IS
    measure: Measure | None = None
    note: str = ""


@dataclass(frozen=True)
class Grid:
    across: Axis
    up: Axis
    measure: Measure | None = None
    note: str = ""


@dataclass(frozen=True)
class Balance:
    """The value of one number that gives even chances, for each case."""

    setting: str
    low: float
    high: float
    cases: tuple[Case, ...] = AS_IT_IS
    reads: Callable[[Any, float], str] | None = None  # a value in other words, given the settings
    measure: Measure | None = None
    note: str = ""


@dataclass(frozen=True)
class Rank:
    """How far each ruling and assumption moves the result. `only` narrows it to some settings."""

    only: tuple[str, ...] = ()
    measure: Measure | None = None
    note: str = ""


@dataclass(frozen=True)
class Secret:
    """A side's best blend for a secret choice. It is asked at the next moment of the game at which that is due."""

    side: str
    is_due: Callable[[Any, Any], bool]  # given the settings and the state
    pose: Callable[[Any, Any], Dilemma]
    changes: Mapping[str, Any] = field(default_factory=dict)  # as in a Case
    measure: Measure | None = None  # what the side wants more of, if not its share of wins
    note: str = ""
    cases: float = 4  # how many cases' worth of games it plays, if its odds are not exact
    afresh: Callable[[Any, Any], Any] | None = (
        None  # a new game with the forces and table of one that is past it
    )


Study = Compare | Sweep | Grid | Balance | Rank | Secret

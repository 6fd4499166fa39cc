"""Computer players' styles, and the WholeGame record that lets them play a ruleset."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any, Generic

from kit.bots.studies import Balance, Measure, Secret, Study
from kit.core.errors import unknown
from kit.rules.actions import E, Move, P, S

RANDOM = "random"  # the style that every side has, for the others to be measured against
IDLE = "do nothing"  # the style that a study tries, to see if a side need play at all

# The sides that have a choice to make now, or a step that is nobody's choice, or None if play has stopped.
Due = tuple[str, ...] | Move | None
Choose = Callable[[Any, Any, Random], Move]  # a player: given the settings and its side's view


@dataclass(frozen=True)
class Style(Generic[S, P]):
    """A way to play one side. It sees that side's view, and remembers nothing, so it can take over at any time."""

    about: str
    choose: Callable[[S, P, Random], Move]


@dataclass(frozen=True)
class WholeGame(Generic[S, P, E]):
    styles: Mapping[str, Mapping[str, Style[S, P]]]  # by side, then by name. The first is the usual one
    due: Callable[[S, P], Due]  # from public facts alone
    ending: Callable[[S, P], str]  # how a game ended, in one of a few short phrases
    basis: tuple[str, ...]  # what every simulated figure takes for granted
    questions: Mapping[str, Study] = field(default_factory=dict)
    measure: Measure | None = None  # what a study follows, if not the first side's share of wins
    muster: Callable[[S, E], E] | None = None  # the example, with its forces sized by the settings
    sample_hidden: Callable[[S, P, Random], P] | None = None  # a view, with its missing secrets guessed
    break_even: Balance | None = None  # if the forces are stand-ins: the search for their even ratio
    force_sizes: tuple[
        str, ...
    ] = ()  # model settings that only scale the designer's forces, and assume nothing
    # A side's weighty choices, besides those that its styles would make, for the search to try.
    candidates: Callable[[S, P, str], Iterable[Move]] = lambda settings, view, side: ()
    passes: Callable[[S, P, str], Move | None] | None = None  # a side's way to do nothing, if it has one now
    moot: Callable[[S], Iterable[str]] = (
        lambda settings: ()
    )  # sentences on rules that provably change nothing
    shared: Mapping[str, Mapping[str, Style[S, P]]] = field(default_factory=dict)  # the kit adds these styles
    unlogged: tuple[
        str, ...
    ] = ()  # rules that only forbid or define, and so are at work without a line in the log
    # The settings under which `muster` leaves a position's forces as they are.
    as_listed: Callable[[S, P], Mapping[str, Any]] = lambda settings, view: {}

    @property
    def secrets(self) -> dict[str, Secret]:
        """The questions that are about a secret choice."""
        return {title: study for title, study in self.questions.items() if isinstance(study, Secret)}

    def scripts(self, side: str) -> dict[str, Style[S, P]]:
        """A side's own styles that try to win."""
        styles = self.styles[side]
        return {name: style for name, style in styles.items() if name != RANDOM} or dict(styles)

    def guessed(self, settings: S, view: P, rng: Random) -> P:
        return self.sample_hidden(settings, view, rng) if self.sample_hidden else view

    def style(self, side: str, name: str) -> Style[S, P]:
        if side not in self.styles:
            raise unknown("side", side, self.styles)
        styles = {**self.shared.get(side, {}), **self.styles[side]}
        if name not in styles:
            raise unknown(f"style for the {side}", name, {**self.styles[side], **styles})
        return styles[name]

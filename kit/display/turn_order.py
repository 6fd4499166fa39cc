"""The steps of a turn, declared once for the phase strip, the order of the lessons and the printed pack."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple

from kit.rules.actions import P, S


@dataclass(frozen=True)
class Phase:
    """One step of a turn, or of the set-up."""

    name: str  # a word or two, for the strip
    what: str  # what happens, in a sentence or two
    rules: tuple[str, ...]  # the numbered rules that belong to it
    set_up: bool = False


class Go(NamedTuple):
    """Where play stands."""

    phase: str
    sides: tuple[str, ...] = ()  # who has to choose. Nobody, if it is a matter of dice or of counting


@dataclass(frozen=True)
class TurnOrder(Generic[S, P]):
    phases: Callable[[S], Sequence[Phase]]  # in order, the set-up's first
    go: Callable[[S, P], Go]  # from public facts alone

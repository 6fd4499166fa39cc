"""How long a game lasts."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, replace
from typing import Any

from kit.core.errors import KitError
from kit.rules.actions import P
from kit.rules.dice import NOBODY, Dice, Die
from kit.rules.referee import Referee


@dataclass(frozen=True)
class GameLength:
    """A fixed number of turns, and then a roll after each to see whether the game ends."""

    turns: int
    die: Die
    ends_on: Container[int]
    last: int | None = None  # None: there is no last turn
    modifier: int = 0  # added once for each turn past `turns`
    added: int = 0  # to every roll

    def is_last(self, turn: int) -> bool:
        return self.last is not None and turn >= self.last

    def from_turn(self, turn: int) -> "GameLength":
        """The rest of a game whose next roll cannot come before this turn ends."""
        turn = max(self.turns, turn if self.last is None else min(turn, self.last))
        return replace(self, turns=turn, added=self.added + self.modifier * (turn - self.turns))

    def ends(self, turn: int, dice: Dice) -> bool:
        """Whether the game ends after this turn."""
        if self.is_last(turn) or turn < self.turns:
            return self.is_last(turn)
        roll = dice.roll(self.die, 1, "Another turn", kind="Rolls for another turn", by=NOBODY)
        return roll + self.added + self.modifier * (turn - self.turns) in self.ends_on


def turn_set(state: P, ref: Referee[Any], turn: int, last: int) -> P:
    """The umpire's correction of the turn, for a ruleset's `set_turn`."""
    if not (state.turn and 1 <= turn <= last):
        raise KitError(f"The turn can be set from 1 to {last}, once the battle has started.")
    ref.umpire_edits(f"it is turn {turn}.")
    return state.but(turn=turn)


def chance_played(last_turn: Mapping[int, float], turn: int) -> float:
    """The chance that a game reaches this turn, from the chance that each turn is its last."""
    return sum(chance for last, chance in last_turn.items() if last >= turn)

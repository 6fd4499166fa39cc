"""How long a game lasts."""

from collections.abc import Container, Mapping
from dataclasses import dataclass

from kit.rules.dice import Dice, Die


@dataclass(frozen=True)
class GameLength:
    """So many turns for certain, then a roll after each."""

    turns: int
    die: Die
    ends_on: Container[int]
    last: int | None = None  # None: there is no last turn
    modifier: int = 0  # added once for each turn past `turns`

    def is_last(self, turn: int) -> bool:
        return self.last is not None and turn >= self.last

    def ends(self, turn: int, dice: Dice) -> bool:
        """Whether the game ends after this turn."""
        if self.is_last(turn) or turn < self.turns:
            return self.is_last(turn)
        return (
            dice.roll(self.die, 1, "Another turn", kind="Rolls for another turn", by="nobody")
            + self.modifier * (turn - self.turns)
            in self.ends_on
        )


def chance_played(last_turn: Mapping[int, float], turn: int) -> float:
    """The chance that a game reaches this turn, from the chance that each turn is its last."""
    return sum(chance for last, chance in last_turn.items() if last >= turn)

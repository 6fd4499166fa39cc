"""The numbers that every Antares scenario has."""

from kit.bots.firefight import FirefightSettings
from kit.rules.dice import D10
from kit.rules.game_length import GameLength
from kit.rules.settings import number


class AntaresSettings(FirefightSettings):
    turns: int
    control_range: float = number("Control range, to hold an objective", 0, 12, source="assumed", unit='"')
    extra_turn_on: int = number("Lowest D10 roll that gives an extra turn", 1, 10, source="assumed")
    extra_turns: int = number("Extra turns, at most", 0, 5, source="assumed")
    gun_sv: int = number("Strike value of a unit's guns", 0, 8, source="model")

    @property
    def dug_in_bonus(self) -> int:
        return 0

    @property
    def last_turn(self) -> int:
        return self.turns + self.extra_turns

    @property
    def length(self) -> GameLength:
        return GameLength(self.turns, D10, range(self.extra_turn_on), last=self.last_turn)

    def ending(self, turn: int) -> str:
        """What follows a turn that may be the last. Empty for any other."""
        if turn < self.turns:
            return ""
        if self.length.is_last(turn):
            return "The game ends after this turn."
        return (
            f"The game may end after this turn: a D10 is rolled, and {self.extra_turn_on} or more "
            "gives an extra turn (assumed)."
        )

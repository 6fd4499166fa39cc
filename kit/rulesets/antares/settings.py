"""The numbers that every Antares scenario has."""

from functools import cache
from typing import NamedTuple

from kit.bots.firefight import FirefightSettings
from kit.rules.dice import D10
from kit.rules.game_length import GameLength
from kit.rules.settings import number
from kit.rulesets.antares.rules.squad import ACC, GUN_RANGE, SV, Squad


class Gun(NamedTuple):
    """What a unit shoots with in the kit's model."""

    reach: float
    shots: int  # from each model
    hits_on: int  # before pins
    sv: int


@cache
def _length(turns: int, extra_turn_on: int, last: int) -> GameLength:
    return GameLength(turns, D10, range(extra_turn_on), last=last)


class AntaresSettings(FirefightSettings):
    turns: int
    control_range: float = number("Control range, to hold an objective", 0, 12, source="assumed", unit='"')
    extra_turn_on: int = number("Lowest D10 roll that gives an extra turn", 1, 10, source="assumed")
    extra_turns: int = number("Extra turns, at most", 0, 5, source="assumed")
    gun_sv: int = number("Strike value of a unit's guns", 0, 8, source="model")

    def range_of(self, unit: Squad) -> float:
        return unit.gun_range * self.gun_range / GUN_RANGE

    def gun(self, unit: Squad) -> Gun:
        """The model's numbers are a typical trooper's, and a unit's own figures move with them."""
        return Gun(
            self.range_of(unit),
            unit.shots * self.shots_each,
            unit.acc + self.hits_on - ACC,
            unit.sv + self.gun_sv - SV,
        )

    @property
    def dug_in_bonus(self) -> int:
        return 0

    @property
    def last_turn(self) -> int:
        return self.turns + self.extra_turns

    @property
    def length(self) -> GameLength:
        return _length(self.turns, self.extra_turn_on, self.last_turn)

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

"""Averages of simulated games, each with its 95% interval."""

import math
from collections.abc import Mapping
from typing import NamedTuple

Z = 1.96


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def covers(self, value: float) -> bool:
        return self.low <= value <= self.high


def share(value: float, games: int) -> Estimate:
    """A share with Wilson's interval, which holds at 0% and 100%. With draws counted half, it is a little wide."""
    pull = Z * Z / games
    middle = (value + pull / 2) / (1 + pull)
    half = Z * math.sqrt(max(0.0, value * (1 - value)) / games + pull / games / 4) / (1 + pull)
    return Estimate(value, max(0.0, min(value, middle - half)), min(1.0, max(value, middle + half)))


def mean(tally: Mapping[float, int]) -> Estimate:
    """The mean and its interval, from how often each figure came up."""
    games = sum(tally.values())
    value = sum(figure * times for figure, times in tally.items()) / games
    spread = sum((figure - value) ** 2 * times for figure, times in tally.items()) / max(1, games - 1)
    half = Z * math.sqrt(spread / games)
    return Estimate(value, value - half, value + half)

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


def precision(value: float, games: int) -> float:
    """Half the width of a share's interval, had the share come out as near to even as that interval allows.

    A run that stopped on its own interval would stop early whenever luck made a rare result rarer.
    """
    _, low, high = share(value, games)
    _, low, high = share(min(high, max(low, 0.5)), games)
    return (high - low) / 2


def gap(mine: Estimate, theirs: Estimate) -> Estimate:
    """The difference between two shares from separate games, with Newcombe's interval."""
    value = mine.value - theirs.value
    down = math.hypot(mine.value - mine.low, theirs.high - theirs.value)
    return Estimate(
        value, value - down, value + math.hypot(mine.high - mine.value, theirs.value - theirs.low)
    )


def mean(tally: Mapping[float, int]) -> Estimate:
    """The mean and its interval, from how often each figure came up."""
    games = sum(tally.values())
    value = sum(figure * times for figure, times in tally.items()) / games
    spread = sum((figure - value) ** 2 * times for figure, times in tally.items()) / max(1, games - 1)
    half = Z * math.sqrt(spread / games)
    return Estimate(value, value - half, value + half)

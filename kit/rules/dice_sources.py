"""Dice for analysis: every way that a rule's rolls can fall, or a seeded sample of them."""

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial
from hashlib import blake2s
from itertools import accumulate
from random import Random
from typing import TypeVar

from kit.core.caching import by_identity
from kit.rules.dice import Dice, Die, totals
from kit.rules.geometry import Point

T = TypeVar("T")


class _ExactDice:
    """Follows one path through a rule's rolls, and notes the branches that it passes."""

    def __init__(self, path: tuple[int, ...], chance: float) -> None:
        self.path, self.chance, self.used = path, chance, 0
        self.branches: list[tuple[tuple[int, ...], float]] = []

    def roll(self, die: Die, count: int, why: str, kind: str = "", by: str = "", good: str = "") -> int:
        if self.used == len(self.path):
            (total, chance), *others = totals(die, count).items()
            self.branches += [((*self.path, other), self.chance * p) for other, p in others]
            self.path, self.chance = (*self.path, total), self.chance * chance
        self.used += 1
        return self.path[self.used - 1]

    def bearing(self, why: str, origin: Point) -> float:
        raise TypeError(f"{why}: directions cannot be listed. Use kit.rules.scatter.")


def every_outcome(rule: Callable[[Dice], T]) -> Iterator[tuple[T, float]]:
    """What `rule` returns for each way that its pools can total, with the chance of that way."""
    waiting: list[tuple[tuple[int, ...], float]] = [((), 1.0)]
    while waiting:
        dice = _ExactDice(*waiting.pop())
        yield rule(dice), dice.chance
        waiting += dice.branches


@by_identity
def _pools(die: Die) -> Callable[[int], tuple[list[int], list[float]]]:
    return cache(partial(_running_totals, die))


@lru_cache(maxsize=4096)
def _running_totals(die: Die, count: int) -> tuple[list[int], list[float]]:
    chances = totals(die, count)
    return list(chances), list(accumulate(chances.values()))[:-1]


class SimulatedDice:
    """One seeded look-up for each pool, however large."""

    def __init__(self, seed: int | str) -> None:
        self._random = Random(seed).random

    def roll(self, die: Die, count: int, why: str, kind: str = "", by: str = "", good: str = "") -> int:
        values, limits = _pools(die)(count)
        return values[bisect(limits, self._random())]

    def bearing(self, why: str, origin: Point) -> float:
        return 360 * self._random()


class KeyedDice:
    """Seeded dice whose luck depends on what a roll is for, and not on the rolls before it.

    Two games that differ by one choice then share most of their luck, so fewer are needed to compare them.
    """

    def __init__(self, seed: str) -> None:
        self.reseed(seed)

    def reseed(self, seed: str) -> None:
        self._seed, self._asked = seed, Counter[str]()

    def _luck(self, purpose: str) -> float:
        times = self._asked[purpose] = self._asked.get(purpose, 0) + 1
        digest = blake2s(f"{self._seed}/{purpose}/{times}".encode(errors="replace"), digest_size=4).digest()
        return int.from_bytes(digest) / 2**32

    def roll(self, die: Die, count: int, why: str, kind: str = "", by: str = "", good: str = "") -> int:
        values, limits = _pools(die)(count)
        return values[bisect(limits, self._luck(why + kind + by))]

    def bearing(self, why: str, origin: Point) -> float:
        return 360 * self._luck(why)

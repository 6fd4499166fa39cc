"""A die, the interface through which rules roll, and the chance of each total of a pool."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Protocol

from kit.rules.geometry import Point

# Endless tails (exploding dice, games with no last turn) stop when less than this is left.
NEGLIGIBLE = 1e-15
NOBODY = "nobody"  # whose roll it is, when it is neither side's


@dataclass(frozen=True)
class Die:
    """A real die, and what each of its faces is worth."""

    values: tuple[int, ...]
    explodes: bool = False  # the top face earns another die
    symbols: tuple[str, ...] = ()  # what each face shows, if not its number
    called: str = ""
    counts: tuple[int, ...] = ()  # if a total packs several counts, a place for each: the values that succeed

    @property
    def sides(self) -> int:
        return len(self.values)

    @property
    def name(self) -> str:
        return self.called or f"D{self.sides}"

    def score(self, total: int) -> int:
        """A pool's total as players would tell it: the successes, if it packs several counts."""
        if not self.counts:
            return total
        successes = 0
        for place in sorted(set(self.values) - {0}, reverse=True):
            dice, total = divmod(total, place)
            successes += dice * (place in self.counts)
        return successes

    def worth(self, value: Callable[[int], int]) -> "Die":
        """The same die, read another way."""
        return replace(self, values=tuple(int(value(face)) for face in range(1, self.sides + 1)))


@cache
def d(top: int) -> Die:
    """A roll of 1 to `top`. A D5 is a D10 halved and a D3 a D6 halved, rounding up."""
    if top in (3, 5):
        return d(2 * top).worth(lambda face: (face + 1) // 2)
    return Die(tuple(range(1, top + 1)))


D6, D10 = d(6), d(10)


@cache
def at_most(highest: int) -> Die:
    """A D10 that is worth 1 on `highest` or less."""
    return D10.worth(lambda face: face <= highest)


class Dice(Protocol):
    def roll(self, die: Die, count: int, why: str, kind: str = "", by: str = "", good: str = "") -> int:
        """The total worth of a pool.

        The rest is for the game's report. `kind` names what is added up, such as "Saves made". `by` is a side
        or NOBODY, if not the side that is acting. `good` is "high" or "low", if that side wants one.
        """

    def bearing(self, why: str, origin: Point) -> float:
        """A direction from `origin`, in degrees clockwise from straight up the table."""


@lru_cache(maxsize=4096)
def totals(die: Die, count: int) -> Mapping[int, float]:
    """The chance of each total that a pool can roll. kit.analysis.pools gives big pools as arrays."""
    if count == 0:
        return {0: 1.0}
    chances: defaultdict[int, float] = defaultdict(float)
    if count > 1:
        for a, p in totals(die, count // 2).items():
            for b, q in totals(die, count - count // 2).items():
                chances[a + b] += p * q
        return dict(sorted(chances.items()))
    banked, chance = 0, 1 / die.sides
    while chance > NEGLIGIBLE / 1000:
        for value in die.values[:-1] if die.explodes else die.values:
            chances[banked + value] += chance
        banked, chance = banked + die.values[-1], chance / die.sides * die.explodes
    return dict(sorted(chances.items()))

"""The chance of each total of a pool of dice, as an array. It is far quicker than `dice.totals` for big pools."""

from functools import lru_cache

import numpy as np

from kit.rules.dice import NEGLIGIBLE, Die, totals
from kit.rules.scatter import Floats


@lru_cache(maxsize=1024)
def pool_chances(die: Die, count: int) -> Floats:
    """The chance of a total of 0, of 1, and so on, up to the last that is not negligible."""
    if count <= 1:
        few = totals(die, count)
        chances = np.bincount(list(few), list(few.values())).astype(float)
    else:
        chances = np.convolve(pool_chances(die, count // 2), pool_chances(die, count - count // 2))
    return chances[: np.flatnonzero(chances > NEGLIGIBLE / 1000)[-1] + 1]

"""Exact odds for two pools of exploding dice. Listing every pair of totals would be too slow for a slider."""

from functools import lru_cache

import numpy as np

from kit.analysis.odds import Odds
from kit.rules.dice import NEGLIGIBLE, Die, totals
from kit.rules.scatter import Floats
from kit.rulesets.agent_extraction.rules import boarding
from kit.rulesets.agent_extraction.rules.boarding import RESULTS, Result
from kit.rulesets.agent_extraction.settings import ExtractionSettings

ASSAULTS, DEFENCES = range(1, 31), range(31)  # the grid's dice


@lru_cache(maxsize=1024)
def _chances(die: Die, count: int) -> Floats:
    """The chance of 0 successes, of 1, and so on."""
    if count == 0:
        return np.ones(1)
    if count == 1:
        one = totals(die, 1)
        chances = np.array([one.get(total, 0.0) for total in range(max(one) + 1)])
    else:
        chances = np.convolve(_chances(die, count // 2), _chances(die, count - count // 2))
    return chances[: np.flatnonzero(chances > NEGLIGIBLE / 1000)[-1] + 1]


@lru_cache(maxsize=1024)
def results(settings: ExtractionSettings, assault: int, defence: int, crew: int) -> Odds[Result]:
    stopped = _chances(settings.die, defence)
    left = np.convolve(_chances(settings.die, assault), stopped[::-1])
    out = len(stopped)  # the place of 1 success left
    captured = out - 1 + boarding.to_capture(settings, crew)
    spans = left[:out], left[out:captured], left[captured:]
    return Odds(zip(RESULTS, [float(span.sum()) for span in spans], strict=True), "The extraction")


def success(settings: ExtractionSettings, assault: int, defence: int) -> float:
    """The chance of an extraction or a capture. Crew Points only decide which."""
    odds = results(settings, assault, defence, 1)
    return odds["extracted"] + odds["captured"]


@lru_cache(maxsize=8)
def grid(die: Die) -> Floats:
    """The chance that any success is left, shaped (DEFENCES, ASSAULTS)."""
    pools = [_chances(die, count) for count in range(max(*ASSAULTS, *DEFENCES) + 1)]
    exactly = np.zeros((len(pools), max(map(len, pools))))
    for row, pool in zip(exactly, pools, strict=True):
        row[: len(pool)] = pool
    fewer = exactly.cumsum(axis=1) - exactly
    chances: Floats = fewer[DEFENCES] @ exactly[ASSAULTS].T
    return chances

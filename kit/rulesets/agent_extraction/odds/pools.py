"""Exact odds for two pools of exploding dice. Listing every pair of totals would be too slow for a slider."""

from functools import lru_cache

import numpy as np

from kit.analysis.odds import Odds
from kit.analysis.pools import pool_chances
from kit.rules.dice import Die
from kit.rules.scatter import Floats
from kit.rulesets.agent_extraction.rules import boarding
from kit.rulesets.agent_extraction.rules.boarding import RESULTS, Result
from kit.rulesets.agent_extraction.settings import ExtractionSettings

ASSAULTS, DEFENCES = range(1, 31), range(31)  # the grid's dice


@lru_cache(maxsize=1024)
def results(settings: ExtractionSettings, assault: int, defence: int, crew: int) -> Odds[Result]:
    stopped = pool_chances(settings.die, defence)
    left = np.convolve(pool_chances(settings.die, assault), stopped[::-1])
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
    pools = [pool_chances(die, count) for count in range(max(*ASSAULTS, *DEFENCES) + 1)]
    exactly = np.zeros((len(pools), max(map(len, pools))))
    for row, pool in zip(exactly, pools, strict=True):
        row[: len(pool)] = pool
    fewer = exactly.cumsum(axis=1) - exactly
    chances: Floats = fewer[DEFENCES] @ exactly[ASSAULTS].T
    return chances

"""Exact odds against icepool. Both start from nothing each time, and must agree."""

import gc
import statistics
import time
from functools import _lru_cache_wrapper
from itertools import product

import icepool
import pytest

import kit
from tests.rulesets.evacuation.odds.icepool_model import left, one_shot
from tests.rulesets.spy_shuttle.odds.test_questions import oracle

CELLS = list(product(range(1, 21), range(1, 21)))


def exploding():
    """Nine more dice at most, which is about the least that agrees to a part in a million."""
    return icepool.Die([0, 0, 0, 1, 1, 2 + icepool.Again], again_depth=9, again_end=0)


def icepool_grid():
    die = exploding()
    pools = {count: count @ die for count in range(1, 21)}
    return [float((pools[assault] > pools[defence]).probability(True)) for assault, defence in CELLS]


def icepool_boarding():
    die = exploding()
    return float((12 @ die > 8 @ die).probability(True))


def measure():
    extraction, evacuation, shuttle = (
        kit.load(name).odds for name in ("agent-extraction", "evacuation", "spy-shuttle")
    )
    questions = {
        "Boarding grid, 20 × 20": (
            lambda: [1 - extraction.boarding(assault, defence, 4)["repelled"] for assault, defence in CELLS],
            icepool_grid,
        ),
        "`boarding(12, 8, 4)`": (lambda: 1 - extraction.boarding(12, 8, 4)["repelled"], icepool_boarding),
        "`pad(10, 4, 9)`": (
            lambda: evacuation.pad(10, 4, 9)[0],
            lambda: float(left(10 @ one_shot(4, 9)).probability(0)),
        ),
        "`damage(4, 3)`, all tokens": (
            lambda: shuttle.damage(4, 3, True, True, True, True)[0],
            lambda: float(oracle(4, 3, True, True, True, True).probability(0)),
        ),
    }
    for what, (ours, theirs) in questions.items():
        assert ours() == pytest.approx(theirs(), abs=1e-6)
        mine, other = _seconds(ours), _seconds(theirs)
        yield what, f"{1e3 * mine:.2f} ms against {1e3 * other:.2f} ms: {other / mine:.1f} times as fast"


def _seconds(question):
    """Every cache of the kit's is emptied first, apart from those that describe its types."""
    caches = [
        each
        for each in gc.get_objects()
        if type(each) is _lru_cache_wrapper
        and each.__module__.startswith("kit.")
        and each.__module__ != "kit.core.frozen"
    ]
    times = []
    for _ in range(15):
        for cache in caches:
            cache.cache_clear()
        began = time.process_time()
        question()
        times.append(time.process_time() - began)
    return statistics.median(times)

"""Whole games: how fast, how soon, and how it grows."""

import time

import psutil

import kit
from kit.simulation import cache, runs
from kit.simulation.match import Match

GAMES, WARM_UP = 2400, 100


def _timed(match, games, workers, seed=1):
    """Seconds to the first estimate, and to the last."""
    cache.PLAYED.clear()
    began = time.monotonic()
    times = [time.monotonic() - began for _ in runs.run([match], games, seed, workers)]
    return times[0], times[-1]


def measure():
    for name in kit.bundled():
        match = Match.of(kit.load(name))
        with runs.workers(1) as one:
            _timed(match, WARM_UP, one, seed=0)
            alone = GAMES / 2 / _timed(match, GAMES // 2, one)[1]
        with runs.workers(2) as two:
            cold, _ = _timed(match, 2 * WARM_UP, two, seed=0)
            first, whole = _timed(match, GAMES, two)
        rate = GAMES / whole
        figures = (
            f"{alone:.0f}",
            f"{rate:.0f}",
            f"{rate / alone:.2f}",
            f"{cold:.2f} s",
            f"{first:.2f} s",
            f"{whole:.1f} s",
        )
        yield match.scenario.title, " | ".join(figures)
    for name in ("orbital-barrage", "spy-shuttle"):
        with runs.workers(2) as two:
            _timed(match := Match.of(kit.load(name)), WARM_UP, two, seed=0)
            few, many = (_timed(match, games, two, seed=games)[1] for games in (500, 5000))
            family = [psutil.Process(), *psutil.Process().children(recursive=True)]
            memory = sum(process.memory_info().rss for process in family) / 1e6
        yield (
            f"{match.scenario.title}: 5,000 games against 500",
            f"{many / few:.1f} times as long, in {memory:.0f} MB",
        )

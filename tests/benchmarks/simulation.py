"""Whole games: how fast, how soon, and how it grows."""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psutil

import kit
from kit.simulation import cache, runs
from kit.simulation.match import Match

RELEASED, ROOT = "1ac9e15", Path(__file__).parents[2]
WARM_UP, BATCH, BATCHES = 100, 50, 6
PLAYER = """
import sys, time, kit
scenario = kit.load(sys.argv[1])
for seed in sys.stdin:
    began = time.process_time()
    scenario.simulate(games=int(sys.argv[2]), seed=int(seed))
    print(time.process_time() - began, flush=True)
"""


@contextmanager
def _released():
    """A folder with the released kit, from git's history."""
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.run(["git", "archive", RELEASED], cwd=ROOT, capture_output=True, check=True)
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
        yield folder


def _rates(name, *folders):
    """Games a second for the kit in each folder. They play in turn, and the first batch only warms them."""
    command = [sys.executable, "-c", PLAYER, name, str(BATCH)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    kits = [
        subprocess.Popen(
            command, cwd=folder, env=os.environ | {"PYTHONPATH": str(folder)}, text=True, **pipes
        )
        for folder in folders
    ]
    times = {each: [] for each in kits}
    for seed in range(BATCHES + 1):
        for each in kits:
            print(seed, file=each.stdin, flush=True)
            times[each].append(float(each.stdout.readline()))
    for each in kits:
        each.communicate()
    return [BATCH * BATCHES / sum(seconds[1:]) for seconds in times.values()]


def _timed(match, games, workers, seed=1, precision=None, afresh=True):
    """Seconds to the first estimate and to the last, and the games played."""
    if afresh:
        cache.PLAYED.clear()
    began, run = time.monotonic(), runs.run([match], games, seed, workers, precision)
    times = [(time.monotonic() - began, results.games) for [results] in run]
    return times[0][0], *times[-1]


def measure():
    with _released() as released:
        for name in kit.bundled():
            match, (now, then) = Match.of(kit.load(name)), _rates(name, ROOT, released)
            with runs.workers(2) as two:
                cold, *_ = _timed(match, WARM_UP, two, seed=0)
                _, whole, games = _timed(match, 10_000, two, precision=0.02)
                _, again, _ = _timed(match, 10_000, two, precision=0.02, afresh=False)
            rates = f"{now:.0f} | {then:.0f} | {now / then:.1f}"
            yield (
                match.scenario.title,
                f"{rates} | {cold:.2f} s | {games:,} games, {whole:.1f} s | {again:.2f} s",
            )
    with runs.workers(2) as two:
        _timed(match := Match.of(kit.load("orbital-barrage")), WARM_UP, two, seed=0)
        few, many = (_timed(match, games, two, seed=games)[1] for games in (500, 5000))
        family = [psutil.Process(), *psutil.Process().children(recursive=True)]
        memory = sum(process.memory_info().rss for process in family) / 1e6
    yield (
        f"{match.scenario.title}: 5,000 games against 500",
        f"{many / few:.1f} times as long, in {memory:.0f} MB",
    )

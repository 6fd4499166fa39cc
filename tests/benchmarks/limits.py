"""How soon each limit refuses, and how opening a game grows with its length. Run: python -m tests.benchmarks.limits

Times are the processor's, in a process whose memory is capped at 1 GB. The cap needs Linux.
"""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import kit
from kit.play.game import Step
from kit.rules.position import MOST_MODELS, MOST_STEPS, MOST_UNITS
from kit.scenario.definition import from_text
from tests import too_much
from tests.harness.random_play import played

CAP = 10**9
USUAL, LONG, LARGEST = "usual.game", "long.game", "largest.game"


def measure() -> list[tuple[str, str]]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        for file in too_much.FILES:
            too_much.write(file, folder)
        _save_games(folder)
        capped = subprocess.run(
            [sys.executable, "-m", "tests.benchmarks.limits", name],
            cwd=Path(__file__).parents[2],
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},  # each thread reserves memory that it never uses
            stdout=subprocess.PIPE,
            check=True,
        )
    return [(what, figure) for what, figure in json.loads(capped.stdout)]


def _save_games(folder: Path) -> None:
    game = played(kit.load("orbital-barrage"), seed=1)
    kit.save_game(game, folder / USUAL)
    game.steps = [Step(step.record, step.state) for step in game.steps * 10]
    kit.save_game(game, folder / LONG)
    unit = '[[example.units]]\nname="{}"\nside="defender"\nsize={}\nbase_mm=10\nat=[9,5]\n'
    units = "".join(unit.format(number, MOST_MODELS) for number in range(MOST_UNITS))
    game = kit.Game(from_text(too_much.HEAD + units, "largest.toml"))
    for number in range(MOST_STEPS):
        game.act("move", unit=str(number % MOST_UNITS), to=(10 + number / 100, 5), umpire=True)
    kit.save_game(game, folder / LARGEST)


def _seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def _refused(work: Callable[[], object], words: str) -> None:
    try:
        work()
    except kit.KitError as error:
        assert words in str(error), error
    else:
        raise AssertionError(f"Nothing said: {words}")


def _figures(folder: Path) -> Iterator[tuple[str, str]]:
    for name in kit.bundled():
        kit.load(name)  # imports are not what is measured
    files = {
        name: (partial(too_much.read, folder / name), words) for name, (_, words) in too_much.FILES.items()
    }
    times = {name: _seconds(partial(_refused, *case)) for name, case in (files | too_much.REQUESTS).items()}
    slowest = max(times, key=times.__getitem__)
    yield f"Slowest of {len(times)} refusals past a limit, within 1 GB", f"{times[slowest]:.2f} s ({slowest})"
    opening = {name: partial(kit.open_game, folder / name) for name in (USUAL, LONG, LARGEST)}
    usual, long = (min(_seconds(opening[name]) for _ in range(5)) for name in (USUAL, LONG))
    actions = len(opening[USUAL]().steps)
    yield f"Opening a game of {actions} actions", f"{usual:.3f} s"
    yield "Opening one ten times as long", f"{long:.3f} s ({long / usual:.1f} times)"
    yield (
        f"Opening {MOST_STEPS:,} moves of {MOST_UNITS} units of {MOST_MODELS} models, within 1 GB",
        f"{_seconds(opening[LARGEST]):.1f} s",
    )


if __name__ == "__main__":
    if len(sys.argv) == 1:
        print("\n".join(f"{what}: {figure}" for what, figure in measure()))
    else:
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP))
        print(json.dumps(list(_figures(Path(sys.argv[1])))))

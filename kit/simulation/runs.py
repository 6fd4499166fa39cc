"""Playing many games, in batches, through an executor. Each game has its own seed, so who plays it does not matter."""

import os
import pickle
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from functools import lru_cache
from itertools import takewhile
from multiprocessing import get_context, parent_process
from time import monotonic
from typing import Annotated

from pydantic import Field

from kit.bots.studies import Outcome
from kit.core.errors import KitError
from kit.core.frozen import Frozen, checked
from kit.simulation import cache
from kit.simulation.match import Match
from kit.simulation.results import Results

MOST_GAMES, MOST_WORKERS = 1_000_000, 6
FIRST_BATCH, BATCH = 4, 20
REPORT_EVERY = 0.4  # seconds
_Batch = list[Outcome] | str  # some games, or why they cannot be played


class _RunArguments(Frozen):
    games: Annotated[int, Field(ge=1, le=MOST_GAMES)]
    seed: Annotated[int, Field(ge=0, le=10**15)]
    precision: Annotated[float, Field(ge=0.001, le=0.5)] | None


def checked_size(games: int, seed: int) -> tuple[int, int]:
    """The number of games and the seed, as whole numbers within their limits."""
    asked = checked(_RunArguments, {"games": games, "seed": seed, "precision": None})
    return asked.games, asked.seed


def worker_count() -> int:
    """One for each core, up to six."""
    return min(MOST_WORKERS, os.cpu_count() or 1)


def workers(count: int | None = None, prepare: Callable[[], None] | None = None) -> ProcessPoolExecutor:
    """Processes to play games in. Each calls `prepare` first."""
    return ProcessPoolExecutor(count or worker_count(), get_context("spawn"), _start_worker, (prepare,))


def _start_worker(prepare: Callable[[], None] | None) -> None:
    """Make this worker ignore Ctrl+C, and exit when its parent does."""

    def follow_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow_parent, daemon=True).start()
    if prepare:
        prepare()


def _play(match: Match, seed: int, numbers: range) -> _Batch:
    try:
        return [match.outcome(seed, number) for number in numbers]
    except KitError as error:
        return f"The computer players cannot play this. {error}"


@lru_cache(maxsize=64)
def _unpacked(match: bytes) -> Match:
    """The match unpickled once for all its batches, so that the rules' caches find the same objects."""
    unpacked: Match = pickle.loads(match)
    return unpacked


def _play_packed(match: bytes, seed: int, numbers: range) -> _Batch:
    return _play(_unpacked(match), seed, numbers)


def _batches(games: int, slow: bool) -> Iterator[range]:
    done = 0
    while done < games:
        size = min(games - done, 1 if slow else FIRST_BATCH if done < BATCH else BATCH)
        yield range(done + 1, done + size + 1)
        done += size


def run(
    matches: Sequence[Match], games: int, seed: int, executor: Executor | None, precision: float | None = None
) -> Iterator[list[Results]]:
    """Play each match on the same seeds, all in step. Yields the results so far now and then, and at the end.

    With a `precision`, a match stops after the first batch that reaches it. An executor may state its `width`.
    Games that were played before come from the cache, in the same batches, so that a run stops where it would have.
    """
    asked = checked(_RunArguments, {"games": games, "seed": seed, "precision": precision})
    if executor is not None and (isinstance(executor, type) or not hasattr(executor, "submit")):
        raise KitError("'executor' must be a concurrent.futures executor, such as ProcessPoolExecutor(2).")
    results = [Results(match, asked.seed) for match in matches]
    keys = {each: cache.Key(each.match, asked.seed) for each in results}
    known = {each: cache.PLAYED.known(key) for each, key in keys.items()}

    def unfinished(each: Results) -> bool:
        return not (each.trouble or (asked.precision and each.is_within(asked.precision)))

    batches = takewhile(
        lambda _: any(map(unfinished, results)), _batches(asked.games, any(m.is_slow for m in matches))
    )
    jobs = ((each, numbers) for numbers in batches for each in results if unfinished(each))
    ahead = 2 * getattr(executor, "width", os.cpu_count() or 1) + 2 if executor else 1
    waiting: deque[tuple[Results, list[Outcome], Future[_Batch]]] = deque()
    reported = 0.0
    try:
        while True:
            while len(waiting) < ahead and (job := next(jobs, None)):
                each, numbers = job
                old = known[each][numbers.start - 1 : numbers.stop - 1]
                waiting.append((each, old, _submit(executor, each.match, asked.seed, numbers[len(old) :])))
            if not waiting:
                break
            each, old, future = waiting.popleft()
            if not unfinished(each):
                future.cancel()
            elif isinstance(played := future.result(), str):
                each.trouble = played
            else:
                each.add(old + played)
                if played:
                    cache.PLAYED.keep(keys[each], each.outcomes)
            if not old and monotonic() > reported + REPORT_EVERY:
                yield results
                reported = monotonic()
        yield results
    finally:
        for *_, future in waiting:
            future.cancel()


def _submit(executor: Executor | None, match: Match, seed: int, numbers: range) -> Future[_Batch]:
    if executor and numbers:
        return executor.submit(_play_packed, match.packed, seed, numbers)
    done: Future[_Batch] = Future()
    done.set_result(_play(match, seed, numbers))
    return done


def simulate(
    match: Match, games: int, seed: int, executor: Executor | None, precision: float | None = None
) -> Results:
    [results] = deque(run([match], games, seed, executor, precision), maxlen=1)[0]
    if results.trouble:
        raise KitError(results.trouble)
    return results

"""A long run, kept off the thread that answers the buttons."""

import os
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor
from contextlib import AbstractContextManager
from functools import cache
from typing import Generic, TypeVar

from kit.core.errors import KitError
from kit.panels.widgets import parts
from kit.simulation import runs, shared_pool

Finding = TypeVar("Finding")


@cache
def shared_workers() -> Executor:
    """The club's one pool, or else this notebook's own."""
    ticket = os.environ.get(shared_pool.VARIABLE)
    return shared_pool.PoolClient(ticket) if ticket else runs.workers()


class BackgroundRun(Generic[Finding]):
    """`show` gets each finding, and `end` what went wrong, if anything. Both are called with `lock` held."""

    def __init__(
        self,
        findings: Iterator[Finding],
        show: Callable[[Finding], None],
        end: Callable[[str], None],
        lock: AbstractContextManager[object],
    ) -> None:
        self._findings, self._show, self._end, self._lock = findings, show, end, lock
        self.stopped = False  # it ends with its next finding
        self.dropped = False  # nobody is listening any more
        self.thread = threading.Thread(target=self._run, daemon=True)
        self.thread.start()

    def _run(self) -> None:
        trouble = parts.trouble_with(self._follow)
        self._findings = iter(())  # which cancels the games that have not begun
        with self._lock:
            if not self.dropped:
                self._end(trouble)

    def _follow(self) -> None:
        try:
            for finding in self._findings:
                with self._lock:
                    if not self.dropped:
                        self._show(finding)
                    if self.dropped or self.stopped:
                        return
        except BrokenExecutor:
            shared_workers.cache_clear()
            raise KitError(
                "A process that was playing games has died, perhaps for lack of memory. Try again."
            ) from None

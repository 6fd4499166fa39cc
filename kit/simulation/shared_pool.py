"""One pool of low-priority workers, which a server holds for all the processes that it starts.

A page never has more jobs in the pool than would keep it busy, and holds the rest itself. So pages take turns,
and a page that closes leaves almost nothing behind.
"""

import json
import os
import pickle
import secrets
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from multiprocessing import AuthenticationError
from multiprocessing.connection import Client, Connection, Listener
from typing import Any, ParamSpec, TypeVar

import psutil

from kit.simulation import runs

VARIABLE = "KIT_POOL"  # how a process learns where the pool is
NICENESS = 10  # a page that wants a core then gets nine tenths of it
P = ParamSpec("P")
T = TypeVar("T")


def _prepare_worker(modules: str) -> None:
    sys.path.append(modules)
    if sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(NICENESS)


def _call(job: bytes) -> Any:
    return pickle.loads(job)()


class SharedPool:
    """No worker starts until there is a job. `modules` is a folder that jobs may import from."""

    def __init__(self, modules: str, count: int | None = None) -> None:
        count, key = count or runs.worker_count(), secrets.token_hex()
        self._new_workers = partial(runs.workers, count, partial(_prepare_worker, modules))
        self._workers, self._lock = self._new_workers(), threading.Lock()
        self._listener = Listener(backlog=128, authkey=key.encode())
        self.ticket = json.dumps({"address": self._listener.address, "key": key, "count": count})
        threading.Thread(target=self._listen, daemon=True).start()

    def close(self) -> None:
        self._workers.shutdown(cancel_futures=True)

    def _listen(self) -> None:
        while True:
            with suppress(ConnectionError, EOFError, AuthenticationError):  # a page may close at any moment
                threading.Thread(target=self._answer, args=[self._listener.accept()], daemon=True).start()

    def _answer(self, page: Connection) -> None:
        with page, suppress(OSError, EOFError):
            job = page.recv_bytes()
            answer: tuple[Any, Exception | None]
            try:
                answer = self._submit(job).result(), None
            except Exception as error:
                answer = None, error
            page.send(answer)

    def _submit(self, job: bytes) -> Future[Any]:
        with self._lock:
            try:
                return self._workers.submit(_call, job)
            except BrokenExecutor:  # a worker died during an earlier job, whose page was told
                self._workers = self._new_workers()
                return self._workers.submit(_call, job)


class PoolClient(Executor):
    """A page's way to the pool that gave out `ticket`."""

    def __init__(self, ticket: str) -> None:
        self._pool = json.loads(ticket)
        self._waiters = ThreadPoolExecutor(self._pool["count"] + 1)

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        return self._waiters.submit(self._ask, partial(fn, *args, **kwargs))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._waiters.shutdown(wait, cancel_futures=cancel_futures)

    def _ask(self, job: Callable[[], Any]) -> Any:
        with Client(self._pool["address"], authkey=self._pool["key"].encode()) as pool:
            pool.send(job)
            result, error = pool.recv()
        if error:
            raise error
        return result

"""The games that this process has played already, so that asking again plays only what is new."""

import threading
from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import fields

from kit.bots.studies import Outcome
from kit.simulation.match import Match

MOST_GAMES, MOST_RUNS = 100_000, 1000


class Key:
    """All that decides a run's games. A view may have no hash, so it is only compared."""

    def __init__(self, match: Match, seed: int) -> None:
        self.rules, self.keeps = match.scenario.rules, not match.own  # an own player may change at any time
        self._parts = seed, type(match), [getattr(match, field.name) for field in fields(match)]
        self._hash = hash((seed, frozenset(match.styles.items()), repr(match.scenario.settings)))

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Key) and self.rules is other.rules and self._parts == other._parts


class Cache:
    """The first games of each run. The runs that were asked for longest ago are dropped first."""

    def __init__(self) -> None:
        self._runs: OrderedDict[Key, list[Outcome]] = OrderedDict()
        self._lock, self.games = threading.Lock(), 0

    def known(self, key: Key) -> list[Outcome]:
        with self._lock:
            if not (key.keeps and key in self._runs):
                return []
            self._runs.move_to_end(key)
            return self._runs[key].copy()

    def keep(self, key: Key, outcomes: Sequence[Outcome]) -> None:
        """`outcomes` are a run's games from its first."""
        if not (key.keeps and outcomes and MOST_GAMES):
            return
        with self._lock:
            kept = self._runs.setdefault(key, [])
            kept += (new := outcomes[len(kept) : MOST_GAMES])
            self.games += len(new)
            self._runs.move_to_end(key)
            while self.games > MOST_GAMES or len(self._runs) > MOST_RUNS:
                self.games -= len(self._runs.popitem(last=False)[1])

    def clear(self) -> None:
        with self._lock:
            self._runs.clear()
            self.games = 0


PLAYED = Cache()

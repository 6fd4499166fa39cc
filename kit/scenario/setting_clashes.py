"""Settings that are each in range, but do not work together: how far one of them must give way."""

from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from typing import Any

from kit.core import words
from kit.core.errors import KitError
from kit.rules.settings import Settings, abouts

MOST_WAYS = 3


def ways_out(bundled: Settings, given: Mapping[str, Any], attempt: Callable[[dict[str, Any]], object]) -> str:
    """A sentence, or nothing if no one number mends it. `attempt` raises a KitError for settings that clash."""

    def works(name: str, value: float) -> bool:
        try:
            attempt({**given, name: value})
        except KitError:
            return False
        return True

    def ways() -> Iterator[str]:
        for name, about in abouts(type(bundled)).items():
            usual, bad = getattr(bundled, name), given.get(name)
            if isinstance(bad, int | float) and about.low <= bad <= about.high > about.low and bad != usual:
                tried = (usual, about.low if usual < bad else about.high)
                good = next((value for value in tried if works(name, value)), None)
                yield from [] if good is None else [_edge(name, good, bad, works)]

    found = list(islice(ways(), MOST_WAYS))
    return f" It works with {words.listed(found, 'or')}." if found else ""


def _edge(name: str, good: float, bad: float, works: Callable[[str, float], bool]) -> str:
    """Found by halving, to the nearest whole number."""
    way = "at most" if good < bad else "at least"
    while min(good, bad) < (middle := round((good + bad) / 2)) < max(good, bad):
        good, bad = (middle, bad) if works(name, middle) else (good, middle)
    return f"'{name}' {way} {good:g}"

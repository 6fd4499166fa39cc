"""The difference between two JSON values, so that a save holds every position without repeating it."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from typing import Any

Change = tuple[list[str | int], Any]  # a path, and the value to put there


def changes(old: Any, new: Any) -> Iterator[Change]:
    keys: Iterable[Any]
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        keys = new
    elif (
        isinstance(old, list) and isinstance(new, list) and len(old) == len(new) and isinstance(new[0], dict)
    ):
        keys = range(len(new))
    else:
        yield [], new
        return
    for key in keys:
        yield from (([key, *path], value) for path, value in changes(old[key], new[key]))


def changed(old: Any, path: Sequence[Any], value: Any) -> Any:
    """`old` with one change made. `old` itself is left alone."""
    if not path:
        return value
    new = copy(old)
    new[path[0]] = changed(old[path[0]], path[1:], value)
    return new

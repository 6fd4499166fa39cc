"""A cache for frozen values that are too large to hash at every call."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

A = TypeVar("A")
R = TypeVar("R")
MOST_KEPT = 512


def by_identity(function: Callable[[A], R]) -> Callable[[A], R]:
    """Remember a function's result for each object that it is given. An equal copy is worked out again."""
    kept: dict[int, tuple[R, A]] = {}  # the object is held, so that its id is not reused

    @wraps(function)
    def cached(value: A) -> R:
        if (found := kept.get(id(value))) is None:
            if len(kept) >= MOST_KEPT:
                kept.clear()
            found = kept[id(value)] = function(value), value
        return found[0]

    return cached

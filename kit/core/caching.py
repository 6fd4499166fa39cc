"""A cache for frozen values that are too large to hash at every call."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar, TypeVarTuple

A = TypeVar("A")
B = TypeVar("B")
R = TypeVar("R")
Many = TypeVarTuple("Many")
MOST_KEPT = 2048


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


def by_identities(function: Callable[[*Many], R]) -> Callable[[*Many], R]:
    """`by_identity`, for a function of several objects."""
    kept: dict[tuple[int, ...], tuple[R, object]] = {}

    @wraps(function)
    def cached(*values: *Many) -> R:
        if (found := kept.get(key := tuple(map(id, values)))) is None:
            if len(kept) >= MOST_KEPT:
                kept.clear()
            found = kept[key] = function(*values), values
        return found[0]

    return cached


def for_last_call(function: Callable[[A, B], R]) -> Callable[[A, B], R]:
    """Remember a function's last result, for as long as it is given the very same two objects."""
    last: tuple[A, B, R] | None = None

    @wraps(function)
    def cached(first: A, second: B) -> R:
        nonlocal last
        if (known := last) is None or known[1] is not second or known[0] is not first:
            known = last = first, second, function(first, second)
        return known[2]

    return cached

"""Remembering a script's opening moves. Until the first hit, games pass through the same few hundred positions."""

from collections.abc import Callable, Hashable
from functools import lru_cache

from kit.core.caching import by_identity
from kit.rules.actions import Move
from kit.rulesets.research_lab.state import Bearer, Generator, Race

MOST_KEPT = 4096
_kept: dict[Hashable, Move] = {}


@lru_cache(maxsize=MOST_KEPT)
def _token(values: Hashable) -> object:
    """The same object for equal values. It is quicker to hash than they are."""
    return object()


@by_identity
def _piece(unit: Bearer) -> object:
    return _token(tuple(vars(unit).values()))


@by_identity
def _prizes(generators: tuple[Generator, ...]) -> object:
    return _token(generators)


def remembered(script: Hashable, view: Race, choose: Callable[[], Move]) -> Move:
    """What `choose` gives. It must depend only on the view and on `script`, which must stand for the terrain too."""
    for unit in view.units:
        if unit.pins or len(unit.models) < unit.size:
            return choose()
    units = tuple(map(_piece, view.units))
    fields = vars(view) | {"units": units, "generators": _prizes(view.generators), "terrain": script}
    if (move := _kept.get(key := tuple(fields.values()))) is None:
        if len(_kept) >= MOST_KEPT:
            _kept.clear()
        move = _kept[key] = choose()
    return Move(move.action, **move.args)

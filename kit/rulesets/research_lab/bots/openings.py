"""Remembering a script's opening moves. Until the first hit, games pass through the same few hundred positions."""

from collections.abc import Callable, Hashable

from kit.rules.actions import Move
from kit.rulesets.research_lab.state import Race

MOST_KEPT = 2500
_kept: dict[Hashable, Move] = {}


def remembered(script: Hashable, view: Race, choose: Callable[[], Move]) -> Move:
    """What `choose` gives. It must depend only on the view's units, generators and plain fields, and on `script`."""
    if [unit for unit in view.units if unit.pins or len(unit.models) < unit.size]:
        return choose()
    records = [tuple(vars(each).values()) for each in (*view.units, *view.generators)]
    key = script, *records, *(vars(view) | {"units": (), "generators": (), "terrain": ()}).values()
    if (move := _kept.get(key)) is None:
        if len(_kept) >= MOST_KEPT:
            _kept.clear()
        move = _kept[key] = choose()
    return Move(move.action, **move.args)

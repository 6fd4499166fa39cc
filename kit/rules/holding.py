"""Who holds an objective."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from kit.rules.geometry import Point, within
from kit.rules.position import U


class Control(NamedTuple):
    side: str | None
    why: str


def near(point: Point, units: Iterable[U], limit: float) -> list[U]:
    return [unit for unit in units if unit.on_table and within(unit.gap(point), limit)]


def as_ticked(holder: str) -> Control:
    """Control as the players ticked it, which overrules the models on screen."""
    return Control(None, "not held, as ticked") if holder == "nobody" else Control(holder, "held, as ticked")


def alone(present: Sequence[U], scores: Callable[[U], bool]) -> Control:
    """Of the units at an objective, one that scores holds it, provided that no enemy is there."""
    if len({unit.side for unit in present}) > 1:
        return Control(None, "contested")
    unit = next(filter(scores, present), None)
    return Control(unit.side, f"held by {unit.name}") if unit else Control(None, "not held")


def outnumbering(strengths: Mapping[str, float]) -> Control:
    """Of two sides, the one with more at an objective holds it."""
    (_, fewer), (side, more) = sorted(strengths.items(), key=lambda each: each[1])
    if more == fewer:
        return Control(None, "contested" if more else "not held")
    return Control(side, f"held by {more:g} to {fewer:g}")

"""Tests, saves, control and game length, as far as the scenarios need them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from kit.core import words
from kit.rules.dice import Dice, Die, at_most
from kit.rules.geometry import Point, within
from kit.rules.position import Terrain
from kit.rulesets.antares.rules.squad import Squad


def needs(stat: int) -> int:
    """The highest roll that passes a test. A 1 always does, and a 10 never."""
    return min(9, max(1, stat))


def passes(stat: int) -> Die:
    """A D10 that is worth 1 when it passes a test of `stat`."""
    return at_most(needs(stat))


def mostly(inside: int, squad: Squad) -> bool:
    """Whether so many of its models in cover shelter the unit."""
    return 2 * inside > len(squad.models)


def cover(squad: Squad, terrain: Iterable[Terrain]) -> int:
    """The best bonus of any terrain that holds more than half of the unit."""
    sheltering = (piece for piece in terrain if piece.cover and mostly(piece.holds(squad.models), squad))
    return max((piece.cover for piece in sheltering), default=0)


def models_lost(hits: int, models: int, save: int, dice: Dice, name: str = "The unit", by: str = "") -> int:
    """Hits are spread evenly over the models, and one failed save removes a model."""
    if not models:
        return 0
    each, spare = divmod(hits, models)
    lost = 0
    for group, saves in ((spare, each + 1), (models - spare, each)):
        standing = group
        for attempt in range(1, saves + 1):
            which = f" (models hit {words.count(saves, 'time')}, save {attempt})" if hits > models else ""
            standing = dice.roll(
                passes(save),
                standing,
                f"{name} saves on {needs(save)} or less{which}",
                kind="Saves made",
                by=by,
                good="high",
            )
        lost += group - standing
    return lost


def near(point: Point, units: Iterable[Squad], limit: float) -> list[Squad]:
    return [unit for unit in units if unit.on_table and within(unit.gap(point), limit)]


class Control(NamedTuple):
    side: str | None
    why: str


def as_ticked(holder: str) -> Control:
    """Control as the players ticked it, which overrules the models on screen."""
    return Control(None, "not held, as ticked") if holder == "nobody" else Control(holder, "held, as ticked")


def control(present: Sequence[Squad]) -> Control:
    """Of the units at an objective, one that scores holds it, provided that no enemy is there."""
    if len({unit.side for unit in present}) > 1:
        return Control(None, "contested")
    unit = next((unit for unit in present if unit.scores), None)
    return Control(unit.side, f"held by {unit.name}") if unit else Control(None, "not held")


def order_dice(force: Iterable[Squad]) -> tuple[int, int]:
    """Order dice lost, and order dice at the start."""
    units = list(force)
    return sum(unit.order_dice for unit in units if not unit.models), sum(unit.order_dice for unit in units)


ASSUMPTIONS = (
    "A test is a D10 at or under the stat. A 1 always passes and a 10 always fails.",
    "A typical trooper has a 25 mm base, Move 5, Res 7 and Init 7. A run is two moves and a sprint three.",
    "Ranges are measured to the edge of the nearest base.",
    "Unit costs are unknown. The example forces' points are stand-ins.",
)

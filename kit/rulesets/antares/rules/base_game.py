"""Tests, saves, control and game length, as far as the scenarios need them."""

from collections.abc import Iterable, Sequence

from kit.core import words
from kit.core.caching import by_identities
from kit.rules import holding
from kit.rules.dice import Dice, Die, at_most
from kit.rules.holding import Control
from kit.rules.position import Terrain
from kit.rulesets.antares.rules.squad import Squad

SAVES = "Saves made"  # the kind of roll


def needs(stat: int) -> int:
    """The highest roll that passes a test. A 1 always does, and a 10 never."""
    return 1 if stat < 1 else 9 if stat > 9 else stat


def passes(stat: int) -> Die:
    """A D10 that is worth 1 when it passes a test of `stat`."""
    return at_most(needs(stat))


def mostly(inside: int, squad: Squad) -> bool:
    """Whether so many of its models in cover shelter the unit."""
    return 2 * inside > len(squad.models)


def cover(squad: Squad, terrain: Iterable[Terrain]) -> int:
    """The best bonus of any terrain that holds more than half of the unit."""
    return _cover(tuple(terrain), squad)


@by_identities
def _cover(terrain: tuple[Terrain, ...], squad: Squad) -> int:
    """Remembered, since each enemy that weighs a shot asks it again."""
    return max((p.cover for p in terrain if p.cover and mostly(p.holds(squad.models), squad)), default=0)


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
                kind=SAVES,
                by=by,
                good="high",
            )
        lost += group - standing
    return lost


def control(present: Sequence[Squad]) -> Control:
    return holding.alone(present, lambda unit: unit.scores)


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

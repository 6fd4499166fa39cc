"""An assault in the kit's own model: in place of shooting, a unit rushes a near enemy, fights, and falls back.

Nobody is moved. Both strike at once, with no cover, and the loser then loses as many more as it lost by.
"""

import math
from collections.abc import Iterable
from functools import lru_cache
from itertools import product, starmap
from typing import Any, NamedTuple

from kit.bots import firefight
from kit.bots.firefight import MODEL
from kit.core import words
from kit.rules import geometry
from kit.rules.dice import at_most, totals
from kit.rules.plane import circle
from kit.rules.position import U, Unit
from kit.rules.referee import Referee


class Fighter(NamedTuple):
    """A unit's figures in an assault."""

    blows: int
    hits_on: int
    saves_on: int
    wounds: int  # the failed saves that would destroy it


def gap(unit: Unit, other: Unit) -> float:
    """The distance between two units' nearest bases."""
    return min(starmap(math.dist, product(unit.models, other.models))) - unit.radius - other.radius


def in_range(unit: Unit, other: Unit, assault_range: float) -> bool:
    """A range of 0 allows no assault."""
    (here, spread), (there, reach) = circle(unit.models), circle(other.models)
    nearest = math.dist(here, there) - spread - reach - unit.radius - other.radius
    return assault_range > 0 and nearest <= assault_range and geometry.within(gap(unit, other), assault_range)


def targets(units: Iterable[U], unit: Unit, assault_range: float) -> list[U]:
    """The enemies that a unit could assault from where it stands. It need not see them."""
    enemies = (other for other in units if other.side != unit.side and other.placed and other.models)
    return [enemy for enemy in enemies if in_range(unit, enemy, assault_range)]


def require_target(ref: Referee[Any], unit: Unit, target: Unit, assault_range: float) -> None:
    firefight.require_enemy(ref, unit, target)
    if not in_range(unit, target, assault_range):
        away, reach = words.inches(max(0, gap(unit, target))), words.inches(assault_range)
        why = f"{target.name} is {away} away, and an assault reaches {reach}."
        ref.require(False, why if assault_range else "Assaults are turned off.", MODEL)


def _with_rout(mine: int, theirs: int, us: Fighter, them: Fighter) -> tuple[int, int]:
    mine, theirs = min(mine, us.wounds), min(theirs, them.wounds)
    return min(us.wounds, mine + max(0, mine - theirs)), min(them.wounds, theirs + max(0, theirs - mine))


def fight(ref: Referee[Any], unit: Unit, us: Fighter, target: Unit, them: Fighter) -> tuple[int, int]:
    """The wounds that the unit takes, and those that its target takes. The caller removes the models."""
    ref.say(f"{unit.name} assaults {target.name}.", MODEL)
    theirs = firefight.volley(ref, unit, target, us.blows, us.hits_on, them.saves_on, blows=True)[1]
    mine = firefight.volley(ref, target, unit, them.blows, them.hits_on, us.saves_on, blows=True)[1]
    mine, theirs = min(mine, us.wounds), min(theirs, them.wounds)
    lost = _with_rout(mine, theirs, us, them)
    if ref.logs:
        more, told = sum(lost) - mine - theirs, "Neither side wins the assault."
        if mine != theirs:
            winner = unit if theirs > mine else target
            told = f"{winner.name} wins the assault, {max(mine, theirs)} to {min(mine, theirs)}."
            told += f" That costs the loser {more} more." if more else ""
        ref.say(told, MODEL)
    return lost


def _failed_saves(striker: Fighter, struck: Fighter) -> dict[int, float]:
    hit, unsaved = at_most(firefight.needs(striker.hits_on)), at_most(10 - firefight.needs(struck.saves_on))
    chances = dict.fromkeys(range(min(striker.blows, struck.wounds) + 1), 0.0)
    for hits, p in totals(hit, striker.blows).items():
        for failed, q in totals(unsaved, hits).items():
            chances[min(failed, struck.wounds)] += p * q
    return chances


@lru_cache(maxsize=4096)
def expected(us: Fighter, them: Fighter) -> tuple[float, float]:
    """The average of what `fight` returns, exactly."""
    ours = theirs = 0.0
    for (a, p), (b, q) in product(_failed_saves(them, us).items(), _failed_saves(us, them).items()):
        a, b = _with_rout(a, b, us, them)
        ours, theirs = ours + a * p * q, theirs + b * p * q
    return ours, theirs

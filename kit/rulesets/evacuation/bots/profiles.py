"""A unit's figures in the kit's model of fighting: from its own profile, or else from its points.

The yardstick is a trooper: a Marine with a boltgun. `hits_on` and `saves_on` are for one trooper shooting another.
Other figures scale that chance as they do in the base game, and it is then rounded to two D10 rolls.
"""

import math
from functools import lru_cache
from typing import NamedTuple

from kit.bots import assault, firefight
from kit.rules.dice import D6, D10
from kit.rulesets.evacuation.settings import EvacuationSettings
from kit.rulesets.evacuation.state import Save, Squad

SKILL, STRENGTH, TOUGHNESS, SAVE = 4, 4, 4, 3  # a trooper's
MELEE_SKILL = 3  # the BS that hits as often as a blow does: on a 4+
BIG_GUN = (
    5  # shots that one listed weapon counts as: it fells a trooper with 5 hits in 6, and a boltgun with 1
)
MOST_SHOTS = 200


class Profile(NamedTuple):
    """One model's."""

    wounds: float
    shots: float
    hit_on: float  # by a trooper, in the open. It takes up what is lost in rounding the save
    saves_on: int


class Rolls(NamedTuple):
    """The highest D10 rolls that hit and save."""

    hits_on: int
    saves_on: int

    @property
    def chance(self) -> float:
        """That one shot takes a wound."""
        return self.hits_on * (D10.sides - self.saves_on) / D10.sides**2


def _unsaved(toughness: int, save: int) -> float:
    """The base game's chance that a boltgun's hit wounds and is not saved. Here a 6 always wounds."""
    wounds_on = min(D6.sides, max(2, 4 + toughness - STRENGTH))
    return (D6.sides + 1 - wounds_on) * (save - 1) / D6.sides**2


def _nearest(figure: float) -> int:
    return firefight.needs(math.ceil(figure - 0.5 - 1e-9))


@lru_cache(maxsize=1024)
def _profile(
    settings: EvacuationSettings, points: float, size: int, toughness: int, wounds: int, save: Save
) -> Profile:
    troopers = points / size / settings.trooper_points if points >= 1 else 1
    if not toughness and not wounds and save == "unknown":
        return Profile(troopers, troopers, settings.hits_on, settings.saves_on)
    saves_on = SAVE if save == "unknown" else D6.sides + 1 if save == "none" else int(save[0])
    softer = _unsaved(toughness or TOUGHNESS, saves_on) / _unsaved(TOUGHNESS, SAVE)
    fails = _nearest(exactly := (D10.sides - settings.saves_on) * softer)
    return Profile(wounds or 1, max(1, troopers), settings.hits_on * exactly / fails, D10.sides - fails)


def profile(settings: EvacuationSettings, unit: Squad) -> Profile:
    return _profile(settings, unit.points, unit.size, unit.toughness, unit.wounds_each, unit.save)


def wounds_left(settings: EvacuationSettings, unit: Squad) -> float:
    each = profile(settings, unit).wounds
    return len(unit.models) * each - unit.wounds % each


def troopers(settings: EvacuationSettings, unit: Squad) -> float:
    """How many troopers what is left of a unit shoots and strikes as."""
    wounds, shots, _, _ = profile(settings, unit)
    return (len(unit.models) - unit.wounds % wounds / wounds) * shots


def _whole(dice: float) -> int:
    return 1 if dice < 1 else MOST_SHOTS if dice > MOST_SHOTS else int(dice + 0.5)


def gun_range(settings: EvacuationSettings, unit: Squad) -> float:
    if not (gun := unit.gun) or gun.range <= settings.gun_range or unit.snaps:
        return settings.gun_range
    return gun.range


def shots_by_range(settings: EvacuationSettings, unit: Squad) -> tuple[tuple[float, int], ...]:
    """Each range that a unit can shoot to now, shortest first, with its shots there.

    They double in half range. A listed weapon may reach further than the rest, unless it must snap.
    """
    shots, reach = troopers(settings, unit) * settings.shots_each, settings.gun_range
    bands = (reach / 2, _whole(2 * shots)), (reach, _whole(shots))
    if (furthest := gun_range(settings, unit)) > reach:
        return *bands, (furthest, _whole(min(shots, BIG_GUN * unit.weapons_left)))
    return bands


@lru_cache(maxsize=1024)
def rolls(target: Profile, skill: int, cover: int) -> Rolls:
    """What shots at a model need. `cover` stops that many hits in six."""
    return Rolls(_nearest(target.hit_on * skill / SKILL * (1 - cover / D6.sides)), target.saves_on)


def fighter(settings: EvacuationSettings, unit: Squad, enemy: Squad) -> assault.Fighter:
    return assault.Fighter(
        _whole(troopers(settings, unit) * settings.blows_each),
        rolls(profile(settings, enemy), MELEE_SKILL, 0).hits_on,
        profile(settings, unit).saves_on,
        max(1, math.ceil(wounds_left(settings, unit) - 1e-9)),
    )

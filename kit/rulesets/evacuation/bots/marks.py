"""A unit as the computer players weigh it. The sums are kept, since many games put a unit in the same place."""

import math
from functools import cache, cached_property, lru_cache

from kit.core.caching import by_identities
from kit.rules.plane import circle
from kit.rules.position import Terrain
from kit.rulesets.evacuation.bots import profiles, stand_in
from kit.rulesets.evacuation.odds import questions
from kit.rulesets.evacuation.rules import attacks, measuring
from kit.rulesets.evacuation.rules.pad import Volley
from kit.rulesets.evacuation.rules.weapons import MELTA_BOMB
from kit.rulesets.evacuation.settings import ATTACKER, EvacuationSettings
from kit.rulesets.evacuation.state import Squad

WORTH_A_SHOT = 0.02  # structure points, on average: less is not worth standing off for
HARMLESS = 0.02  # structure points a turn: what an attacker counts for even with no weapon listed
STRIKE = 7  # inches: the usual charge
MOST_KEPT = 3000
_reaches = cache(questions.charge_reaches)


@lru_cache(maxsize=1024)
def _mean_damage(settings: EvacuationSettings, volley: Volley) -> float:
    """The structure points that a volley takes from a whole pad, on average."""
    return settings.structure - questions.structure_left(settings, [volley], settings.structure).mean


class Mark:
    """Damage is the structure points that the unit takes from the pad, on average."""

    def __init__(self, settings: EvacuationSettings, terrain: tuple[Terrain, ...], unit: Squad) -> None:
        self.settings, self.terrain, self.unit = settings, terrain, unit
        self.at, spread = circle(unit.models)
        self.size = spread + unit.radius  # from its centre to the far side of its furthest base
        self.profile, self.wounds = profiles.profile(settings, unit), profiles.wounds_left(settings, unit)
        self.worth = 1.0  # of a wound on it. An attacker's is a share of the damage that it is about to do
        self.afar = self.close = self.planted = self.turns_off = self.firing_range = 0.0
        if unit.side == ATTACKER:
            self._weigh_threat()

    def _weigh_threat(self) -> None:
        """Its damage in a turn, standing off with Heavy weapons and at close quarters, and what follows from it."""
        settings, unit, gun = self.settings, self.unit, self.unit.gun
        if unit.bombs and settings.melee == "allowed":
            self.planted = _mean_damage(settings, Volley(MELTA_BOMB, unit.bombs_left, None))
        fired = _mean_damage(settings, Volley(gun, unit.weapons_left, unit.skill)) if gun else 0
        self.afar, self.close = (fired, self.planted) if gun and gun.heavy else (0, fired + self.planted)
        if gun and self.afar > max(WORTH_A_SHOT, self.close / 4):
            self.firing_range = gun.range
        self.turns_off = max(0, measuring.to_pad(settings, self.at) - STRIKE) / max(1, unit.move)
        self.worth = (HARMLESS + self.afar + self.close / max(1, self.turns_off) ** 2) / max(1, self.wounds)

    @cached_property
    def cover(self) -> int:
        return stand_in.cover(self.terrain, self.unit.models)

    @cached_property
    def bands(self) -> tuple[tuple[float, int], ...]:
        return profiles.shots_by_range(self.settings, self.unit)

    @cached_property
    def away(self) -> float:
        """Its range to the pad."""
        return measuring.range_to_pad(self.settings, self.unit)

    @cached_property
    def sees_pad(self) -> bool:
        return not stand_in.hides_pad(self.settings, self.terrain, self.at)

    @cached_property
    def shot_at_pad(self) -> float:
        """Its damage if it fires now."""
        if not (gun := self.unit.gun) or not gun.reaches(self.away) or not self.sees_pad:
            return 0
        volley, why = attacks.aim(self.settings, self.unit, snap=self.unit.snaps)
        return 0 if why else _mean_damage(self.settings, volley)

    @property
    def charge_at_pad(self) -> float:
        """Its damage if it charges from here."""
        return _reaches(math.ceil(self.away)) * self.planted


_kept: dict[
    tuple[object, ...], Mark
] = {}  # a mark holds its settings and terrain, so their ids are not reused


@by_identities
def mark(settings: EvacuationSettings, terrain: tuple[Terrain, ...], unit: Squad) -> Mark:
    if not (found := _kept.get(key := (id(settings), id(terrain), *vars(unit).values()))):
        if len(_kept) >= MOST_KEPT:
            _kept.clear()
        found = _kept[key] = Mark(settings, terrain, unit)
    return found


@by_identities
def marks(settings: EvacuationSettings, terrain: tuple[Terrain, ...], *units: Squad) -> list[Mark]:
    return [mark(settings, terrain, unit) for unit in units]

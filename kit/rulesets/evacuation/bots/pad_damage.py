"""The damage that a unit can expect to do to the pad, by which the computer players judge it."""

import math
from functools import cache, lru_cache

from kit.rules.plane import circle
from kit.rulesets.evacuation.bots import stand_in
from kit.rulesets.evacuation.odds import questions
from kit.rulesets.evacuation.rules import attacks, measuring
from kit.rulesets.evacuation.rules.pad import Volley
from kit.rulesets.evacuation.rules.weapons import MELTA_BOMB, Weapon
from kit.rulesets.evacuation.settings import EvacuationSettings
from kit.rulesets.evacuation.state import Evacuation, Squad

_reaches = cache(questions.charge_reaches)


@lru_cache(maxsize=1024)
def mean_damage(settings: EvacuationSettings, volley: Volley) -> float:
    """The structure points that a volley takes from a whole pad, on average."""
    return settings.structure - questions.structure_left(settings, [volley], settings.structure).mean


@lru_cache(maxsize=1024)
def _damage_a_turn(
    settings: EvacuationSettings, gun: Weapon | None, guns: int, skill: int, bombs: int
) -> tuple[float, float]:
    planted = (
        mean_damage(settings, Volley(MELTA_BOMB, bombs, None)) if bombs and settings.melee == "allowed" else 0
    )
    fired = mean_damage(settings, Volley(gun, guns, skill)) if gun else 0
    return (fired, planted) if gun and gun.heavy else (0, fired + planted)


def damage_a_turn(settings: EvacuationSettings, unit: Squad) -> tuple[float, float]:
    """The structure points that a unit removes in a turn: standing off with Heavy weapons, and at close quarters."""
    return _damage_a_turn(settings, unit.gun, unit.weapons_left, unit.skill, unit.bombs_left)


def shot_at_pad(settings: EvacuationSettings, view: Evacuation, unit: Squad) -> float:
    """The structure points that a unit would remove by firing now, on average."""
    if (
        not (gun := unit.gun)
        or measuring.to_pad(settings, unit.centre) > gun.range + circle(unit.models)[1] + unit.radius
    ):
        return 0
    volley, why = attacks.aim(settings, unit, snap=unit.snaps)
    return (
        0 if why or stand_in.hides_pad(settings, view.terrain, unit.centre) else mean_damage(settings, volley)
    )


def charge_at_pad(settings: EvacuationSettings, unit: Squad) -> float:
    """The structure points that a unit would remove by charging from here, on average."""
    reaches = _reaches(math.ceil(measuring.range_to_pad(settings, unit)))
    return reaches * mean_damage(settings, Volley(MELTA_BOMB, unit.bombs_left, None))

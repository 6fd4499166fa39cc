"""What damage does to a ship, and to the shuttle's dial (S9, S10)."""

from functools import lru_cache
from typing import Literal, NamedTuple

from kit.rules.dice import Dice
from kit.rulesets.spy_shuttle.rules import combat_dice
from kit.rulesets.spy_shuttle.rules.ships import Craft, Weapon, craft
from kit.rulesets.spy_shuttle.settings import ShuttleSettings

Condition = Literal["moving", "crippled", "destroyed"]


class Harm(NamedTuple):
    damage: int = 0
    ion_crippled: bool = False


def shields_left(ship: Craft, harm: Harm) -> int:
    return max(0, ship.shields - harm.damage)


def hull_left(ship: Craft, harm: Harm) -> int:
    return max(0, ship.hull - max(0, harm.damage - ship.shields))


@lru_cache(maxsize=1024)
def top_speed(ship: Craft, harm: Harm) -> int:
    """The highest speed left on a ship's dial. Only the shuttle slows down (S9)."""
    top = ship.top_speed
    if ship.name != "shuttle":
        return top
    return 0 if harm.ion_crippled else max(0, top - (ship.hull - hull_left(ship, harm)))


@lru_cache(maxsize=1024)
def condition(ship: Craft, harm: Harm) -> Condition:
    return "destroyed" if not hull_left(ship, harm) else "moving" if top_speed(ship, harm) else "crippled"


def damaged(ship: Craft, harm: Harm, damage: int) -> Harm:
    return Harm(min(harm.damage + damage, ship.shields + ship.hull), harm.ion_crippled)


def ion_spares(settings: ShuttleSettings, ship: Craft, harm: Harm, weapon: Weapon) -> bool:
    """Whether S10 applies to an ion hit."""
    if ship != craft(settings, "shuttle") or (weapon.turret and settings.ion_turret == "does-not"):
        return False
    speed = top_speed(ship, harm)
    return 0 < speed <= settings.ion_speed or (speed == 0 and settings.ion_protects == "crippled-too")


def ionised(settings: ShuttleSettings, ship: Craft, harm: Harm, weapon: Weapon) -> Harm:
    """A ship's damage after an ion hit, which does exactly 1."""
    if ion_spares(settings, ship, harm, weapon):
        return Harm(min(harm.damage + 1, ship.shields + ship.hull - 1), ion_crippled=True)
    return damaged(ship, harm, 1)


def after_attack(
    settings: ShuttleSettings,
    ship: Craft,
    harm: Harm,
    weapon: Weapon,
    left: tuple[int, int],
    dice: Dice,
    direct_hits: bool = True,
) -> Harm:
    """A ship's damage after an attack. `left` is the uncancelled hits and criticals."""
    if weapon.ion:
        return ionised(settings, ship, harm, weapon) if any(left) else harm
    return damaged(ship, harm, combat_dice.damage_done(*left, shields_left(ship, harm), dice, direct_hits))

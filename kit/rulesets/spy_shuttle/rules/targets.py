"""Who can shoot whom, and with how many dice."""

from collections.abc import Iterator
from typing import NamedTuple

from kit.core import words
from kit.core.errors import KitError
from kit.rules.referee import BASE_GAME
from kit.rulesets.spy_shuttle.rules import asteroids, ranges, scoring
from kit.rulesets.spy_shuttle.rules.ranges import Sight
from kit.rulesets.spy_shuttle.rules.ships import Weapon
from kit.rulesets.spy_shuttle.settings import ShuttleSettings
from kit.rulesets.spy_shuttle.state import Ambush, Ship

REACH = ranges.BAND * ranges.BANDS + 1


class Shot(NamedTuple):
    attacker: Ship
    target: Ship
    weapon: Weapon
    sight: Sight | None
    attack: int
    agility: int
    fault: tuple[str, str] | None  # why it cannot be made, and the rule

    def __str__(self) -> str:
        where = ""
        if self.sight:
            obstructed = ", obstructed" if self.sight.obstructed else ""
            where = f"range {self.sight.range}, {self.sight.length:.0f} mm{obstructed}: "
        return f"{where}{words.count(self.attack, 'attack die', 'attack dice')} against {self.agility}"


def weapons(settings: ShuttleSettings, ship: Ship) -> tuple[Weapon, ...]:
    kind = ship.craft(settings)
    return (kind.primary, kind.ion) if kind.ion and ship.ion else (kind.primary,)


def weapon_of(settings: ShuttleSettings, ship: Ship, ion: bool) -> Weapon:
    weapon = weapons(settings, ship)[-1 if ion else 0]
    if weapon.ion != ion:
        raise KitError(f"{ship.name} has no ion weapon.")
    return weapon


def pools(weapon: Weapon, agility: int, band: int) -> tuple[int, int]:
    """The attack and defence dice at a range. Only primary weapons have range bonuses."""
    primary = not weapon.ion
    return weapon.dice + (primary and band == 1), agility + (primary and band == ranges.BANDS)


def shot(settings: ShuttleSettings, state: Ambush, attacker: Ship, target: Ship, weapon: Weapon) -> Shot:
    sight, own, other = None, attacker.base, target.base
    if lines := ranges.sight_lines(own, other, weapon.arc):
        # A ship's own hiding place obstructs neither side while it is still on it (S7, by ruling).
        near = asteroids.between(state.asteroids, lines)
        rocks = [a.shape for a in near if a.number not in (attacker.lair, target.lair)]
        sight = ranges.sight(own, other, rocks, weapon.arc)
    attack, agility = pools(weapon, target.craft(settings).agility, sight.range if sight else 0)
    agility += bool(sight and sight.obstructed)
    fault = _fault(settings, state, attacker, target, weapon, sight)
    return Shot(attacker, target, weapon, sight, attack, agility, fault)


def _fault(
    settings: ShuttleSettings,
    state: Ambush,
    attacker: Ship,
    target: Ship,
    weapon: Weapon,
    sight: Sight | None,
) -> tuple[str, str] | None:
    if target.side == attacker.side:
        return f"{target.name} is on the same side.", BASE_GAME
    if settings.crippled_shuttle == "does-not" and scoring.crippled(settings, attacker):
        return "By the ruling in force, a crippled shuttle does not shoot.", "S9"
    if weapon.ion and attacker.held:
        return f"{attacker.name} was forced out this round, and may fire only its primary weapon.", "S7"
    if any(rock.number != attacker.lair for rock in asteroids.beneath(state.asteroids, attacker.base)):
        return f"{attacker.name} is on an asteroid, and cannot attack.", BASE_GAME
    if ranges.touching(attacker.base, target.base):
        return f"{attacker.name} is touching {target.name}, and cannot shoot it.", BASE_GAME
    if not sight:
        return f"{target.name} is outside {attacker.name}'s arc.", BASE_GAME
    if sight.range > weapon.ranges:
        where = "away" if weapon.turret else "away inside the arc"
        why = f"{target.name} is {sight.length:.1f} mm {where}, which is beyond range {weapon.ranges}."
        return why, BASE_GAME
    return None


def shots(settings: ShuttleSettings, state: Ambush, attacker: Ship) -> Iterator[Shot]:
    """Every legal shot that a ship has."""
    own = attacker.base
    for target in state.enemies(attacker):
        if target.doomed:
            continue
        other = target.base
        for weapon in weapons(settings, attacker) if ranges.may_reach(own, other, REACH) else ():
            in_arc = ranges.sight_lines(own, other, weapon.arc)
            if in_arc and not (option := shot(settings, state, attacker, target, weapon)).fault:
                yield option

"""Who can shoot whom, and with how many dice."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from kit.core import words
from kit.core.caching import by_identity
from kit.core.errors import KitError
from kit.rules.referee import BASE_GAME
from kit.rulesets.spy_shuttle.rules import asteroids, ranges, scoring
from kit.rulesets.spy_shuttle.rules.asteroids import Asteroid
from kit.rulesets.spy_shuttle.rules.ranges import Sight
from kit.rulesets.spy_shuttle.rules.ships import Arc, Weapon
from kit.rulesets.spy_shuttle.rules.templates import Base
from kit.rulesets.spy_shuttle.settings import ShuttleSettings
from kit.rulesets.spy_shuttle.state import Ambush, Ship

REACH = ranges.BAND * ranges.BANDS + 1
LIES_KEPT = 16  # for each asteroid field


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
    lie = _lie(state.asteroids, attacker.base, target.base, weapon.arc, attacker.lair, target.lair)
    attack, agility = pools(weapon, target.craft(settings).agility, lie.band)
    agility += bool(lie.sight and lie.sight.obstructed)
    fault = _fault(settings, attacker, target, weapon, lie)
    return Shot(attacker, target, weapon, lie.sight, attack, agility, fault)


class _Lie(NamedTuple):
    """What the table says of a shot."""

    sight: Sight | None
    band: int
    on_an_asteroid: bool
    touching: bool


_last_lies: Callable[[tuple[Asteroid, ...]], dict[object, _Lie]] = by_identity(lambda field: {})


def _lie(field: tuple[Asteroid, ...], own: Base, other: Base, arc: Arc, *lairs: int | None) -> _Lie:
    """It is kept, since a shot is measured to see if there is one, to choose it and to make it."""
    kept, key = _last_lies(field), (own, other, arc, lairs)
    if not (lie := kept.get(key)):
        sight = None
        if lines := ranges.sight_lines(own, other, arc):
            # A ship's own hiding place obstructs neither side while it is still on it (S7, by ruling).
            rocks = [a.shape for a in asteroids.between(field, lines) if a.number not in lairs]
            sight = ranges.sight(own, other, rocks, arc)
        grounded = any(rock.number != lairs[0] for rock in asteroids.beneath(field, own))
        if len(kept) >= LIES_KEPT:
            kept.clear()
        lie = kept[key] = _Lie(sight, sight.range if sight else 0, grounded, ranges.touching(own, other))
    return lie


def _fault(
    settings: ShuttleSettings, attacker: Ship, target: Ship, weapon: Weapon, lie: _Lie
) -> tuple[str, str] | None:
    if target.side == attacker.side:
        return f"{target.name} is on the same side.", BASE_GAME
    if settings.crippled_shuttle == "does-not" and scoring.crippled(settings, attacker):
        return "By the ruling in force, a crippled shuttle does not shoot.", "S9"
    if weapon.ion and attacker.held:
        return f"{attacker.name} was forced out this round, and may fire only its primary weapon.", "S7"
    if lie.on_an_asteroid:
        return f"{attacker.name} is on an asteroid, and cannot attack.", BASE_GAME
    if lie.touching:
        return f"{attacker.name} is touching {target.name}, and cannot shoot it.", BASE_GAME
    if not (sight := lie.sight):
        return f"{target.name} is outside {attacker.name}'s arc.", BASE_GAME
    if lie.band > weapon.ranges:
        where = "away" if weapon.turret else "away inside the arc"
        why = f"{target.name} is {sight.length:.1f} mm {where}, which is beyond range {weapon.ranges}."
        return why, BASE_GAME
    return None


def shots(settings: ShuttleSettings, state: Ambush, attacker: Ship) -> Iterator[Shot]:
    """Every legal shot that a ship has."""
    for target, weapon in prospects(settings, state, attacker):
        if not (option := shot(settings, state, attacker, target, weapon)).fault:
            yield option


def prospects(settings: ShuttleSettings, state: Ambush, attacker: Ship) -> Iterator[tuple[Ship, Weapon]]:
    """The targets that may be in a weapon's range and arc. It is quick, and the others surely are not."""
    own, side = attacker.base, attacker.side
    for target in state.units:
        if target.side == side or not (target.placed and target.models) or target.doomed:
            continue
        if ranges.may_reach(own, other := target.base, REACH):
            for weapon in weapons(settings, attacker):
                near = weapon.ranges >= ranges.BANDS or ranges.may_reach(
                    own, other, weapon.ranges * ranges.BAND + 1
                )
                if near and ranges.may_see(own, other, weapon.arc):
                    yield target, weapon

"""How a computer player chooses its shots and spends its tokens, by the exact odds."""

import math
from functools import lru_cache
from typing import NamedTuple

from kit.rules.actions import Move
from kit.rulesets.spy_shuttle.odds import questions
from kit.rulesets.spy_shuttle.odds.questions import Tokens
from kit.rulesets.spy_shuttle.rules import damage, ranges, scoring, shooting, targets, turns
from kit.rulesets.spy_shuttle.rules.combat_dice import ATTACK, Throw
from kit.rulesets.spy_shuttle.rules.damage import Harm
from kit.rulesets.spy_shuttle.rules.ships import Craft, Weapon
from kit.rulesets.spy_shuttle.rules.templates import CORNER, STRAIGHT
from kit.rulesets.spy_shuttle.settings import EMPIRE, REBELS, ShuttleSettings
from kit.rulesets.spy_shuttle.state import Ambush, Attack, Ship

LAST_CHANCE = 2  # moves from the far edge, at which a dead spy is better than none
ION_TOKEN = 0.4  # in points of damage


class Aim(NamedTuple):
    """An attack, with all that its worth depends on but the attacker's own dice and tokens."""

    kind: Craft
    side: str
    harm: Harm
    weapon: Weapon
    agility: int
    focus: bool
    evade: bool
    spare: bool


def sparing(settings: ShuttleSettings, view: Ambush) -> bool:
    """Whether a capture is still worth trying for: the shuttle is not about to escape, nor the rebels to die."""
    shuttle = view.shuttle
    if not shuttle.models or not scoring.escorts(view):
        return bool(shuttle.models) and not _escaping(settings, shuttle)
    left = sum(ship.hull_left(settings) + ship.shields_left(settings) for ship in view.alive(REBELS))
    return left > 3 and not _escaping(settings, shuttle)


def _escaping(settings: ShuttleSettings, shuttle: Ship) -> bool:
    speed, base = shuttle.top_speed(settings), shuttle.base
    return speed > 0 and settings.width - base.at[0] - base.size / 2 < LAST_CHANCE * (
        base.size + STRAIGHT * speed
    )


def menace(kind: Craft) -> float:
    """How much the Empire wants to hit a rebel: most if it has many dice and is soon destroyed."""
    return min(4.5, 8 * kind.attack / (1 + kind.shields + kind.hull))


def _worth(aim: Aim, now: Harm) -> float:
    """What a ship's damage is worth to its enemy. Hull lost by the shuttle counts twice, since that slows it."""
    kind = aim.kind
    whole, condition = kind.shields + kind.hull, damage.condition(kind, now)
    if kind.name != "shuttle":
        worth = now.damage * (1 + now.damage / whole / 2) + 2 * (condition == "destroyed")
        return worth * (0.4 if aim.side == EMPIRE else menace(kind) / 2)
    if condition == "moving":
        return now.damage + kind.hull - damage.hull_left(kind, now)
    if aim.spare:
        return whole + kind.hull if condition == "crippled" else 0.4 * whole
    return whole + kind.hull + (now.damage if condition == "crippled" else whole + 3)


@lru_cache(maxsize=16384)
def _gain(settings: ShuttleSettings, aim: Aim, dice: int | Throw, focus: bool, lock: bool) -> float:
    left = questions.through(dice, aim.agility, Tokens(focus, lock, aim.focus, aim.evade))
    after = questions.harm_after(settings, aim.kind, aim.harm, aim.weapon, left)
    before = _worth(aim, aim.harm)
    gain = sum(p * (_worth(aim, now) - before) for now, p in after.items())
    ionises = aim.weapon.ion and damage.top_speed(aim.kind, aim.harm) > 1
    return gain + ION_TOKEN * ionises * (1 - left.get((0, 0), 0))


def _aim(settings: ShuttleSettings, target: Ship, weapon: Weapon, agility: int, spare: bool) -> Aim:
    tokens = bool(target.focus), bool(target.evade)
    return Aim(target.craft(settings), target.side, target.harm, weapon, agility, *tokens, spare)


def fire(settings: ShuttleSettings, view: Ambush, spare: bool) -> Move:
    """The shot that gains most, or none if each would do more harm than good."""
    ship = turns.next_to_fire(settings, view)[0]
    prospects = list(targets.prospects(settings, view, ship))
    if len(prospects) == 1 and not spare:  # it would not be asked to fire if that were no shot
        return taken(ship, *prospects[0])

    def gain(target: Ship, weapon: Weapon, attack: int, agility: int) -> float:
        aim = _aim(settings, target, weapon, agility, spare)
        spent = _gain(settings, aim, attack, bool(ship.focus), ship.lock == target.name)
        return max(spent, _gain(settings, aim, attack, False, False)) if spare else spent

    def hope(target: Ship, weapon: Weapon) -> float:
        """The gain at the shortest range that it could be, unobstructed. Measuring is slow, so few are measured."""
        if spare:
            return math.inf  # fewer dice may be better
        own, other = ship.base, target.base
        band = ranges.band(math.dist(own.at, other.at) - CORNER * (own.size + other.size))
        return gain(target, weapon, *targets.pools(weapon, target.craft(settings).agility, band))

    most, move = 0.0, Move(shooting.hold_fire, unit=ship.name)
    for at_best, prospect in sorted([(hope(*each), each) for each in prospects], key=lambda pair: -pair[0]):
        if at_best <= most:
            break
        shot = targets.shot(settings, view, ship, *prospect)
        if not shot.fault and (worth := gain(*prospect, shot.attack, shot.agility)) > most:
            most, move = worth, taken(ship, *prospect)
    return move


def taken(ship: Ship, target: Ship, weapon: Weapon) -> Move:
    return Move(shooting.fire, unit=ship.name, target=target.name, ion=weapon.ion)


def spend(settings: ShuttleSettings, view: Ambush, attack: Attack, spare: bool) -> Move:
    tokens = shooting.may_spend(view, attack)
    if "evade" in tokens:
        return Move(shooting.spend_evade)
    if attack.defence is not None:
        return Move(shooting.spend_focus if tokens else shooting.keep_dice)
    ship, target = view.unit(attack.attacker), view.unit(attack.target)
    focus, dice = bool(ship.focus), attack.dice
    lock = "lock" in tokens and any(dice.misses(focus))
    if spare and target.kind == "shuttle":
        aim = _aim(settings, target, targets.weapon_of(settings, ship, attack.ion), attack.agility, spare)
        ways = [(f, k) for f in (False, focus) for k in (False, "lock" in tokens and any(dice.misses(f)))]
        focus, lock = max(ways, key=lambda way: _gain(settings, aim, dice, *way))
    if lock:
        return Move(shooting.spend_lock, reroll=tuple(dice.misses(focus).symbols(ATTACK)))
    return Move(shooting.spend_focus if focus and "focus" in tokens else shooting.keep_dice)

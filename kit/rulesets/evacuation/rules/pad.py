"""Harming the pad: the base game's rolls to hit and penetrate, then E12."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import NamedTuple

from kit.core import words
from kit.rules import geometry
from kit.rules.dice import D6, Dice, Die, d
from kit.rules.geometry import Point, within
from kit.rulesets.evacuation.rules.measuring import from_pad
from kit.rulesets.evacuation.rules.weapons import Weapon
from kit.rulesets.evacuation.settings import EvacuationSettings

NOTHING, GLANCE, PENETRATE, REND = range(4)
SNAP = 1  # the BS of a Heavy weapon that moved: it needs a 6
_HAYWIRE = (NOTHING, GLANCE, GLANCE, GLANCE, GLANCE, PENETRATE)
_PLACE = 1000  # more than any pool, so that one total can hold several counts


@dataclass(frozen=True)
class Volley:
    """Some weapons of one kind. With no `skill` they hit automatically."""

    weapon: Weapon
    count: int
    skill: int | None

    @property
    def shots(self) -> int:
        return self.count * self.weapon.shots


class Harm(NamedTuple):
    glancing: int
    penetrating: int


def at_range(weapon: Weapon, half: bool) -> Weapon:
    """The weapon as fired within `half` range or beyond it, where Melta does not count."""
    return replace(weapon, special=None) if weapon.special == "melta" and not half else weapon


def from_afar(weapon: Weapon, away: float) -> Weapon:
    """The weapon as fired from this many inches."""
    return at_range(weapon, within(away, weapon.range / 2))


@cache
def at_least(face: int) -> Die:
    return D6.worth(lambda rolled: rolled >= face)


def scatter_die(settings: EvacuationSettings) -> Die:
    symbols = ("arrow",) * (D6.sides - settings.scatter_hits) + ("hit",) * settings.scatter_hits
    return Die(tuple(int(symbol == "hit") for symbol in symbols), symbols=symbols, called="scatter die")


def scatter(settings: EvacuationSettings, aim: Point, dice: Dice, who: str, less: int = 0) -> Point:
    """Where something aimed at a point lands: the scatter die, then 2D6 inches less `less`."""
    if dice.roll(scatter_die(settings), 1, who, kind="Scatter dice on target", good="high"):
        return aim
    length = dice.roll(D6, 2, f"{who}, inches of scatter", kind="Inches of scatter", good="low") - less
    return geometry.towards(aim, dice.bearing(who, aim), length) if length > 0 else aim


def blast_covers(settings: EvacuationSettings, weapon: Weapon, landing: Point) -> bool:
    return within(float(from_pad(settings, landing)), weapon.blast / 2)


def hits(settings: EvacuationSettings, volley: Volley, dice: Dice) -> int:
    weapon = volley.weapon
    if volley.skill is None:
        return volley.shots
    if weapon.blast:
        landings = (
            scatter(settings, settings.pad, dice, f"Blast {shot + 1}", volley.skill)
            for shot in range(volley.shots)
        )
        return sum(blast_covers(settings, weapon, landing) for landing in landings)
    needs = max(2, 7 - volley.skill)
    roll = partial(dice.roll, at_least(needs), kind="Hits on the pad", good="high")
    first = roll(volley.shots, f"To hit on {needs}+")
    return first + roll(volley.shots - first if weapon.twin_linked else 0, f"Twin-linked rerolls on {needs}+")


def _tally(dice: Dice, die: Die, count: int, grade: Callable[[int], int], why: str) -> Counter[int]:
    """One throw of a pool, counted by what each die does."""
    graded = Die(
        tuple(_PLACE ** grade(value) // _PLACE for value in die.values), counts=(1, _PLACE, _PLACE**2)
    )
    total = dice.roll(graded, count, why, kind="Armour dice that glance or better", good="high")
    return Counter({kind: total // _PLACE ** (kind - 1) % _PLACE for kind in (GLANCE, PENETRATE, REND)})


def penetrate(settings: EvacuationSettings, weapon: Weapon, count: int, dice: Dice) -> Harm:
    special, results = weapon.special, Counter[int]()
    armour = min(settings.armour, settings.lance_armour) if special == "lance" else settings.armour
    why = f"Strength {weapon.strength} against Armour {armour}"

    def grade(roll: int) -> int:
        total = weapon.strength + roll
        return PENETRATE if total > armour else GLANCE if total == armour else NOTHING

    def one_die(face: int) -> int:
        if special == "haywire":
            return _HAYWIRE[face - 1]
        if face == D6.sides and special in ("rending", "gauss"):
            return REND if special == "rending" else max(GLANCE, grade(face))
        return grade(face)

    if special in ("melta", "armourbane"):
        results.update(
            grade(dice.roll(D6, 2, f"Hit {hit + 1}, {why}", kind="Armour rolls on 2D6", good="high"))
            for hit in range(count)
        )
    elif special == "ordnance":
        for hit in range(count):
            pair = _tally(dice, D6, 2, grade, f"Hit {hit + 1}, {why}, the higher die")
            results[max(+pair, default=NOTHING)] += 1
    else:
        results = _tally(dice, D6, count, one_die, "Haywire" if special == "haywire" else why)
        results += _tally(dice, d(3), results[REND], lambda more: grade(D6.sides + more), "Rending, D3 more")
    return Harm(results[GLANCE], results[PENETRATE])


def structure_lost(settings: EvacuationSettings, harm: Harm, dice: Dice) -> int:
    """The structure points that these hits remove (E12). No weapon's AP adds to these rolls."""
    lost = 0
    for kind, count, needs in zip(
        Harm._fields, harm, (settings.glancing_on, settings.penetrating_on), strict=True
    ):
        why = f"{words.count(count, f'{kind} hit')}, damage on {needs}+"
        lost += dice.roll(at_least(needs), count, why, kind="Hits that damage the pad", good="high")
    return lost

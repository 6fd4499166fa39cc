"""Harming the pad: the base game's rolls to hit and penetrate, then E12."""

from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial
from typing import NamedTuple

from kit.core import words
from kit.rules import geometry
from kit.rules.dice import D6, Dice, Die, d
from kit.rules.geometry import Point, within
from kit.rulesets.evacuation.rules.measuring import to_pad
from kit.rulesets.evacuation.rules.weapons import Special, Weapon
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
    return _plain(weapon) if weapon.special == "melta" and not half else weapon


@cache
def _plain(weapon: Weapon) -> Weapon:
    return replace(weapon, special=None)


def from_afar(weapon: Weapon, away: float) -> Weapon:
    """The weapon as fired from this many inches."""
    return at_range(weapon, within(away, weapon.range / 2))


@cache
def at_least(face: int) -> Die:
    return D6.worth(lambda rolled: rolled >= face)


@lru_cache(maxsize=16)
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
    return within(to_pad(settings, landing), weapon.blast / 2)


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
    return first + (
        roll(volley.shots - first, f"Twin-linked rerolls on {needs}+") if weapon.twin_linked else 0
    )


def _grade(needs: int, roll: int) -> int:
    return PENETRATE if roll > needs else GLANCE if roll == needs else NOTHING


@cache
def _graded(die: Die, needs: int, special: Special | None = None) -> Die:
    """A die whose total counts each kind of result. `needs` is the roll that glances."""

    def grade(face: int) -> int:
        if special == "haywire":
            return _HAYWIRE[face - 1]
        if face == D6.sides and special in ("rending", "gauss"):
            return REND if special == "rending" else max(GLANCE, _grade(needs, face))
        return _grade(needs, face)

    return Die(tuple(_PLACE ** grade(face) // _PLACE for face in die.values), counts=(1, _PLACE, _PLACE**2))


def _tally(dice: Dice, graded: Die, count: int, why: str) -> tuple[int, int, int]:
    """One throw of a pool: the dice that glance, that penetrate and that rend."""
    total = dice.roll(graded, count, why, kind="Armour dice that glance or better", good="high")
    return total % _PLACE, total // _PLACE % _PLACE, total // _PLACE**2


def penetrate(settings: EvacuationSettings, weapon: Weapon, count: int, dice: Dice) -> Harm:
    special = weapon.special
    armour = min(settings.armour, settings.lance_armour) if special == "lance" else settings.armour
    why, needs = f"Strength {weapon.strength} against Armour {armour}", armour - weapon.strength
    if special in ("melta", "armourbane"):
        results = [
            _grade(needs, dice.roll(D6, 2, f"Hit {hit + 1}, {why}", kind="Armour rolls on 2D6", good="high"))
            for hit in range(count)
        ]
    elif special == "ordnance":
        whys = (f"Hit {hit + 1}, {why}, the higher die" for hit in range(count))
        pairs = (_tally(dice, _graded(D6, needs), 2, each) for each in whys)
        results = [PENETRATE if through else GLANCE if glances else NOTHING for glances, through, _ in pairs]
    else:
        why = "Haywire" if special == "haywire" else why
        glances, through, rend = _tally(dice, _graded(D6, needs, special), count, why)
        more = _tally(dice, _graded(d(3), needs - D6.sides), rend, "Rending, D3 more") if rend else (0, 0)
        return Harm(glances + more[0], through + more[1])
    return Harm(results.count(GLANCE), results.count(PENETRATE))


def structure_lost(settings: EvacuationSettings, harm: Harm, dice: Dice) -> int:
    """The structure points that these hits remove (E12). No weapon's AP adds to these rolls."""
    lost = 0
    for kind, count, needs in zip(
        Harm._fields, harm, (settings.glancing_on, settings.penetrating_on), strict=True
    ):
        if count:
            why = f"{words.count(count, f'{kind} hit')}, damage on {needs}+"
            lost += dice.roll(at_least(needs), count, why, kind="Hits that damage the pad", good="high")
    return lost

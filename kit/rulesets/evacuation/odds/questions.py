"""Evacuation's exact odds."""

import math
from collections.abc import Iterable
from functools import lru_cache
from itertools import count, pairwise
from typing import Annotated

import numpy as np
from pydantic import Field

from kit.analysis.odds import Odds
from kit.analysis.questions import exact, last_turn, question
from kit.display.charts import Bars, chance_bars
from kit.rules.dice import D6, NEGLIGIBLE, Dice, totals
from kit.rules.geometry import Point, within
from kit.rules.position import Layout
from kit.rules.scatter import chance_covered
from kit.rulesets.evacuation.rules import attacks, landing, measuring, pad, reserves
from kit.rulesets.evacuation.rules.pad import Volley
from kit.rulesets.evacuation.rules.weapons import Special, Weapon
from kit.rulesets.evacuation.settings import ATTACKER, EvacuationSettings, Slot
from kit.rulesets.evacuation.state import Squad

MOST_SHOTS = 1000
SCATTER_INCHES = totals(D6, 2)


class EvacuationOdds:
    """The exact questions that `scenario.odds` answers."""

    def __init__(self, settings: EvacuationSettings) -> None:
        self._settings = settings

    @question
    def arrival(
        self, slot: Slot, transport: bool = False, scout: bool = False, move_through_cover: bool = False
    ) -> Odds[int]:
        """The turn on which a unit arrives, if the game lasts that long."""
        unit = Squad(name="Unit", side=ATTACKER, slot=slot, transport=transport, scout=scout)
        return arrival(self._settings, unit.but(move_through_cover=move_through_cover))

    @question
    def pad(
        self,
        shots: Annotated[int, Field(ge=0, le=MOST_SHOTS)],
        skill: Annotated[int, Field(ge=1, le=5)] | None,
        strength: Annotated[int, Field(ge=1, le=10)],
        special: Special | None = None,
        twin_linked: bool = False,
    ) -> Odds[int]:
        """Structure points left on a whole pad. With no `skill`, every shot hits."""
        weapon = Weapon("weapon", 0, strength, special, twin_linked=twin_linked)
        return structure_left(self._settings, [Volley(weapon, shots, skill)], self._settings.structure)

    def game_length(self) -> Odds[int]:
        """The last turn, if the pad stands."""
        return last_turn(self._settings.length)


@lru_cache(maxsize=16)
def _passes(face: int) -> float:
    return exact(lambda dice: reserves.roll_for(reserves.Need(face, "", ""), dice)[0])[True]


def arrival(settings: EvacuationSettings, unit: Squad, first_roll: int = 1) -> Odds[int]:
    chances, waiting = [], 1.0
    for turn in count(first_roll):
        passes = _passes(reserves.need(settings, unit, turn).face)
        chances.append((turn, waiting * passes))
        waiting *= 1 - passes
        if waiting < NEGLIGIBLE:
            break
    return Odds(chances, "Turn of arrival")


def by_turn(odds: Odds[int], turn: int) -> float:
    return sum(chance for when, chance in odds.items() if when <= turn)


def charge_reaches(away: float) -> float:
    """The chance that a charge covers this many inches."""
    return exact(lambda dice: within(away, attacks.roll_charge(dice)))[True]


def chance_of_a_hit_face(settings: EvacuationSettings) -> float:
    return settings.scatter_hits / D6.sides


def blast_hits(settings: EvacuationSettings, weapon: Weapon, skill: int) -> float:
    """The chance that a blast aimed at the pad's centre covers some of the pad."""
    # One quarter of each ring is cut wherever the answer can change.
    (x, y), radius = settings.pad, weapon.blast / 2
    across, up = settings.pad_width / 2, settings.pad_depth / 2
    corner, towards_it, covered = math.hypot(across, up), math.atan2(up, across), 0.0
    for roll, chance in SCATTER_INCHES.items():
        if (ring := roll - skill) <= 0:
            covered += chance
            continue
        spread = math.acos(max(-1, min(1, (ring**2 + corner**2 - radius**2) / (2 * ring * corner))))
        sides = math.acos(min(1, (across + radius) / ring)), math.asin(min(1, (up + radius) / ring))
        cuts = np.unique(
            np.clip([0, *sides, towards_it - spread, towards_it + spread, math.pi], 0, math.pi / 2)
        )
        for start, end in pairwise(cuts.tolist()):
            at = x + ring * math.cos((start + end) / 2), y + ring * math.sin((start + end) / 2)
            covered += chance * (end - start) / (math.pi / 2) * pad.blast_covers(settings, weapon, at)
    return 1 - (1 - chance_of_a_hit_face(settings)) * (1 - covered)


@lru_cache(maxsize=1024)
def shot_does_damage(settings: EvacuationSettings, weapon: Weapon, skill: int | None) -> float:
    """The chance that one shot removes a structure point."""

    def damage(dice: Dice) -> int:
        return pad.structure_lost(settings, pad.penetrate(settings, weapon, 1, dice), dice)

    if weapon.blast and skill is not None:
        return blast_hits(settings, weapon, skill) * exact(damage)[1]
    hits = exact(lambda dice: pad.hits(settings, Volley(weapon, 1, skill), dice))
    return hits.mean / weapon.shots * exact(damage)[1]


def structure_left(settings: EvacuationSettings, volleys: Iterable[Volley], structure: int) -> Odds[int]:
    left: Odds[int] = Odds([(structure, 1.0)])
    for volley in volleys:
        p = shot_does_damage(settings, volley.weapon, volley.skill)
        for _ in range(volley.shots):
            left = Odds(
                (max(0, points - lost), q * r)
                for points, q in left.items()
                for lost, r in enumerate((1 - p, p))
            )
    return left.named("Structure points left")


def mishap_chance(settings: EvacuationSettings, layout: Layout[Squad], unit: Squad, aim: Point) -> float:
    """The chance of a mishap. Each pair of bases, and each table edge, spoils one arc of each ring."""
    unit = landing.base_to_base(unit, aim)
    low, high = measuring.centre_limits(settings, unit)
    to_edges, outward = np.concatenate([high - aim, aim - low]), np.vstack([np.eye(2), -np.eye(2)])
    offsets, reaches = [], []
    for other in layout.standing():
        if other.name != unit.name:
            offsets.append((np.array(other.models)[:, None] - np.array(unit.models)).reshape(-1, 2))
            reach = unit.radius + other.radius + landing.mishap_gap(settings, unit, other)
            reaches.append(np.full(len(offsets[-1]), reach))
    scattered = 0.0
    for ring, chance in SCATTER_INCHES.items():
        # The arc past an edge is the arc within this chord of the ring's outermost point.
        chords = np.sqrt(2 * ring * np.maximum(ring - to_edges, 0))
        each = np.concatenate([*reaches, chords])
        scattered += chance * float(chance_covered(np.vstack([*offsets, ring * outward]), each, {ring: 1}))
    stays = chance_of_a_hit_face(settings)
    return min(1, stays * bool(landing.mishap_cause(settings, layout, unit, aim)) + (1 - stays) * scattered)


def deep_strike(settings: EvacuationSettings, layout: Layout[Squad], unit: Squad, aim: Point) -> Odds[str]:
    risk = mishap_chance(settings, layout, unit, aim)
    fates = [(str(fate), risk * p) for fate, p in exact(landing.roll_mishap).items()]
    return Odds([("lands", 1 - risk), *fates], "How the Deep Strike ends")


def fate_bars(odds: Odds[str]) -> Bars:
    """How a Deep Strike ends, likeliest first."""
    fates = sorted(odds.items(), key=lambda fate: -fate[1])
    return chance_bars(odds.title, {fate.title(): p for fate, p in fates}, "Lands")


def outnumbers(chances: Iterable[tuple[float, float]], points: float) -> float:
    """The chance that units, each given as (points, chance of being there), total more than `points`."""
    short = np.zeros(round(points) + 1)  # the chance of each whole total that is not more
    short[0] = 1
    for worth, chance in chances:
        with_it = np.concatenate([np.zeros(round(worth)), short])[: len(short)]
        short = (1 - chance) * short + chance * with_it
    return max(0.0, 1 - float(short.sum()))

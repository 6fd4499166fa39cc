"""How the computer defends."""

import math
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import NamedTuple

from kit.bots import firefight
from kit.rules import geometry
from kit.rules.actions import Move
from kit.rules.geometry import Point
from kit.rulesets.evacuation.bots import movement, stand_in
from kit.rulesets.evacuation.rules import landing, measuring
from kit.rulesets.evacuation.settings import EvacuationSettings
from kit.rulesets.evacuation.state import Evacuation, Squad

HARMLESS = 0.02  # structure points a turn: what an enemy counts for even with no weapon listed
STRIKE = 7  # inches: the usual charge
SCREEN = 4  # inches from the pad, where a unit stands to block a charge


class Threat(NamedTuple):
    worth: float  # of killing one of its troopers
    charging: bool  # whether its bombs are about to reach the pad
    at: Point


@lru_cache(maxsize=256)
def _threat(settings: EvacuationSettings, enemy: Squad) -> Threat:
    (afar, close), at = movement.damage_a_turn(settings, enemy), enemy.centre
    turns_off = max(0, measuring.to_pad(settings, at) - STRIKE) / max(1, enemy.move)
    worth = (HARMLESS + afar + close / max(1, turns_off) ** 2) / max(1, stand_in.troopers(settings, enemy))
    return Threat(worth, enemy.bombs_left > 1 and close > afar and turns_off <= 2, at)


@lru_cache(maxsize=16)
def _threats(settings: EvacuationSettings, enemies: tuple[Squad, ...]) -> list[Threat]:
    """Each enemy's threat. It is the same for every defender that moves in a turn."""
    return [_threat(settings, enemy) for enemy in enemies]


@dataclass(frozen=True)
class Plan:
    hunts: bool  # whether it leaves the ground round the pad

    def move(self, settings: EvacuationSettings, view: Evacuation, unit: Squad, rng: Random) -> Point | None:
        start, reach, pace = unit.centre, settings.gun_range, max(1, unit.move)

        def appeal(threat: Threat) -> float:
            return threat.worth / max(1, (math.dist(start, threat.at) - reach) / pace)

        threats = sorted(_threats(settings, tuple(view.attackers)), key=appeal, reverse=True)
        if not threats:
            return None
        target = threats[0]
        if math.dist(start, target.at) > reach:
            goal = self._within_range(settings, start, target.at)
            walk = movement.step_towards(settings, view, unit, goal, unit.move)
            if not walk or any(math.dist(walk, threat.at) <= reach for threat in threats):
                return walk
            return movement.step_towards(settings, view, unit, goal, stand_in.run(settings, unit))
        # It has its shot. It may also block a charge, or set off after the next, if it keeps that shot.
        rim = measuring.rim(settings, target.at)
        goal = geometry.towards(rim, geometry.bearing_of(rim, target.at), SCREEN)
        if not (target.charging and math.dist(start, goal) <= 2 * unit.move):
            others = (threat.at for threat in threats if math.dist(start, threat.at) > reach)
            if not self.hunts or not (at := next(others, None)):
                return None
            goal = self._within_range(settings, start, at)
        to = movement.step_towards(settings, view, unit, goal, unit.move)
        return to if to and math.dist(to, target.at) <= reach else None

    def _within_range(self, settings: EvacuationSettings, start: Point, enemy: Point) -> Point:
        length = math.dist(start, enemy) - settings.gun_range + 2 * movement.NEAR_ENOUGH
        goal = geometry.towards(start, geometry.bearing_of(start, enemy), length)
        if self.hunts or measuring.to_pad(settings, goal) <= settings.deployment_range:
            return goal
        rim = measuring.rim(settings, goal)
        return geometry.towards(rim, geometry.bearing_of(rim, goal), settings.deployment_range)

    def shoot(self, settings: EvacuationSettings, view: Evacuation, unit: Squad, rng: Random) -> Move | None:
        if not (enemies := firefight.targets(settings, view, unit.side, unit.centre)):
            return None
        worst = max(enemies, key=lambda enemy: _threat(settings, enemy).worth) if enemies[1:] else enemies[0]
        return Move(stand_in.open_fire, unit=unit.name, target=worst.name)


def misplacement(settings: EvacuationSettings, view: Evacuation, unit: Squad) -> Point:
    """A safe place for a misplaced unit, as far from the pad as there is."""
    low, high = measuring.centre_limits(settings, landing.base_to_base(unit, (0, 0)))
    (left, near), (right, far) = low.tolist(), high.tolist()
    corners = ((left, far), (right, far), (left, near), (right, near))
    safe = (at for at in corners if not landing.mishap_cause(settings, view, unit, at))
    return next(safe, None) or landing.suggested_spot(settings, view, unit, near_pad=False)

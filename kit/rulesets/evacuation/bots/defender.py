"""How the computer defends."""

import math
from dataclasses import dataclass
from random import Random

from kit.bots import firefight
from kit.core.caching import by_identities
from kit.rules.actions import Move
from kit.rules.geometry import Point
from kit.rules.position import Terrain
from kit.rulesets.evacuation.bots import movement, pad_damage, profiles, stand_in, tactics
from kit.rulesets.evacuation.bots.tactics import Mark
from kit.rulesets.evacuation.rules import landing, measuring
from kit.rulesets.evacuation.settings import EvacuationSettings
from kit.rulesets.evacuation.state import Evacuation, Squad

HARMLESS = 0.02  # structure points a turn: what an enemy counts for even with no weapon listed
OWN_WOUND = 0.005  # and what a defender's wound counts for
STRIKE = 7  # inches: the usual charge
SCREEN = 4  # inches from the pad, where a unit stands to block a charge


def _turns_off(settings: EvacuationSettings, enemy: Squad) -> float:
    return max(0, measuring.to_pad(settings, enemy.centre) - STRIKE) / max(1, enemy.move)


@by_identities
def _threat(settings: EvacuationSettings, terrain: tuple[Terrain, ...], enemy: Squad) -> Mark:
    """An enemy, with each of its wounds worth a share of the damage that it is about to do."""
    (afar, close), mark = pad_damage.damage_a_turn(settings, enemy), tactics.mark(settings, terrain, enemy)
    damage = HARMLESS + afar + close / max(1, _turns_off(settings, enemy)) ** 2
    return Mark(*mark[:-1], damage / max(1, mark.wounds))


@by_identities
def _threats(settings: EvacuationSettings, terrain: tuple[Terrain, ...], *enemies: Squad) -> list[Mark]:
    """They are the same for every defender that moves in a turn."""
    return [_threat(settings, terrain, enemy) for enemy in enemies]


def _between(start: Point, end: Point, length: float) -> Point:
    share = length / (math.dist(start, end) or 1)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


@dataclass(frozen=True)
class Plan:
    hunts: bool  # whether it leaves the ground round the pad

    def move(self, settings: EvacuationSettings, view: Evacuation, unit: Squad, rng: Random) -> Point | None:
        if not (threats := _threats(settings, view.terrain, *view.attackers)):
            return None
        start, reach, pace = unit.centre, settings.gun_range, max(1, unit.move)
        if (furthest := profiles.gun_range(settings, unit)) > reach:
            return _man_the_guns(settings, view, unit, threats, furthest)
        target, away, appeal = threats[0], 0.0, -1.0
        for threat in threats:
            gap = math.dist(start, threat.at)
            if (soon := threat.worth * pace / max(pace, gap - reach)) > appeal:
                target, away, appeal = threat, gap, soon
        if to := _block(settings, view, unit, target.unit):
            return to
        sees = away <= reach and not firefight.screen(settings, view.terrain, start, target.at)
        if sees and not reach / 2 < away < reach / 2 + pace:
            return None  # it has its shot, and cannot double it
        goal = _between(
            start, target.at, away - reach / 2 + movement.NEAR_ENOUGH if away > reach / 2 else pace
        )
        if not self.hunts and measuring.to_pad(settings, goal) > settings.deployment_range:
            goal = _between(measuring.rim(settings, goal), goal, settings.deployment_range)
            if sees or math.dist(goal, target.at) > reach:
                return None
        walks = sees or firefight.targets(settings, view, unit.side, _between(start, goal, unit.move))
        return movement.step_towards(
            settings, view, unit, goal, unit.move if walks else stand_in.run(settings, unit)
        )

    def shoot(self, settings: EvacuationSettings, view: Evacuation, unit: Squad, rng: Random) -> Move | None:
        threats = _threats(settings, view.terrain, *view.attackers)
        return tactics.best_attack(settings, view, unit, threats, OWN_WOUND)[1]


def _block(settings: EvacuationSettings, view: Evacuation, unit: Squad, enemy: Squad) -> Point | None:
    """A place in the way of an enemy whose bombs are about to reach the pad, unless a friend is in its way."""
    if enemy.bombs_left < 2 or settings.melee == "forbidden" or _turns_off(settings, enemy) > 1.5:
        return None
    post = _between(measuring.rim(settings, enemy.centre), enemy.centre, SCREEN)
    if math.dist(unit.centre, post) > unit.move + 2 or any(
        friend.gap(post) < 1.5 for friend in view.defenders
    ):
        return None
    return movement.step_towards(settings, view, unit, post, unit.move)


def _man_the_guns(
    settings: EvacuationSettings, view: Evacuation, unit: Squad, threats: list[Mark], reach: float
) -> Point | None:
    """Heavy weapons stay still. With no target, they walk to the worst threat's line of fire on the pad."""
    start = unit.centre
    for threat in threats:
        if math.dist(start, threat.at) <= reach and not firefight.screen(
            settings, view.terrain, start, threat.at
        ):
            return None
    worst = max(threats, key=lambda threat: threat.worth).at
    post = _between(measuring.rim(settings, worst), worst, SCREEN)
    return movement.step_towards(settings, view, unit, post, unit.move)


def misplacement(settings: EvacuationSettings, view: Evacuation, unit: Squad) -> Point:
    """A safe place for a misplaced unit, as far from the pad as there is."""
    low, high = measuring.centre_limits(settings, landing.base_to_base(unit, (0, 0)))
    (left, near), (right, far) = low.tolist(), high.tolist()
    corners = ((left, far), (right, far), (left, near), (right, near))
    safe = (at for at in corners if not landing.mishap_cause(settings, view, unit, at))
    return next(safe, None) or landing.suggested_spot(settings, view, unit, near_pad=False)

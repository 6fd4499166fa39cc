"""How the computer defends."""

import math
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from kit.bots import firefight
from kit.core.caching import by_identities
from kit.rules.actions import Move
from kit.rules.geometry import Point
from kit.rulesets.evacuation.bots import movement, stand_in, tactics
from kit.rulesets.evacuation.bots.marks import Mark
from kit.rulesets.evacuation.bots.movement import between
from kit.rulesets.evacuation.rules import landing, measuring
from kit.rulesets.evacuation.settings import EvacuationSettings
from kit.rulesets.evacuation.state import Evacuation, Squad

OWN_WOUND = 0.005  # structure points a turn: what a defender's wound counts for
SCREEN = 4  # inches from the pad, where a unit stands to block a charge


class Intent(NamedTuple):
    """What a unit would like to do, whatever its friends do."""

    post: Point | None = None  # where it could block a charge
    goal: Point | None = None  # where it goes otherwise
    runs: bool = False


def _post(enemy: Mark) -> Point:
    """The place just off the pad, on an enemy's way to it."""
    return between(measuring.rim(enemy.settings, enemy.at), enemy.at, SCREEN)


@by_identities
def _intent(hunts: bool, own: Mark, threats: list[Mark]) -> Intent:
    settings, start, move = own.settings, own.at, own.unit.move
    reach, pace = settings.gun_range, max(1, move)
    if own.bands[-1][0] > reach:  # Heavy weapons stay still, or else walk to the worst threat's line of fire
        stays = tactics.has_a_target(own, start, own.bands[-1][0], threats)
        return Intent() if stays else Intent(goal=_post(max(threats, key=lambda threat: threat.worth)))
    target, away, appeal = threats[0], 0.0, -1.0
    for threat in threats:
        gap = math.dist(start, threat.at)
        if (soon := threat.worth if gap - reach < pace else threat.worth * pace / (gap - reach)) > appeal:
            target, away, appeal = threat, gap, soon
    post = (
        _post(target) if target.planted and target.turns_off <= 1.5 and target.unit.bombs_left > 1 else None
    )
    post = post if post and math.dist(start, post) <= move + 2 else None
    sees = away <= reach and not firefight.screen(settings, own.terrain, start, target.at)
    if sees and not reach / 2 < away < reach / 2 + pace:
        return Intent(post)  # it has its shot, and cannot double it
    goal = between(start, target.at, away - reach / 2 + movement.NEAR_ENOUGH if away > reach / 2 else pace)
    if not hunts and measuring.to_pad(settings, goal) > settings.deployment_range:
        goal = between(measuring.rim(settings, goal), goal, settings.deployment_range)
        if sees or math.dist(goal, target.at) > reach:
            return Intent(post)
    return Intent(
        post, goal, not (sees or tactics.has_a_target(own, between(start, goal, move), reach, threats))
    )


@dataclass(frozen=True)
class Plan:
    hunts: bool  # whether it leaves the ground round the pad

    def move(self, view: Evacuation, own: Mark, enemies: list[Mark], rng: Random) -> Point | None:
        if not enemies:
            return None
        settings, unit, (post, goal, runs) = own.settings, own.unit, _intent(self.hunts, own, enemies)
        blocks = post and all(friend.gap(post) >= 1.5 for friend in view.defenders)
        if post and blocks and (to := movement.step_towards(settings, view, unit, post, unit.move)):
            return to
        if not goal:
            return None
        return movement.step_towards(
            settings, view, unit, goal, stand_in.run(settings, unit) if runs else unit.move
        )

    def shoot(self, view: Evacuation, own: Mark, enemies: list[Mark], rng: Random) -> Move | None:
        return tactics.best_attack(view, own, enemies, OWN_WOUND)[1]


def misplacement(settings: EvacuationSettings, view: Evacuation, unit: Squad) -> Point:
    """A safe place for a misplaced unit, as far from the pad as there is."""
    low, high = measuring.centre_limits(settings, landing.base_to_base(unit, (0, 0)))
    (left, near), (right, far) = low.tolist(), high.tolist()
    corners = ((left, far), (right, far), (left, near), (right, near))
    safe = (at for at in corners if not landing.mishap_cause(settings, view, unit, at))
    return next(safe, None) or landing.suggested_spot(settings, view, unit, near_pad=False)

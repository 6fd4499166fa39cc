"""Whether a computer player's unit should assault, or shoot."""

import math
from collections.abc import Iterator

from kit.bots import assault, firefight
from kit.rules.actions import Move
from kit.rulesets.custom.bots import stand_in
from kit.rulesets.custom.bots.survey import moves_left
from kit.rulesets.custom.mission import Mission
from kit.rulesets.custom.parts.block import Offer
from kit.rulesets.custom.rules import turns
from kit.rulesets.custom.state import Battle, Troop

# What a unit's own losses count for beside the enemy's: in the open, and against an enemy that has an objective.
CAUTION, CAUTION_AT_OBJECTIVE = 0.9, 0.4
PRESSED = 2  # the moves before a count from which an objective matters more than losses


def _has_objective(mission: Mission, view: Battle, unit: Troop) -> bool:
    for marker in view.markers:
        held = None if marker.gone else mission.reach(marker.group, "hold")
        if marker.carrier == unit.name or (held and unit.gap(marker.at) <= held[0]):
            return True
    return False


def _by_shooting(mission: Mission, view: Battle, unit: Troop, target: Troop) -> float:
    """About how many models a unit's guns would remove: from this enemy if it can see it, or else from another."""
    model, at = mission.model, unit.centre
    for enemy in (target, *view.standing()):
        if (
            enemy.side != unit.side
            and math.dist(at, enemy.centre) <= stand_in.gun_range(model, unit)
            and stand_in.sees(model, view, at, enemy.centre)
        ):
            hits = stand_in.shots(model, unit) * (unit.hits_on or model.hits_on) / 10
            return min(
                hits * (10 - firefight.needs(stand_in.save(model, view, enemy))) / 10, 0.8 * len(enemy.models)
            )
    return 0


def weighed(mission: Mission, view: Battle, side: str, least: float) -> Iterator[tuple[float, Move]]:
    """Each assault that should gain more than `least` models over shooting, after that gain."""
    model, pressed = mission.model, moves_left(mission, view)[2] <= PRESSED
    for unit, target in stand_in.near_enemies(mission, view, side):
        ours, theirs = assault.expected(stand_in.fighter(model, unit), stand_in.fighter(model, target))
        at_objective = (
            pressed and theirs - ours * CAUTION_AT_OBJECTIVE > least and _has_objective(mission, view, target)
        )
        gain = theirs - ours * (CAUTION_AT_OBJECTIVE if at_objective else CAUTION)
        gain -= _by_shooting(mission, view, unit, target) if gain > least else 0
        if gain > least and assault.in_range(unit, target, model.assault_range):
            yield gain, Move(stand_in.assault, unit=unit.name, target=target.name)


def offers(mission: Mission, view: Battle, side: str) -> Iterator[Offer]:
    """A button for each assault that a side may make. The best is wise, once the side has begun to move."""
    if not view.modelled or view.phase != "play" or turns.mover(mission, view) != side:
        return
    begun = view.marched or any(unit.pace != "still" for unit in view.force(side))
    for place, (gain, move) in enumerate(
        sorted(weighed(mission, view, side, -math.inf), key=lambda each: -each[0])
    ):
        label = f"{move.args['unit']}: assault {move.args['target']}"
        yield Offer(label, move, firefight.MODEL, begun and gain > 0 and not place)


def best(mission: Mission, view: Battle, side: str) -> Move | None:
    return max(weighed(mission, view, side, 0), key=lambda each: each[0], default=(0, None))[1]

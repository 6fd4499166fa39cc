"""Whom a computer player's unit attacks, and how. It judges by the VP at stake, and not by models alone."""

import math

from kit.bots import firefight
from kit.rules.actions import Move
from kit.rules.geometry import Point
from kit.rulesets.antares.bots import fighting
from kit.rulesets.research_lab.bots import stand_in
from kit.rulesets.research_lab.bots.situation import Situation
from kit.rulesets.research_lab.rules import fields, lab
from kit.rulesets.research_lab.state import Bearer

MODEL_VP = 0.15  # what any model is taken to be worth
NERVE = 0.5  # the weight that a side that is behind gives its own losses


def _harm(now: Situation, unit: Bearer, lost: float) -> float:
    """What such losses cost a unit's side. VP are lost only with the last model, so the cost rises steeply."""
    settings = now.settings
    if unit.carrying:
        stake: float = settings.held_vp * len(unit.carrying)
    elif now.lab_can_be_won:
        force = now.friends if unit.side == now.side else now.rivals
        stake = settings.lab_vp / len([each for each in force if not each.carrying])
    else:
        stake = 0
    return MODEL_VP * lost + stake * (lost / len(unit.models)) ** 2


def assault_worth(now: Situation, unit: Bearer, enemy: Bearer) -> float:
    mine, theirs = fighting.assault_losses(now.settings, unit, enemy)
    cost = _harm(now, unit, mine)
    return _harm(now, enemy, theirs) - (cost * NERVE if now.lead < 0 else cost)


def shot_worth(now: Situation, unit: Bearer, enemy: Bearer, through: float = 1) -> float:
    return _harm(now, enemy, through * fighting.shot_losses(now.settings, now.view, unit, enemy))


def _share_through(now: Situation, around: list[fields.Field], start: Point, end: Point) -> float:
    return math.prod([field.passes_on / 10 for field in fields.crossed(now.settings, around, start, end)])


def ranked(now: Situation, unit: Bearer) -> list[tuple[float, Move]]:
    """Every shot and assault that a unit could make on an enemy, with its worth, the best first."""
    settings, view, found = now.settings, now.view, []
    shots, assaults = fighting.targets(settings, view, unit), fighting.assault_targets(settings, view, unit)
    around = fields.working(settings, view) if shots else []
    for enemy in shots:
        worth = shot_worth(now, unit, enemy, _share_through(now, around, unit.centre, enemy.centre))
        found.append((worth, Move(stand_in.open_fire, unit=unit.name, target=enemy.name)))
    for enemy in assaults:
        worth = assault_worth(now, unit, enemy)
        found.append((worth, Move(stand_in.assault, unit=unit.name, target=enemy.name)))
    return sorted(found, key=lambda each: -each[0])


def best(now: Situation, unit: Bearer) -> Move:
    """A unit's best attack from where it stands, or else to hold its fire."""
    if should_fell_lab(now) and not stand_in.why_lab_is_safe(now.settings, now.view, unit):
        return Move(stand_in.fire_at_lab, unit=unit.name)
    found = ranked(now, unit)
    return found[0][1] if found and found[0][0] > 0 else Move(stand_in.hold_fire, unit=unit.name)


def prey(now: Situation, unit: Bearer) -> list[Bearer]:
    """The enemies that a walk may bring in reach, and that are better assaulted than shot. The best is first."""
    (at, spread), found = unit.circle, []
    if not now.settings.assault_range:
        return []
    reach = unit.move + now.settings.assault_range + spread
    for enemy in now.enemies:
        there, size = enemy.circle
        if math.dist(at, there) < reach + size:
            worth = assault_worth(now, unit, enemy)
            if worth > 0 and (gain := worth - shot_worth(now, unit, enemy)) > 0:
                found.append((gain, enemy))
    return [enemy for _, enemy in sorted(found, key=lambda each: -each[0])]


def _damage(now: Situation, unit: Bearer) -> float:
    """What a unit's shots do to the lab on average, if nothing deflects them."""
    gun = now.settings.gun(unit)
    each = sum(stand_in.damage_die(gun.sv, now.settings.damage_threshold).values) / 10
    return len(unit.models) * gun.shots * firefight.needs(gun.hits_on - unit.pins) / 10 * each


def should_fell_lab(now: Situation) -> bool:
    """Whether the enemy is the stronger in the lab, and the guns that bear on it can fell it in time."""
    settings, view = now.settings, now.view
    goes, left = max(0, settings.turns - view.turn), settings.damage_value - view.lab_damage
    if not (settings.lab_vp and now.lab_can_be_won and (theirs := in_the_lab(now, now.rivals))):
        return False
    if theirs <= in_the_lab(now, now.friends):
        return False
    guns = [(u, _damage(now, u) * (goes + (u.order != "used"))) for u in now.friends if u.placed]
    return sum([damage for _, damage in guns]) >= left and left <= sum(
        damage for unit, damage in guns if not stand_in.why_lab_is_safe(settings, view, unit)
    )


def in_the_lab(now: Situation, force: list[Bearer]) -> int:
    """The strength of these units, of those that are in the lab."""
    return sum([len(unit.models) for unit in force if unit.placed and lab.inside(now.settings, unit)])

"""What a unit can reach, see and do to another in the kit's model. Its actions, players and screen all ask here."""

import math
from typing import Any, NamedTuple

from kit.bots import assault, firefight, ground, steering
from kit.bots.assault import Fighter
from kit.rules.geometry import Point, within
from kit.rules.position import Terrain
from kit.rulesets.antares.odds import casualties
from kit.rulesets.antares.rules import base_game
from kit.rulesets.antares.rules.squad import Squad
from kit.rulesets.antares.settings import AntaresSettings
from kit.rulesets.antares.state import Engagement, Q


class Attack(NamedTuple):
    target: Squad
    assaults: bool  # or else it shoots
    gain: float  # the models that the target loses on average, less those that the attacker does


def going(settings: AntaresSettings, view: Engagement[Any], start: Point, end: Point) -> float:
    """How much of a move the straight way takes."""
    return ground.going(view.ground(settings), start, end, settings.rough_going)


def stride(
    settings: AntaresSettings, view: Engagement[Any], unit: Squad, goal: Point, allowance: float
) -> Point:
    """Where so much of a move takes a unit, straight towards a goal."""
    return steering.stride(settings, unit, goal, allowance, view.ground(settings), settings.rough_going)


def targets(settings: AntaresSettings, view: Engagement[Q], unit: Squad, at: Point | None = None) -> list[Q]:
    """The enemies that a unit could shoot from where it stands, or from `at`, nearest first."""
    if not unit.shots or not (at or unit.placed):
        return []
    terrain = view.ground(settings)
    seen = view if terrain is view.terrain else view.but(terrain=terrain)
    return firefight.targets(settings, seen, unit.side, at or unit.centre, settings.range_of(unit))


def hidden(settings: AntaresSettings, view: Engagement[Q], unit: Squad) -> list[tuple[Q, Terrain]]:
    """The enemies in range that a unit cannot see, each with the piece in the way."""
    if not (unit.placed and (gun := settings.gun(unit)).shots):
        return []
    at, terrain = unit.centre, view.ground(settings)
    near = (e for e in view.standing() if e.side != unit.side and within(math.dist(at, e.centre), gun.reach))
    return [(e, piece) for e in near if (piece := firefight.screen(settings, terrain, at, e.centre))]


def assault_targets(settings: AntaresSettings, view: Engagement[Q], unit: Squad) -> list[Q]:
    return assault.targets(view.units, unit, settings.assault_range) if unit.placed else []


def save_of(settings: AntaresSettings, view: Engagement[Any], target: Squad, sv: int) -> int:
    """What a unit saves on against a shot of this strike value."""
    cover = base_game.cover(target, view.ground(settings))
    return target.res + cover + settings.dug_in_bonus * target.dug_in - sv


def fighter(settings: AntaresSettings, unit: Squad) -> Fighter:
    """A list gives no figures for an assault, so the model's stand in. Only Res and pins are the unit's own."""
    models = len(unit.models)
    return Fighter(
        models * settings.blows_each, settings.hits_on - unit.pins, unit.res - settings.gun_sv, models
    )


def shot_losses(settings: AntaresSettings, view: Engagement[Any], firer: Squad, target: Squad) -> float:
    """The models that a shot removes on average, if nothing deflects it."""
    gun = settings.gun(firer)
    shots, save = len(firer.models) * gun.shots, save_of(settings, view, target, gun.sv)
    return casualties.from_volley(shots, gun.hits_on - firer.pins, len(target.models), save)


def assault_losses(settings: AntaresSettings, unit: Squad, target: Squad) -> tuple[float, float]:
    """The models that a unit loses in an assault on average, and those that its target loses."""
    return assault.expected(fighter(settings, unit), fighter(settings, target))


def attacks(settings: AntaresSettings, view: Engagement[Any], unit: Squad) -> list[Attack]:
    """Every shot and assault that a unit could make from where it stands. The greatest gain comes first."""
    found = [Attack(e, False, shot_losses(settings, view, unit, e)) for e in targets(settings, view, unit)]
    for enemy in assault_targets(settings, view, unit):
        mine, theirs = assault_losses(settings, unit, enemy)
        found.append(Attack(enemy, True, theirs - mine))
    return sorted(found, key=lambda attack: -round(attack.gain, 9))

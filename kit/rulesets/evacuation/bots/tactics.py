"""What both sides' computer players share: the order of a turn, and whom to shoot or assault."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from kit.bots import assault, firefight
from kit.rules.actions import Move
from kit.rules.geometry import Point
from kit.rulesets.evacuation.bots import profiles, stand_in
from kit.rulesets.evacuation.bots.marks import Mark, mark, marks
from kit.rulesets.evacuation.rules import attacks, battle, turns
from kit.rulesets.evacuation.settings import ATTACKER, EvacuationSettings
from kit.rulesets.evacuation.state import Evacuation, Squad


@dataclass(frozen=True)
class Tactics:
    """A turn in the base game's order: every move, then every shot, then every charge."""

    move: Callable[[Evacuation, Mark, list[Mark], Random], Point | None]  # given one unit, and its enemies
    shoot: Callable[[Evacuation, Mark, list[Mark], Random], Move | None]

    def play(self, settings: EvacuationSettings, view: Evacuation, rng: Random) -> Move:
        side, terrain = view.playing, view.terrain
        mine: list[Squad] = []
        others: list[Squad] = []
        for unit in view.units:
            if unit.placed and unit.models:
                (mine if unit.side == side else others).append(unit)
        enemies = marks(settings, terrain, *others)
        if moving := not stand_in.shooting_has_begun(view):
            for unit in _yet_to_go(mine, [unit.has_moved for unit in mine]):
                if to := self.move(view, mark(settings, terrain, unit), enemies, rng):
                    return Move(battle.move, unit=unit.name, to=to)
        if moving or not stand_in.charging_has_begun(view):
            for unit in _yet_to_go(mine, [unit.shot or bool(unit.fired) for unit in mine]):
                if not unit.ran and (shot := self.shoot(view, mark(settings, terrain, unit), enemies, rng)):
                    return shot
        for unit in mine if side == ATTACKER else ():
            if unit.bombs and stand_in.may_charge(settings, view, unit):
                return Move(attacks.charge, unit=unit.name)
        return Move(turns.end_turn)


def _yet_to_go(units: list[Squad], gone: list[bool]) -> list[Squad]:
    """The units that have not acted, starting after the last that did, so that those who passed come last."""
    after = len(gone) - gone[::-1].index(True) if True in gone else 0
    return units[after:] + [unit for unit, went in zip(units[:after], gone, strict=False) if not went]


def has_a_target(own: Mark, at: Point, reach: float, enemies: list[Mark]) -> bool:
    near = [enemy.at for enemy in enemies if math.dist(at, enemy.at) <= reach]
    return not all(firefight.screen(own.settings, own.terrain, at, there) for there in near)


def best_attack(
    view: Evacuation, own: Mark, enemies: list[Mark], own_worth: float
) -> tuple[float, Move | None]:
    """The shot or assault that gains most on average, and that gain. Each wound taken costs `own_worth`."""
    settings, unit, start, gains = own.settings, own.unit, own.at, []
    charge, skill, bands = settings.assault_range + own.size, unit.skill, own.bands
    for place, enemy in enumerate(enemies):
        away = math.dist(start, enemy.at)
        for reach, shots in bands:
            if away <= reach:
                dealt = shots * _chance(enemy.profile, skill, enemy.cover)
                gains.append((enemy.worth * min(dealt, enemy.wounds), -away, place, True))
                break
        if away <= charge + enemy.size and stand_in.may_assault(settings, view, unit, enemy.unit):
            taken, dealt = assault.expected(*stand_in.fighters(settings, unit, enemy.unit))
            gains.append((enemy.worth * dealt - own_worth * taken, -away, place, False))
    for gain, _, place, shoots in sorted(gains, reverse=True):
        if gain > 0 and not (shoots and firefight.screen(settings, own.terrain, start, enemies[place].at)):
            action = stand_in.open_fire if shoots else stand_in.assault
            return gain, Move(action, unit=unit.name, target=enemies[place].unit.name)
    return 0, None


@lru_cache(maxsize=1024)
def _chance(target: profiles.Profile, skill: int, cover: int) -> float:
    return profiles.rolls(target, skill, cover).chance


def every_attack(settings: EvacuationSettings, view: Evacuation, unit: Squad) -> list[Move]:
    """Each way for a unit to use its shot."""
    near = (
        e for e in view.standing() if e.side != unit.side and stand_in.may_assault(settings, view, unit, e)
    )
    at_pad = unit.side == ATTACKER and stand_in.may_fire_at_pad(settings, view, unit)
    return [
        *[Move(attacks.fire, unit=unit.name)] * at_pad,
        *(
            Move(stand_in.open_fire, unit=unit.name, target=e.name)
            for e in stand_in.targets(settings, view, unit)
        ),
        *(Move(stand_in.assault, unit=unit.name, target=e.name) for e in near),
    ]

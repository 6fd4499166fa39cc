"""What both sides' computer players share: the order of a turn, and whom to shoot or assault."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from kit.bots import assault, firefight
from kit.core.caching import by_identities
from kit.rules.actions import Move
from kit.rules.geometry import Point
from kit.rules.plane import circle
from kit.rules.position import Terrain
from kit.rulesets.evacuation.bots import profiles, stand_in
from kit.rulesets.evacuation.rules import attacks, battle, turns
from kit.rulesets.evacuation.settings import ATTACKER, EvacuationSettings
from kit.rulesets.evacuation.state import Evacuation, Squad


@dataclass(frozen=True)
class Tactics:
    """A turn in the base game's order: every move, then every shot, then every charge."""

    move: Callable[[EvacuationSettings, Evacuation, Squad, Random], Point | None]
    shoot: Callable[[EvacuationSettings, Evacuation, Squad, Random], Move | None]

    def play(self, settings: EvacuationSettings, view: Evacuation, rng: Random) -> Move:
        side = view.playing
        mine = [unit for unit in view.units if unit.side == side and unit.placed and unit.models]
        if not stand_in.shooting_has_begun(view):
            for unit in _yet_to_go(mine, [unit.has_moved for unit in mine]):
                if to := self.move(settings, view, unit, rng):
                    return Move(battle.move, unit=unit.name, to=to)
        if not stand_in.charging_has_begun(view):
            for unit in _yet_to_go(mine, [bool(unit.shot or unit.fired) for unit in mine]):
                if not unit.ran and (shot := self.shoot(settings, view, unit, rng)):
                    return shot
        for unit in mine if side == ATTACKER else ():
            if stand_in.may_charge(settings, view, unit):
                return Move(attacks.charge, unit=unit.name)
        return Move(turns.end_turn)


def _yet_to_go(units: list[Squad], gone: list[bool]) -> list[Squad]:
    """The units that have not acted, starting after the last that did, so that those who passed come last."""
    after = len(gone) - gone[::-1].index(True) if True in gone else 0
    return units[after:] + [unit for unit, went in zip(units[:after], gone, strict=False) if not went]


class Mark(NamedTuple):
    """An enemy, as the players weigh it."""

    unit: Squad
    at: Point
    size: float  # from its centre to the far side of its furthest base
    wounds: float
    profile: profiles.Profile
    cover: int
    worth: float = 1  # of a wound on it


@by_identities
def mark(settings: EvacuationSettings, terrain: tuple[Terrain, ...], unit: Squad) -> Mark:
    (at, spread), wounds = circle(unit.models), profiles.wounds_left(settings, unit)
    profile, cover = profiles.profile(settings, unit), stand_in.cover(terrain, unit.models)
    return Mark(unit, at, spread + unit.radius, wounds, profile, cover)


def best_attack(
    settings: EvacuationSettings, view: Evacuation, unit: Squad, marks: list[Mark], own_worth: float
) -> tuple[float, Move | None]:
    """The shot or assault that gains most on average, and that gain. Each wound taken costs `own_worth`."""
    (start, spread), bands, skill = circle(unit.models), profiles.shots_by_range(settings, unit), unit.skill
    charge, gains = settings.assault_range + spread + unit.radius, []
    for place, (enemy, at, size, wounds, profile, cover, worth) in enumerate(marks):
        away = math.dist(start, at)
        for reach, shots in bands:
            if away <= reach:
                dealt = shots * profiles.rolls(profile, skill, cover).chance
                gains.append((worth * (dealt if dealt < wounds else wounds), -away, place, True))
                break
        if away <= charge + size and stand_in.may_assault(settings, view, unit, enemy):
            taken, dealt = assault.expected(*stand_in.fighters(settings, unit, enemy))
            gains.append((worth * dealt - own_worth * taken, -away, place, False))
    for gain, _, place, shoots in sorted(gains, reverse=True):
        if gain > 0 and not (shoots and firefight.screen(settings, view.terrain, start, marks[place].at)):
            action = stand_in.open_fire if shoots else stand_in.assault
            return gain, Move(action, unit=unit.name, target=marks[place].unit.name)
    return 0, None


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

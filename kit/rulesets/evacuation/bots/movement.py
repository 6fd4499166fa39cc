"""What the computer players share: the order of a turn, finding a way, and expected damage to the pad."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from kit.bots import steering
from kit.rules import forces
from kit.rules.actions import Move
from kit.rules.geometry import Point
from kit.rulesets.evacuation.bots import stand_in
from kit.rulesets.evacuation.odds import questions
from kit.rulesets.evacuation.rules import attacks, battle, measuring, turns
from kit.rulesets.evacuation.rules.pad import Volley
from kit.rulesets.evacuation.rules.weapons import MELTA_BOMB, Weapon
from kit.rulesets.evacuation.settings import ATTACKER, Edge, EvacuationSettings
from kit.rulesets.evacuation.state import Evacuation, Squad

NEAR_ENOUGH = 1.0  # inches from its goal, at which a unit has arrived
DETOURS = ((0, 1), (30, 1), (-30, 1), (0, 0.6), (60, 1), (-60, 1), (0, 0.3), (90, 0.7), (-90, 0.7))
ENTRY_POINTS = 11  # places tried along an edge


@dataclass(frozen=True)
class Tactics:
    """A turn in the base game's order: every move, then every shot, then every charge."""

    move: Callable[[EvacuationSettings, Evacuation, Squad, Random], Point | None]
    shoot: Callable[[EvacuationSettings, Evacuation, Squad, Random], Move | None]

    def play(self, settings: EvacuationSettings, view: Evacuation, rng: Random) -> Move:
        mine = [unit for unit in view.units if unit.side == view.playing and unit.placed and unit.models]
        if not stand_in.shooting_has_begun(view):
            for unit in _yet_to_go(mine, [unit.has_moved for unit in mine]):
                if to := self.move(settings, view, unit, rng):
                    return Move(battle.move, unit=unit.name, to=to)
        if not stand_in.charging_has_begun(view):
            for unit in _yet_to_go(mine, [bool(unit.shot or unit.fired) for unit in mine]):
                if not unit.ran and (shot := self.shoot(settings, view, unit, rng)):
                    return shot
        for unit in mine if view.playing == ATTACKER else ():
            if stand_in.may_charge(settings, view, unit):
                return Move(attacks.charge, unit=unit.name)
        return Move(turns.end_turn)


def _yet_to_go(units: list[Squad], gone: list[bool]) -> list[Squad]:
    """The units that have not acted, starting after the last that did, so that those who passed come last."""
    after = len(gone) - gone[::-1].index(True) if True in gone else 0
    return units[after:] + [unit for unit, went in zip(units[:after], gone, strict=False) if not went]


def first_reachable(view: Evacuation, unit: Squad, places: Iterable[Point]) -> Point | None:
    return next((at for at in places if not stand_in.in_the_way(view, unit, at)), None)


def step_towards(
    settings: EvacuationSettings, view: Evacuation, unit: Squad, goal: Point, length: float
) -> Point | None:
    """A clear place up to `length` towards a goal, round whatever is in the way."""
    if (length := min(length, math.dist(unit.centre, goal))) < min(NEAR_ENOUGH, unit.move) or not length:
        return None
    to = first_reachable(view, unit, steering.detours(settings, unit, goal, length, DETOURS))
    return to if to and on_the_table(settings, unit, to) else None


def on_the_table(settings: EvacuationSettings, unit: Squad, at: Point) -> bool:
    """Whether a unit would be wholly on the table there. The umpire may have left it over the edge."""
    return math.dist(at, forces.room_for(settings, unit, at)) < 1e-7


def entry_points(settings: EvacuationSettings, unit: Squad, edge: Edge, length: float) -> list[Point]:
    """Places along its edge that an arriving unit can reach with a move of `length`."""
    (left, near), (right, far) = (
        forces.room_for(settings, unit, corner) for corner in ((0, 0), (settings.width, settings.depth))
    )
    front, back = measuring.span_from_edge(settings, edge, unit)
    inward = max(0, length - (back - front) - 1e-3)
    if left > right or near > far:
        return []
    shares = [point / (ENTRY_POINTS - 1) for point in range(ENTRY_POINTS)]
    if edge in ("left", "right"):
        x = min(right, left + inward) if edge == "left" else max(left, right - inward)
        return [(x, near + (far - near) * share) for share in shares]
    y = min(far, near + inward) if edge == "near" else max(near, far - inward)
    return [(left + (right - left) * share, y) for share in shares]


@lru_cache(maxsize=1024)
def mean_damage(settings: EvacuationSettings, volley: Volley) -> float:
    """The structure points that a volley takes from a whole pad, on average."""
    return settings.structure - questions.structure_left(settings, [volley], settings.structure).mean


@lru_cache(maxsize=1024)
def _damage_a_turn(
    settings: EvacuationSettings, gun: Weapon | None, guns: int, skill: int, bombs: int
) -> tuple[float, float]:
    planted = (
        mean_damage(settings, Volley(MELTA_BOMB, bombs, None)) if bombs and settings.melee == "allowed" else 0
    )
    fired = mean_damage(settings, Volley(gun, guns, skill)) if gun else 0
    return (fired, planted) if gun and gun.heavy else (0, fired + planted)


def damage_a_turn(settings: EvacuationSettings, unit: Squad) -> tuple[float, float]:
    """The structure points that a unit removes in a turn: standing off with Heavy weapons, and at close quarters."""
    return _damage_a_turn(settings, unit.gun, unit.weapons_left, unit.skill, unit.bombs_left)


def shot_at_pad(settings: EvacuationSettings, unit: Squad) -> float:
    """The structure points that a unit would remove by firing now, on average."""
    if not unit.gun:
        return 0
    volley, why = attacks.aim(settings, unit, snap=unit.snaps)
    return 0 if why else mean_damage(settings, volley)

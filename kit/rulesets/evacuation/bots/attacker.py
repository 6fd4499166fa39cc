"""How the computer attacks."""

import math
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import get_args

from kit.bots import firefight, steering
from kit.rules import crowding, geometry
from kit.rules.actions import Move
from kit.rules.geometry import Point
from kit.rulesets.evacuation.bots import movement, stand_in
from kit.rulesets.evacuation.rules import attacks, measuring, set_up
from kit.rulesets.evacuation.settings import Edge, EvacuationSettings
from kit.rulesets.evacuation.state import Evacuation, Squad

LIKELY_CHARGE = 8  # inches
WORTH_A_SHOT = 0.02  # structure points, on average: less is not worth passing up an enemy for
TOO_GOOD_TO_MISS = 0.25


def _under_fire(defenders: list[tuple[Point, float, float]], at: Point) -> float:
    """The troopers that could move and shoot at this place."""
    return sum([troopers for centre, reach, troopers in defenders if math.dist(centre, at) <= reach])


def _guns(settings: EvacuationSettings, view: Evacuation) -> list[tuple[Point, float, float]]:
    return [(u.centre, settings.gun_range + u.move, stand_in.troopers(settings, u)) for u in view.defenders]


def _firing_range(settings: EvacuationSettings, unit: Squad) -> float:
    """The range that a unit fires at the pad from, or 0 if it does better to close in."""
    afar, close = movement.damage_a_turn(settings, unit)
    return unit.gun.range if unit.gun and afar > max(WORTH_A_SHOT, close / 4) else 0


@lru_cache(maxsize=256)
def _entry_points(settings: EvacuationSettings, unit: Squad, edge: Edge) -> list[list[tuple[float, Point]]]:
    """Where a unit can come on with a move, a run or neither, and how far each place is from the pad."""
    return [
        [(measuring.to_pad(settings, at), at) for at in movement.entry_points(settings, unit, edge, length)]
        for length in (unit.move, stand_in.run(settings, unit), 0)
    ]


@dataclass(frozen=True)
class Plan:
    gathers: bool  # whether it waits for its reserves, and fights the defenders while there is time

    def _waits(self, settings: EvacuationSettings, view: Evacuation, unit: Squad, away: float) -> bool:
        """Whether a unit holds back: until the rest of the assault has arrived, or it must set off to be in time."""
        turns_needed = (away - LIKELY_CHARGE) / max(1, unit.move)
        if not self.gathers or view.turn + turns_needed >= settings.turns - 1:
            return False
        return any(not (each.drops or _firing_range(settings, each)) for each in view.reserves)

    def _enter(self, settings: EvacuationSettings, view: Evacuation, unit: Squad) -> Point | None:
        """Where a reserve comes on: with Heavy weapons the safest place in range, and otherwise the nearest."""
        assert unit.edge
        guns, reach = _guns(settings, view), _firing_range(settings, unit)
        walks, runs, stays = _entry_points(settings, unit.but(rolled=None, arrived=0), unit.edge)
        if not walks:
            return None
        if in_range := [point for point in stays + walks + runs if point[0] <= reach]:
            places = sorted(in_range, key=lambda point: (_under_fire(guns, point[1]), -point[0]))
        elif not reach and self._waits(settings, view, unit, min(stays)[0]):
            places = sorted(stays, key=lambda point: (_under_fire(guns, point[1]), point[0]))
        else:
            shoots = firefight.targets(settings, view, unit.side, min(walks)[1])
            places = sorted(walks if shoots else runs)
        return movement.first_reachable(view, unit, (at for _, at in places))

    def move(self, settings: EvacuationSettings, view: Evacuation, unit: Squad, rng: Random) -> Point | None:
        if view.entry_edge(unit):
            return self._enter(settings, view, unit)
        away, reach = measuring.range_to_pad(settings, unit), _firing_range(settings, unit)
        if away <= reach:
            return None
        start, run = unit.centre, stand_in.run(settings, unit)
        if not reach and self._waits(settings, view, unit, away):
            return self._keep_away(settings, view, unit)
        rim = measuring.rim(settings, start)
        goal = geometry.towards(start, geometry.bearing_of(start, rim), away - reach + movement.NEAR_ENOUGH)
        walk = movement.step_towards(settings, view, unit, goal, unit.move)
        left = away - unit.move
        if left <= (reach or LIKELY_CHARGE):
            return walk
        # A run is worth a lost shot if it gets the unit there a turn sooner, or if there is no time to lose.
        strike = reach or LIKELY_CHARGE / 2 + unit.move
        sooner = left > strike >= away - run
        late = left - strike > (settings.turns - view.turn - 1) * unit.move
        hurries = (sooner or late) and any(movement.damage_a_turn(settings, unit))
        if walk and not hurries and firefight.targets(settings, view, unit.side, walk):
            return walk
        return movement.step_towards(settings, view, unit, goal, run)

    def _keep_away(self, settings: EvacuationSettings, view: Evacuation, unit: Squad) -> Point | None:
        start, guns = unit.centre, _guns(settings, view)
        if not _under_fire(guns, start):
            return None
        aims = (geometry.towards(start, bearing, unit.move) for bearing in range(0, 360, 45))
        places = [start, *(steering.stride(settings, unit, aim, unit.move) for aim in aims)]
        safest = min(places, key=lambda at: _under_fire(guns, at))
        return movement.step_towards(settings, view, unit, safest, unit.move)

    def shoot(self, settings: EvacuationSettings, view: Evacuation, unit: Squad, rng: Random) -> Move | None:
        harm = movement.shot_at_pad(settings, unit)
        enemies = firefight.targets(settings, view, unit.side, unit.centre)
        patient = self.gathers and view.turn < settings.turns - 1
        if harm > 1e-9 and (not enemies or harm >= (TOO_GOOD_TO_MISS if patient else WORTH_A_SHOT)):
            return Move(attacks.fire, unit=unit.name)
        if not enemies:
            return None
        if stand_in.may_charge(settings, view, unit) and (
            not patient or measuring.range_to_pad(settings, unit) <= LIKELY_CHARGE
        ):  # a shot at a unit would forfeit the charge
            return Move(attacks.fire, unit=unit.name) if harm > 1e-9 else None
        return Move(stand_in.open_fire, unit=unit.name, target=enemies[0].name)


def lead(settings: EvacuationSettings, able: list[Squad], gathers: bool) -> Squad:
    """The Lead Element: for a rush the best unit at close quarters, and otherwise the best shot from afar."""
    return max(able, key=lambda unit: movement.damage_a_turn(settings, unit)[:: 1 if gathers else -1])


def firing_post(settings: EvacuationSettings, view: Evacuation, unit: Squad) -> Point | None:
    """A place for a Lead Element with Heavy weapons: in range of the pad, and far from the defenders."""
    reach, enemies = _firing_range(settings, unit), [enemy.centre for enemy in view.defenders]
    edges = (at for edge in get_args(Edge) for at in movement.entry_points(settings, unit, edge, 0))
    posts = [at for at in edges if reach and measuring.to_pad(settings, at) <= reach]
    post = max(posts, key=lambda at: min((math.dist(at, e) for e in enemies), default=0), default=None)
    if post and set_up.may_stay(view, settings, unit.moved(post)):
        return crowding.first_clear(view, unit, [post])
    return None


def drop_zone(settings: EvacuationSettings, view: Evacuation) -> Point:
    """Where to aim a Deep Strike: near enough to the pad for melta, and as far as it can be from a mishap."""
    others = [(other.centre, math.dist(other.centre, other.models[0])) for other in view.standing()]

    def merit(at: Point) -> float:
        edge = min(at[0], at[1], settings.width - at[0], settings.depth - at[1])
        room = min([edge, *(math.dist(at, centre) - spread - 1 for centre, spread in others)])
        return min(room, 9) - max(0, measuring.to_pad(settings, at) - 6) / 2 - 100 * (edge < 0)

    half = max(settings.pad_width, settings.pad_depth) / 2
    rings = (geometry.towards(settings.pad, b, half + out) for out in (0, 6, 11) for b in range(-80, 81, 20))
    return max((settings.pad, *rings), key=merit)

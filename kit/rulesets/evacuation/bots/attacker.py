"""How the computer attacks."""

import math
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import NamedTuple, get_args

from kit.bots import firefight, ground, steering
from kit.core.caching import by_identities
from kit.rules import crowding, forces, geometry
from kit.rules.actions import Move
from kit.rules.dice import D6
from kit.rules.geometry import Point
from kit.rules.plane import circle
from kit.rules.position import Terrain
from kit.rulesets.evacuation.bots import movement, pad_damage, profiles, stand_in, tactics
from kit.rulesets.evacuation.rules import attacks, measuring, set_up
from kit.rulesets.evacuation.settings import Edge, EvacuationSettings
from kit.rulesets.evacuation.state import Evacuation, Squad

LIKELY_CHARGE = 8  # inches
WORTH_A_SHOT = 0.02  # structure points, on average: less is not worth standing off for
Guns = list[tuple[Point, float, float]]  # each defender's centre, reach and strength


@by_identities
def _marks(settings: EvacuationSettings, terrain: tuple[Terrain, ...], *enemies: Squad) -> list[tactics.Mark]:
    return [tactics.mark(settings, terrain, enemy) for enemy in enemies]


def _guns(settings: EvacuationSettings, view: Evacuation) -> Guns:
    return [(u.centre, settings.gun_range + u.move, profiles.troopers(settings, u)) for u in view.defenders]


def _under_fire(guns: Guns, at: Point) -> float:
    """The troopers that could move and shoot at this place."""
    return sum([troopers for centre, reach, troopers in guns if math.dist(centre, at) <= reach])


def _firing_range(settings: EvacuationSettings, unit: Squad) -> float:
    """The range that a unit fires at the pad from, or 0 if it does better to close in."""
    if not (gun := unit.gun) or not gun.heavy:
        return 0
    afar, close = pad_damage.damage_a_turn(settings, unit)
    return gun.range if afar > max(WORTH_A_SHOT, close / 4) else 0


def _can_fire(settings: EvacuationSettings, terrain: tuple[Terrain, ...], at: Point, reach: float) -> bool:
    return measuring.to_pad(settings, at) <= reach and not stand_in.hides_pad(settings, terrain, at)


class Entries(NamedTuple):
    """Where a reserve can come on, nearest to the pad first."""

    stays: list[Point]
    walks: list[Point]
    runs: list[Point]
    posts: list[
        tuple[Point, float]
    ]  # those that can fire at the pad, furthest first, and the share of hits taken


@lru_cache(maxsize=256)
def _entries(settings: EvacuationSettings, terrain: tuple[Terrain, ...], unit: Squad, edge: Edge) -> Entries:
    def away(at: Point) -> float:
        return measuring.to_pad(settings, at)

    stays, walks, runs = (
        sorted(movement.entry_points(settings, terrain, unit, edge, length), key=away)
        for length in (0, unit.move, stand_in.run(settings, unit))
    )
    reach = _firing_range(settings, unit)
    able = [at for at in stays + walks + runs if reach and _can_fire(settings, terrain, at, reach)]
    posts = [
        (at, 1 - ground.cover(terrain, unit.moved(at).models) / D6.sides)
        for at in sorted(able, key=away, reverse=True)
    ]
    return Entries(stays, walks, runs, posts)


@dataclass(frozen=True)
class Plan:
    gathers: bool  # whether its assault units wait for each other
    wound: float  # the structure points that a wound on a defender is worth, while there is time to profit

    def _waits(self, settings: EvacuationSettings, view: Evacuation, unit: Squad, away: float) -> bool:
        """Whether a unit holds back: until the rest of the assault has arrived, or it must set off to be in time."""
        turns_needed = (away - LIKELY_CHARGE) / max(1, unit.move)
        if not self.gathers or view.turn + turns_needed >= settings.turns - 1:
            return False
        return any(not (each.drops or _firing_range(settings, each)) for each in view.reserves)

    def _enter(self, settings: EvacuationSettings, view: Evacuation, unit: Squad, edge: Edge) -> Point | None:
        """Where a reserve comes on: with Heavy weapons the safest place to fire from, and otherwise the nearest."""
        stays, walks, runs, posts = _entries(settings, view.terrain, unit.but(rolled=None, arrived=0), edge)
        if not walks:
            return None
        if posts:
            guns = _guns(settings, view)
            places = [at for at, _ in sorted(posts, key=lambda p: (1 + _under_fire(guns, p[0])) * p[1])]
        elif not _firing_range(settings, unit) and self._waits(
            settings, view, unit, measuring.to_pad(settings, stays[0])
        ):
            guns = _guns(settings, view)
            places = sorted(stays, key=lambda at: _under_fire(guns, at))
        else:
            places = walks if firefight.targets(settings, view, unit.side, walks[0]) else runs
        return movement.first_reachable(view, unit, places)

    def move(self, settings: EvacuationSettings, view: Evacuation, unit: Squad, rng: Random) -> Point | None:
        if edge := view.entry_edge(unit):
            return self._enter(settings, view, unit, edge)
        if reach := _firing_range(settings, unit):
            return _to_a_post(settings, view, unit, reach)
        if view.turn >= settings.turns - 1 and not unit.bombs and unit.gun and unit.gun.heavy:
            return _to_a_post(settings, view, unit, unit.gun.range)
        if not (away := measuring.range_to_pad(settings, unit)):
            return None
        if self._waits(settings, view, unit, away):
            return _keep_away(settings, view, unit)
        return _close_in(settings, view, unit, away)

    def shoot(self, settings: EvacuationSettings, view: Evacuation, unit: Squad, rng: Random) -> Move | None:
        """Whichever does most for the pad's fall: a shot at it, a charge, or wounds on its defenders."""
        fired = planted = pad_damage.shot_at_pad(settings, view, unit)
        if stand_in.may_charge(settings, view, unit):  # which an attack on a unit would forfeit
            planted += pad_damage.charge_at_pad(settings, unit)
        wound = self.wound if view.turn < settings.turns else self.wound / 4
        if planted < 3 * wound:
            own = 1 + sum(pad_damage.damage_a_turn(settings, unit)) / 10 / wound
            marks = _marks(settings, view.terrain, *view.defenders)
            gain, attack = tactics.best_attack(settings, view, unit, marks, own)
            if gain * wound > planted:
                return attack
        return Move(attacks.fire, unit=unit.name) if fired > 1e-9 else None


def _to_a_post(settings: EvacuationSettings, view: Evacuation, unit: Squad, reach: float) -> Point | None:
    """Where Heavy weapons go until the pad is in range and in sight. A move spoils their shot, so they run."""
    start, terrain, run = unit.centre, view.terrain, stand_in.run(settings, unit)
    away, hidden = measuring.to_pad(settings, start), stand_in.hides_pad(settings, terrain, start)
    if not hidden and (away <= reach or measuring.range_to_pad(settings, unit) <= reach):
        return None
    bearing, slow = (
        geometry.bearing_of(start, measuring.rim(settings, start)),
        stand_in.slowed(settings, unit),
    )
    if away - run < reach:
        ahead = max(2 * movement.NEAR_ENOUGH, away - reach + movement.NEAR_ENOUGH)
        for degrees, length in ((0, ahead), *((d, n) for n in (run / 2, run) for d in (0, 45, -45, 90, -90))):
            aim = geometry.towards(start, bearing + degrees, length)
            at = steering.stride(settings, unit, aim, run, terrain, slow)
            fits = _can_fire(settings, terrain, at, reach) and movement.on_the_table(settings, unit, at)
            if fits and not stand_in.in_the_way(view, unit, at):
                return at
    return movement.step_towards(settings, view, unit, measuring.rim(settings, start), run)


def _close_in(settings: EvacuationSettings, view: Evacuation, unit: Squad, away: float) -> Point | None:
    """The next move of a unit that does its harm at close quarters."""
    start, run, left = unit.centre, stand_in.run(settings, unit), away - unit.move
    rim = measuring.rim(settings, start)
    goal = geometry.towards(start, geometry.bearing_of(start, rim), away + movement.NEAR_ENOUGH)
    if left <= LIKELY_CHARGE:
        return movement.step_towards(settings, view, unit, goal, unit.move)
    # A run is worth a lost shot if it gets the unit there a turn sooner, or if there is no time to lose.
    strike = LIKELY_CHARGE / 2 + unit.move
    sooner = left > strike >= away - run
    late = left - strike > (settings.turns - view.turn - 1) * unit.move
    if not ((sooner or late) and sum(pad_damage.damage_a_turn(settings, unit)) > WORTH_A_SHOT):
        ahead = geometry.towards(start, geometry.bearing_of(start, rim), unit.move)
        if firefight.targets(settings, view, unit.side, ahead):
            return movement.step_towards(settings, view, unit, goal, unit.move)
    return movement.step_towards(settings, view, unit, goal, run)


def _keep_away(settings: EvacuationSettings, view: Evacuation, unit: Squad) -> Point | None:
    start, guns = unit.centre, _guns(settings, view)
    if not _under_fire(guns, start):
        return None
    aims = (geometry.towards(start, bearing, unit.move) for bearing in range(0, 360, 45))
    places = [start, *(forces.room_for(settings, unit, aim) for aim in aims)]
    safest = min(places, key=lambda at: _under_fire(guns, at))
    return movement.step_towards(settings, view, unit, safest, unit.move)


def lead(settings: EvacuationSettings, able: list[Squad]) -> Squad:
    """The Lead Element: the best shot from afar, since a lone unit that closes in draws every gun."""

    def merit(unit: Squad) -> float:
        afar, close = pad_damage.damage_a_turn(settings, unit)
        return afar + close / 40

    return max(able, key=merit)


def firing_post(settings: EvacuationSettings, view: Evacuation, unit: Squad) -> Point | None:
    """A place for a Lead Element with Heavy weapons: able to fire at the pad, and far from the defenders."""
    enemies = [enemy.centre for enemy in view.defenders]
    edges = (_entries(settings, view.terrain, unit, edge) for edge in get_args(Edge))
    posts = [at for entries in edges for at, _ in entries.posts]
    post = max(posts, key=lambda at: min([math.dist(at, e) for e in enemies], default=0), default=None)
    if post and set_up.may_stay(view, settings, unit.moved(post)):
        return crowding.first_clear(view, unit, [post])
    return None


@lru_cache(maxsize=16)
def _aim_points(settings: EvacuationSettings) -> list[tuple[Point, float, float]]:
    """Places round the pad, each with its distance from a table edge, and what it loses by being far from the pad."""
    half = max(settings.pad_width, settings.pad_depth) / 2
    rings = (geometry.towards(settings.pad, b, half + out) for out in (0, 6, 11) for b in range(-80, 81, 20))
    edges = ((at, min(*at, settings.width - at[0], settings.depth - at[1])) for at in (settings.pad, *rings))
    return [(at, edge, max(0, measuring.to_pad(settings, at) - 6) / 2) for at, edge in edges if edge >= 0]


def drop_zone(settings: EvacuationSettings, view: Evacuation) -> Point:
    """Where to aim a Deep Strike: near enough to the pad for melta, and as far as it can be from a mishap."""
    others = [circle(other.models) for other in view.standing()]
    best, aim = -math.inf, settings.pad
    for at, edge, far in _aim_points(settings):
        room = min(edge, 9)
        if room - far > best:
            room = min([room, *[math.dist(at, centre) - spread - 1 for centre, spread in others]])
            if room - far > best:
                best, aim = room - far, at
    return aim

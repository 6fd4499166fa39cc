"""How the computer attacks."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from itertools import product
from random import Random
from typing import NamedTuple, get_args

from kit.bots import ground, steering
from kit.core.caching import by_identities
from kit.rules import crowding, forces, geometry
from kit.rules.actions import Move
from kit.rules.dice import D6
from kit.rules.geometry import Point
from kit.rules.plane import circle
from kit.rules.position import Terrain
from kit.rulesets.evacuation.bots import movement, stand_in, tactics
from kit.rulesets.evacuation.bots.marks import WORTH_A_SHOT, Mark, mark
from kit.rulesets.evacuation.bots.tactics import Tactics, has_a_target
from kit.rulesets.evacuation.rules import attacks, measuring, set_up
from kit.rulesets.evacuation.settings import Edge, EvacuationSettings
from kit.rulesets.evacuation.state import Evacuation, Squad

LIKELY_CHARGE = 8  # inches
Guns = list[tuple[Point, float, float]]  # each defender's centre, reach and strength


def _guns(enemies: list[Mark]) -> Guns:
    return [(each.at, each.bands[1][0] + each.unit.move, each.bands[1][1]) for each in enemies]


def _under_fire(guns: Guns, at: Point) -> float:
    """The shots of the units that could move and shoot at this place."""
    return sum([shots for centre, reach, shots in guns if math.dist(centre, at) <= reach])


def _can_fire(own: Mark, at: Point, reach: float) -> bool:
    return measuring.to_pad(own.settings, at) <= reach and not stand_in.hides_pad(
        own.settings, own.terrain, at
    )


class Entries(NamedTuple):
    """Where a reserve can come on, nearest to the pad first."""

    stays: list[Point]
    walks: list[Point]
    runs: list[Point]
    # Those that can fire at the pad, with the share of hits that cover lets through. The safest are first.
    posts: list[tuple[Point, float]]


@lru_cache(maxsize=256)
def _entries(settings: EvacuationSettings, terrain: tuple[Terrain, ...], unit: Squad, edge: Edge) -> Entries:
    own, away = mark(settings, terrain, unit), partial(measuring.to_pad, settings)
    stays, walks, runs = (
        sorted(movement.entry_points(settings, terrain, unit, edge, length), key=away)
        for length in (0, unit.move, stand_in.run(settings, unit))
    )
    able = [at for at in stays + walks + runs if own.firing_range and _can_fire(own, at, own.firing_range)]
    posts = [(at, 1 - ground.cover(terrain, unit.moved(at).models) / D6.sides) for at in able]
    return Entries(stays, walks, runs, sorted(posts, key=lambda post: (post[1], -away(post[0]))))


@by_identities
def _ways_on(own: Mark, edge: Edge) -> Entries:
    return _entries(own.settings, own.terrain, own.unit.but(rolled=None, arrived=0), edge)


def _safest_first(posts: list[tuple[Point, float]], guns: Guns) -> Iterator[Point]:
    """The posts that no defender can reach, and then the rest."""
    risks: list[tuple[float, int, Point]] = []
    for at, exposed in posts:
        if shots := _under_fire(guns, at):
            risks.append((shots * exposed, len(risks), at))
        else:
            yield at
    yield from (at for _, _, at in sorted(risks))


@dataclass(frozen=True)
class Plan:
    gathers: bool  # whether its assault units wait for each other
    wound: float  # the structure points that a wound on a defender is worth, while there is time to profit

    @cached_property
    def tactics(self) -> Tactics:
        return Tactics(self.move, self.shoot)

    def _waits(self, view: Evacuation, own: Mark, away: float) -> bool:
        """Whether a unit holds back: until the rest of the assault has arrived, or it must set off to be in time."""
        settings = own.settings
        if (
            not self.gathers
            or view.turn + (away - LIKELY_CHARGE) / max(1, own.unit.move) >= settings.turns - 1
        ):
            return False
        return any(
            not (each.drops or mark(settings, own.terrain, each).firing_range) for each in view.reserves
        )

    def _enter(self, view: Evacuation, own: Mark, enemies: list[Mark], edge: Edge) -> Point | None:
        """Where a reserve comes on: with Heavy weapons the safest place to fire from, and otherwise the nearest."""
        stays, walks, runs, posts = _ways_on(own, edge)
        if not walks:
            return None
        places: Iterable[Point]
        if posts:
            places = _safest_first(posts, _guns(enemies))
        elif not own.firing_range and self._waits(view, own, measuring.to_pad(own.settings, stays[0])):
            places = sorted(stays, key=partial(_under_fire, _guns(enemies)))
        else:
            places = walks if has_a_target(own, walks[0], own.settings.gun_range, enemies) else runs
        return movement.first_reachable(view, own.unit, places)

    def move(self, view: Evacuation, own: Mark, enemies: list[Mark], rng: Random) -> Point | None:
        unit, reach = own.unit, own.firing_range
        if edge := view.entry_edge(unit):
            return self._enter(view, own, enemies, edge)
        if not reach and own.afar and not own.close and view.turn >= own.settings.turns - 1 and unit.gun:
            reach = unit.gun.range  # a poor gun is better than none, once time is short
        if reach:
            return None if own.away <= reach and own.sees_pad else _to_a_post(view, own, reach)
        if not own.away:
            return None
        if self._waits(view, own, own.away):
            return _keep_away(view, own, _guns(enemies))
        return _close_in(view, own, enemies)

    def shoot(self, view: Evacuation, own: Mark, enemies: list[Mark], rng: Random) -> Move | None:
        """Whichever does most for the pad's fall: a shot at it, a charge, or wounds on its defenders."""
        damage = own.shot_at_pad
        if own.planted and stand_in.may_charge(own.settings, view, own.unit):
            damage += own.charge_at_pad  # which an attack on a unit would forfeit
        wound = self.wound if view.turn < own.settings.turns else self.wound / 4
        if damage < 3 * wound:
            gain, attack = tactics.best_attack(view, own, enemies, 1 + (own.afar + own.close) / 10 / wound)
            if gain * wound > damage:
                return attack
        return Move(attacks.fire, unit=own.unit.name) if own.shot_at_pad > 1e-9 else None


def _to_a_post(view: Evacuation, own: Mark, reach: float) -> Point | None:
    """Where Heavy weapons go until the pad is in range and in sight. A move spoils their shot, so they may run."""
    settings, unit, start = own.settings, own.unit, own.at
    rim, run, slow = (
        measuring.rim(settings, start),
        stand_in.run(settings, unit),
        stand_in.slowed(settings, unit),
    )
    if (short := math.dist(start, rim) - reach) < run:
        bearing, ahead = geometry.bearing_of(start, rim), max(1, short) + movement.NEAR_ENOUGH
        for degrees, length in ((0, ahead), *product((0, 45, -45, 90, -90), (run / 2, run))):
            aim = geometry.towards(start, bearing + degrees, length)
            at = steering.stride(settings, unit, aim, run, own.terrain, slow)
            fits = _can_fire(own, at, reach) and movement.on_the_table(settings, unit, at)
            if fits and not stand_in.in_the_way(view, unit, at):
                return at
    return movement.step_towards(settings, view, unit, rim, run)


def _close_in(view: Evacuation, own: Mark, enemies: list[Mark]) -> Point | None:
    """The next move of a unit that does its harm at close quarters."""
    settings, unit, start, away = own.settings, own.unit, own.at, own.away
    rim, run, left = measuring.rim(settings, start), stand_in.run(settings, unit), away - unit.move
    # A run is worth a lost shot if it gets the unit there a turn sooner, or if there is no time to lose.
    strike = LIKELY_CHARGE / 2 + unit.move
    sooner = left > strike >= away - run
    late = left - strike > (settings.turns - view.turn - 1) * unit.move
    runs = left > LIKELY_CHARGE and (
        ((sooner or late) and own.afar + own.close > WORTH_A_SHOT)
        or not has_a_target(own, movement.between(start, rim, unit.move), settings.gun_range, enemies)
    )
    goal = movement.between(start, rim, away + movement.NEAR_ENOUGH)
    return movement.step_towards(settings, view, unit, goal, run if runs else unit.move)


def _keep_away(view: Evacuation, own: Mark, guns: Guns) -> Point | None:
    settings, unit, start = own.settings, own.unit, own.at
    if not _under_fire(guns, start):
        return None
    aims = (geometry.towards(start, bearing, unit.move) for bearing in range(0, 360, 45))
    places = [start, *(forces.room_for(settings, unit, aim) for aim in aims)]
    return movement.step_towards(settings, view, unit, min(places, key=partial(_under_fire, guns)), unit.move)


def lead(settings: EvacuationSettings, view: Evacuation, able: list[Squad]) -> Squad:
    """The Lead Element: the best shot from afar, since a lone unit that closes in draws every gun."""
    return max(able, key=lambda unit: (own := mark(settings, view.terrain, unit)).afar + own.close / 40)


def firing_post(settings: EvacuationSettings, view: Evacuation, unit: Squad) -> Point | None:
    """A place for a Lead Element with Heavy weapons: able to fire at the pad, and far from the defenders."""
    post = _furthest_post(settings, view.terrain, unit, *view.defenders)
    if post and set_up.may_stay(view, settings, unit.moved(post)):
        return crowding.first_clear(view, unit, [post])
    return None


@by_identities
def _furthest_post(
    settings: EvacuationSettings, terrain: tuple[Terrain, ...], unit: Squad, *enemies: Squad
) -> Point | None:
    posts = [at for edge in get_args(Edge) for at, _ in _entries(settings, terrain, unit, edge).posts]
    return max(posts, key=lambda at: min([math.dist(at, e.centre) for e in enemies], default=0), default=None)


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

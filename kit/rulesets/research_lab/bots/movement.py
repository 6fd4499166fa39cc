"""Where a computer player's unit can stand, and how it gets there."""

import math
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import product, starmap

from kit.bots import ground
from kit.rules import forces, geometry
from kit.rules.geometry import Point
from kit.rules.plane import nearest_on
from kit.rulesets.research_lab.bots.situation import Situation, Table, table_of
from kit.rulesets.research_lab.bots.stand_in import STAND_IN
from kit.rulesets.research_lab.rules import corners, generators, lab
from kit.rulesets.research_lab.state import Bearer

SWERVES = (0, 20, -20, 45, -45, 70, -70, 100, -100)  # degrees off the straight way, from the left corner
BENDS = (0, 15, -15, 35, -35)  # those that are tried round rough ground
SLOW_GOING = 3  # inches that rough ground must cost, to be worth going round
ELBOW_ROOM = 0.25  # inches kept between the bases of two units
SPARE = 0.01  # inches kept in hand, against rounding


@lru_cache(maxsize=4096)
def _ends(table: Table, start: Point, goal: Point, allowance: float, hand: int, blocked: bool) -> list[Point]:
    """Where a move could end, with the least going left to the goal first. `blocked` tries wider swerves."""
    terrain, slow = table.terrain, table.settings.rough_going
    bearing, far = geometry.bearing_of(start, goal), math.dist(start, goal)

    def end(degrees: float, share: float = 1) -> Point:
        aim = geometry.towards(start, bearing + hand * degrees, 1)
        reach = ground.reach(terrain, start, aim, allowance, slow) - SPARE / 10
        return geometry.towards(start, bearing + hand * degrees, share * max(0, min(far, reach)))

    if blocked:
        ends = [end(degrees, share) for share in (1, 0.6) for degrees in SWERVES]
    elif (whole := ground.going(terrain, start, goal, slow)) < allowance:
        return [goal]
    elif whole < far + SLOW_GOING:
        return [end(0)]
    else:
        ends = [end(degrees) for degrees in BENDS]
    return sorted(ends, key=lambda at: round(ground.going(terrain, at, goal, slow), 4))


def _nearest_first(spots: Iterable[Point], to: Point, hand: int) -> list[Point]:
    return sorted(spots, key=lambda spot: (round(math.dist(spot, to), 4), hand * spot[0]))


@lru_cache(maxsize=1024)
def _places_in(
    walls: tuple[float, float, float, float], spread: float, start: Point, hand: int
) -> list[Point]:
    left, bottom, right, top = walls
    across, up = min(spread, (right - left) / 2), min(0.6 * spread, (top - bottom) / 2)
    within = product((left + across, right - across), (bottom + up, top - up))
    on_walls = product((left, (left + right) / 2, right), (bottom, (bottom + top) / 2, top))
    return _nearest_first(within, start, hand) + _nearest_first(on_walls, start, hand)


class Route:
    """Finds legal places for one unit to move to. With `keep_off`, none where it would pick up a generator."""

    def __init__(self, now: Situation, unit: Bearer, keep_off: bool = False) -> None:
        self.settings, self.view, self.unit, self.now = now.settings, now.view, unit, now
        self.keep_off = keep_off
        self.start, self.spread = unit.circle
        self.run = unit.move * now.settings.run_moves
        self.hand = 1 if unit.side == now.view.left_corner else -1  # so that the two corners play alike

    @cached_property
    def others(self) -> list[tuple[Bearer, Point, float]]:
        now, name = self.now, self.unit.name
        return [(u, *u.circle) for u in (*now.friends, *now.enemies) if u.placed and u.name != name]

    def _has_room(self, at: Point) -> bool:
        """Whether, centred there, none of its bases would touch another unit's."""
        unit, reach = self.unit, self.spread + ELBOW_ROOM
        near = [other for other, centre, spread in self.others if math.dist(centre, at) < spread + reach]
        if not near:
            return True
        dx, dy = at[0] - self.start[0], at[1] - self.start[1]
        models = [(x + dx, y + dy) for x, y in unit.models]
        for other in near:
            if (
                min(starmap(math.dist, product(models, other.models)))
                < unit.radius + other.radius + ELBOW_ROOM
            ):
                return False
        return True

    def _open(self, to: Point) -> bool:
        """Whether the unit can go straight to a place, and stand there."""
        settings, view, unit = self.settings, self.view, self.unit
        if not self._has_room(to) or forces.room_for(settings, unit, to) != to:
            return False
        if unit.placed and self._through_an_enemy(to):
            return False
        if not (unit.carrying or self.keep_off):
            return True
        there = unit.moved(to)
        in_lab = lab.repels(settings, view, there)
        if unit.carrying:
            return not (in_lab or STAND_IN.cuts_through_lab(settings, view, unit, there.models))
        return in_lab or not generators.in_contact(settings, view, there)

    def _through_an_enemy(self, to: Point) -> bool:
        start, length, side = self.start, math.dist(self.start, to), self.unit.side
        near = [
            u for u, at, spread in self.others if u.side != side and math.dist(start, at) < length + spread
        ]
        return any(math.dist(at, nearest_on(start, to, at)) < u.radius for u in near for at in u.models)

    def towards(self, goal: Point, allowance: float) -> Point | None:
        """The open place within so much of a move that leaves the least going to a goal."""
        settings = self.settings
        table, goal = (
            table_of(settings, self.view.ground(settings)),
            forces.room_for(settings, self.unit, goal),
        )
        for blocked in (False, True):
            for end in _ends(table, self.start, goal, allowance, self.hand, blocked):
                if self._open(end):
                    return end
        return None

    def entry(self, goal: Point) -> Point | None:
        """An open place near to the goal that an entering unit can reach."""
        settings, view, unit = self.settings, self.view, self.unit
        own, reach = corners.edges(settings, view, unit.side), STAND_IN.entry_reach(settings, unit)
        ways = [
            (gate, geometry.bearing_of(gate, goal) + self.hand * swerve, min(reach, math.dist(gate, goal)))
            for swerve, gate in product(SWERVES[:5], dict.fromkeys((corners.gate(own, goal), own[0], own[2])))
        ]
        ways.sort(key=lambda way: round(math.dist(geometry.towards(*way), goal), 4))
        for gate, bearing, far in ways:
            over = STAND_IN.overshoot(settings, view, unit.moved(geometry.towards(gate, bearing, far)))
            spot = forces.room_for(
                settings, unit, geometry.towards(gate, bearing, far - max(0, over + 10 * SPARE))
            )
            if self._open(spot) and STAND_IN.overshoot(settings, view, unit.moved(spot)) <= 0:
                return spot
        return None

    def beside(self, prize: Point, coming_from: Point) -> Point:
        """The nearest place from which it touches a generator, and is not in the lab."""
        settings, unit = self.settings, self.unit
        bearing, touch = geometry.bearing_of(prize, coming_from), unit.radius + settings.contact - SPARE
        for swerve in (*SWERVES, 140, -140, 180):
            x, y = geometry.towards((0, 0), bearing + self.hand * swerve, touch)
            u, v = min(unit.models, key=lambda model: model[0] * x + model[1] * y)
            spot = prize[0] + x + self.start[0] - u, prize[1] + y + self.start[1] - v
            spot = forces.room_for(settings, unit, spot)
            if self._has_room(spot) and not lab.repels(settings, self.view, unit.moved(spot)):
                return spot
        return prize

    def place_in_lab(self, coming_from: Point) -> Point:
        """The nearest free place in the lab: well inside, or else on a wall."""
        spots = _places_in(self.settings.lab, round(self.spread, 4), coming_from, self.hand)
        return next(filter(self._has_room, spots), None) or lab.door(self.settings, coming_from)

    def nearest_way_in(self) -> Point | None:
        """The nearest place within a run that has one of its models in the lab."""
        settings, terrain = self.settings, self.view.ground(self.settings)
        for spot in _nearest_first(self._footholds(), self.start, self.hand):
            if math.dist(spot, self.start) > self.run:
                break
            if ground.going(terrain, self.start, spot, settings.rough_going) < self.run and self._open(spot):
                return spot
        return None

    def _footholds(self) -> Iterator[Point]:
        """Places that put its nearest model just inside a wall."""
        (left, bottom, right, top), (x, y) = self.settings.lab, self.start
        left, bottom, right, top = left + SPARE, bottom + SPARE, right - SPARE, top - SPARE
        across = [left + (right - left) * n / 6 for n in range(7)]
        up = [bottom + (top - bottom) * n / 6 for n in range(1, 6)]
        square_on = min(max(x, left), right), min(max(y, bottom), top)
        for a, b in (square_on, *product(across, (bottom, top)), *product((left, right), up)):
            u, v = geometry.nearest((a, b), self.unit.models)
            yield x + a - u, y + b - v

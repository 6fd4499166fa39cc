"""Where a computer player's unit can stand, and how it gets there."""

import math
from collections.abc import Iterable, Iterator
from itertools import product

from kit.bots import steering
from kit.rules import bounds, forces, geometry
from kit.rules.geometry import Point
from kit.rules.plane import nearest_on
from kit.rulesets.research_lab.rules import battle, corners, generators, lab
from kit.rulesets.research_lab.settings import LabSettings
from kit.rulesets.research_lab.state import Bearer, Race

SWERVES = (20, -20, 45, -45, 70, -70, 100, -100)  # degrees off the straight way, when that is blocked
ELBOW_ROOM = 0.25  # inches kept between the bases of two units
SPARE = 0.01  # inches kept in hand, against rounding


class Route:
    """The ground as one unit finds it. If it is `shy`, it keeps off generators that it would have to pick up."""

    def __init__(self, settings: LabSettings, view: Race, unit: Bearer, shy: bool = False) -> None:
        self.settings, self.view, self.unit, self.shy = settings, view, unit, shy
        self.start, self.spread = unit.circle
        self.others = [(other, *other.circle) for other in view.standing() if other.name != unit.name]

    def _has_room(self, at: Point) -> bool:
        """Centred there, none of its bases would touch another unit's."""
        unit, reach = self.unit, self.spread + ELBOW_ROOM
        near = [other for other, centre, spread in self.others if math.dist(centre, at) < spread + reach]
        if not near:
            return True
        models = geometry.centred(unit.models, at)
        return not any(other.gap(model) < unit.radius + ELBOW_ROOM for other in near for model in models)

    def _open(self, to: Point) -> bool:
        settings, view, unit = self.settings, self.view, self.unit
        if not self._has_room(to) or (unit.placed and self._through_an_enemy(to)):
            return False
        (x, y), spread = to, self.spread
        mid_table = spread < x < settings.width - spread and spread < y < settings.depth - spread
        if mid_table and not (unit.carrying or self.shy):
            return True
        there = unit.moved(to)
        if unit.carrying and (
            lab.repels(settings, view, there) or lab.in_the_way(settings, view, unit.models, there.models)
        ):
            return False
        if (
            self.shy
            and generators.in_contact(settings, view, there)
            and not lab.repels(settings, view, there)
        ):
            return False
        return bounds.wholly_on_table(settings, there)

    def _through_an_enemy(self, to: Point) -> bool:
        start, length = self.start, math.dist(self.start, to)
        return any(
            math.dist(model, nearest_on(start, to, model)) < other.radius
            for other, centre, spread in self.others
            if other.side != self.unit.side and math.dist(start, centre) < length + spread
            for model in other.models
        )

    def step(self, to: Point, goal: Point, length: float) -> Point | None:
        """`to` if the way is open, or else the place within `length` that is nearest to the goal."""
        if self._open(to):
            return to
        bearing, far = geometry.bearing_of(self.start, goal), min(length, math.dist(self.start, goal))
        aims = (
            geometry.towards(self.start, bearing + swerve, far * share)
            for share in (1, 0.6)
            for swerve in (0, *SWERVES)
        )
        for aim in sorted(aims, key=lambda aim: math.dist(aim, goal)):
            if self._open(spot := steering.stride(self.settings, self.unit, aim, length)):
                return spot
        return None

    def entry(self, goal: Point) -> Point | None:
        """As far towards the goal as an entering unit can get."""
        settings, unit = self.settings, self.unit
        own, reach = (
            corners.edges(settings, self.view, unit.side),
            battle.reach_now(settings, self.view, unit),
        )
        gates = sorted((corners.gate(own, goal), own[0], own[2]), key=lambda gate: math.dist(gate, goal))
        for swerve, gate in product((0, *SWERVES[:4]), gates):
            bearing, far = geometry.bearing_of(gate, goal) + swerve, min(reach, math.dist(gate, goal))
            over = battle.inward(own, unit.moved(geometry.towards(gate, bearing, far))) - reach
            spot = geometry.towards(gate, bearing, far - max(0, over + 10 * SPARE))
            spot = forces.room_for(settings, unit, spot)
            if self._open(spot) and battle.inward(own, unit.moved(spot)) <= reach:
                return spot
        return None

    def beside(self, prize: Point, coming_from: Point) -> Point:
        """The nearest place from which it touches a generator, and is not in the lab."""
        settings, unit = self.settings, self.unit
        bearing, touch = geometry.bearing_of(prize, coming_from), unit.radius + settings.contact - SPARE
        for swerve in (0, *SWERVES, 140, -140, 180):
            x, y = geometry.towards((0, 0), bearing + swerve, touch)
            u, v = min(unit.models, key=lambda model: model[0] * x + model[1] * y)
            spot = prize[0] + x + self.start[0] - u, prize[1] + y + self.start[1] - v
            spot = forces.room_for(settings, unit, spot)
            if self._has_room(spot) and not lab.repels(settings, self.view, unit.moved(spot)):
                return spot
        return prize

    def post(self, coming_from: Point) -> Point:
        """The nearest free place in the lab: well inside, or else with a foot in the door."""
        for posts in self._posts():
            for spot in sorted(posts, key=lambda spot: math.dist(spot, coming_from)):
                if self._has_room(spot):
                    return spot
        return lab.door(self.settings, coming_from)

    def foot_in_the_door(self) -> Point | None:
        """The nearest place within a run that has one of its models in the lab."""
        settings, unit, (x, y) = self.settings, self.unit, self.start
        left, bottom, right, top = settings.lab
        across = [left + SPARE + (right - left - 2 * SPARE) * n / 6 for n in range(7)]
        up = [bottom + SPARE + (top - bottom - 2 * SPARE) * n / 6 for n in range(7)]
        spots = [(x + a - u, y + b - v) for a, b in product(across, up) for u, v in unit.models]
        for spot in sorted(spots, key=lambda spot: math.dist(spot, self.start)):
            if math.dist(spot, self.start) > unit.move * settings.run_moves - SPARE:
                break
            if self._open(spot):
                return spot
        return None

    def _posts(self) -> Iterator[Iterable[Point]]:
        left, bottom, right, top = self.settings.lab
        across, up = min(self.spread, (right - left) / 2), min(0.6 * self.spread, (top - bottom) / 2)
        yield product((left + across, right - across), (bottom + up, top - up))
        yield product((left, (left + right) / 2, right), (bottom, (bottom + top) / 2, top))

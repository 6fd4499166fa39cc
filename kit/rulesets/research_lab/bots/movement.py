"""Where a computer player's unit can stand, and how it gets there."""

import math
from itertools import product

from kit.bots import steering
from kit.rules import bounds, forces, geometry
from kit.rules.geometry import Point
from kit.rules.plane import nearest_on
from kit.rulesets.research_lab.bots.stand_in import STAND_IN
from kit.rulesets.research_lab.rules import corners, generators, lab
from kit.rulesets.research_lab.settings import LabSettings
from kit.rulesets.research_lab.state import Bearer, Race

SWERVES = (0, 20, -20, 45, -45, 70, -70, 100, -100)  # degrees off the straight way
DETOURS = [(degrees, share) for share in (1, 0.6) for degrees in SWERVES]
ELBOW_ROOM = 0.25  # inches kept between the bases of two units
SPARE = 0.01  # inches kept in hand, against rounding


class Route:
    """Finds legal places for one unit to move to. With `keep_off`, none where it would pick up a generator."""

    def __init__(self, settings: LabSettings, view: Race, unit: Bearer, keep_off: bool = False) -> None:
        self.settings, self.view, self.unit, self.keep_off = settings, view, unit, keep_off
        self.start, self.spread = unit.circle
        self.others = [(other, *other.circle) for other in view.standing() if other.name != unit.name]

    def _has_room(self, at: Point) -> bool:
        """Whether, centred there, none of its bases would touch another unit's."""
        unit, reach = self.unit, self.spread + ELBOW_ROOM
        near = [other for other, centre, spread in self.others if math.dist(centre, at) < spread + reach]
        if not near:
            return True
        models = geometry.centred(unit.models, at)
        return not any(other.gap(model) < unit.radius + ELBOW_ROOM for other in near for model in models)

    def _open(self, to: Point) -> bool:
        """Whether the unit can go straight to a place, and stand there."""
        settings, view, unit = self.settings, self.view, self.unit
        if not self._has_room(to) or (unit.placed and self._through_an_enemy(to)):
            return False
        (x, y), spread = to, self.spread
        mid_table = spread < x < settings.width - spread and spread < y < settings.depth - spread
        if mid_table and not (unit.carrying or self.keep_off):
            return True
        there = unit.moved(to)
        in_lab = lab.repels(settings, view, there)
        if unit.carrying and (in_lab or STAND_IN.cuts_through_lab(settings, view, unit, there.models)):
            return False
        if self.keep_off and not in_lab and generators.in_contact(settings, view, there):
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
        detours = steering.detours(self.settings, self.unit, goal, length, DETOURS, nearest_first=True)
        return next(filter(self._open, detours), None)

    def entry(self, goal: Point) -> Point | None:
        """The place nearest to the goal that an entering unit can reach."""
        settings, unit = self.settings, self.unit
        own, reach = corners.edges(settings, self.view, unit.side), STAND_IN.entry_reach(settings, unit)
        gates = sorted((corners.gate(own, goal), own[0], own[2]), key=lambda gate: math.dist(gate, goal))
        for swerve, gate in product(SWERVES[:5], gates):
            bearing, far = geometry.bearing_of(gate, goal) + swerve, min(reach, math.dist(gate, goal))
            over = corners.inward(own, unit.moved(geometry.towards(gate, bearing, far))) - reach
            spot = geometry.towards(gate, bearing, far - max(0, over + 10 * SPARE))
            spot = forces.room_for(settings, unit, spot)
            if self._open(spot) and corners.inward(own, unit.moved(spot)) <= reach:
                return spot
        return None

    def beside(self, prize: Point, coming_from: Point) -> Point:
        """The nearest place from which it touches a generator, and is not in the lab."""
        settings, unit = self.settings, self.unit
        bearing, touch = geometry.bearing_of(prize, coming_from), unit.radius + settings.contact - SPARE
        for swerve in (*SWERVES, 140, -140, 180):
            x, y = geometry.towards((0, 0), bearing + swerve, touch)
            u, v = min(unit.models, key=lambda model: model[0] * x + model[1] * y)
            spot = prize[0] + x + self.start[0] - u, prize[1] + y + self.start[1] - v
            spot = forces.room_for(settings, unit, spot)
            if self._has_room(spot) and not lab.repels(settings, self.view, unit.moved(spot)):
                return spot
        return prize

    def place_in_lab(self, coming_from: Point) -> Point:
        """The nearest free place in the lab: well inside, or else on a wall."""
        left, bottom, right, top = self.settings.lab
        across, up = min(self.spread, (right - left) / 2), min(0.6 * self.spread, (top - bottom) / 2)
        within = product((left + across, right - across), (bottom + up, top - up))
        on_walls = product((left, (left + right) / 2, right), (bottom, (bottom + top) / 2, top))
        for spots in (within, on_walls):
            for spot in sorted(spots, key=lambda spot: math.dist(spot, coming_from)):
                if self._has_room(spot):
                    return spot
        return lab.door(self.settings, coming_from)

    def nearest_way_in(self) -> Point | None:
        """The nearest place within a run that has one of its models in the lab."""
        settings, unit, (x, y) = self.settings, self.unit, self.start
        left, bottom, right, top = settings.lab
        across = [left + SPARE + (right - left - 2 * SPARE) * n / 6 for n in range(7)]
        up = [bottom + SPARE + (top - bottom - 2 * SPARE) * n / 6 for n in range(7)]
        spots = [(x + a - u, y + b - v) for a, b in product(across, up) for u, v in unit.models]
        for spot in sorted(spots, key=lambda spot: math.dist(spot, self.start)):
            if math.dist(spot, self.start) > STAND_IN.furthest_move(settings, unit) - SPARE:
                break
            if self._open(spot):
                return spot
        return None

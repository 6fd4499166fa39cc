"""Where The Research Lab leaves moving to the players and their rulebook."""

import math
from collections.abc import Iterable

import shapely

from kit.rules import bounds, geometry, plane
from kit.rules.geometry import Point
from kit.rulesets.antares.rules.combat import AntaresCombat
from kit.rulesets.research_lab.rules import corners
from kit.rulesets.research_lab.settings import LabSettings, Ref
from kit.rulesets.research_lab.state import Bearer, Race

ZONE_STEP = 0.25  # inches between the points of an outline that rough ground has dented


def _room(unit: Bearer) -> float:
    """How far in a unit must come just to be on the table."""
    return 2 * unit.circle[1] + geometry.SLACK


class LabCombat(AntaresCombat):
    fastest_pace = "an assumed sprint"

    def furthest_move(self, settings: LabSettings, unit: Bearer) -> float:
        return unit.sprint

    def reach(self, settings: LabSettings, state: Race, unit: Bearer, start: Point, towards: Point) -> float:
        """How far its furthest move goes along a line. Players allow for the ground themselves."""
        return self.furthest_move(settings, unit)

    def entry_reach(self, settings: LabSettings, unit: Bearer) -> float:
        """How far in an entering unit's models can be: its furthest move, or the room that a slow unit needs."""
        return max(self.furthest_move(settings, unit), _room(unit))

    def overshoot(self, settings: LabSettings, state: Race, unit: Bearer) -> float:
        """How much further in than they could have come an entering unit's bases are, at the worst."""
        own, room = corners.edges(settings, state, unit.side), _room(unit)
        ways = [(corners.gate(own, model), model) for model in unit.models]
        over = [math.dist(*way) - max(room, self.reach(settings, state, unit, *way)) for way in ways]
        return max(over) + unit.radius

    def entry_zone(self, settings: LabSettings, state: Race, unit: Bearer) -> tuple[Point, ...]:
        """The outline of where an entering unit's bases can be."""
        own, room = corners.edges(settings, state, unit.side), _room(unit)

        def pulled_in(edge: Point) -> Point:
            gate = corners.gate(own, edge)
            way = (
                bounds.nearest_on_table(settings, end, 0.01) for end in (gate, edge)
            )  # as a model would go
            reach = max(room, self.reach(settings, state, unit, *way))
            if math.dist(gate, edge) <= reach + geometry.SLACK:
                return edge
            return geometry.towards(gate, geometry.bearing_of(gate, edge), reach)

        zone = corners.zone(settings, own, self.entry_reach(settings, unit))
        fine = plane.outline(shapely.LineString(zone).segmentize(ZONE_STEP))
        dented = tuple(map(pulled_in, fine))
        return zone if dented == fine else dented

    def may_still_move(self, state: Race, unit: Bearer) -> bool:
        return True

    def cuts_through_lab(
        self, settings: LabSettings, state: Race, unit: Bearer, ends: Iterable[Point]
    ) -> bool:
        """Whether its models cross the lab on their way to `ends`. Players choose their own way round (L12)."""
        return False

    def entered(self, state: Race, ref: Ref, unit: Bearer) -> Race:
        """What follows once a unit has come on. `unit` is as it was before."""
        return state

"""Where The Research Lab leaves moving to the players and their rulebook."""

from collections.abc import Iterable

from kit.rules.geometry import Point
from kit.rulesets.antares.rules.combat import AntaresCombat
from kit.rulesets.research_lab.settings import LabSettings, Ref
from kit.rulesets.research_lab.state import Bearer, Race


class LabCombat(AntaresCombat):
    fastest_pace = "an assumed sprint"

    def furthest_move(self, settings: LabSettings, unit: Bearer) -> float:
        return unit.sprint

    def entry_reach(self, settings: LabSettings, unit: Bearer) -> float:
        """How far in an entering unit's models can be: its furthest move, or the room that a slow unit needs."""
        return max(self.furthest_move(settings, unit), 2 * unit.circle[1])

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

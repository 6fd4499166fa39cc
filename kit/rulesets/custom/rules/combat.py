"""Where a mission leaves moving and fighting to the players' rulebook."""

from kit.rules.combat import Combat
from kit.rules.geometry import Point
from kit.rulesets.custom.settings import Ref
from kit.rulesets.custom.state import Battle, Troop


class MissionCombat(Combat):
    def begin_go(self, state: Battle, ref: Ref) -> Battle:
        return state

    def moved(self, state: Battle, ref: Ref, before: Troop, after: Troop, to: Point) -> Troop:
        """The unit after a move of its centre to a point, if the rulebook allows that."""
        return after

    def end_go(self, state: Battle, ref: Ref) -> tuple[Battle, bool]:
        """The state once a side says that it has done, and whether play goes on to the next step."""
        return state, True

"""The places where Evacuation leaves moving and fighting to the players and their rulebook."""

from kit.rules import crowding
from kit.rules.combat import Combat
from kit.rules.geometry import Point
from kit.rulesets.evacuation.settings import Ref
from kit.rulesets.evacuation.state import Evacuation, Squad


class EvacuationCombat(Combat):
    """It allows whatever the players do. bots/stand_in.py overrides it for computer games."""

    def moved(self, state: Evacuation, ref: Ref, before: Squad, after: Squad, whole: bool) -> Squad:
        """A unit on the table after a move, of the `whole` unit or of one model."""
        return after

    def check_room(self, state: Evacuation, ref: Ref, unit: Squad) -> None:
        """Warn if a unit's move ends on another unit."""
        crowding.check_room(state, ref, unit)

    def accept_report(self, ref: Ref) -> None:
        """Take the players' word for a weapon, a distance or a result on a real table."""

    def must_snap(self, unit: Squad) -> bool:
        """Whether a unit fires snap shots though the players did not say so."""
        return False

    def require_shot(self, state: Evacuation, ref: Ref, unit: Squad) -> None:
        """Refuse a unit that may not shoot now."""

    def require_sight(self, state: Evacuation, ref: Ref, unit: Squad) -> None:
        """Refuse a unit that cannot see the pad."""

    def require_charge(self, ref: Ref, unit: Squad) -> None:
        """Refuse a unit that may not charge now."""

    def require_clear(self, state: Evacuation, ref: Ref, unit: Squad, to: Point) -> None:
        """Refuse a way that another unit blocks."""

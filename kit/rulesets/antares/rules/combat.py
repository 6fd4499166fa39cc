"""Where an Antares scenario leaves the order of play to the players and their rulebook."""

from typing import Any

from kit.rules.combat import Combat
from kit.rules.referee import Referee
from kit.rulesets.antares.rules.squad import Squad
from kit.rulesets.antares.state import Engagement, G


class AntaresCombat(Combat):
    """The players draw their own order dice, so the kit checks nothing."""

    def require_go(self, state: Engagement[Any], ref: Referee[Any], unit: Squad) -> None:
        """Refuse a unit that may not act now."""

    def moved(self, state: G, ref: Referee[Any], before: Squad, length: float) -> G:
        """What follows once a unit has moved `length` in the battle."""
        return state

    def require_bag_empty(self, state: Engagement[Any], ref: Referee[Any]) -> None:
        """Refuse to end a turn in which units are still to go."""

"""What the scenario leaves to the base game: who goes when, moving, and help against boarders."""

from collections.abc import Iterable

from kit.rules import combat
from kit.rules.position import Layout
from kit.rulesets.agent_extraction.rules.ships import Ship
from kit.rulesets.agent_extraction.settings import MOST_DICE, ExtractionSettings, Ref
from kit.rulesets.agent_extraction.state import Booking, Extraction


class Combat(combat.Combat):
    """The players settle all of this from their rulebook, so the kit checks nothing."""

    has_other_attacks = True  # besides the extraction
    misplaced = "off the table"  # what the log calls a ship outside `left_alone`

    def keeps_roles(self, ref: Ref, swap: bool) -> bool:
        """Whether the fleets keep their listed roles, with no choice by the initiative test's winner."""
        return False

    def left_alone(self, settings: ExtractionSettings, side: str) -> tuple[float, float, float, float]:
        """The box in which a ship stays put as the battle starts. From outside it, the kit deploys the ship."""
        return 0, 0, settings.width, settings.depth

    def require_other_attacks(self, ref: Ref) -> None:
        """Refuse shooting, kills and shunting out, if this game has none."""

    def require_go(self, state: Extraction, ref: Ref, side: str) -> None:
        """Refuse a side that acts out of turn."""

    def require_squadron(self, state: Extraction, ref: Ref, ship: Ship) -> None:
        """Refuse a ship whose squadron may not act now."""

    def require_sight(self, state: Extraction, ref: Ref, ship: Ship, target: Ship) -> None:
        """Refuse a boarder that cannot see its target."""

    def require_all_gone(self, state: Extraction, ref: Ref) -> None:
        """Refuse to end a turn that is not finished."""

    def require_as_shown(self, ref: Ref, as_shown: bool) -> None:
        """Refuse an assault whose dice or range are not the screen's, if the players may not set them."""

    def new_turn(self, state: Extraction, ref: Ref) -> Extraction:
        return state.but(going=None, units=tuple([s.but(go="") if s.go else s for s in state.units]))

    def moved(self, state: Extraction, ref: Ref, before: Ship, after: Ship) -> Extraction:
        return state.with_unit(after)

    def free_to_board(self, settings: ExtractionSettings, state: Extraction) -> Layout[Ship]:
        """The ships to choose boarders from."""
        return state

    def defence(self, settings: ExtractionSettings, state: Extraction, target: Ship) -> int:
        """The anti-boarding dice, before any help that the players add."""
        return min(MOST_DICE, target.anti_boarding)

    def tell_help(self, ref: Ref, target: Ship, dice: int) -> None:
        """Log the dice that `defence` added to the target's own."""

    def boarded(self, state: Extraction, squadron: str) -> Extraction:
        return state

    def kills(self, state: Extraction, ref: Ref) -> Iterable[Booking]:
        """Battle Log for the rest of the battle, as the game ends, besides what the players have entered."""
        return ()

"""The owner of an action that can concern both sides."""

from kit.rules.actions import EITHER
from kit.rules.referee import UMPIRE
from kit.rulesets.research_lab.settings import SIDES


def side_concerned(*names: str | None) -> str:
    """The one side among these names. With none it is either side, and with both, or the umpire, it is the umpire."""
    sides = [side for side in SIDES if side in names]
    return UMPIRE if len(sides) > 1 or UMPIRE in names else next(iter(sides), EITHER)

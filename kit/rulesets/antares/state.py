"""What every Antares game's state has: the order die that is out of the bag."""

from collections.abc import Mapping
from typing import Any, Generic, TypeVar

from kit.bots.firefight import Skirmish
from kit.rules.actions import EITHER
from kit.rules.position import Terrain
from kit.rules.referee import UMPIRE
from kit.rulesets.antares.rules.squad import Squad

Q = TypeVar("Q", bound=Squad)


class Engagement(Skirmish[Q], Generic[Q]):
    drawn: str = ""  # the side whose order die is out of the bag
    acting: str = ""  # the unit that has moved on that die, and may still shoot

    def ground(self, settings: Any) -> tuple[Terrain, ...]:
        """The terrain that the kit's model sees. A scenario may add pieces of its own."""
        return self.terrain

    def ready(self) -> list[Q]:
        """The units that are still to have their go this turn."""
        return [
            unit
            for unit in self.units
            if unit.order != "used" and unit.models and (unit.placed or unit.waiting)
        ]

    def to_order(self) -> list[Q]:
        """The units that may take the drawn die."""
        mine = [unit for unit in self.ready() if unit.side == self.drawn]
        return [unit for unit in mine if unit.name == self.acting] or mine


G = TypeVar("G", bound=Engagement[Any])


def real_table_owner(settings: object, state: Engagement[Any], args: Mapping[str, Any]) -> str:
    """Who may overrule the screen with a report from the real table. The computer cannot check one."""
    return UMPIRE if state.modelled else EITHER

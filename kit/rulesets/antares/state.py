"""What every Antares game's state has: the order die that is out of the bag."""

from collections.abc import Mapping
from typing import Any, Generic, TypeVar

from kit.bots.firefight import Skirmish
from kit.core.caching import by_identity
from kit.rules.actions import EITHER
from kit.rules.position import Terrain
from kit.rules.referee import UMPIRE
from kit.rulesets.antares.rules.squad import Squad

Q = TypeVar("Q", bound=Squad)


@by_identity
def still_to_go(units: tuple[Q, ...]) -> tuple[Q, ...]:
    return tuple([u for u in units if u.order != "used" and u.models and (u.placed or u.waiting)])


class Engagement(Skirmish[Q], Generic[Q]):
    drawn: str = ""  # the side whose order die is out of the bag
    acting: str = ""  # the unit that has moved on that die, and may still shoot

    def ground(self, settings: Any) -> tuple[Terrain, ...]:
        """The terrain that the kit's model sees. A scenario may add pieces of its own."""
        return self.terrain

    def ready(self) -> tuple[Q, ...]:
        """The units that are still to have their go this turn."""
        return still_to_go(self.units)

    def to_order(self) -> list[Q]:
        """The units that may take the drawn die."""
        drawn, acting = self.drawn, self.acting
        mine = [unit for unit in still_to_go(self.units) if unit.side == drawn]
        return ([unit for unit in mine if unit.name == acting] or mine) if acting else mine


G = TypeVar("G", bound=Engagement[Any])


def real_table_owner(settings: object, state: Engagement[Any], args: Mapping[str, Any]) -> str:
    """Who may overrule the screen with a report from the real table. The computer cannot check one."""
    return UMPIRE if state.modelled else EITHER

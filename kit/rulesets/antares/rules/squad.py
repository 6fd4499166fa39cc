"""An Antares unit, and what players record about it between the scenario's own steps."""

import math
from typing import Any, Literal

from pydantic import Field

from kit.core import words
from kit.core.errors import KitError
from kit.rules.actions import P, owned_by, unit_owner
from kit.rules.forces import living
from kit.rules.geometry import Point
from kit.rules.position import Unit
from kit.rules.referee import BASE_GAME, Referee
from kit.rules.settings import number, switch

Order = Literal["in bag", "ambush", "kept", "used"]
MOST_PINS = 99
PACES = ("move", "run", "sprint")  # one, two and three times the Move stat

ACC, GUN_RANGE, SV = 5, 20, 2  # a typical trooper's, with a rifle


class Squad(Unit):
    """An Antares unit. The defaults are a typical trooper's, which are assumed."""

    move: float = number("Move", 0, 30, unit='"', default=5)
    res: int = number("Res", 1, 20, default=7)
    init: int = number("Init", 1, 10, default=7)
    order_dice: int = number("Order dice", 0, 4, default=1)
    scores: bool = switch("Can hold objectives", default=True)
    acc: int = number("Acc", 0, 10, default=ACC)
    gun_range: float = number("Range", 0, 200, unit='"', default=GUN_RANGE)
    shots: int = number("Shots a model", 0, 10, default=1)
    sv: int = number("SV", 0, 20, default=SV)
    pins: int = Field(default=0, ge=0, le=MOST_PINS)
    dug_in: bool = False
    order: Order = "in bag"

    @property
    def sprint(self) -> float:
        return self.move * len(PACES)

    @property
    def can_react(self) -> bool:
        return self.order_dice > 0 and self.order in ("in bag", "ambush")

    def pinned(self, pins: int) -> "Squad":
        return self.but(pins=min(MOST_PINS, self.pins + pins))

    def pace(self, length: float) -> str:
        paces = (f"a {pace}" for times, pace in enumerate(PACES, 1) if round(length, 1) <= times * self.move)
        return next(paces, "further than a sprint")

    def furthest(self, before: tuple[Point, ...]) -> float:
        """How far the model that went furthest has moved."""
        return max(map(math.dist, before, self.models))

    def marks(self) -> list[str]:
        shown = {
            "dug in": self.dug_in,
            "Ambush": self.order == "ambush",
            "order kept": self.order == "kept",
            words.count(self.pins, "pin"): self.pins,
        }
        return [mark for mark, applies in shown.items() if applies]


@owned_by(unit_owner())
def pin(state: P, ref: Referee[Any], unit: str, pins: int = 1) -> P:
    """Add pins, or take them off with a negative number."""
    squad: Squad = living(state.unit(unit))
    if not 0 <= squad.pins + pins <= MOST_PINS:
        raise KitError(f"{squad.name} has {words.count(squad.pins, 'pin')}, and can have 0 to {MOST_PINS}.")
    ref.side = squad.side
    ref.require(state.turn > 0, "Nobody is pinned before the first turn.", BASE_GAME)
    ref.say(f"{squad.name} now has {words.count(squad.pins + pins, 'pin')}.")
    return state.with_unit(squad.pinned(pins))

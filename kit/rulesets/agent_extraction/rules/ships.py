"""Ships, each of which is a unit of one model."""

import math
from collections.abc import Iterable
from typing import Literal, Self

from pydantic import Field

from kit.core.errors import KitError
from kit.core.frozen import Name
from kit.rules import forces
from kit.rules.geometry import Point
from kit.rules.position import Layout, Unit
from kit.rules.settings import About, described, number, switch
from kit.rulesets.agent_extraction.settings import DEFENDER, MOST_CREW, ExtractionSettings

Kind = Literal["cruiser", "boarding cruiser", "battleship", "frigate"]
Fate = Literal["in play", "shunted out", "destroyed"]
MOST_ASSAULT = 30

# Typical profiles from the base game. Base sizes only decide how large a ship is drawn.
TYPICAL: dict[Kind, dict[str, int]] = {
    "cruiser": {"tier": 2, "crew": 5, "assault": 3, "point_defence": 3, "base_mm": 55},
    "boarding cruiser": {"tier": 2, "crew": 3, "assault": 4, "point_defence": 3, "base_mm": 55},
    "battleship": {"tier": 1, "crew": 7, "assault": 5, "point_defence": 5, "base_mm": 80},
    "frigate": {"tier": 3, "crew": 3, "assault": 1, "point_defence": 1, "base_mm": 38},
}


class Ship(Unit):
    size: int = Field(default=1, ge=1, le=1)
    points: float = 0
    squadron: Name = described(About("Squadron"))
    tier: int = number("Tier", 1, 3)
    crew: int = number("Crew Points", 0, MOST_CREW)
    assault: int = number("Assault Points", 0, MOST_ASSAULT)
    point_defence: int = number("Point defence", 0, 30)
    move: float = number("Own move", 0, 24, unit='"', default=0)  # under the kit's model. 0 if unknown
    boarded: bool = switch("Has boarded", default=False)
    captured: bool = False
    shunted: bool = False  # it has no model left, but was not destroyed
    go: Literal["", "moved", "over"] = ""  # how far it is through this turn's go, under the kit's model

    @property
    def centre(self) -> Point:
        return self.models[0]

    def moved(self, to: Point, model: int | None = None) -> Self:
        return self.but(models=(to,), placed=True)

    @property
    def fate(self) -> Fate:
        return "in play" if self.models else "shunted out" if self.shunted else "destroyed"

    @property
    def anti_boarding(self) -> int:
        """The ship's own dice against boarders."""
        return self.assault + self.point_defence

    def range_to(self, ship: "Ship") -> float:
        return math.dist(self.models[0], ship.models[0])

    def marks(self) -> list[str]:
        return [mark for mark, on in (("captured", self.captured), ("has boarded", self.boarded)) if on]


def in_play(ship: Ship) -> Ship:
    if ship.shunted:
        raise KitError(f"{ship.name} has shunted out.")
    return forces.living(ship)


def fleet(layout: Layout[Ship], side: str) -> list[Ship]:
    """A side's ships that are on the table, and still its own."""
    return [
        ship
        for ship in layout.units
        if ship.side == side and ship.placed and ship.models and not ship.captured
    ]


def candidates(settings: ExtractionSettings, layout: Layout[Ship]) -> list[Ship]:
    """The ships that the attacker may pick (A2)."""
    return [ship for ship in fleet(layout, DEFENDER) if ship.tier == settings.agent_tier]


def squadrons(ships: Iterable[Ship]) -> dict[str, list[Ship]]:
    grouped: dict[str, list[Ship]] = {}
    for ship in ships:
        grouped.setdefault(ship.squadron, []).append(ship)
    return grouped


def placed_in_zone(settings: ExtractionSettings, layout: Layout[Ship], ship: Ship) -> Ship:
    """The ship at the first clear place in its zone, so that nobody has to mirror a real table."""
    _, bottom, width, top = settings.zone(ship.side)
    others = [each.centre for each in layout.standing() if each.name != ship.name]
    ranks = [(bottom + top) / 2, bottom + ship.radius, top - ship.radius]
    places = [(x, y) for y in ranks for x in range(4, int(width) - 3, 4)]
    return ship.moved(max(places, key=lambda at: min([7, *(math.dist(at, other) for other in others)])))

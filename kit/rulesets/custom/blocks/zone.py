"""A named part of the table."""

from collections.abc import Iterable, Iterator

import shapely
from shapely.geometry.base import BaseGeometry

from kit.core import words
from kit.display.scene import Label, Shape
from kit.rules.geometry import Point
from kit.rulesets.custom.parts import places
from kit.rulesets.custom.parts.block import BOTH, Block, Fault, Names, Plan
from kit.rulesets.custom.parts.slots import Refers, Title, Word, length, points, reference, text
from kit.rulesets.custom.state import Battle

NOBODY, EVERY_MAP = "nobody", "every"


class Zone(Block):
    """Ground to deploy in, arrive by or score for. Two corners make a box, and more a polygon.

    With none it is the whole table, cut down by `within` and `beyond`. One for "both" sides is mirrored for the
    second, and other blocks call the two "own NAME" and "enemy NAME".
    """

    kind, heading, topic, rank, most, one_line = "zone", "Zone", "Table", 2, 30, True
    asked_as = "zone, area, deployment zone, where"
    name: Title = text("Name", "zone")
    side: Word = reference("Whose", "side", NOBODY, {NOBODY: "nobody", BOTH: "each side"})
    corners: tuple[Point, ...] = points("Corners", 16)
    within: float = length("Only this near an edge or place")
    near: Word = reference("Near what", "landmark", "own edge")
    beyond: float = length("Only this far from a place")
    away_from: Word = reference("Far from what", "landmark", "centre")
    map: Word = reference("On which map", "map", EVERY_MAP, {EVERY_MAP: "every map"})

    def wording(self, mission: Plan) -> str:
        shape = "the box with opposite corners at" if len(self.corners) == 2 else "the ground with corners at"
        ground = f"{shape} {{corners}}" if self.corners else "all the ground"
        mirrored = f" That is for {mission.called(mission.sides[0])}, and the other is opposite."
        owner = "{side} has its “{name}”:" if self.side != NOBODY else "“{name}” is"
        limits = "[ within {within} of {near}][ that is {beyond} or more from {away_from}]"
        return (
            f"[On {{map}}, ]{owner} {ground}{limits}.{mirrored if self.side == BOTH and self.corners else ''}"
        )

    def title(self, mission: Plan) -> str:
        return words.capital(self.name if self.map == EVERY_MAP else f"{self.name}: {self.map}")

    def idle(self, mission: Plan) -> Iterable[str]:
        unused = {"near": self.within, "away_from": self.beyond, "map": mission.names("map")}
        return [name for name, used in unused.items() if not used]

    def names(self, mission: Plan, refers: Refers) -> Names:
        name = self.name
        if refers != "place":
            return {}
        if self.side == NOBODY:
            return {name: f"“{name}”"}
        owners = {
            side for zone in mission.every(Zone) if zone.name == name for side in mission.each(zone.side)
        }
        whole = f"either “{name}”" if len(owners) > 1 else f"“{name}”"
        return {f"own {name}": f"its own “{name}”", f"enemy {name}": f"the enemy's “{name}”", name: whole}

    def area(self, mission: Plan, side: str, map_: str) -> BaseGeometry:
        """Its ground, or the copy of it that is this side's."""
        side, corners = side if self.side == BOTH else mission.each(self.side)[0], self.corners
        if self.side == BOTH and side != mission.sides[0]:
            corners = tuple(map(mission.mirrored, corners))
        shape = places.ground(mission, "table", side)
        if len(corners) > 2:
            shape = shape.intersection(shapely.Polygon(corners).buffer(0))
        elif corners:
            shape = shape.intersection(shapely.MultiPoint(corners).envelope.buffer(0))
        if self.within:
            shape = shape.intersection(places.ground(mission, self.near, side, map_).buffer(self.within, 32))
        if self.beyond:
            shape = shape.difference(
                places.ground(mission, self.away_from, side, map_).buffer(self.beyond, 32)
            )
        return shape.buffer(0)

    def shape(self, mission: Plan, place: str, side: str, map_: str) -> BaseGeometry | None:
        owners = mission.each(self.side)
        meant = {self.name: owners, f"own {self.name}": (side,), f"enemy {self.name}": (mission.enemy(side),)}
        if place not in meant or self.map not in (EVERY_MAP, map_):
            return None
        return shapely.union_all([self.area(mission, each, map_) for each in meant[place] if each in owners])

    def faults(self, mission: Plan) -> Iterable[Fault]:
        maps = places.maps(mission) if self.map == EVERY_MAP else [self.map]
        if self.names(mission, "place").keys() & mission.names("landmark").keys():
            yield Fault(
                "Its name is already that of an edge, a half or some terrain. Choose another.", "name"
            )
        elif len(self.corners) == 1:
            yield Fault("One corner is not enough. Give two for a box, or more for a polygon.", "corners")
        elif len(self.corners) > 2 and not shapely.Polygon(self.corners).is_valid:
            yield Fault("Its sides cross. List its corners in order, going round it.", "corners")
        elif not all(self.area(mission, mission.sides[0], map_).area for map_ in maps):
            size = f"{mission.measured(mission.header.width)} by {mission.measured(mission.header.depth)}"
            yield Fault(
                f"It covers none of the table, which is {size}.", "corners" if self.corners else "beyond"
            )

    def draw(self, mission: Plan, state: Battle) -> Iterator[Shape]:
        if self.map not in (EVERY_MAP, state.map) or (mission.names("map") and not state.map):
            return
        for side in (None,) if self.side == NOBODY else mission.each(self.side):
            area = self.area(mission, side or "", state.map)
            yield from places.drawn(area, "zone" if side else "field", side)
            if area.area:
                name = f"{side.title()} {self.name}" if side and side not in self.name.lower() else self.name
                yield Label(places.middle(area), words.capital(name), "caption", side)

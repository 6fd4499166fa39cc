"""A piece of terrain."""

from collections.abc import Iterable

import shapely
from shapely.geometry.base import BaseGeometry

from kit.core.caching import by_identity
from kit.rules.geometry import SLACK, Point
from kit.rules.plane import circle
from kit.rules.position import IN_SPACE, Terrain, Unit
from kit.rulesets.custom.parts import places
from kit.rulesets.custom.parts.block import Block, Fault, Names, Plan
from kit.rulesets.custom.parts.slots import Refers, Title, amount, choice, flag, point, text, whole

_GROUNDS = {
    "woods": "woods",
    "ruin": "a ruin",
    "hill": "a hill",
    "crater": "a crater",
    "building": "a building",
}


class Scenery(Block):
    """Terrain in the example. Other blocks may name it as a place, and then it cannot be moved."""

    kind, heading, topic, rank, most = "terrain", "Terrain", "Table", 3, 20
    numbered, one_line = False, True
    name: Title = text("Name", "Woods")
    ground: str = choice("Kind", _GROUNDS | {kind: kind for kind in IN_SPACE})
    at: Point = point("Centre", (12, 12))
    width: float = amount("Width", 1, 48, 8, "length", setting=False)
    depth: float = amount("Depth", 1, 48, 6, "length", setting=False)
    turned: float = amount("Turned", -180, 180, 0, "°", setting=False)
    cover: int = whole("Cover, in computer games", 0, 5, 1, setting=False)
    impassable: bool = flag("Impassable")
    mirrored: bool = flag("With a twin opposite")

    def wording(self, mission: Plan) -> str:
        notes = (", and impassable" if self.impassable else "") + (
            ", with a twin opposite" if self.mirrored else ""
        )
        return f"{{name}} is {{ground}} at {{at}}, {{width}} by {{depth}}{notes}."

    def pieces(self, mission: Plan) -> list[Terrain]:
        size = {name: getattr(self, name) for name in ("width", "depth", "turned", "cover")}
        piece = Terrain.of(name=self.name, kind=self.ground, at=self.at, **size)
        twin = piece.but(name=f"{self.name} 2", at=mission.mirrored(self.at), turned=self.turned % 360 - 180)
        return [piece, twin] if self.mirrored else [piece]

    def names(self, mission: Plan, refers: Refers) -> Names:
        return {self.name: self.name} if refers in ("place", "landmark") else {}

    def shape(self, mission: Plan, place: str, side: str, map_: str) -> BaseGeometry | None:
        if place != self.name:
            return None
        return shapely.union_all([shapely.Polygon(piece.outline) for piece in self.pieces(mission)])

    def faults(self, mission: Plan) -> Iterable[Fault]:
        taken = [piece.name for block in mission.every(Scenery) for piece in block.pieces(mission)]
        if self.name in places.BUILT_IN or taken.count(self.name) > 1:
            yield Fault("Something else has this name. Give each its own.", "name")
        if not places.holds(places.ground(mission, "table", ""), self.at):
            yield Fault("Its centre is off the table.", "at")


@by_identity
def _boxes(mission: Plan) -> list[list[float]]:
    found: list[list[float]] = shapely.bounds(shapely.get_parts(impassable(mission))).tolist()
    return found


def near_impassable(mission: Plan, start: Point, end: Point, margin: float = 0) -> bool:
    """A quick test that is true, at the least, of any line that comes within `margin` of impassable ground."""
    (x0, y0), (x1, y1) = start, end
    for left, bottom, right, top in _boxes(mission):
        beside = x0 < left - margin > x1 or x0 > right + margin < x1
        if not (beside or y0 < bottom - margin > y1 or y0 > top + margin < y1):
            return True
    return False


def on_impassable(mission: Plan, unit: Unit, within: float = 0) -> bool:
    if not _boxes(mission):
        return False
    centre, spread = circle(unit.models)
    near = near_impassable(mission, centre, centre, spread + unit.radius + within + SLACK)
    return near and places.touches(impassable(mission), unit, within)


def impassable(mission: Plan) -> BaseGeometry:
    """All the ground that no unit may stand on."""

    def found() -> BaseGeometry:
        blocks = [block for block in mission.every(Scenery) if block.impassable]
        shape = shapely.union_all([places.ground(mission, block.name, "") for block in blocks])
        shapely.prepare(shape)
        return shape

    return mission.kept("impassable", found)

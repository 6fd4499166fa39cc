"""Units that start on the table."""

from collections.abc import Iterable, Iterator

import shapely
from shapely.geometry.base import BaseGeometry

from kit.display.scene import Shape
from kit.rulesets.custom.parts import places
from kit.rulesets.custom.parts.block import Block, Fault, Names, Plan
from kit.rulesets.custom.parts.groups import Group
from kit.rulesets.custom.parts.slots import Refers, Word, length, reference
from kit.rulesets.custom.state import Battle

ZONES = {
    "own deployment zone": "its own deployment zone",
    "enemy deployment zone": "the enemy's deployment zone",
}


class Deploy(Group):
    """Some or all of a force deploys before turn 1, wholly in a zone, or wholly within a distance of a place."""

    kind, heading, topic, rank, most, deploys = "deploy", "Deployment", "Arrivals and exits", 1, 8, True
    asked_as = "deploy, set up, start on the table, deployment zone"
    zone: Word = reference("Where", "place", "own half")
    within: float = length("Or within this of it")

    def wording(self, mission: Plan) -> str:
        where = "within {within} of {zone}" if self.within else "in {zone}"
        return f"{{side}} deploys {self.taken(mission)} {where}."

    def title(self, mission: Plan) -> str:
        return f"{self.side.title()}: deployment" if self.side in mission.sides else self.heading

    def names(self, mission: Plan, refers: Refers) -> Names:
        """Other blocks may refer to where a side deploys, unless the mission has its own zone of that name."""
        if refers != "place":
            return {}
        others = (block for block in mission.having(Block.shape) if not isinstance(block, Deploy))
        return {} if any(ZONES.keys() & block.names(mission, refers).keys() for block in others) else ZONES

    def options(self, mission: Plan, name: str) -> Names:
        own = self.names(mission, self.specs()[name].refers)
        return {option: told for option, told in super().options(mission, name).items() if option not in own}

    def shape(self, mission: Plan, place: str, side: str, map_: str) -> BaseGeometry | None:
        whose = side if place.startswith("own") else mission.enemy(side)
        meant = place in self.names(mission, "place") and whose in mission.each(self.side)
        return self.area(mission, whose, map_) if meant else None

    def area(self, mission: Plan, side: str, map_: str) -> BaseGeometry:
        def found() -> BaseGeometry:
            grown = places.ground(mission, self.zone, side, map_).buffer(self.within, 32)
            shape = grown.intersection(places.ground(mission, "table", side))
            shapely.prepare(shape)
            return shape

        return mission.kept(("deploys in", id(self), side, map_), found)

    def faults(self, mission: Plan) -> Iterable[Fault]:
        for side in mission.each(self.side):
            for map_ in places.maps(mission):
                if not self.area(mission, side, map_).area:
                    told = (
                        f"There is no ground there for {mission.called(side)}{f' on {map_}' if map_ else ''}."
                    )
                    return [Fault(f"{told} Choose a zone, or give a distance.", "zone")]
        return []

    def draw(self, mission: Plan, state: Battle) -> Iterator[Shape]:
        drawn_already = self.zone not in mission.names("landmark") and not self.within
        if not (state.turn or drawn_already or (mission.names("map") and not state.map)):
            for side in mission.each(self.side):
                yield from places.drawn(self.area(mission, side, state.map), "zone", side)

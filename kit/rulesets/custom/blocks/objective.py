"""Objectives at fixed places."""

from collections.abc import Iterable

from kit.rules.geometry import Point
from kit.rulesets.custom.parts import places
from kit.rulesets.custom.parts.block import BOTH, Fault, Plan
from kit.rulesets.custom.parts.objectives import NOBODY, Objectives
from kit.rulesets.custom.parts.slots import Word, points, reference
from kit.rulesets.custom.state import Battle, Marker

NO_ZONE, EVERY_MAP = "none", "every"


class Fixed(Objectives):
    """Objectives at stated points, or a whole zone as one. With neither, there is one at the centre.

    Those of "both" sides are the first side's, and are mirrored for the second.
    """

    kind, heading, rank = "objective", "Fixed objectives", 1
    asked_as = "objective, marker, where are the objectives"
    at: tuple[Point, ...] = points("At", 12)
    zone: Word = reference("Or a whole zone", "place", NO_ZONE, {NO_ZONE: "no zone"})
    side: Word = reference("Whose", "side", NOBODY, {NOBODY: "nobody", BOTH: "each side"})
    map: Word = reference("On which map", "map", EVERY_MAP, {EVERY_MAP: "every map"})

    def wording(self, mission: Plan) -> str:
        what = "objectives" if len(self.at) > 1 and self.zone == NO_ZONE else "an objective"
        has = "{side} has" if self.side != NOBODY else "there are" if what == "objectives" else "there is"
        where = (
            ": the whole of {zone}" if self.zone != NO_ZONE else " at {at}" if self.at else " at the centre"
        )
        mirrored = f" That is for {mission.called(mission.sides[0])}, and the other side's are opposite."
        both = self.side == BOTH and self.zone == NO_ZONE
        return f"[On {{map}}, ]{has} {what}, “{{name}}”,{where}.{mirrored if both else ''}".replace(",:", ":")

    def idle(self, mission: Plan) -> Iterable[str]:
        return [*(["at"] if self.zone != NO_ZONE else []), *([] if mission.names("map") else ["map"])]

    @property
    def is_zone(self) -> bool:
        return self.zone != NO_ZONE

    def owners(self, mission: Plan) -> tuple[str, ...]:
        return ("",) if self.side == NOBODY else mission.each(self.side)

    def most_made(self, mission: Plan) -> int:
        return len(self.owners(mission)) * (1 if self.zone != NO_ZONE else len(self.at) or 1)

    def faults(self, mission: Plan) -> Iterable[Fault]:
        maps = places.maps(mission) if self.map == EVERY_MAP else [self.map]
        if self.zone == NO_ZONE:
            if not all(places.holds(places.ground(mission, "table", ""), at) for at in self.at):
                yield Fault("It cannot be placed: that is off the table.", "at")
        elif any(
            places.ground(mission, self.zone, o, m).is_empty for o in self.owners(mission) for m in maps
        ):
            yield Fault("It cannot be placed: that zone is not there, for every side and map.", "zone")

    def lay_out(self, mission: Plan, state: Battle) -> Battle:
        for owner in self.owners(mission) if self.map in (EVERY_MAP, state.map) else ():
            zone, spots = "", self.at or (mission.centre,)
            if self.zone != NO_ZONE:
                shape = places.ground(mission, self.zone, owner, state.map)
                zone, spots = self.zone, () if shape.is_empty else (places.middle(shape),)
            elif self.side == BOTH and owner != mission.sides[0]:
                spots = tuple(map(mission.mirrored, spots))
            name = f"{owner.title()} {self.name.lower()}" if self.side == BOTH else self.name
            for at in spots:
                marker = Marker(name=name, group=self.name, at=at, zone=zone, owner=owner)
                state = self.added(state, marker, alone=len(spots) == 1)
        return state

"""Units that may leave the table."""

import math
from collections.abc import Iterable, Iterator

from kit.core.errors import KitError
from kit.display.scene import Shape
from kit.rules import forces
from kit.rules.actions import Move, unit_owner
from kit.rules.geometry import SLACK
from kit.rules.plane import circle
from kit.rulesets.custom.parts import objectives, places
from kit.rulesets.custom.parts.block import BOTH, EACH_SIDE, Block, Fault, Offer, Plan, Ref, acts, mission_of
from kit.rulesets.custom.parts.slots import MOST_TURNS, Word, length, reference, whole
from kit.rulesets.custom.state import Battle, Troop


def exits_for(mission: Plan, unit: Troop) -> list["Exit"]:
    return [each for each in mission.every(Exit) if each.side in (BOTH, unit.side) and unit.has(each.tag)]


@acts(unit_owner())
def leave(state: Battle, ref: Ref, unit: str) -> Battle:
    """Take a unit off the table for good. It is not destroyed."""
    mission, troop = mission_of(ref), forces.standing(state.unit(unit))
    if not (ways := exits_for(mission, troop)):
        raise KitError(f"No rule lets {unit} leave the table.")
    block = next((each for each in ways if not each.breach(mission, state, troop)), ways[0])
    rule, ref.side = mission.rule(block), troop.side
    objectives.require_go(mission, state, ref, troop.side, rule)
    breach = block.breach(mission, state, troop)
    ref.require(not breach, breach, rule)
    ref.say(f"{unit} leaves the table by {mission.names('place')[block.by]}.", rule)
    return state.with_unit(troop.but(placed=False, escaped=True, entry=()))


class Exit(Block):
    """Units may leave by an edge, or by the stretch of edge that a zone touches, or from a zone that touches none."""

    kind, heading, topic, rank, most = "exit", "Exit", "Arrivals and exits", 3, 6
    asked_as = "leave, exit, escape, move off the table, withdraw, break through"
    actions = (leave,)
    side: Word = reference("Who", "side", BOTH, EACH_SIDE)
    tag: Word = reference("Only these units", "tag", "any")
    by: Word = reference("By", "place", "enemy edge")
    within: float = length("From within", 1)
    from_turn: int = whole("From turn", 1, MOST_TURNS, 1)

    def wording(self, mission: Plan) -> str:
        return (
            "[From turn {from_turn}, ]{side} may take a unit off the table by {by}, once it is within {within}. "
            "It does not come back, and is not destroyed.[ Only {tag} may.]"
        )

    def lets(self, side: str, do: str) -> bool:
        return do == "leave" and self.side in (BOTH, side)

    def breach(self, mission: Plan, state: Battle, unit: Troop) -> str:
        if state.turn < self.from_turn:
            return f"Nobody leaves before turn {self.from_turn}."
        gap = places.gaps(places.way_on(mission, self.by, unit.side, state.map), unit).min()
        if state.real_table or gap <= self.within + SLACK:
            return ""
        away, way = mission.measured(gap), mission.names("place")[self.by]
        return f"{unit.name} is {away} from {way}: it must be within {mission.measured(self.within)}."

    def offers(self, mission: Plan, view: Battle, side: str) -> Iterator[Offer]:
        for unit in view.force(side) if self.lets(side, "leave") and not view.real_table else ():
            if not (unit.on_table and unit.has(self.tag)):
                continue
            at, spread = circle(unit.models)
            away = (
                math.dist(at, places.nearest_way(mission, self.by, side, view.map, at)) - spread - unit.radius
            )
            if away <= self.within + SLACK and not self.breach(mission, view, unit):
                yield Offer(
                    f"{unit.name}: leave the table", Move(leave, unit=unit.name), mission.rule(self), False
                )

    def faults(self, mission: Plan) -> Iterable[Fault]:
        if self.from_turn > mission.last_turn:
            yield Fault(f"Nobody can leave: the last turn is {mission.last_turn}.", "from_turn")
        yield from places.missing(mission, self, "by")

    def draw(self, mission: Plan, state: Battle) -> Iterator[Shape]:
        for side in mission.each(self.side) if state.map or not mission.names("map") else ():
            yield from places.arrows(
                mission, places.way_on(mission, self.by, side, state.map), side, inward=False
            )

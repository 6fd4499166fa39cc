"""Units that come on during the game."""

from collections.abc import Iterable, Iterator

from kit.display.scene import Shape
from kit.rules import reserves
from kit.rules.dice import D6, Dice, Die, d
from kit.rulesets.custom.parts import places
from kit.rulesets.custom.parts.block import Fault, Plan
from kit.rulesets.custom.parts.groups import Group
from kit.rulesets.custom.parts.slots import MOST_TURNS, SINGLE_DICE, Word, choice, flag, reference, whole
from kit.rulesets.custom.state import Battle

NO_OTHER = "none"


class Arrive(Group):
    """Units that did not deploy come on in a stated turn, or roll for it from then on.

    They come by an edge, or by the stretch of edge that a zone touches. If it touches none, they land in it.
    """

    kind, heading, topic, rank, most = "arrive", "Arrival", "Arrivals and exits", 2, 12
    asked_as = "reserves, reinforcements, arrive, enter, come on, first wave, outflank"
    turn: int = whole("First turn", 1, MOST_TURNS, 1)
    needs: int = whole("Roll to arrive, or 1 for none", 1, 20, 1, "+")
    die: str = choice("Die", {name: name for name in SINGLE_DICE})
    easier: int = whole("Easier each turn by", 0, 5, 0)
    sure_turn: int = whole("Sure to arrive in turn", 0, MOST_TURNS, 0)
    by: Word = reference("By", "place", "own edge")
    or_by: Word = reference("Or by", "place", NO_OTHER, {NO_OTHER: "nowhere else"})
    rolled_edge: bool = flag("A die chooses between the two")

    def wording(self, mission: Plan) -> str:
        second = "[ on a D6 roll of 1 to 3, or else by {or_by}]" if self.rolled_edge else "[ or by {or_by}]"
        told = f"{{side}} brings on {self.taken(mission)} "
        if self.needs == reserves.SURE:
            return f"{told}in turn {{turn}}, by {{by}}{second}."
        return (
            f"{told}from turn {{turn}}, by {{by}}{second}. Each turn, each arrives on {{needs}} on a {{die}}"
            "[, easier by {easier} each turn][, and always in turn {sure_turn}]."
        )

    def title(self, mission: Plan) -> str:
        whose = f"{self.side.title()}: arrival" if self.side in mission.sides else "Arrival"
        return f"{whose} {'in' if self.needs == reserves.SURE else 'from'} turn {self.turn}"

    def idle(self, mission: Plan) -> Iterable[str]:
        yield from super().idle(mission)
        yield from ("die", "easier", "sure_turn") if self.needs == reserves.SURE else ()
        yield from ("rolled_edge",) if self.or_by == NO_OTHER else ()

    @property
    def dice(self) -> Die:
        return d(SINGLE_DICE[self.die])

    @property
    def ways(self) -> tuple[str, ...]:
        return (self.by,) if self.or_by == NO_OTHER else (self.by, self.or_by)

    def need(self, turn: int) -> int:
        """The lowest face that brings a unit on in this turn."""
        if turn < self.turn:
            return reserves.never(self.dice)
        if 0 < self.sure_turn <= turn:
            return reserves.SURE
        return min(
            reserves.never(self.dice), max(reserves.SURE, self.needs - self.easier * (turn - self.turn))
        )

    def roll(self, turn: int, dice: Dice, who: str = "", side: str = "") -> tuple[bool, int]:
        return reserves.roll_to_arrive(self.need(turn), dice, who, self.dice, side)

    def rolls_in(self, turn: int) -> bool:
        need = self.need(turn)
        return need != reserves.never(self.dice) and (need != reserves.SURE or self._rolls_edge)

    @property
    def _rolls_edge(self) -> bool:
        return self.rolled_edge and self.or_by != NO_OTHER

    def entry(self, dice: Dice, who: str = "", side: str = "") -> tuple[str, ...]:
        """The places that an arriving unit may come on by."""
        if not self._rolls_edge:
            return self.ways
        return (self.ways[dice.roll(D6, 1, f"{who}, table edge", kind="Table edge rolls", by=side) > 3],)

    def faults(self, mission: Plan) -> Iterable[Fault]:
        if self.turn > mission.last_turn:
            yield Fault(f"They never arrive: the last turn is {mission.last_turn}.", "turn")
        elif self.need(mission.last_turn) == reserves.never(self.dice):
            yield Fault(f"They never arrive: a {self.die} cannot roll {self.needs}.", "needs")
        yield from places.missing(mission, self, "by")
        yield from places.missing(mission, self, "or_by") if self.or_by != NO_OTHER else ()

    def draw(self, mission: Plan, state: Battle) -> Iterator[Shape]:
        for side in mission.each(self.side) if state.map or not mission.names("map") else ():
            if not state.turn or any(
                u.group == mission.rule(self) and (u.waiting or u.entry) for u in state.force(side)
            ):
                for way in self.ways:
                    yield from places.arrows(
                        mission, places.way_on(mission, way, side, state.map), side, inward=True
                    )

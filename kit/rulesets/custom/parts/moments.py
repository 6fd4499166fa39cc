"""The moments of a game at which a block may act."""

from collections.abc import Iterable

from kit.rulesets.custom.parts.block import BOTH, EACH_SIDE, Block, Fault, Plan
from kit.rulesets.custom.parts.slots import MOST_TURNS, Turns, Word, choice, reference, turn_list, whole
from kit.rulesets.custom.state import Battle, Step

BEFORE, TURN_START, OWN_START, OWN_END = "before-battle", "turn-start", "own-turn-start", "own-turn-end"
TURN_END, GAME_END = "turn-end", "game-end"
EACH_TURN = {
    TURN_END: "at the end of each turn",
    TURN_START: "at the start of each turn",
    OWN_START: "at the start of its own turn",
    OWN_END: "at the end of its own turn",
}
MOMENTS = {GAME_END: "at the end of the game", **EACH_TURN, BEFORE: "before turn 1"}


class Timed(Block):
    """A block that acts at a stated moment, for one side or both."""

    when: str = choice("When", MOMENTS)
    from_turn: int = whole("From turn", 1, MOST_TURNS, 1)
    turns: Turns = turn_list("Only in these turns")
    side: Word = reference("Who", "side", BOTH, EACH_SIDE)

    def timing(self) -> str:
        """The start of its wording."""
        which = "turns" if len(self.turns) > 1 else "turn"
        each = f"{{when}}[ from turn {{from_turn}}][, but only in {which} {{turns}}]"
        return each if self.when in EACH_TURN else "{when}"

    def idle(self, mission: Plan) -> Iterable[str]:
        return () if self.when in EACH_TURN else ("from_turn", "turns")

    def in_turn(self, turn: int) -> bool:
        return self.when not in EACH_TURN or (
            turn >= self.from_turn and (not self.turns or turn in self.turns)
        )

    def acting(self, mission: Plan, state: Battle, step: Step) -> tuple[str, ...]:
        """The sides that it acts for at this step: none, if this is not its moment."""
        if step.moment != self.when or not self.in_turn(state.turn):
            return ()
        return tuple(side for side in mission.each(self.side) if step.side in ("", side))

    def times(self, mission: Plan, turn: int = 1) -> int:
        """How many times it can come round, from this turn on."""
        return sum(map(self.in_turn, range(turn, mission.last_turn + 1))) if self.when in EACH_TURN else 1

    def faults(self, mission: Plan) -> Iterable[Fault]:
        if not self.times(mission):
            field = "turns" if self.turns else "from_turn"
            yield Fault(f"It never happens: check its turns. The last is turn {mission.last_turn}.", field)

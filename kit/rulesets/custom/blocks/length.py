"""A fixed or random number of turns."""

from collections.abc import Iterable

from kit.rules.dice import d
from kit.rules.game_length import GameLength
from kit.rulesets.custom.parts.block import Block, Fault, Plan
from kit.rulesets.custom.parts.slots import MOST_TURNS, SINGLE_DICE, choice, whole


class Length(Block):
    """So many turns, and then perhaps some more, each on a roll."""

    kind, heading, topic, rank, most = "length", "Game length", "End", 1, 1
    asked_as = "how many turns, last turn, game ends, extra turn, random game length"
    turns: int = whole("Turns", 1, MOST_TURNS, 6)
    extra: int = whole("Most extra turns", 0, MOST_TURNS - 1, 0)
    needs: int = whole("An extra turn on", 1, 20, 4, "+")
    die: str = choice("Die", {name: name for name in SINGLE_DICE})
    harder: int = whole("Harder each turn by", 0, 5, 0)

    def wording(self, mission: Plan) -> str:
        told = f"The game lasts {{turns}} {'turn' if self.turns == 1 else 'turns'}."
        more = " Then another is played on {needs} on a {die}[, harder by {harder} each time], up to {extra} more."
        return told + (more if self.extra else "")

    def idle(self, mission: Plan) -> Iterable[str]:
        return () if self.extra else ("needs", "die", "harder")

    @property
    def last(self) -> int:
        return min(MOST_TURNS, self.turns + self.extra)

    @property
    def rolled(self) -> GameLength:
        ends_on = range(-5 * MOST_TURNS, self.needs)
        return GameLength(self.turns, d(SINGLE_DICE[self.die]), ends_on, self.last, -self.harder)

    def lets(self, side: str, do: str) -> bool:
        return do == "end"

    def faults(self, mission: Plan) -> Iterable[Fault]:
        if self.turns + self.extra > MOST_TURNS:
            yield Fault(f"That is too long: the limit is {MOST_TURNS} turns in all.", "extra")
        if self.extra and self.needs > SINGLE_DICE[self.die]:
            yield Fault(f"A {self.die} cannot roll {self.needs}.", "needs")

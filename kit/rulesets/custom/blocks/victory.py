"""How the scores decide the game."""

from kit.rules.ledger import DRAW
from kit.rulesets.custom.parts.block import Block, Plan
from kit.rulesets.custom.parts.slots import MOST_POINTS, Word, amount, reference


class Victory(Block):
    """A margin, a cap on the totals, or a side that wins ties. Without it, the higher score wins."""

    kind, heading, topic, rank, most = "victory", "Who wins", "Score", 3, 1
    asked_as = "win, winner, draw, tie, margin, lead, maximum score"
    margin: float = amount("Lead that wins", 0, MOST_POINTS, 0)
    otherwise: Word = reference("Otherwise", "side", DRAW, {DRAW: "nobody"})
    cap: float = amount("Most that a side scores", 0, MOST_POINTS, 0)

    def wording(self, mission: Plan) -> str:
        lead = "A lead of {margin} or more wins." if self.margin else "The higher score wins."
        rest = "it is a draw" if self.otherwise == DRAW else "{otherwise} wins"
        return f"[No side scores more than {{cap}} in all. ]{lead} Otherwise {rest}."

    def rewards(self, mission: Plan, side: str) -> bool:
        return side == self.otherwise

    def winner(self, totals: dict[str, float]) -> str:
        (_, less), (side, more) = sorted(totals.items(), key=lambda each: each[1])
        return side if more - less > 1e-9 and more - less >= self.margin - 1e-9 else self.otherwise

"""The score, line by line."""

from dataclasses import dataclass

from kit.core import words
from kit.core.errors import cite

DRAW = "draw"


@dataclass(frozen=True)
class Entry:
    side: str
    points: float
    reason: str
    rule: str


@dataclass(frozen=True)
class Ledger:
    """The score if the game ended now. `ledger[side]` is that side's total."""

    sides: tuple[str, ...]
    entries: tuple[Entry, ...]
    winner: str = DRAW
    verdict: str = ""
    notes: tuple[str, ...] = ()
    unit: str = "VP"
    begun: bool = True  # if not, the game is still being set up, and no panel shows the score
    counted: bool = True  # if not, nothing in this game scores points, and the headline has no score

    def __getitem__(self, side: str) -> float:
        if side not in self.sides:
            raise KeyError(side)
        total = round(sum(entry.points for entry in self.entries if entry.side == side), 6)
        return int(total) if total == int(total) else total

    def total(self, side: str) -> str:
        """A side's total with its unit: "3 VP", "1 point"."""
        return words.agreed(f"{self[side]} {self.unit}")

    @property
    def leader(self) -> str:
        """The side with the most points, or "draw"."""
        best = max(self[side] for side in self.sides)
        leaders = [side for side in self.sides if self[side] == best]
        return leaders[0] if len(leaders) == 1 else DRAW

    def __str__(self) -> str:
        lines = []
        for side in self.sides:
            lines.append(f"{side.title()}: {self.total(side)}")
            lines += [f"  {e.points:+g} {cite(e.reason, e.rule)}" for e in self.entries if e.side == side]
        return "\n".join([*lines, self.verdict, *self.notes])

"""Attack and defence dice, and what tokens do to them. The referee and the odds both run these."""

from typing import NamedTuple

from kit.rules.dice import Dice, Die

MOST_DICE = 12
# A pool's total counts each symbol in a place of its own.
_PLACES = {"hit": 1, "evade": 1, "critical": 16, "focus": 256, "blank": 0}


def _die(called: str, **faces: int) -> Die:
    symbols = tuple(symbol for symbol, count in faces.items() for _ in range(count))
    return Die(tuple(_PLACES[symbol] for symbol in symbols), symbols=symbols, called=called, counts=(1, 16))


ATTACK = _die("attack die", hit=3, critical=1, focus=2, blank=2)
DEFENCE = _die("defence die", evade=3, focus=2, blank=3)
CARD = Die((1,) * 7 + (0,) * 26, symbols=("direct",) * 7 + ("other",) * 26, called="damage card")


class Throw(NamedTuple):
    """Dice on the table. `good` are hits on attack dice, and evades on defence dice."""

    good: int = 0
    criticals: int = 0
    focuses: int = 0
    blanks: int = 0

    def symbols(self, die: Die) -> list[str]:
        names = (die.symbols[0], "critical", "focus", "blank")
        return [name for name, count in zip(names, self, strict=True) for _ in range(count)]

    def focused(self) -> "Throw":
        return Throw(self.good + self.focuses, self.criticals, 0, self.blanks)

    def evaded(self) -> "Throw":
        return self._replace(good=self.good + 1)

    def misses(self, focus: bool) -> "Throw":
        """The dice that would not end as hits."""
        return Throw(focuses=0 if focus else self.focuses, blanks=self.blanks)


def throw(die: Die, count: int, dice: Dice, why: str, **about: str) -> Throw:
    total = dice.roll(die, count, why, **about)
    good, criticals, focuses = total % 16, total // 16 % 16, total // 256
    return Throw(good, criticals, focuses, count - good - criticals - focuses)


def rerolled(attack: Throw, which: Throw, dice: Dice) -> Throw:
    new = throw(ATTACK, sum(which), dice, "Target lock", kind="Hits and criticals", good="high")
    return Throw(*(had - gone + came for had, gone, came in zip(attack, which, new, strict=True)))


def uncancelled(attack: Throw, defence: Throw) -> tuple[int, int]:
    """Hits and criticals left. Evades cancel hits first."""
    return max(0, attack.good - defence.good), max(0, attack.criticals - max(0, defence.good - attack.good))


def damage_done(hits: int, criticals: int, shields: int, dice: Dice, direct_hits: bool = True) -> int:
    """The damage from these results. Shields take hits first, and a critical on the hull may be a Direct Hit."""
    face_up = max(0, criticals - max(0, shields - hits)) if direct_hits else 0
    why, kind = "Is the face-up card a Direct Hit?", "Face-up cards that were Direct Hits"
    return hits + criticals + dice.roll(CARD, face_up, why, kind=kind, by="nobody")

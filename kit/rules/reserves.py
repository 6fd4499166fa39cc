"""The roll that brings a unit on from reserve."""

from kit.rules.dice import D6, Dice, Die

SURE = 1


def never(die: Die = D6) -> int:
    """What a unit needs when it cannot arrive yet."""
    return max(die.values) + 1


def needing(face: int, die: Die = D6) -> str:
    return {SURE: "no roll", never(die) - 1: str(face), never(die): "not yet"}.get(face, f"{face}+")


def roll_to_arrive(face: int, dice: Dice, who: str = "", die: Die = D6, by: str = "") -> tuple[bool, int]:
    """Whether a unit that needs `face` or more arrives, and its roll: 0 if it takes none."""
    if face in (SURE, never(die)):
        return face == SURE, 0
    why = f"{who} arrives on {needing(face, die)}"
    rolled = dice.roll(die, 1, why, kind="Reserve rolls", by=by, good="high")
    return rolled >= face, rolled

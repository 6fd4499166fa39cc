"""A reserve roll's arithmetic in words, for the lessons and the drill."""

from kit.core import words
from kit.rules.table_dice import TableDice
from kit.rulesets.evacuation.rules import reserves
from kit.rulesets.evacuation.settings import EvacuationSettings
from kit.rulesets.evacuation.state import Squad

WHY = {"turn": "the turn", "transport": "its transport"}


def every_modifier(settings: EvacuationSettings) -> str:
    return (
        f"Fast Attack {settings.fast_attack_bonus:+d}, Heavy Support {settings.heavy_support_bonus:+d}, "
        f"a transport {settings.transport_bonus:+d}, each turn after the first {settings.turn_bonus:+d}, and "
        f"Scout or Move Through Cover {settings.scout_bonus:+d} (once, even with both)"
    )


def arrives(settings: EvacuationSettings, unit: Squad, turn: int, face: int) -> bool:
    return reserves.roll_for(reserves.need(settings, unit, turn), TableDice("lesson", [str(face)]))[0]


def total(settings: EvacuationSettings, unit: Squad, turn: int, face: int) -> int:
    return face + sum(reserves.modifiers(settings, unit, turn).values())


def modifiers_in_words(settings: EvacuationSettings, unit: Squad, turn: int) -> str:
    bonuses = reserves.modifiers(settings, unit, turn).items()
    parts = [f"{bonus:+d} for {WHY.get(why, why)}" for why, bonus in bonuses]
    return words.listed(parts or ["no modifier"])


def worded(settings: EvacuationSettings, unit: Squad, turn: int, face: int) -> str:
    """A unit's roll, its modifiers and its total, as a sentence."""
    added = modifiers_in_words(settings, unit, turn)
    return f"{unit.name} rolls {face}, with {added}: total {total(settings, unit, turn, face)}."

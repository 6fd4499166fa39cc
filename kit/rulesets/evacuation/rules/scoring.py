"""Who wins (E2). The score is the pad's structure points: those that stand, against those removed."""

from kit.core import words
from kit.rules.ledger import Entry, Ledger
from kit.rulesets.evacuation.settings import ATTACKER, DEFENDER, SIDES, EvacuationSettings
from kit.rulesets.evacuation.state import Evacuation


def score(settings: EvacuationSettings, state: Evacuation) -> Ledger:
    left = state.structure(settings)
    entries = (
        Entry(DEFENDER, left, "Still standing", "E12"),
        Entry(ATTACKER, settings.structure - left, "Removed from the pad", "E12"),
    )
    if left:
        wins = "wins" if state.over else "would win"
        verdict = f"The defender {wins}: the pad stands, with {words.count(left, 'structure point')} (E2)."
    else:
        verdict = f"The attacker wins: the pad fell on turn {state.turn} (E2)."
    scored = tuple(entry for entry in entries if entry.points)
    return Ledger(SIDES, scored, DEFENDER if left else ATTACKER, verdict, unit="structure")

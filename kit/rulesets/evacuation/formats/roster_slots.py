"""The slot of the force chart that a roster's category, or a spreadsheet's Role, stands for."""

import re
from collections.abc import Iterable
from dataclasses import replace

from kit.core.text import spaced
from kit.rules.army_lists import Entry
from kit.rulesets.evacuation.settings import SLOTS, Slot

_SPELLINGS: dict[Slot, str] = {
    "hq": "h ?qs?|headquarters?",
    "elites": "elites?",
    "troops": "troops?",
    "fast-attack": "fast ?attacks?|fast|fa",
    "heavy-support": "heavy ?supports?|heavy|hs",
}
# Other editions' slots, by the nearest in 6th.
_NEAREST: dict[Slot, str] = {
    "hq": "hq|command|commander|warlord|leader|character|hero|heroe|primarch",
    "fast-attack": "fast attack|flyer|recon|mounted|beast",
    "elites": "elite|retinue|heavy assault",
    "heavy-support": "lords? of war|armour|war ?engine|support|vehicle|monster|fortification",
    "troops": "troop|battleline",
}
_OPTIONS = "configuration|stratagem|allegiance|reference|army composition|option|rites? of war"


def _holds(name: str, spellings: str) -> bool:
    return bool(re.search(rf"\b(?:{spellings})s?\b", spaced(name)))


def called(name: str) -> Slot | None:
    return next((slot for slot, each in _SPELLINGS.items() if re.fullmatch(each, spaced(name))), None)


def nearest(name: str) -> Slot | None:
    return called(name) or next((slot for slot, each in _NEAREST.items() if _holds(name, each)), None)


def is_transport(name: str) -> bool:
    return _holds(name, "transport")


def holds_options(name: str) -> bool:
    return _holds(name, _OPTIONS)


def slot_for(name: str, categories: Iterable[str] = ()) -> Entry:
    if slot := called(name):
        return Entry({"slot": slot})
    # Among categories, "Heavy" and "Fast" are types of model.
    also = (called(each) for each in categories if spaced(each) not in ("heavy", "fast"))
    guess = next(filter(None, also), None) or nearest(name) or "troops"
    why = f"6th edition has no {name} slot" if name else "The roster gives it no slot"
    left_out = "The kit has no fortifications. Add it under Terrain." if _holds(name, "fortification") else ""
    return Entry({"slot": guess}, {"slot": f"{why}, so it is taken as {SLOTS[guess]}."}, left_out=left_out)


def from_role(name: str, role: str) -> Entry:
    if is_transport(role):
        why = "A transport is part of its unit. Add its points to that unit, and tick Dedicated transport."
        return replace(slot_for(role), left_out=why)
    return slot_for(role) if role else Entry({})

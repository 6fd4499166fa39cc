"""Fleets from a list, which gives each ship its own profile."""

import re
from typing import Any

from kit.core import words
from kit.core.text import spaced
from kit.rules.army_lists import Armies, Entry, amended
from kit.rulesets.agent_extraction.rules import fleets
from kit.rulesets.agent_extraction.rules.ships import TYPICAL, Kind
from kit.rulesets.agent_extraction.settings import Ref, Side
from kit.rulesets.agent_extraction.state import Extraction

# The classes of ship that each typical profile stands in for. They share its tier.
_CLASSES: dict[Kind, str] = {
    "boarding cruiser": "(boarding|assault) cruiser",
    "battleship": "battleship|carrier|tier 1",
    "cruiser": "cruiser|destroyer|tier 2",
    "frigate": "frigate|tier 3",
}


def _add(state: Extraction, ref: Ref, side: Side, **details: Any) -> Extraction:
    state = fleets.add_squadron(state, ref, side, details["squadron"], ships=1)
    return amended(fleets.edit_unit, state, ref, state.units[-1], details)


def _infer(name: str, role: str) -> Entry:
    """A row is a squadron, with the typical profile of the class that it names."""
    details: dict[str, Any] = {"squadron": words.cut(name, 40)}
    guesses = {"squadron": "The row names no squadron, so it makes one of its own."}
    for text in (role, name):
        for kind, classes in _CLASSES.items():
            if re.search(rf"\b({classes})s?\b", spaced(text)):
                why = f"Where the row gives no figure, it has a typical {kind}'s."
                return Entry(details | TYPICAL[kind], guesses | dict.fromkeys(TYPICAL[kind], why))
    return Entry(details, guesses)


ARMIES = Armies(add=_add, infer=_infer)

"""Fleets from a list, which gives each ship its own profile."""

from typing import Any

from kit.rules.armies import Armies, amended
from kit.rulesets.agent_extraction import fleets
from kit.rulesets.agent_extraction.settings import Ref, Side
from kit.rulesets.agent_extraction.state import Extraction


def _add(state: Extraction, ref: Ref, side: Side, **details: Any) -> Extraction:
    state = fleets.add_squadron(state, ref, side, details["squadron"], ships=1)
    return amended(fleets.edit_unit, state, ref, state.units[-1], details)


ARMIES = Armies(add=_add)

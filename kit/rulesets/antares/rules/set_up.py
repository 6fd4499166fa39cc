"""Who may choose the forces of an Antares game."""

from collections.abc import Mapping
from typing import Any

from kit.rules.actions import EITHER, Owner
from kit.rulesets.antares.state import Engagement


def mustering(owner: Any) -> Owner:
    """`owner`, except in the set-up against the computer, which cannot write its own list."""

    def decide(settings: object, state: Engagement[Any], args: Mapping[str, Any]) -> str:
        return EITHER if state.modelled and not state.turn else str(owner(settings, state, args))

    return decide

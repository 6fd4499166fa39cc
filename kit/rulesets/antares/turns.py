"""The turn count of an Antares game: the roll for an extra turn, and the umpire's correction."""

from typing import Annotated

from pydantic import Field

from kit.rules.errors import KitError
from kit.rules.forces import P
from kit.rules.referee import Referee
from kit.rulesets.antares.base_game import AntaresSettings


def game_ends(turn: int, ref: Referee[AntaresSettings], rule: str) -> bool:
    """Whether the game ends after this turn. Any roll for it is logged under `rule`."""
    length = ref.settings.length
    ends = length.ends(turn, ref.dice)
    if turn >= length.turns and not length.is_last(turn):
        ref.say(
            f"There is {'no' if ends else 'an'} extra turn: it takes {ref.settings.extra_turn_on} or more.",
            rule,
        )
    return ends


def set_turn(state: P, ref: Referee[AntaresSettings], turn: Annotated[int, Field(ge=1)]) -> P:
    if not state.turn or ref.settings.length.is_last(turn - 1):
        raise KitError(
            f"The turn can be set from 1 to {ref.settings.last_turn}, once the battle has started."
        )
    ref.umpire_edits(f"it is turn {turn}.")
    return state.but(turn=turn, over=False)

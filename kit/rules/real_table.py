"""Playing beside real models, which nobody copies onto the screen."""

from typing import Any

from kit.rules.actions import EITHER, P, owned_by
from kit.rules.referee import BASE_GAME, Referee


@owned_by(EITHER)
def use_real_table(state: P, ref: Referee[Any]) -> P:
    """From here on, a ruleset asks the players for what it would have measured."""
    ref.require(not state.turn, "Choose a real table before the first turn.", BASE_GAME)
    ref.require(ref.stand_in is None, "The computer cannot see a real table.", BASE_GAME)
    ref.say("This game is played on a real table.")
    return state.but(real_table=True)

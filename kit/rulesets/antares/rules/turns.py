"""The turn count of an Antares game: the roll for an extra turn, and the umpire's correction."""

from kit.rules.actions import P, owned_by
from kit.rules.game_length import turn_set
from kit.rules.referee import UMPIRE, Referee
from kit.rulesets.antares.settings import AntaresSettings
from kit.rulesets.antares.state import G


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


def next_turn(state: G) -> G:
    """The order dice that were used go back in the bag."""
    units = tuple([unit.but(order="in bag") if unit.order == "used" else unit for unit in state.units])
    return state.but(turn=state.turn + 1, units=units, drawn="", acting="")


@owned_by(UMPIRE)
def set_turn(state: P, ref: Referee[AntaresSettings], turn: int) -> P:
    return turn_set(state, ref, turn, ref.settings.last_turn).but(over=False)

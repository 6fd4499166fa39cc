"""What players report from a real table, where the kit knows no model's place."""

from typing import Literal

from kit.core.errors import KitError
from kit.rules.actions import EITHER, owned_by
from kit.rulesets.evacuation.settings import ATTACKER, Ref
from kit.rulesets.evacuation.state import Evacuation


@owned_by(EITHER)
def use_unlisted_armies(state: Evacuation, ref: Ref) -> Evacuation:
    """Put the lists away. Each turn, the players are shown what each kind of unit needs to arrive."""
    if not state.real_table:
        raise KitError("Only a game on a real table can be played with no army lists.")
    ref.require(not state.turn, "Armies are chosen before the battle.", "E1")
    ref.say("The armies are not listed: the players keep track of their own units.", "E1")
    return state.but(units=())


@owned_by(ATTACKER)
def report_landing(
    state: Evacuation, ref: Ref, unit: str, fate: Literal["landed", "delayed", "destroyed"]
) -> Evacuation:
    """Record how a Deep Strike ended, by the players' own scatter and mishap rolls. A misplaced unit has landed."""
    squad = state.unit(unit)
    if not state.real_table:
        raise KitError("This game is not on a real table: aim the Deep Strike on the screen.")
    if squad not in state.dropping:
        raise KitError(f"{squad.name} is not waiting to Deep Strike.")
    ref.side = ATTACKER
    if fate == "landed":
        ref.say(f"{squad.name} lands by Deep Strike.", "E9")
        return state.with_unit(squad.but(placed=True, drop=None, arrived=state.turn, has_moved=True))
    if fate == "delayed":
        ref.say(f"{squad.name} is delayed until the attacker's next turn.", "E9")
        return state.with_unit(squad.but(drop=fate))
    ref.say(f"{squad.name} is destroyed by a mishap.", "E9")
    return state.with_unit(squad.but(models=(), drop=None))

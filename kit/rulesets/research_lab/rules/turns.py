"""Going from one turn to the next, and the end of the game (L5, L6)."""

from kit.core.errors import KitError
from kit.rules.actions import EITHER, owned_by
from kit.rulesets.antares.rules.combat import AntaresCombat
from kit.rulesets.antares.rules.turns import game_ends, next_turn
from kit.rulesets.research_lab.rules import corners, count_up
from kit.rulesets.research_lab.settings import SIDES, Ref
from kit.rulesets.research_lab.state import Race


@owned_by(EITHER)
def end_turn(state: Race, ref: Ref) -> Race:
    if state.over or state.to_count or not state.turn:
        raise KitError("No turn is being played.")
    AntaresCombat.of(ref).require_bag_empty(state, ref)
    for side in SIDES:
        if owed := corners.owed(ref.settings, state, side):
            why = f"{side.title()} must still bring on {corners.counted(ref.settings, owed)} in turn 1."
            ref.require(False, why, "L5")
    if game_ends(state.turn, ref, "L6"):
        return count_up.begin(state, ref) if state.real_table else count_up.game_over(state, ref)
    ref.say(f"Turn {state.turn + 1} begins.", "L6")
    if state.turn == 1 and (state.real_table or any(unit.waiting for unit in state.units)):
        ref.say("The rest of each army may now enter, with no test.", "L5")
    return next_turn(state)

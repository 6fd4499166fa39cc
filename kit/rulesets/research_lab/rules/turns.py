"""Setting up, and going from one turn to the next (L3 to L6)."""

from kit.core import words
from kit.core.errors import KitError
from kit.rules.dice import D10
from kit.rules.referee import BASE_GAME
from kit.rulesets.antares.rules.combat import AntaresCombat
from kit.rulesets.antares.rules.turns import game_ends, next_turn
from kit.rulesets.research_lab.rules import corners, scoring
from kit.rulesets.research_lab.settings import BLUE, ORANGE, SIDES, LabSettings, Ref, Side
from kit.rulesets.research_lab.state import Race


def choose_corners(state: Race, ref: Ref, left: Side | None = None) -> Race:
    """L4: `left` takes the left corner. With no side named, it is diced for."""
    ref.require(not state.turn, "Corners are settled before turn 1.", "L4")
    if left is None:
        low = (
            ref.dice.roll(
                D10, 1, "Corners: blue takes the left on 1 to 5", kind="Roll for corners", by="nobody"
            )
            <= 5
        )
        left = BLUE if low else ORANGE
    ref.say(f"{left.title()} takes the left corner, and {ORANGE if left == BLUE else BLUE} the right.", "L4")
    return state.but(left_corner=left, corners_settled=True)


def sight_warning(settings: LabSettings, state: Race) -> str:
    if not corners.sight_line(settings, state):
        return ""
    return (
        "The corners can see each other. The author advises blocking terrain between them, "
        f"about {words.inches(settings.screen_depth)} deep."
    )


def start_battle(state: Race, ref: Ref) -> Race:
    if state.turn:
        raise KitError("Turn 1 has already begun.")
    ref.require(state.corners_settled, "Dice for the corners, or choose them, first.", "L4")
    for side in SIDES:
        ref.require(bool(state.force(side)), f"{side.title()} has no units. Add some under Units.", BASE_GAME)
    early = [unit.name for unit in state.standing()]
    ref.require(not early, f"Nothing starts on the table, but it has {words.listed(early)} on it.", "L4")
    if ref.logs and (warning := sight_warning(ref.settings, state)):
        ref.say(warning, "L3")
    waves = (
        f"{side} {corners.counted(ref.settings, corners.first_wave(ref.settings, state, side))}"
        for side in SIDES
    )
    ref.say(f"Turn 1 begins. To enter now: {words.listed(waves)}.", "L5")
    return state.but(turn=1, corners_settled=True)


def end_turn(state: Race, ref: Ref) -> Race:
    if state.over or not state.turn:
        raise KitError("No turn is being played.")
    AntaresCombat.of(ref).require_bag_empty(state, ref)
    for side in SIDES:
        if owed := corners.owed(ref.settings, state, side):
            why = f"{side.title()} must still bring on {corners.counted(ref.settings, owed)} in turn 1."
            ref.require(False, why, "L5")
    if game_ends(state.turn, ref, "L6"):
        state = state.but(over=True)
        if ref.logs:
            ref.say(f"The game is over. {scoring.score(ref.settings, state).verdict}")
        return state
    ref.say(f"Turn {state.turn + 1} begins.", "L6")
    if state.turn == 1 and any(unit.waiting for unit in state.units):
        ref.say("The rest of each army may now enter, with no test.", "L5")
    return next_turn(state)

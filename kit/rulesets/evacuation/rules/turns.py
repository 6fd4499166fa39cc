"""Going from one player's turn to the next, until the shuttle leaves (E11)."""

from operator import attrgetter

from kit.core import words
from kit.core.errors import KitError
from kit.rules.actions import EITHER, owned_by
from kit.rulesets.evacuation.rules import reserves
from kit.rulesets.evacuation.settings import ATTACKER, DEFENDER, EvacuationSettings, Ref, Side
from kit.rulesets.evacuation.state import Evacuation, Phase, Squad

_FRESH = {"rolled": None, "has_moved": False, "fired": (), "charged": False, "ran": False, "shot": False}
_DONE, _NOTHING_DONE = attrgetter(*_FRESH), tuple(_FRESH.values())


def refreshed(unit: Squad) -> Squad:
    """The unit at the start of a player's turn, with nothing done yet."""
    return unit if _DONE(unit) == _NOTHING_DONE else unit.but(**_FRESH)


def _first_phase(settings: EvacuationSettings, state: Evacuation) -> Phase:
    """How the attacker's turn starts. Players with unlisted armies make their own reserve rolls."""
    if state.unlisted:
        return "arrivals"
    return "reserves" if reserves.any_may_arrive(settings, state) else "battle"


def begin(state: Evacuation, ref: Ref, side: Side) -> Evacuation:
    units = tuple(map(refreshed, state.units))
    ref.say(f"Turn {state.turn}: the {side} plays.")
    phase = _first_phase(ref.settings, state) if side == ATTACKER else "battle"
    return state.but(units=units, playing=side, phase=phase, moves_done=False)


def require_reserves_done(state: Evacuation, ref: Ref) -> None:
    if not state.turn:
        raise KitError("The first turn has not begun.")
    ref.require(state.phase != "reserves", "The attacker must roll for reserves first.", "E5")
    if dropping := state.dropping:
        ref.require(False, f"{words.listed(unit.name for unit in dropping)} must land first.", "E9")


def shuttle_rolls_mid_turn(settings: EvacuationSettings, state: Evacuation) -> bool:
    """Whether E11 is rolled between the two players' turns, and not after both."""
    return settings.shuttle_roll == "defender" and state.first == DEFENDER


def shuttle_roll_follows(settings: EvacuationSettings, state: Evacuation) -> bool:
    """Whether E11 is rolled when this player's turn ends."""
    plays_first = state.playing == state.first
    return state.turn >= settings.turns and plays_first == shuttle_rolls_mid_turn(settings, state)


def player(settings: EvacuationSettings, state: Evacuation, args: object) -> str:
    """The owner of an action that belongs to whoever is playing."""
    return state.playing or EITHER


@owned_by(player)
def end_turn(state: Evacuation, ref: Ref) -> Evacuation:
    """End one player's turn."""
    if state.over:
        raise KitError("The game is over.")
    require_reserves_done(state, ref)
    ref.side, settings = state.playing, ref.settings
    if shuttle_roll_follows(settings, state):
        if settings.length.ends(state.turn, ref.dice):
            ref.say(f"The last shuttle lifts off on {settings.leaves_on}+, and the game ends.", "E11")
            ref.say("The pad still stands: the defender wins.", "E2")
            return state.but(over=True, phase="battle")
        ref.say(f"The shuttle is not ready: it takes {settings.leaves_on}+.", "E11")
    state = state.but(turn=state.turn + (state.playing != state.first))
    return begin(state, ref, "attacker" if state.playing == DEFENDER else "defender")

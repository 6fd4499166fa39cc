"""End Phases, and the players' own Battle Log entries and bands (A7 to A12)."""

from typing import Annotated

from pydantic import Field

from kit.core.errors import KitError, unknown
from kit.core.frozen import Name
from kit.rules.actions import EITHER, named_side, owned_by
from kit.rules.game_length import turn_set
from kit.rules.referee import BASE_GAME, UMPIRE
from kit.rulesets.agent_extraction.rules import scoring
from kit.rulesets.agent_extraction.rules.combat import Combat
from kit.rulesets.agent_extraction.settings import DEFENDER, Ref, Side
from kit.rulesets.agent_extraction.state import MOST_BANDS, Band, Booking, Extraction, Margin

MOST_POINTS = 100


def _book(state: Extraction, ref: Ref, booking: Booking) -> Extraction:
    side, earlier = booking.side, state.bookings
    state = state.but(bookings=(*earlier, booking))
    if not ref.logs:
        return state
    before = scoring.logs(ref.settings, earlier)
    now = scoring.logs(ref.settings, state.bookings)[side]
    held = "" if now == before[side] + booking.points else ", the assumed limit"
    ref.say(
        f"{booking.reason}: {booking.points:+d} to the {side}'s Battle Log, now {now}{held}.", booking.rule
    )
    return state


def _pay(state: Extraction, ref: Ref, last: bool) -> Extraction:
    mission, due = scoring.end_phase(ref.settings, state.mission, state.turn, state.carrier_fate, last)
    for booking in due:
        state = _book(state, ref, booking)
    return state.but(mission=mission)


@owned_by(EITHER)
def end_turn(state: Extraction, ref: Ref) -> Extraction:
    """The End Phase: pay what is due, then see whether the game goes on (A12)."""
    state.during("battle")
    Combat.of(ref).require_all_gone(state, ref)
    settings, turn = ref.settings, state.turn
    state = _pay(state, ref, last=False)
    ends = settings.length.ends(turn, ref.dice)
    if settings.length.is_last(turn):
        ref.say(f"Turn {turn} is the last.", "A12")
    elif turn >= settings.turns:
        less = settings.taken_off(turn)
        roll = f"The roll, less {less}," if less else "The roll"
        over, game = ("not over", "ends") if ends else ("over", "goes on")
        ref.say(f"{roll} is {over} {settings.ends_on}, so the game {game}.", "A12")
    if not ends:
        ref.say(f"Turn {turn + 1} begins.")
        return Combat.of(ref).new_turn(state.but(turn=turn + 1), ref)
    if state.real_table:
        return state.but(phase="tally", going=DEFENDER)
    return finish(state, ref)


def finish(state: Extraction, ref: Ref) -> Extraction:
    """End the game: tell any secret that is left, and settle the mission (A8 to A11)."""
    if state.real_table and not state.mission.tried:
        ref.say("Open the paper, to show which ship the attacker had to spare.", "A2")
    elif not (state.revealed or state.real_table):
        ref.reveals = True
        ref.say(f"The agent was aboard {state.agent} all along.", "A2")
    for booking in Combat.of(ref).kills(state, ref):
        state = _book(state, ref, booking)
    state = _pay(state, ref, last=True).but(over=True, revealed=True)
    if ref.logs:
        ref.say(f"The game is over. {scoring.score(ref.settings, state).verdict}")
    return state


@owned_by(named_side)
def record(
    state: Extraction,
    ref: Ref,
    side: Side,
    points: Annotated[int, Field(ge=-MOST_POINTS, le=MOST_POINTS)],
    reason: Name,
) -> Extraction:
    """Enter a Battle Log change from the base game, such as a kill."""
    if not points:
        raise KitError("Type the change to the Battle Log, from your rulebook. It cannot be 0.")
    ref.side = side
    ref.require(state.turn > 0, "The Battle Logs do not change before the first turn.", BASE_GAME)
    return _book(
        state, ref, Booking(turn=state.turn, side=side, points=points, reason=reason, rule=BASE_GAME)
    )


@owned_by(EITHER)
def add_band(state: Extraction, ref: Ref, name: Name, margin: Margin) -> Extraction:
    """Name a Margin of Victory (A11), in place of any band of the same name or margin."""
    kept = [band for band in state.bands if band.name != name and band.margin != margin]
    if len(kept) >= MOST_BANDS:
        raise KitError(f"The limit is {MOST_BANDS} bands.")
    ref.say(f"The players call a margin of {margin} or more: {name}.", "A11")
    return state.but(bands=tuple(sorted([*kept, Band(name=name, margin=margin)], key=lambda b: b.margin)))


@owned_by(EITHER)
def remove_band(state: Extraction, ref: Ref, name: str) -> Extraction:
    if name not in (names := [band.name for band in state.bands]):
        raise unknown("band", name, names)
    ref.say(f"The players drop the band {name}.", "A11")
    return state.but(bands=tuple(band for band in state.bands if band.name != name))


@owned_by(UMPIRE)
def set_turn(state: Extraction, ref: Ref, turn: int) -> Extraction:
    state.during("battle")
    bookings = tuple(booking.but(turn=min(booking.turn, turn)) for booking in state.bookings)
    return turn_set(state, ref, turn, ref.settings.last_turn).but(bookings=bookings)

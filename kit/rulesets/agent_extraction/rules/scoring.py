"""What the mission is worth, when it is paid, and who is ahead (A7 to A11)."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from kit.rules.ledger import DRAW, Entry, Ledger
from kit.rulesets.agent_extraction.rules.ships import Fate
from kit.rulesets.agent_extraction.settings import ATTACKER, DEFENDER, SIDES, ExtractionSettings, Side, other
from kit.rulesets.agent_extraction.state import Band, Booking, Extraction, Mission

FAILED_AT_FIRST = "Failed in the first turn of trying"
_Due = tuple[Side, int, str, str]  # to whom, how much, why, and under which rule


def end_phase(
    settings: ExtractionSettings, mission: Mission, turn: int, carrier: Fate, last: bool
) -> tuple[Mission, tuple[Booking, ...]]:
    """What falls due in this End Phase, which is the game's `last` or not. Nothing is paid twice."""
    due = []
    if mission.tried and not mission.first_paid:
        mission = mission.but(first_paid=True)
        due.append(_first_turn(settings, mission))
    if not mission.settled and (last or (mission.tried and carrier == "shunted out")):
        mission = mission.but(settled=True)
        due.append(_settlement(settings, mission, carrier))
    return mission, tuple(
        Booking(turn=turn, side=s, points=p, reason=why, rule=rule) for s, p, why, rule in due
    )


def _first_turn(settings: ExtractionSettings, mission: Mission) -> _Due:
    if mission.success:
        return ATTACKER, settings.first_success, "Succeeded in the first turn of trying", "A7"
    return ATTACKER, -settings.first_failure, FAILED_AT_FIRST, "A7"


def _settlement(settings: ExtractionSettings, mission: Mission, carrier: Fate) -> _Due:
    if not mission.tried:
        side: Side = DEFENDER if settings.never_trying == "defender-gains" else ATTACKER
        sign = -1 if settings.never_trying == "attacker-loses" else 1
        return side, sign * settings.no_attempt, "No extraction was attempted", "A10"
    if not mission.success:
        return DEFENDER, settings.failure, "Every attempt failed", "A9"
    if carrier == "destroyed" and settings.carrier_destroyed == "forfeits":
        return ATTACKER, 0, "The agent was lost with the ship", "A8"
    return ATTACKER, settings.success, "The agent was recovered", "A8"


def _entries(settings: ExtractionSettings, bookings: Iterable[Booking]) -> Iterator[Entry]:
    logs, limit = dict.fromkeys(SIDES, 0), settings.log_limit
    for booking in bookings:
        yield Entry(booking.side, booking.points, booking.reason, booking.rule)
        reached = logs[booking.side] + booking.points
        logs[booking.side] = kept = max(-limit, min(limit, reached)) if limit else reached
        if kept != reached:
            yield Entry(booking.side, kept - reached, f"Held at the assumed limit of {kept:+d}", "A11")


def logs(settings: ExtractionSettings, bookings: Iterable[Booking]) -> Ledger:
    return Ledger(SIDES, tuple(_entries(settings, bookings)), unit="Battle Log")


def margin(settings: ExtractionSettings, bookings: Iterable[Booking]) -> int:
    """The attacker's Battle Log less the defender's."""
    ledger = logs(settings, bookings)
    return round(ledger[ATTACKER] - ledger[DEFENDER])


def by_turn(settings: ExtractionSettings, state: Extraction) -> dict[int, Ledger]:
    """The Battle Logs as each End Phase left them, and as they stand in this turn."""
    turns = range(state.turn + 1)
    return {turn: logs(settings, (b for b in state.bookings if b.turn <= turn)) for turn in turns}


def _band(bands: tuple[Band, ...], margin: float) -> str:
    if not bands:
        return ""
    reached = max((band for band in bands if band.margin <= margin), key=lambda b: b.margin, default=None)
    return f", which your bands call {reached.name}" if reached else ", which is below all your bands"


def score(settings: ExtractionSettings, state: Extraction) -> Ledger:
    _, due = end_phase(settings, state.mission, state.turn, state.carrier_fate, last=True)
    paid = (booking.but(reason=f"Turn {booking.turn}: {booking.reason}") for booking in state.bookings)
    ledger = logs(
        settings, (*paid, *(booking.but(reason=f"Not yet paid: {booking.reason}") for booking in due))
    )
    winner, gap = ledger.leader, abs(ledger[ATTACKER] - ledger[DEFENDER])
    if winner == DRAW:
        verdict = f"A draw: both Battle Logs are at {ledger[ATTACKER]}"
    else:
        wins = "wins" if state.over else "would win"
        verdict = f"The {winner} {wins} by {ledger[winner]} to {ledger[other(winner)]}, a margin of {gap}"
    now = logs(settings, state.bookings)
    standing = f"Battle Logs as paid so far: defender {now[DEFENDER]}, attacker {now[ATTACKER]}."
    unnamed = "Your rulebook's Margin of Victory bands say how large a win that is."
    notes = [] if state.over else [standing]
    if not state.bands and winner != DRAW:
        notes.append(unnamed)
    verdict += f"{_band(state.bands, gap)} (A11)."
    return replace(ledger, unit="points", winner=winner, verdict=verdict, notes=tuple(notes))

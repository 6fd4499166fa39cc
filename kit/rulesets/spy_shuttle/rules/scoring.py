"""Who has won, and the Mission Points (S8, S11, S12)."""

from typing import Annotated, Literal

from pydantic import Field

from kit.core.frozen import Name
from kit.rules.actions import EITHER, owned_by
from kit.rules.ledger import DRAW, Entry, Ledger
from kit.rules.referee import Referee
from kit.rulesets.spy_shuttle.settings import EMPIRE, REBELS, SIDES, THE, ShuttleSettings, Side
from kit.rulesets.spy_shuttle.state import Ambush, Award, Ship

Outcome = Literal["escaped", "destroyed", "captured", "wiped out"]
_RESULTS: dict[Outcome, tuple[str, str]] = {
    "escaped": (EMPIRE, "The Empire wins: the shuttle has escaped (S8)."),
    "destroyed": (REBELS, "The rebels win: the shuttle is destroyed (S11)."),
    "captured": (REBELS, "The rebels win: the shuttle is crippled and alone, and the spy is captured (S11)."),
    "wiped out": (EMPIRE, "The Empire wins: no rebel ship is left (S11, by ruling)."),
}


def crippled(settings: ShuttleSettings, ship: Ship) -> bool:
    return ship.kind == "shuttle" and ship.top_speed(settings) == 0


def escorts(state: Ambush) -> list[Ship]:
    return [ship for ship in state.alive(EMPIRE) if ship.kind != "shuttle"]


def outcome(settings: ShuttleSettings, state: Ambush) -> Outcome | None:
    if not state.turn:
        return None
    rebels = escorted = False
    for ship in state.units:
        if ship.doomed:
            return None
        if ship.side == REBELS:
            rebels = rebels or bool(ship.models)
        elif not escorted and ship.kind != "shuttle":
            escorted = bool(ship.models)
    if not (shuttle := state.shuttle).models:
        return "escaped" if shuttle.escaped else "destroyed"
    if not escorted and crippled(settings, shuttle):
        return "captured"
    return None if rebels else "wiped out"


def score(settings: ShuttleSettings, state: Ambush) -> Ledger:
    result = outcome(settings, state)
    earned = {
        "destroyed": Entry(REBELS, settings.kill_points, "The shuttle is destroyed", "S12"),
        "captured": Entry(REBELS, settings.capture_points, "The spy is captured", "S12"),
    }
    entries = [earned[result]] if result in earned else []
    entries += [
        Entry(award.side, award.points, f"{award.reason} (your entry)", "S12") for award in state.awards
    ]
    waiting = (
        " The shuttle is crippled, but an escort is alive (S11)." if crippled(settings, state.shuttle) else ""
    )
    winner, verdict = _RESULTS[result] if result else (DRAW, f"Nobody has won yet.{waiting}")
    notes = ("The normal Mission Points are not published with the scenario. Enter your own under Points.",)
    return Ledger(SIDES, tuple(entries), winner, verdict, notes, "Mission Points")


@owned_by(EITHER)
def award(
    state: Ambush,
    ref: Referee[ShuttleSettings],
    side: Side,
    points: Annotated[int, Field(ge=-100, le=100)],
    reason: Name,
) -> Ambush:
    """The players' own entry of normal Mission Points (S12)."""
    ref.side = side
    ref.say(
        f"{points:+d} Mission {'Point' if abs(points) == 1 else 'Points'} to {THE[side]}, as entered: {reason}.",
        "S12",
    )
    return state.but(awards=(*state.awards, Award(side=side, points=points, reason=reason)))

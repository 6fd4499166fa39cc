"""The steps of Agent Extraction's set-up and of its turn, and which of them play has reached."""

from kit.core import words
from kit.display.turn_order import Go, Phase, TurnOrder
from kit.rulesets.agent_extraction.bots import stand_in
from kit.rulesets.agent_extraction.settings import ATTACKER, SIDES, ExtractionSettings
from kit.rulesets.agent_extraction.state import Extraction

ROLES, AGENT, DEPLOY = "Roles", "Agent", "Deploy"
MOVE, BOARD, CARRY, SCORE, END = "Move", "Board", "Carry", "Score", "End"
_ATTACKERS = {"pick": AGENT, "assault": BOARD, "carrier": CARRY}


def phases(settings: ExtractionSettings) -> tuple[Phase, ...]:
    banned = "it" if settings.boarding_ban == "that-ship" else "any ship"
    return (
        Phase(ROLES, "Make an initiative test. Its winner chooses who attacks.", ("A1",), set_up=True),
        Phase(
            AGENT,
            f"The attacker secretly picks one ship of a defending Tier {settings.agent_tier} squadron.",
            ("A2",),
            set_up=True,
        ),
        Phase(
            DEPLOY,
            f"Place terrain and deploy as normal. The stand-in zones are {words.inches(settings.zone_depth)} deep.",
            ("A1",),
            set_up=True,
        ),
        Phase(
            MOVE,
            "Squadrons move and fight as usual. Until its first attempt, the attacker must not fire on the "
            f"agent's ship, or board {banned} for another purpose.",
            ("A5",),
        ),
        Phase(
            BOARD,
            f"A squadron within {words.inches(settings.boarding_range)} may declare the extraction, and board "
            "that ship. A capture succeeds. Any other attack on it ends all attempts.",
            ("A3", "A6"),
        ),
        Phase(
            CARRY,
            "Any success left after the anti-boarding dice gets the agent out. Name a ship of that squadron "
            "as the carrier.",
            ("A4",),
        ),
        Phase(
            SCORE,
            f"The first turn of trying pays the attacker +{settings.first_success}, or −{settings.first_failure} "
            "if it failed. Score the mission once the agent's ship shunts out after an attempt, or the game ends.",
            ("A7", "A8", "A9", "A10", "A11"),
        ),
        Phase(
            END,
            f"From turn {settings.turns}, the player first in initiative rolls a D6, less {settings.end_modifier} "
            f"for each later turn: {settings.ends_on} or less ends the game. Turn {settings.last_turn} is the last.",
            ("A12",),
        ),
    )


def go(settings: ExtractionSettings, view: Extraction) -> Go:
    if view.over:
        return Go(END)
    if view.phase in ("initiative", "roles"):
        return Go(ROLES, (view.initiative,) if view.initiative else ())
    if view.phase in _ATTACKERS:
        return Go(_ATTACKERS[view.phase], (ATTACKER,))
    if view.phase == "tally":
        return Go(END, (str(view.going),))
    phase = MOVE if view.turn else DEPLOY
    if not view.modelled:
        return Go(phase, SIDES)
    if side := stand_in.awaited(settings, view):
        return Go(phase, (side,))
    return Go(SCORE if view.going else MOVE)


TURN_ORDER = TurnOrder(phases, go)

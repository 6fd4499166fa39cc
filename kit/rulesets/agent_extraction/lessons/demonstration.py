"""Watch a turn: the fleets meet, one boarding fails, and a second gets the agent out."""

from collections.abc import Iterator

from kit.core import words
from kit.display.scene import Path
from kit.lessons.coaching import Beat, Played
from kit.rules.actions import Move
from kit.rulesets.agent_extraction.lessons.positions import AGENT, FANG, HOOK, TALON, TYRANT
from kit.rulesets.agent_extraction.rules import agent, fleets, set_up, turns
from kit.rulesets.agent_extraction.screen.turn_order import AGENT as PICK
from kit.rulesets.agent_extraction.screen.turn_order import BOARD, CARRY, DEPLOY, END, MOVE, ROLES, SCORE
from kit.rulesets.agent_extraction.settings import ATTACKER, ExtractionSettings
from kit.rulesets.agent_extraction.state import Example

BASALT = "Basalt"
PLACES = {
    AGENT: (33, 21),
    BASALT: (41, 14),
    "Cobalt": (47, 18),
    TYRANT: (27.5, 19.5),
    FANG: (30, 25.5),
    HOOK: (37, 25),
    TALON: (42, 28),
}
CLOSE = (36, 21), 2.0


def _moves(*names: str) -> tuple[Played, ...]:
    return tuple(Played(Move(fleets.move, unit=name, to=PLACES[name])) for name in names)


def demonstration(settings: ExtractionSettings, example: Example) -> Iterator[Beat]:
    declare, reach = Played(Move(agent.declare)), words.inches(settings.boarding_range)
    yield Beat(
        ROLES,
        "Two fleets meet. Orange wins the initiative test and chooses to attack: it has a spy to bring home.",
        (Played(Move(set_up.roll_initiative), ("2 3", "5 4")), Played(Move(set_up.choose_attacker))),
    )
    yield Beat(
        PICK,
        f"The attacker secretly picks a Tier {settings.agent_tier} enemy ship to have the agent aboard: {AGENT}. "
        "The defender is not told.",
        (Played(Move(set_up.pick, ship=AGENT)),),
        ATTACKER,
    )
    yield Beat(
        DEPLOY,
        "The fleets deploy. This is all that the defender sees: any of its three cruisers could be the one.",
        (Played(Move(set_up.start_battle)),),
    )
    yield Beat(
        MOVE,
        f"We skip ahead to turn {settings.turns}. The defender’s cruisers are too far apart to help each other.",
        (Played(Move(turns.set_turn, turn=settings.turns)), *_moves(AGENT, BASALT, "Cobalt")),
    )
    yield Beat(
        MOVE,
        f"The attacker closes in. Boarding reaches {reach}: {TYRANT}, {FANG} and {HOOK} are inside the ring.",
        _moves(TYRANT, FANG, HOOK, TALON),
        ATTACKER,
        focus=CLOSE,
    )
    yield Beat(
        MOVE,
        f"{TYRANT} may fire on {BASALT}, but not on {AGENT}. The agent’s ship is safe until the first attempt.",
        (Played(Move(agent.attack, ship=BASALT)),),
        ATTACKER,
        (Path((PLACES[TYRANT], PLACES[BASALT]), "clear", arrow=True),),
        CLOSE,
    )
    yield Beat(
        BOARD,
        f"The attacker declares the extraction. The secret is out: it is {AGENT}.",
        (declare,),
        focus=CLOSE,
    )
    yield Beat(
        BOARD,
        f"{TYRANT} boards, and {AGENT} cancels both its successes. One shot at {AGENT} now would end the "
        "extraction for good, so the attacker holds fire.",
        (Played(Move(agent.extract, ships=(TYRANT,)), ("5 4 3 2 1", "5 4 3 2 2 1")),),
        shapes=(Path((PLACES[TYRANT], PLACES[AGENT]), "blocked", arrow=True),),
        focus=CLOSE,
    )
    yield Beat(
        BOARD,
        f"{FANG} and {HOOK} try together. A 6 is two successes and another die. Two are left: the agent is out!",
        (declare, Played(Move(agent.extract, ships=(FANG, HOOK)), ("6 5 4 3 3 2 1 1", "4", "5 4 3 2 1 1"))),
        shapes=tuple(Path((PLACES[name], PLACES[AGENT]), "clear", arrow=True) for name in (FANG, HOOK)),
        focus=CLOSE,
    )
    yield Beat(
        CARRY,
        f"Any ship of that squadron may carry the agent. {TALON} is furthest from danger.",
        (Played(Move(agent.carry, ship=TALON)),),
        focus=CLOSE,
    )
    yield Beat(
        SCORE,
        f"Success in the first turn of trying pays {settings.first_success}, where failure costs "
        f"{settings.first_failure}. The agent is worth {settings.success} more at the end.",
        focus=CLOSE,
    )
    yield Beat(
        END,
        f"A roll of {settings.ends_on} or less ends the game now. The higher Battle Log wins, counting kills. "
        f"Had every attempt failed, the defender would gain {settings.failure}.",
        (Played(Move(turns.end_turn), ("2",)),),
    )

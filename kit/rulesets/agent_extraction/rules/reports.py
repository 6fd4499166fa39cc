"""What players at a real table tell the kit. It knows none of their ships, and rolls none of their boardings."""

from typing import Annotated, Literal

from pydantic import Field

from kit.core.errors import KitError
from kit.rules.actions import EITHER, named_side, owned_by
from kit.rules.referee import BASE_GAME
from kit.rulesets.agent_extraction.rules import agent, fleets, turns
from kit.rulesets.agent_extraction.rules.agent import How
from kit.rulesets.agent_extraction.rules.boarding import Result
from kit.rulesets.agent_extraction.settings import ATTACKER, DEFENDER, Ref, Side
from kit.rulesets.agent_extraction.state import Extraction, Phase


def _due(state: Extraction, phase: Phase) -> None:
    if not state.real_table:
        raise KitError("That is only for a game on a real table.")
    state.during(phase)


@owned_by(ATTACKER)
def write_down(state: Extraction, ref: Ref) -> Extraction:
    """The attacker has picked the agent's ship on paper, where the secret stays (A2)."""
    _due(state, "pick")
    ref.side = ATTACKER
    ref.say("The attacker has written down the agent's ship, in secret.", "A2")
    return state.but(phase="deploy")


@owned_by(ATTACKER)
def report_assault(state: Extraction, ref: Ref, result: Result) -> Extraction:
    """How the extraction that was declared came out (A3, A4)."""
    _due(state, "assault")
    ref.side = ATTACKER
    if result == "repelled":
        ref.say("No success is left: the boarders are repelled.", "A4")
    elif result == "captured":
        ref.say("The ship is captured, and the agent stays aboard.", "A3")
    else:
        ref.say("The agent is out, with no damage done. Mark one ship of that squadron as the carrier.", "A4")
    return state.but(phase="battle", mission=state.mission.after_attempt(result != "repelled"))


def _still_there(state: Extraction) -> None:
    if state.carrier_fate != "in play":
        raise KitError(agent.left_with_agent(state))


@owned_by(ATTACKER)
def report_attack(state: Extraction, ref: Ref, how: How = "weapons") -> Extraction:
    """An attack on the agent's ship that is not an extraction (A5, A6)."""
    _due(state, "battle")
    _still_there(state)
    ref.side = ATTACKER
    if state.mission.success:
        raise KitError("The attacker already has the agent.")
    ref.require(state.mission.tried, "The agent's ship may not be attacked before the first attempt.", "A5")
    ref.say(f"The attacker {agent.DOES[how].format('the agent’s ship')}.", "A6")
    return agent.attacked(state, ref, "it", how)


@owned_by(EITHER)
def report_fate(state: Extraction, ref: Ref, fate: Literal["shunted out", "destroyed"]) -> Extraction:
    """The ship that has the agent aboard leaves the battle (A8, A9)."""
    _due(state, "battle")
    _still_there(state)
    ref.say(f"The ship with the agent {'is destroyed' if fate == 'destroyed' else 'shunts out'}.", BASE_GAME)
    fleets.tell_agents_fate(state, ref, fate)
    return state.but(reported_fate=fate)


@owned_by(named_side)
def report_kills(
    state: Extraction,
    ref: Ref,
    side: Side,
    points: Annotated[int, Field(ge=-turns.MOST_POINTS, le=turns.MOST_POINTS)] = 0,
) -> Extraction:
    """A side's Battle Log from the base game, once the last turn is over. The attacker's ends the game (A11)."""
    _due(state, "tally")
    if side != state.going:
        raise KitError(f"The {state.going}'s kills and losses come next.")
    ref.side = side
    if points:
        state = turns.record(state, ref, side, points, "Kills and losses")
    else:
        ref.say(f"Kills and losses: no change to the {side}'s Battle Log.", BASE_GAME)
    if side == DEFENDER:
        return state.but(going=ATTACKER)
    return turns.finish(state.but(phase="battle", going=None), ref)

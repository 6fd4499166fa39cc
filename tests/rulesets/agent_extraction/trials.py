"""For the shared harness: each exact answer, beside the referee's own rule for the same thing."""

from itertools import count

from kit.rules.referee import Referee
from kit.rulesets.agent_extraction.rules import agent, fleets, scoring, turns
from tests.rulesets.agent_extraction.positions import battle


def board(state, ref, ship, assault, defence, crew):
    extra = assault - state.unit(ship).assault
    state = agent.extract(agent.declare(state, ref), ref, (ship,), extra, defence, crew, measured=True)
    return agent.carry(state, ref, ship) if state.phase == "carrier" else state


def refereed(settings, assault, defence, crew):
    """One attempt, as the referee rolls it."""
    start = battle().view("umpire")

    def rule(dice):
        state = board(start, Referee(settings, dice), "Fang", assault, defence, crew)
        return "captured" if state.unit("Amber").captured else "extracted" if state.carrier else "repelled"

    return rule


def planned(settings, attempts, shunt):
    """A whole game to a plan, as the referee runs it."""
    start = battle().view("umpire")

    def rule(dice):
        state, ref = start, Referee(settings, dice)
        while not state.over:
            for ship, (turn, assault, defence) in zip(("Fang", "Hook", "Talon"), attempts, strict=False):
                if turn == state.turn and not agent.no_extraction(settings, state):
                    state = board(state, ref, ship, assault, defence, 2)
            if state.turn == shunt:
                state = fleets.shunt_out(state, ref, state.carrier or state.agent)
            state = turns.end_turn(state, ref)
        return scoring.margin(settings, state.bookings)

    return rule


def trials(scenario):
    settings, odds = scenario.settings, scenario.odds
    yield odds.boarding(6, 4, 2), refereed(settings, 6, 4, 2)
    attempts = [(7, 4, 4), (8, 6, 4), (9, 9, 1)]
    yield odds.margin(attempts, shunt=8), planned(settings, attempts, 8)
    yield odds.game_length(), lambda dice: next(t for t in count(1) if settings.length.ends(t, dice))

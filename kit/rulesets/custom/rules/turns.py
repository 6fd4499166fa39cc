"""The run of a turn: its moments in order, stopping wherever the players have something to do."""

from typing import Any

from kit.core import words
from kit.core.errors import KitError, unknown
from kit.rules.actions import EITHER, owned_by
from kit.rules.game_length import turn_set
from kit.rules.referee import UMPIRE
from kit.rulesets.custom.mission import Mission
from kit.rulesets.custom.parts import moments
from kit.rulesets.custom.parts.block import TABLE_RULE, Block, Question
from kit.rulesets.custom.rules import arrivals, scoring
from kit.rulesets.custom.rules.combat import MissionCombat
from kit.rulesets.custom.settings import MissionSettings, Ref
from kit.rulesets.custom.state import Battle, Step

ARRIVALS, PLAY, NEXT_TURN, FINISH = "arrivals", "play", "next-turn", "finish"
OPENING = Step(moment=moments.BEFORE), Step(moment=NEXT_TURN)
_CLOSING = Step(moment=moments.GAME_END), Step(moment=FINISH)


def agenda(mission: Mission, first: str) -> tuple[Step, ...]:
    def steps() -> tuple[Step, ...]:
        sides = (first, mission.enemy(first)) if mission.turn_order.order == "whole" else ("",)
        own = (moments.OWN_START, ARRIVALS, PLAY, moments.OWN_END)
        goes = (Step(moment=moment, side=side) for side in sides for moment in own)
        return Step(moment=moments.TURN_START), *goes, Step(moment=moments.TURN_END), Step(moment=NEXT_TURN)

    return mission.kept(("agenda", first), steps)


def open_questions(mission: Mission, state: Battle) -> list[Question]:
    """What the players must say before the next step."""
    found: dict[str, Question] = {}
    for block in mission.having(Block.questions) if state.agenda else ():
        for question in block.questions(mission, state, state.agenda[0]):
            if question.key not in state.answered:
                found.setdefault(question.key, question)
    return list(found.values())


def happened(state: Battle, ref: Ref, step: Step) -> Battle:
    mission = ref.settings.mission
    for block in mission.having(Block.happen):
        if (after := block.happen(mission, state, ref, step)) is not state:
            state = _settled(after, ref)
    return state


def _settled(state: Battle, ref: Ref) -> Battle:
    mission = ref.settings.mission
    if not state.first_loss and (lost := tuple(unit.name for unit in state.units if not unit.models)):
        state = state.but(first_loss=lost)
    for block in mission.having(Block.settle):
        state = block.settle(mission, state, ref)
    return state


def settled(state: Battle, ref: Ref) -> Battle:
    """What follows any change to the table. It may end the game."""
    state = _settled(state, ref)
    return carried_on(state, ref) if state.ending and state.phase == "play" and not state.over else state


def carried_on(state: Battle, ref: Ref) -> Battle:
    """The agenda's steps, as far as the first that waits for the players."""
    mission = ref.settings.mission
    while True:
        if state.ending and state.agenda[-1:] != _CLOSING[1:]:
            state = state.but(agenda=_CLOSING, phase="ask")
        step, rest = state.agenda[0], state.agenda[1:]
        if step.side != state.playing:
            state = state.but(playing=step.side)
            if step.side:
                ref.say(f"{words.capital(mission.called(step.side))} plays.")
        if step.moment == PLAY:
            state = _settled(MissionCombat.of(ref).begin_go(state.but(phase="play"), ref), ref)
            if not state.ending:
                return state
        elif step.moment == ARRIVALS:
            if arrivals.need_rolls(mission, state, step.side):
                return state.but(phase="arrivals")
            state = arrivals.brought_on(state, ref, step.side).but(agenda=rest)
        elif step.moment == NEXT_TURN:
            state = _next_turn(state, ref)
        elif step.moment == FINISH:
            return _finished(state, ref)
        elif open_questions(mission, state):
            return state.but(phase="ask")
        else:
            state = happened(state.but(agenda=rest, phase="ask"), ref, step)


def _next_turn(state: Battle, ref: Ref) -> Battle:
    mission = ref.settings.mission
    length, rule = mission.length.rolled, mission.rule(mission.length) or TABLE_RULE
    ends = length.ends(state.turn, ref.dice)
    if length.turns <= state.turn < mission.last_turn:
        needs = mission.length.needs + mission.length.harder * (state.turn - length.turns)
        ref.say(f"There is {'no' if ends else 'an'} extra turn: it takes {needs} or more.", rule)
    if ends:
        return state.ended("The last turn was played", rule)
    ref.say(f"Turn {state.turn + 1} begins.")
    units = tuple([u.but(entry=(), pace="still", busy=False) if u.has_acted else u for u in state.units])
    return state.but(turn=state.turn + 1, units=units, agenda=agenda(mission, state.first))


def _finished(state: Battle, ref: Ref) -> Battle:
    state = state.but(over=True, agenda=(), phase="play", goes=())
    if ref.logs:
        ref.say(f"The game is over. {state.ending}.", state.ending_rule)
        for secret in state.secrets:
            ref.reveals = True
            ref.say(f"{secret.side.title()} had picked {secret.objective}.", secret.rule)
        ref.say(scoring.score(ref.settings, state).verdict)
    return state


def mover(mission: Mission, state: Battle) -> str:
    """The side whose go it is. Nobody, if people are both acting in the turn."""
    if state.playing or not state.modelled:
        return state.playing
    return state.goes[0] if state.goes else state.first


def _going(settings: MissionSettings, state: Battle, args: object) -> str:
    return (
        mover(settings.mission, state) if state.phase == "play" and mover(settings.mission, state) else EITHER
    )


def require_phase(state: Battle, phase: str, otherwise: str) -> None:
    if state.over:
        raise KitError("The game is over.")
    if state.phase != phase:
        raise KitError(otherwise)


@owned_by(_going)
def end_turn(state: Battle, ref: Ref) -> Battle:
    """End the turn, or one side's part of it."""
    first = {"ask": "Answer the kit's questions first.", "arrivals": "Roll for the reserves first."}
    require_phase(state, "play", first.get(state.phase, "The first turn has not begun."))
    mission = ref.settings.mission
    ref.side = side = mover(mission, state) or None
    ref.say(f"{words.capital(mission.called(side))} has done." if side else f"Turn {state.turn} ends.")
    state, over = MissionCombat.of(ref).end_go(state, ref)
    ref.side = side
    if not over:
        return state
    state = _settled(state, ref).but(
        agenda=state.agenda[1:], answered=(), reminders=(), goes=(), marched=False
    )
    return carried_on(state, ref)


@owned_by(EITHER)
def roll_reserves(state: Battle, ref: Ref) -> Battle:
    require_phase(state, "arrivals", "No reserves are due to roll now.")
    ref.side = state.playing or None
    ref.say("The reserves are called.")
    return carried_on(arrivals.brought_on(state, ref, state.playing).but(agenda=state.agenda[1:]), ref)


def _checked(question: Question, given: object) -> str | float:
    if question.options is not None:
        if not isinstance(given, str) or given not in question.options:
            raise unknown("answer", given, question.options)
        return given
    if (
        isinstance(given, bool)
        or not isinstance(given, int | float)
        or not question.low <= given <= question.high
    ):
        raise KitError(f"{question.label}: give a number from {question.low:g} to {question.high:g}.")
    return float(given)


def _reported(state: Battle, ref: Ref, answers: dict[str, Any]) -> Battle:
    require_phase(state, "ask", "The kit has asked nothing.")
    questions = {question.key: question for question in open_questions(ref.settings.mission, state)}
    for key in answers.keys() - questions.keys():
        raise unknown("question", key, questions)
    given = {key: _checked(questions[key], value) for key, value in answers.items()}
    for key, value in given.items():
        question = questions[key]
        told = question.options[str(value)] if question.options else f"{value:g}"
        ref.say(f"{question.label}{'' if question.label.endswith('?') else ':'} {told}.", question.rule)
    if not given:
        ref.say("There is nothing to report.")
    state = state.but(
        reports=tuple((dict(state.reports) | given).items()), answered=(*state.answered, *given)
    )
    return carried_on(_settled(state, ref), ref)


@owned_by(EITHER)
def answer(state: Battle, ref: Ref, key: str, value: str | float) -> Battle:
    """Answer one of the kit's questions. Play goes on after the last."""
    return _reported(state, ref, {key: value})


@owned_by(EITHER)
def report(state: Battle, ref: Ref, **answers: Any) -> Battle:
    """Answer all the kit's questions, by their keys. One that is left out keeps its usual answer."""
    usual = {question.key: question.usual for question in open_questions(ref.settings.mission, state)}
    return _reported(state, ref, usual | answers)


@owned_by(UMPIRE)
def set_turn(state: Battle, ref: Ref, turn: int) -> Battle:
    """Correct the turn. A game that had ended goes on."""
    state = turn_set(state, ref, turn, ref.settings.mission.last_turn)
    if not state.ending:
        return state
    steps = agenda(ref.settings.mission, state.first)
    rest = steps[max(n for n, step in enumerate(steps) if step.moment == PLAY) :]
    return state.but(
        over=False, ending="", ending_rule="", winner="", agenda=rest, playing=rest[0].side, phase="play"
    )

"""The status line, and the next step."""

from collections.abc import Iterator

from kit.core import words
from kit.display.prompts import Ask, Choice, Number, Pick, Prompt, verdict_prompts
from kit.rulesets.custom.bots import stand_in, styles
from kit.rulesets.custom.mission import Mission
from kit.rulesets.custom.parts import groups
from kit.rulesets.custom.parts.block import TABLE_RULE, Question
from kit.rulesets.custom.rules import arrivals, scoring, set_up, turns
from kit.rulesets.custom.settings import MissionSettings
from kit.rulesets.custom.state import Battle


def status(settings: MissionSettings, view: Battle) -> str:
    if view.over:
        return f"Over after turn {view.turn}"
    if not view.turn:
        return "Set-up"
    side = turns.mover(settings.mission, view)
    return f"Turn {view.turn}, {side}" if side else f"Turn {view.turn}"


def prompts(settings: MissionSettings, view: Battle) -> Iterator[Prompt]:
    mission = settings.mission
    yield from (Prompt(reminder.text, reminder.rule) for reminder in view.reminders)
    if view.over:
        yield from verdict_prompts(scoring.score(settings, view))
    elif view.phase == "roll":
        yield Prompt("Roll for the set-up.", TABLE_RULE, (Choice("Roll", "roll_set_up", main=True),))
    elif view.phase == "choose" and (awaited := set_up.awaited(mission, view)):
        yield from (awaited[0].prompt(mission, view, side) for side in awaited[1])
    elif view.phase == "deploy":
        yield from _deploying(mission, view)
    elif view.phase == "ask":
        questions = turns.open_questions(mission, view)
        rule = questions[0].rule if questions else ""
        yield Prompt(
            "Tell the kit.", rule, (Choice("Go on", "report", main=True),), tuple(map(_ask, questions))
        )
    elif view.phase == "arrivals":
        due = arrivals.expected(mission, view, view.playing)
        told = f"{words.count(len(due), 'unit')} may arrive."
        yield Prompt(
            told,
            mission.rule(due[0][1]) if due else "",
            (Choice("Roll for reserves", "roll_reserves", main=True),),
        )
    else:
        yield from _playing(mission, view)


def _ask(question: Question) -> Ask:
    if question.options:
        return Pick(question.key, question.label, str(question.usual), question.options)
    return Number(
        question.key, question.label, float(question.usual), question.low, question.high, whole=False
    )


def _deploying(mission: Mission, view: Battle) -> Iterator[Prompt]:
    sides = [side for side in (view.first, mission.enemy(view.first)) if side not in view.deployed]
    for side in sides[:1] if view.modelled else sides:
        shares = groups.divided(mission, view.force(side), side)[0]
        if breach := next(filter(None, (share.breach(mission, side) for share in shares)), ""):
            again = Choice("Deploy for me", "finish_deploying", {"side": side, "afresh": True})
            yield Prompt(breach, choices=(again,), for_side=side)
        elif view.modelled:
            done = Choice("Finish deploying", "finish_deploying", {"side": side}, main=True)
            yield Prompt("Drag your units where you want them.", choices=(done,), for_side=side)
    if not (view.modelled and sides):
        told = f"{words.capital(mission.called(view.first))} deploys first."
        told += " Drag the units where you want them." if sides and not view.real_table else ""
        yield Prompt(
            told, choices=(Choice("Start the battle", "start_battle", main=True, together=bool(sides)),)
        )


def _playing(mission: Mission, view: Battle) -> Iterator[Prompt]:
    going = turns.mover(mission, view)
    for side in mission.each(going):
        if offers := list(styles.offers(mission, view, side)):
            choices = tuple(Choice(each.label, each.move.action.__name__, each.move.args) for each in offers)
            yield Prompt(rule=offers[0].rule, choices=choices, for_side=side)
    told = "Play the turn by your rulebook."
    if view.modelled and (unit := next(iter(view.force(going)), None)):
        walk, run = (mission.measured(pace(mission, unit)) for pace in (stand_in.walk, stand_in.run))
        told = f"Drag each unit up to {walk}, and it shoots as the turn ends. Or run it up to {run}."
    label = f"End {mission.called(going)}'s turn" if going else "End the turn"
    yield Prompt(told, choices=(Choice(label, "end_turn", main=True, together=not going),))

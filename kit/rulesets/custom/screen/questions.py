"""Asking the players for what the kit cannot see, with buttons in place of keys."""

from collections.abc import Iterator

from kit.display.prompts import Choice, Number, Prompt
from kit.rulesets.custom.mission import Mission
from kit.rulesets.custom.parts.block import Question
from kit.rulesets.custom.rules import turns
from kit.rulesets.custom.state import Battle

_YES_OR_NO = " (1 for yes)"
HOLDS, STARTED, BUTTONS = "holds/", "started/", 12


def prompts(mission: Mission, view: Battle) -> Iterator[Prompt]:
    """One question at a time, and last of all who holds what, together."""
    asked = sorted(turns.open_questions(mission, view), key=lambda each: not each.key.startswith(STARTED))
    if question := next((each for each in asked if not each.key.startswith(HOLDS)), None):
        yield from _one(question)
        return
    done = Choice("That is right" if asked else "Go on", "report", main=True)
    if asked:
        yield Prompt("Who holds what? Tap one to change it.", asked[0].rule, tuple(map(_next_holder, asked)))
    yield Prompt(choices=(done,))


def _next_holder(question: Question) -> Choice:
    """A button that shows who holds an objective, and hands it on to the next."""
    name, options = question.key.removeprefix(HOLDS), question.options or {}
    order = list(options)
    now = str(question.usual) if question.usual in options else order[0]
    holder = order[(order.index(now) + 1) % len(order)]
    return Choice(f"{name}: {options[now]}", "hold", {"objective": name, "holder": holder})


def _one(question: Question) -> Iterator[Prompt]:
    def choice(label: str, value: str | float) -> Choice:
        return Choice(label, "answer", {"key": question.key, "value": value}, main=value == question.usual)

    text = question.label if question.label.endswith("?") else f"{question.label}?"
    if question.options:
        yield Prompt(
            text, question.rule, tuple(choice(label, value) for value, label in question.options.items())
        )
        return
    usual = float(question.usual)
    if question.label.endswith(_YES_OR_NO):
        yield Prompt(
            f"{question.label.removesuffix(_YES_OR_NO)}?", question.rule, (choice("No", 0), choice("Yes", 1))
        )
        return
    field = Number("value", "How many", usual, question.low, question.high, whole=False)
    enter = Choice("Enter", "answer", {"key": question.key}, main=True)
    if question.key.startswith(STARTED) or "/points" in question.key:
        yield Prompt(text, question.rule, (enter,), (field,))
        return
    only_grows = question.key.startswith(("lost/", "escaped/"))
    low = int(usual) if only_grows else max(0, int(usual) - BUTTONS + 3)
    values = [n for n in range(low, low + BUTTONS) if question.low <= n <= question.high]
    told = f"{text[:-1]} so far?" if only_grows and question.high > 1 else text
    told += (
        " Menu has other numbers." if values[-1] < question.high or question.key.startswith("hand/") else ""
    )
    yield Prompt(told, question.rule, tuple(choice(str(n), n) for n in values))
    yield Prompt(text, question.rule, (enter,), (field,), folded="Another number")

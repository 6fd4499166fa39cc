"""The "Settle an argument" box, and the buttons that keep a club's rulings."""

from collections.abc import Callable
from functools import partial
from html import escape

import ipywidgets as w

from kit.core.errors import KitError
from kit.panels.widgets import markup, parts
from kit.panels.widgets.live import Pane
from kit.play import rule_search, rulings
from kit.play.house_rules import HouseRules
from kit.play.rule_search import Answer, Whose
from kit.public import as_public
from kit.scenario.definition import Scenario

_NO_ANSWER = "No rule seems to answer that. Pick one below, or look in the base game’s rulebook."
_KEY = (
    "A ruling fills a gap in the author’s text: it is the kit’s until your club keeps its own, under Rulings. "
    "An assumption is about the base game: check it in your rulebook."
)


def badge(whose: Whose) -> str:
    return f'<b class="kit-whose kit-{whose}">{rule_search.WHOSE[whose]}</b>'


def _item(answer: Answer) -> str:
    title = f'<b class="kit-answer-title">{escape(answer.title)}</b>' if answer.title else ""
    text = f"<p>{title}{escape(answer.text)}{''.join(map(markup.rule, answer.rules))}</p>"
    aside = markup.sentence(answer.aside, classes="kit-quiet")
    return f"<li>{badge(answer.whose)}<div>{text}{aside}</div></li>"


def _answers(answers: list[Answer]) -> str:
    needs_key = any(answer.whose in ("kit", "assumed") for answer in answers)
    key = markup.sentence(_KEY, classes="kit-quiet") if needs_key else ""
    return f"<ul>{''.join(map(_item, answers))}</ul>{key}"


def _topics(scenario: Scenario) -> str:
    """A button for each rule, under its topic."""
    titles = scenario.rule_titles

    def button(number: str) -> str:
        return f'<button type="button" data-tap="{escape(number)}">{escape(titles[number])}</button>'

    return "".join(
        f'<div class="kit-topic"><b>{escape(topic)}</b>{"".join(map(button, numbers))}</div>'
        for topic, numbers in scenario.topics.items()
    )


class Argument:
    """A box for a question, with its answers below."""

    def __init__(self) -> None:
        self._question = w.Text(placeholder="A word, a question or a rule’s number")
        self._found = Pane("kit-found", on_tap=self.ask)
        self._question.observe(lambda _: self._search(), "value")
        asking = parts.box("kit-field kit-argument", parts.label("Settle an argument"), self._question)
        self.widget = parts.column(asking, self._found)

    def show(self, scenario: Scenario) -> None:
        self._scenario = as_public(scenario)
        self._search()

    def ask(self, question: str) -> None:
        """Puts a question, or a rule's number, in the box."""
        self._question.value = question

    def _search(self) -> None:
        question = self._question.value.strip()
        self._found.show(self._reply(question) if question else "")

    def _reply(self, question: str) -> str:
        try:
            answers = self._scenario.ask(question)
        except KitError as error:
            return markup.sentence(str(error), classes="kit-alert")
        return _answers(answers) if answers else markup.sentence(_NO_ANSWER) + _topics(self._scenario)


class ClubRulings:
    def __init__(self, house: HouseRules, on_change: Callable[[], None]) -> None:
        self._house, self._on_change, self._told = house, on_change, Pane()
        self._keep = parts.button("Keep as our club’s rulings", partial(self._do, house.keep), "kit-main")
        self._forget = parts.button("Forget the club’s rulings", partial(self._do, house.forget))
        self.widget = parts.row(self._keep, self._forget, self._told)

    def show(self) -> None:
        scenario = self._house.scenario
        kept, settled = rulings.readable(scenario), self._house.is_kept()
        told = "Set them once: this computer keeps them for every later game, lesson and printed pack."
        if kept and not settled:
            told = "These differ from what your club has kept."
        elif kept:
            told = self._house.notice or "These are your club’s, and are kept."
        self._told.show(markup.sentence(told, classes="kit-quiet"))
        parts.reveal(self._keep, not settled)
        parts.reveal(self._forget, bool(kept))

    def _do(self, change: Callable[[], None]) -> None:
        if trouble := parts.trouble_with(change):
            self._told.show(markup.sentence(trouble, classes="kit-alert"))
        else:
            self._on_change()

"""The "Settle an argument" box, and the buttons that keep a club's rulings."""

from collections.abc import Callable
from functools import partial
from html import escape

import ipywidgets as w

from kit.panels.widgets import markup, parts
from kit.panels.widgets.live import Pane
from kit.play import rule_search, rulings
from kit.play.house_rules import HouseRules
from kit.play.rule_search import Entry, Whose
from kit.scenario.definition import Scenario

_KEY = (
    "A ruling fills a gap in the author’s text: it is the kit’s until your club keeps its own, under Rulings. "
    "An assumption is about the base game: check it in your rulebook."
)


def badge(whose: Whose) -> str:
    return f'<b class="kit-whose kit-{whose}">{rule_search.WHOSE[whose]}</b>'


def _item(entry: Entry) -> str:
    text = f"<p>{escape(entry.text)}{''.join(map(markup.rule, entry.rules))}</p>"
    return (
        f"<li>{badge(entry.whose)}<div>{text}{markup.sentence(entry.aside, classes='kit-quiet')}</div></li>"
    )


class Argument:
    def __init__(self) -> None:
        self._question = w.Text(placeholder="A word, a question or a rule’s number")
        self._found, self._said = Pane("kit-found"), list[Entry]()
        self._question.observe(lambda _: self._search(), "value")
        asking = parts.box("kit-field kit-argument", parts.label("Settle an argument"), self._question)
        self.widget = parts.column(asking, self._found)

    def show(self, scenario: Scenario) -> None:
        self._scenario, self._said = scenario, []
        self._search()

    def _search(self) -> None:
        if not (question := self._question.value.strip()):
            self._found.show("")
            return
        self._said = self._said or rule_search.entries(self._scenario, rulings.readable(self._scenario))
        found = "".join(map(_item, rule_search.search(self._said, question)))
        nothing = "The scenario says nothing in those words. Try others, or look in the base game’s rulebook."
        key = markup.sentence(_KEY if found else nothing, classes="kit-quiet")
        self._found.show(f"<ul>{found}</ul>{key}")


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

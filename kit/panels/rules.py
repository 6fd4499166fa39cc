"""The "Rules and rulings" panel: the numbered rules, the switches, and what is assumed."""

from collections.abc import Callable
from dataclasses import replace
from html import escape
from typing import Any

from kit.panels import asks, markup, parts
from kit.panels.argument import Argument, ClubRulings
from kit.panels.live import Pane
from kit.play import rulings
from kit.rules.prompts import asks_for
from kit.rules.settings import abouts
from kit.scenario import Scenario

_RULES = "The rules"
_TABS = {
    _RULES: _RULES,
    "ruling": "Rulings",
    "assumed": "What is assumed",
    "published": "Change the numbers",
    "model": "Computer games",
}
_INTRO = {
    _RULES: "The author's rules, in our words.",
    "ruling": "The author's text leaves these open. The first reading of each is the kit's choice, not the author's.",
    "assumed": "The kit does not have the base game's rulebook. Check these against yours.",
    "published": "These start as the author set them. Change one, and you are playing your own variant.",
    "model": "These are the kit's own, and no game's rules. Only games with a computer player use them.",
}


class RulesPanel(parts.Panel):
    """`given` is the scenario before the club's rulings and any change.

    `on_change` is given the new scenario, and returns a sentence on where it now applies.
    """

    def __init__(self, scenario: Scenario, given: Scenario, on_change: Callable[[Scenario], str]) -> None:
        self._scenario, self._given, (self._loaded, _) = scenario, given, rulings.applied(given)
        self._on_change, self._tab = on_change, _RULES
        tabs = {tab: text for tab, text in _TABS.items() if tab != "model" or scenario.rules.whole_game}
        self._tabs = parts.Chooser(tabs, self._open, "kit-tabs")
        self._intro, self._list, self._told = Pane(), Pane("kit-rules"), Pane()
        self._fields = parts.box("kit-fields kit-settings")
        self._controls: dict[str, asks.Control] = {}
        self._reset = parts.button("Put everything back", self._put_back)
        self._argument, self._club = Argument(), ClubRulings(self._settled)
        told = (self._told, self._club.widget, parts.row(self._reset), self._list)
        super().__init__(self._argument.widget, self._tabs.widget, self._intro, self._fields, *told)
        self._open(_RULES)

    def load(self, given: Scenario) -> None:
        self._given = given
        self._settled()

    def use(self, scenario: Scenario) -> None:
        if scenario is not self._scenario:
            self._scenario = scenario
            self._open(self._tab)

    def _open(self, tab: str) -> None:
        self._tab, settings = tab, self._scenario.settings
        about = abouts(type(settings))
        sources = ("assumed", "known") if tab == "assumed" else (tab,)
        shown = [ask for ask in asks_for(type(settings), dict(settings)) if about[ask.name].source in sources]
        old = self._fields.children
        self._controls = {
            ask.name: asks.control(_cited(ask, about[ask.name].rule), self._changed) for ask in shown
        }
        self._fields.children = [control.widget for control in self._controls.values()]
        parts.discard(old)
        self._tabs.show(tab)
        self._intro.show(markup.sentence(_INTRO[tab], classes="kit-quiet"))
        self._tell("")

    def _tell(self, text: str, classes: str = "kit-offer") -> None:
        scenario = self._scenario
        self._told.show(markup.sentence(text, classes=classes))
        self._argument.show(scenario)
        self._club.show(scenario)
        parts.reveal(self._club.widget, self._tab in ("ruling", "assumed"))
        parts.reveal(self._reset, scenario.settings != self._loaded.settings)
        rules = "".join(
            f"<li>{markup.rule(n)}<span>{escape(t)}</span></li>" for n, t in scenario.summaries.items()
        )
        notes = {"assumed": scenario.rules.assumptions, "ruling": scenario.rules.fixed_rulings}.get(
            self._tab, ()
        )
        bullets = "".join(f"<li>•<span>{escape(text)}</span></li>" for text in notes)
        self._list.show(f"<ul>{rules if self._tab == _RULES else bullets}</ul>")

    def _changed(self) -> None:
        values = {each: control.value() for each, control in self._controls.items()}
        if trouble := parts.trouble_with(lambda: self._use(self._scenario.variant(**values))):
            self._tell(f"Not changed. {trouble}", "kit-alert")

    def _settled(self) -> None:
        """What the club has kept is now what "Put everything back" goes back to."""
        self._loaded, _ = rulings.applied(self._given)
        self._tell("")

    def _put_back(self) -> None:
        self._use(self._loaded)
        self._open(self._tab)

    def _use(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self._tell(self._on_change(scenario))


def _cited(ask: Any, rule: str) -> Any:
    return replace(ask, label=f"{rule}: {ask.label}") if rule else ask

"""The "Rules and rulings" panel: the numbered rules, the switches, and what is assumed."""

from collections.abc import Callable
from dataclasses import replace
from html import escape
from typing import Any

from kit.display.prompts import asks_for
from kit.panels.editor.variant_files import OpenVariant, SaveVariant
from kit.panels.learn.rule_search import Argument, ClubRulings, badge
from kit.panels.widgets import controls, markup, parts
from kit.panels.widgets.live import Pane
from kit.play.house_rules import HouseRules
from kit.rules.settings import abouts, differences
from kit.scenario.definition import Scenario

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
_OF_A_MISSION = "The kit wrote these from the mission's blocks."
_VARIED = "The author's rules, in our words, but for those marked as your variant's."


class RulesPanel(parts.Panel):
    """`on_change` is given each changed scenario, and returns a sentence on where it now applies.

    `on_settled` is called when the club keeps or forgets its rulings.
    """

    def __init__(
        self,
        house: HouseRules,
        on_change: Callable[[Scenario], str],
        on_settled: Callable[[], None],
        saving: SaveVariant,
        opening: OpenVariant,
    ) -> None:
        self._house, self._on_change, self._tab, self._saving = house, on_change, _RULES, saving
        scenario = self._in_controls = house.scenario
        tabs = {tab: text for tab, text in _TABS.items() if tab != "model" or scenario.rules.whole_game}
        if scenario.mission:
            del tabs["ruling"]  # its blocks leave no gaps to rule on
        self._tabs = parts.Chooser(tabs, self._open, "kit-tabs")
        self._intro, self._list, self._told = Pane(), Pane("kit-rules"), Pane()
        self._fields = parts.box("kit-fields kit-settings")
        self._controls: dict[str, controls.Control] = {}
        self._reset = parts.button("Put everything back", self._put_back)
        self._argument, self._club = Argument(), ClubRulings(house, on_settled)
        self._opening, self._files = opening, parts.row(*saving.controls, opening.upload)
        buttons = parts.row(self._files, self._reset)
        self._filed = parts.column(saving.told, opening.told)
        told = (self._told, self._club.widget, buttons, self._filed, self._list)
        super().__init__(self._argument.widget, self._tabs.widget, self._intro, self._fields, *told)
        self._open(_RULES)

    def show(self) -> None:
        """The controls are made again only if something else changed a setting, so that typing is not cut off."""
        was, self._in_controls = self._in_controls, self._house.scenario
        if was.settings == self._in_controls.settings:
            self._tell("")
        else:
            self._open(self._tab)

    def _open(self, tab: str) -> None:
        self._tab, self._in_controls = tab, self._house.scenario
        settings = self._in_controls.settings
        about = abouts(type(settings))
        sources = ("assumed", "known") if tab == "assumed" else (tab,)
        shown = [ask for ask in asks_for(type(settings), dict(settings)) if about[ask.name].source in sources]
        old = self._fields.children
        self._controls = {
            ask.name: controls.control(_cited(ask, about[ask.name].rule), self._changed) for ask in shown
        }
        self._fields.children = [control.widget for control in self._controls.values()]
        parts.discard(old)
        self._tabs.show(tab)
        self._tell("")

    def _tell(self, text: str, classes: str = "kit-offer") -> None:
        house, scenario = self._house, self._house.at_the_table
        self._told.show(markup.sentence(text or self._other_rules(), classes=classes))
        self._argument.show(scenario)
        self._club.show()
        self._saving.show()
        self._opening.told.show("")
        parts.reveal(self._club.widget, self._tab in ("ruling", "assumed") and not scenario.mission)
        for part in (self._files, self._filed):
            parts.reveal(part, self._tab == "published")
        parts.reveal(self._reset, house.scenario.settings != house.usual.settings)
        marks = dict.fromkeys(scenario.varied_rules(), badge("variant"))
        rules = "".join(
            f"<li>{markup.rule(number)}<span>{escape(text)}</span>{marks.get(number, '')}</li>"
            for number, text in scenario.summaries.items()
        )
        intro = _VARIED if marks and self._tab == _RULES else _INTRO[self._tab]
        intro = _OF_A_MISSION if scenario.mission and self._tab == _RULES else intro
        self._intro.show(markup.sentence(intro, classes="kit-quiet"))
        notes = {"assumed": scenario.rules.assumptions, "ruling": scenario.rules.fixed_rulings}.get(
            self._tab, ()
        )
        bullets = "".join(f"<li>•<span>{escape(text)}</span></li>" for text in notes)
        self._list.show(f"<ul>{rules if self._tab == _RULES else bullets}</ul>")

    def _other_rules(self) -> str:
        own = differences(self._house.scenario.settings, self._house.at_the_table.settings)
        if not own:
            return ""
        return (
            f"The game in progress keeps the rules that it began with. {'. '.join(own)}. "
            "New games, lessons and packs use the settings in these tabs."
        )

    def _changed(self) -> None:
        shown = self._in_controls
        values = {name: control.value() for name, control in self._controls.items()}
        typed = {name: value for name, value in values.items() if value != getattr(shown.settings, name)}
        if trouble := parts.trouble_with(lambda: self._use(shown.variant(**typed))):
            self._tell(f"Not changed. {trouble}", "kit-alert")

    def _put_back(self) -> None:
        self._use(self._house.usual)
        self._open(self._tab)

    def _use(self, scenario: Scenario) -> None:
        self._in_controls = scenario
        self._tell(self._on_change(scenario))


def _cited(ask: Any, rule: str) -> Any:
    return replace(ask, label=f"{rule}: {ask.label}") if rule else ask

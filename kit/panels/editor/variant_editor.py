"""The "Change anything" box: one control for whichever setting is chosen, and a variant file to take away."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from kit.display.prompts import Pick, asks_for
from kit.panels.editor.variant_files import SaveVariant
from kit.panels.widgets import markup, parts
from kit.panels.widgets.form import Form
from kit.panels.widgets.live import Pane
from kit.rules.settings import abouts
from kit.scenario.definition import Scenario

_WHICH = "which setting"
_SOURCES = {
    "published": "The author set it at {}.",
    "ruling": "The author's text leaves this open, so it is a ruling.",
    "known": "This comes from the base game.",
    "assumed": "This is assumed about the base game.",
    "model": "This is the kit's own, and only computer games use it.",
}


class VariantEditor:
    def __init__(
        self, on_change: Callable[[Scenario], object], do: parts.Do, first: str, saving: SaveVariant
    ) -> None:
        self._on_change, self._do, self._chosen = on_change, do, first
        self._form, self._told = Form(lambda name, value: do(partial(self._changed, name, value))), Pane()
        self._saving = saving
        back = parts.button(
            "Back to as published", lambda: do(lambda: on_change(self._scenario.as_published()))
        )
        self._keep = parts.column(parts.row(*saving.controls, back), saving.told)
        heading = Pane(html=markup.sentence("Change anything", classes="kit-lead"))
        self.widget = parts.column(heading, self._form.widget, self._told, self._keep)

    def show(self, scenario: Scenario) -> None:
        self._scenario, settings = scenario, scenario.settings
        about = abouts(type(settings))
        names = {name: each.numbered_label for name, each in about.items()}
        ask = next(ask for ask in asks_for(type(settings), dict(settings)) if ask.name == self._chosen)
        label = "Reading" if isinstance(ask, Pick) else ask.label
        self._form.show([Pick(_WHICH, "Setting", self._chosen, names), replace(ask, label=label)])
        changes = scenario.changes()
        told = markup.sentence(f"Changed: {'; '.join(changes)}.", classes="kit-offer") if changes else ""
        chosen, published = about[self._chosen], getattr(scenario.original.settings, self._chosen)
        source = _SOURCES[chosen.source].format(chosen.measured(published))
        self._told.show(markup.sentence(source, classes="kit-quiet") + told)
        self._saving.show()
        parts.reveal(self._keep, bool(changes))

    def _changed(self, name: str, value: Any) -> None:
        if name == _WHICH:
            self._chosen = value
        else:
            self._on_change(self._scenario.variant(**{name: value}))

"""The controls that open a variant, and save one."""

from collections.abc import Callable

import ipywidgets as w

from kit.core.errors import KitError
from kit.core.files import as_text
from kit.panels.widgets import markup, parts
from kit.panels.widgets.download import Download
from kit.panels.widgets.live import Pane
from kit.panels.widgets.upload import Upload
from kit.play import rulings
from kit.play.game import Game
from kit.play.variant_folder import VariantFolder, file_name
from kit.printing import MOST_TITLE
from kit.scenario.definition import MOST_BYTES, Scenario, from_text


class OpenVariant:
    """`on_open` is given a variant of `scenario`, and returns a sentence on where it now applies."""

    def __init__(self, scenario: Scenario, on_open: Callable[[Scenario], str]) -> None:
        self._scenario, self._on_open, self.told = scenario, on_open, Pane()
        self.upload = Upload("Open a variant", ".toml", MOST_BYTES, self._open, self._do)

    def _do(self, callback: Callable[[], object]) -> None:
        if trouble := parts.trouble_with(callback):
            self.told.show(markup.sentence(f"Not opened. {trouble}", classes="kit-alert"))

    def _open(self, name: str, content: bytes) -> None:
        scenario = from_text(as_text(content, name), name)
        if not scenario.is_like(self._scenario):
            original = scenario.original.title
            raise KitError(f"{name} is a variant of {original}. Open it in that scenario's notebook.")
        Game(scenario)  # an example that cannot be set up is refused before anything changes
        told = [f"Opened {name}: {scenario.title}", *scenario.changes(), self._on_open(scenario)]
        self.told.show(markup.sentence(". ".join(told), classes="kit-offer"))


class SaveVariant:
    """It hands over the file of `scenario()`. In the club, it also puts it in the start page's `folder`."""

    def __init__(self, scenario: Callable[[], Scenario], folder: VariantFolder) -> None:
        self._scenario, self._folder, self.told = scenario, folder, Pane()
        self._title = w.Text(placeholder="Name your variant")
        self.controls = self._title, Download("Save the variant (TOML)", self._save, self._do)

    def show(self) -> None:
        """Call it when a setting changes, since what was saved is then out of date."""
        self.told.show("")

    def _do(self, callback: Callable[[], object]) -> None:
        if trouble := parts.trouble_with(callback):
            self.told.show(markup.sentence(f"Not saved. {trouble}", classes="kit-alert"))

    def _save(self) -> tuple[str, bytes]:
        scenario, typed = rulings.insisting(self._scenario()), self._title.value.strip()
        bundled = scenario.original
        if not typed and scenario.to_toml() == bundled.to_toml():
            raise KitError("Change a number first: this is the scenario as published.")
        if len(typed) > MOST_TITLE:
            raise KitError(f"The name is too long: the limit is {MOST_TITLE} characters.")
        untitled = f"{bundled.title}, a variant" if scenario.title == bundled.title else scenario.title
        scenario = scenario.titled(typed or untitled)
        name, content = file_name(scenario.title), scenario.to_toml().encode()
        told, look = f"Saved as {name}, among this browser’s downloads.", "kit-offer"
        try:
            if listed := self._folder.add(name, content):
                name = listed
                told = (
                    f"“{scenario.title}” is now on the start page. A copy, {name}, is among your downloads."
                )
        except KitError as error:
            told, look = f"{told} {error}", "kit-alert"
        self.told.show(markup.sentence(told, classes=look))
        return name, content

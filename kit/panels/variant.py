"""The "Open a variant" control."""

from collections.abc import Callable

from kit.files import as_text
from kit.panels import markup, parts
from kit.panels.live import Pane
from kit.panels.upload import Upload
from kit.play.game import Game
from kit.rules.errors import KitError
from kit.scenario import MOST_BYTES, Scenario, from_text, load


class OpenVariant:
    """`on_open` is given a variant of `ruleset`, and returns a sentence on where it now applies."""

    def __init__(self, ruleset: str, on_open: Callable[[Scenario], str]) -> None:
        self._ruleset, self._on_open, self._told = ruleset, on_open, Pane()
        self.upload = Upload("Open a variant", ".toml", MOST_BYTES, self._open, self._do)
        self.widget = parts.box("kit-column kit-variant", parts.row(self.upload), self._told)

    def _do(self, callback: Callable[[], object]) -> None:
        if trouble := parts.trouble_with(callback):
            self._told.show(markup.sentence(f"Not opened. {trouble}", classes="kit-alert"))

    def _open(self, name: str, content: bytes) -> None:
        scenario = from_text(as_text(content, name), name)
        if scenario.ruleset != self._ruleset:
            original = load(scenario.ruleset).title
            raise KitError(f"{name} is a variant of {original}. Open it in that scenario's notebook.")
        Game(scenario)  # an example that cannot be set up is refused before anything changes
        told = [f"Opened {name}: {scenario.title}", *scenario.changes(), self._on_open(scenario)]
        self._told.show(markup.sentence(". ".join(told), classes="kit-offer"))

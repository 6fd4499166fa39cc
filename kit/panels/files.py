"""The Save and Open buttons, and the nudge to look at what other tabs have done."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

import traitlets

from kit.files import as_text, too_large
from kit.panels.live import Live, script
from kit.panels.parts import Do
from kit.play import saves
from kit.play.sitting import Sitting


class Files(Live):
    _esm = script("live.js", "files.js")
    most_bytes = traitlets.Int(saves.MOST_BYTES).tag(sync=True)
    watching = traitlets.Bool(False).tag(sync=True)

    def __init__(self, sitting: Sitting, do: Do, look: Callable[[], None]) -> None:
        super().__init__()
        self._sitting, self._do, self._look = sitting, do, look
        self._received = b""

    def heard(self, message: dict[str, Any], buffers: list[Any]) -> None:
        if message["kind"] == "look":
            self._look()
        elif message["kind"] == "save":
            self._do(lambda: self._download(message["view"]))
        else:
            self._received = self._received[: message["start"]] + b"".join(buffers)
            if message["last"]:
                self._do(lambda: self._open(message["name"], message["size"]))

    def _download(self, view: str) -> None:
        game = self._sitting.game
        name = f"{game.scenario.ruleset} {datetime.now():%Y-%m-%d %H.%M}.json"
        self.send({"view": view, "name": name}, [saves.to_text(game).encode()])
        self._sitting.unsaved = ""

    def _open(self, name: str, size: int) -> None:
        if size > saves.MOST_BYTES:
            raise too_large(name, saves.MOST_BYTES)
        self._sitting.begin(saves.from_text(as_text(self._received, name), name))

"""A little text that the browser keeps, so that each tablet has its own and a reload does not lose it."""

from collections.abc import Callable
from typing import Any

import traitlets

from kit.panels.widgets.live import Live, script


class BrowserStorage(Live):
    """`found` is given what an earlier page wrote under `key`."""

    _esm = script("live.js", "browser_storage.js")
    key = traitlets.Unicode().tag(sync=True)

    def __init__(self, key: str, found: Callable[[str], None]) -> None:
        super().__init__()
        self.key, self._found = key, found

    def write(self, text: str) -> None:
        self.send({"text": text})

    def greet(self, hello: dict[str, Any]) -> None:
        if hello["text"]:
            self._found(hello["text"])

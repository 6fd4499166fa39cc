"""A button that hands the user a file. A link to one would be refused in club mode."""

from collections.abc import Callable
from typing import Any

import traitlets

from kit.panels.widgets.live import Live, script
from kit.panels.widgets.parts import Do


class Download(Live):
    """`make` gives the file's name and content, when the button is pressed."""

    _esm = script("live.js", "download.js")
    description = traitlets.Unicode().tag(sync=True)

    def __init__(self, description: str, make: Callable[[], tuple[str, bytes]], do: Do) -> None:
        super().__init__()
        self.description, self._make, self._do = description, make, do

    def heard(self, message: dict[str, Any], buffers: list[Any]) -> None:
        def hand_over() -> None:
            name, content = self._make()
            self.send({"view": message["view"], "name": name}, [content])

        self._do(hand_over)

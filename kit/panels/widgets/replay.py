"""The replay slider. Unlike an IntSlider, it reports only what a person did to it."""

from collections.abc import Callable
from typing import Any

from kit.panels.widgets.live import Live, script


class Replay(Live):
    _esm = script("live.js", "replay.js")

    def __init__(self, on_slide: Callable[[int], None]) -> None:
        super().__init__()
        self._dom_classes = ["kit-replay"]
        self._on_slide, self._place = on_slide, {"at": 0, "last": 0}

    def show(self, at: int, last: int) -> None:
        self._place = {"at": at, "last": last}
        self.send(self._place)

    def greet(self, hello: dict[str, Any]) -> None:
        self.send(self._place)

    def heard(self, message: dict[str, Any], buffers: list[Any]) -> None:
        self._on_slide(message["at"])
        self.send(self._place | {"settled": True})

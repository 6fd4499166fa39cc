"""Keeps a club page's place in its address, so that a reload comes back to it."""

from collections.abc import Callable, Mapping
from typing import Any

from kit.panels.widgets.live import Live, script


class Bookmark(Live):
    """`place` gives the address's query. A page asks while it is in view, which also keeps its kernel alive."""

    _esm = script("live.js", "bookmark.js")

    def __init__(self, place: Callable[[], Mapping[str, str]]) -> None:
        super().__init__()
        self._place = place

    def greet(self, hello: dict[str, Any]) -> None:
        self.send(dict(self._place()))

    def heard(self, message: dict[str, Any], buffers: list[Any]) -> None:
        self.greet(message)

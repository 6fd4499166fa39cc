"""A panel that is not built until its place on the page is first shown."""

from collections.abc import Callable
from typing import Any

import ipywidgets as w

from kit.panels.widgets import markup, parts
from kit.panels.widgets.live import Live, Pane, script


class _Placeholder(Live):
    _esm = script("live.js", "deferred.js")

    def __init__(self, shown: Callable[[], None]) -> None:
        super().__init__()
        self._shown = shown

    def heard(self, message: dict[str, Any], buffers: list[Any]) -> None:
        self._shown()


class Deferred(w.Box):
    def __init__(self, make: Callable[[], Any]) -> None:
        self._make = make
        super().__init__((_Placeholder(self.build),), _dom_classes=["kit-deferred"])

    def build(self) -> None:
        if trouble := parts.trouble_with(lambda: setattr(self, "children", (self._make(),))):
            self.children = (Pane(html=markup.sentence(trouble, classes="club-trouble")),)

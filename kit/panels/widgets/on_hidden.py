"""Notice that a screen has been left for another."""

from collections.abc import Callable
from typing import Any

from kit.panels.widgets.live import Live, script


class OnHidden(Live):
    """Calls `hidden` whenever its place on the page was shown and no longer is."""

    _esm = script("on_hidden.js")

    def __init__(self, hidden: Callable[[], None]) -> None:
        super().__init__()
        self._hidden = hidden

    def heard(self, message: dict[str, Any], buffers: list[Any]) -> None:
        self._hidden()

"""Work that should wait until somebody looks."""

from collections.abc import Callable
from typing import Any

from kit.panels.widgets.live import Live, script


class OnVisible(Live):
    """Calls `seen` whenever its place on the page has been in view for a moment."""

    _esm = script("on_visible.js")

    def __init__(self, seen: Callable[[], None]) -> None:
        super().__init__()
        self._seen = seen

    def heard(self, message: dict[str, Any], buffers: list[Any]) -> None:
        self._seen()

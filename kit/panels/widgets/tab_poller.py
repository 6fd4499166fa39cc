"""The nudge to look at what other tabs have done."""

from collections.abc import Callable
from typing import Any

import traitlets

from kit.panels.widgets.live import Live, script


class TabPoller(Live):
    """Calls `look` when its tab comes to the front, and every second while `watching`."""

    _esm = script("live.js", "tab_poller.js")
    watching = traitlets.Bool(False).tag(sync=True)

    def __init__(self, look: Callable[[], None]) -> None:
        super().__init__()
        self._look = look

    def heard(self, message: dict[str, Any], buffers: list[Any]) -> None:
        self._look()

"""A pause that is timed by the browser, so that the kernel goes on answering taps."""

from collections.abc import Callable
from typing import Any

from kit.panels.widgets.live import Live, script


class Timer(Live):
    _esm = script("live.js", "timer.js")

    def __init__(self, ring: Callable[[], None]) -> None:
        super().__init__()
        self._ring, self._seconds, self._started = ring, 0.0, 0

    def start(self, seconds: float) -> None:
        """Ring once, after `seconds`. With 0, do not ring."""
        if seconds or self._seconds:
            self._seconds, self._started = seconds, self._started + 1
            self.greet({})

    def greet(self, hello: dict[str, Any]) -> None:
        self.send({"seconds": self._seconds, "started": self._started})

    def heard(self, message: dict[str, Any], buffers: list[Any]) -> None:
        if message["started"] == self._started:
            self._ring()

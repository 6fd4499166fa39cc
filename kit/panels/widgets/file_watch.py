"""Noticing at once what other pages have written."""

import threading
import time
from collections.abc import Callable
from typing import Any

from kit.panels.widgets.live import Live, script

POLL_SECONDS = 0.05


class FileWatch(Live):
    """A thread polls `news` and nudges the browser, whose answer calls `look` in turn with its taps.

    So no redraw races a tap, and a phone that is asleep is sent nothing but nudges.
    `look` says whether it redrew. If so, `drawn` is called when the browser has received all of that.
    """

    _esm = script("live.js", "file_watch.js")

    def __init__(
        self, news: Callable[[], object], look: Callable[[], bool], drawn: Callable[[], None]
    ) -> None:
        super().__init__()
        self._news, self._look, self._drawn = news, look, drawn
        self._redraws, self._thread = 0, threading.Thread(target=self._poll, daemon=True)

    def greet(self, hello: dict[str, Any]) -> None:
        if not self._thread.ident:
            self._thread.start()

    def _poll(self) -> None:
        told = None
        while self.comm:
            if (news := self._news()) and news != told:
                self.send({"kind": "look"})
            told = news
            time.sleep(POLL_SECONDS)

    def heard(self, message: dict[str, Any], buffers: list[Any]) -> None:
        if message["kind"] == "look" and self._look():
            self._redraws += 1
            self.send({"kind": "drawn", "redraws": self._redraws})
        elif message["kind"] == "drawn" and message["redraws"] == self._redraws:
            self._drawn()

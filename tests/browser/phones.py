"""A laptop that runs `kit club --tablets` and can be killed, and the phones that sit at its tables."""

import re
import sys
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.club import Visitor
from tests.browser.lab import PHONE, PHONES_HOST, started

_NO_PAUSES = (
    "addEventListener('DOMContentLoaded', () => document.body.style.setProperty('--kit-settle', '0s'))"
)

_KEEP_THE_LINE = """window.WebSocket = class extends WebSocket {
    constructor(...given) { super(...given); window.kitLine = this; }
};"""


class Laptop:
    def __init__(self, folder: Path):
        self.folder, self._port, self._running = folder, 0, ExitStack()
        self.start()

    def start(self):
        command = [sys.executable, "-m", "tests.browser.club", "--tablets"]
        self._server, self.address = self._running.enter_context(
            started(command, self.folder, port=self._port)
        )
        self._port = urlsplit(self.address).port
        self.for_phones = f"http://{PHONES_HOST}:{self._port}"

    def kill(self):
        self._server.kill()
        self.stop()

    def stop(self):
        self._running.close()


class Phone(Visitor):
    """A device that is not the laptop."""

    def __init__(self, browser, laptop: Laptop):
        super().__init__(
            browser.new_context(**PHONE, reduced_motion="reduce"), laptop.for_phones, laptop.folder
        )
        self.page.add_init_script(_NO_PAUSES)
        self.page.add_init_script(_KEEP_THE_LINE)
        self.seat_bar = self.play.locator(".kit-seat-bar")

    def sit(self, path: str, side: str, name: str):
        """From the page that a table's QR code opens."""
        self.page.goto(self.address + path)
        self.page.get_by_label("Your name").fill(name)
        self.page.get_by_role("button", name=f"Play the {side}").tap()
        return self

    def reload(self):
        self.page.reload()
        return self.seated()

    def by_itself(self, trouble):
        """After `trouble`, the page must load again with nobody touching it."""
        with self.page.expect_navigation(timeout=120_000, wait_until="commit"):
            trouble()
        return self.seated()

    def seated(self):
        expect(self.ready().seat_bar).to_contain_text(re.compile("You are (?!watching)"))
        return self

    def received(self) -> str:
        """All that has come since this was last asked."""
        frames, self.heard = self.heard, []
        return "".join(each if isinstance(each, str) else each.decode(errors="replace") for each in frames)

    def up_to_date(self):
        """Look now, as the page does when it is nudged, and skip the showing of the other seat's moves."""
        self.page.evaluate("dispatchEvent(new Event('focus'))")
        self.skip_the_computers_moves()
        return self

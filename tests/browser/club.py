"""Real club mode, started by the `kit club` command, and a visitor's hands in real Chromium."""

import json
import os
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from datetime import timedelta
from pathlib import Path

import psutil
from playwright.sync_api import expect

from tests.browser.lab import LOG, Player, started

HURRY = "hurry"  # once a file of this name is in the folder, the server's minutes pass in moments


@contextmanager
def club_night(folder: Path, *options: str):
    """Run `kit club` on copies in `folder`. Yields its address and what it printed."""
    with started([sys.executable, "-m", __name__, *options], folder) as (_, address):
        yield address, (folder / LOG).read_text()


class Visitor(Player):
    """One tab in club mode. It also keeps all that its kernel sends."""

    def __init__(self, context, address: str, folder: Path):
        super().__init__(context, address, folder)
        self.heard = []
        self.page.on(
            "websocket", lambda line: line.on("framereceived", lambda frame: self.heard.append(frame))
        )
        # The page's own policy stops an outside request before it could be seen leaving.
        self.page.on(
            "console", lambda said: "Security Policy" in said.text and self.outside.append(said.text)
        )

    def choose(self, title: str):
        self.page.goto(self.address)
        self.page.get_by_role("heading", name=title, exact=True).click()
        return self.ready()

    def visit(self, scenario: str, screen: str = "play"):
        """Go straight to one screen of a scenario."""
        self.page.goto(f"{self.address}/scenario/{scenario}#{screen}")
        return self.ready()

    def ready(self):
        expect(self.page.locator(".club-ready")).to_be_attached(timeout=180_000)
        return self.drawn()

    def drawn(self):
        self.caught_up().page.wait_for_function(
            "() => [...document.querySelectorAll('.kit-board')].every(board => board.plot || !board.offsetParent)"
        )
        return self

    def without_pauses(self):
        """A new button takes a press at once, two quick taps are two presses, and nothing glides."""
        self.page.evaluate("document.removeEventListener('click', kitClickGuard, true)")
        self.page.evaluate("void (window.kitClickGuard = () => {})")
        self.page.emulate_media(reduced_motion="reduce")
        self.page.add_style_tag(content=":root { --kit-settle: 0s; }")
        return self

    def go_to(self, screen: str):
        """By the club's bar, which in Play comes out with the menu."""
        bar = self.page.locator(".club-bar")
        if not bar.is_visible():
            self.press("Menu")
        bar.get_by_role("link", name=screen, exact=True).click()
        expect(bar.locator(".club-here")).to_have_text(screen)
        return self.drawn()

    def kernel(self) -> str:
        return self.page.evaluate("JSON.parse(document.getElementById('jupyter-config-data').text).kernelId")

    def kernel_process(self):
        """Found among the processes that this test started."""
        [file] = Path(tempfile.gettempdir()).glob(f"voila_*/kernel-{self.kernel()}.json")
        port = json.loads(file.read_text())["shell_port"]
        for process in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                if any(line.laddr.port == port and not line.raddr for line in process.net_connections("tcp")):
                    return process
        raise AssertionError("This page has no kernel")


def _kit_club():
    """The real command. But it listens on this computer whatever its options, and a test can hurry its clock."""
    from kit.club.launcher import warm_kernels

    warm_kernels()  # as early as the command would
    from jupyter_server.services.kernels import kernelmanager

    from kit import cli
    from kit.club import server

    hurry, now = Path(os.environ["KIT_HOME"]).with_name(HURRY), kernelmanager.utcnow

    def hurried():
        return now() + timedelta(seconds=300 * (time.time() - hurry.stat().st_mtime) if hurry.exists() else 0)

    kernelmanager.utcnow, server.CHECK_SECONDS, server.EVERY_NETWORK = hurried, 1, "127.0.0.1"
    cli.main(["club", *sys.argv[1:]])


if __name__ == "__main__":
    _kit_club()

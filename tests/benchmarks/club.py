"""How long a newcomer waits in club mode."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

import kit
from tests.browser.club import Visitor, club_night
from tests.browser.lab import CHROMIUM, LAPTOP, QUIET


def measure():
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser, began = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET), time.monotonic()
        with club_night(Path(folder)) as (address, _):
            visitor = Visitor(browser.new_context(**LAPTOP), address, Path(folder))
            visitor.page.goto(address)
            yield "From the command to the start page", f"{time.monotonic() - began:.1f} s"
            for title in (kit.load(name).title for name in kit.bundled()):
                visitor.page.goto(address)
                began = time.monotonic()
                visitor.page.get_by_role("heading", name=title, exact=True).click()
                visitor.ready()
                seconds, memory = time.monotonic() - began, visitor.kernel_process().memory_info().rss
                yield f"From a tap to {title}", f"{seconds:.1f} s, {memory / 1e6:.0f} MB"

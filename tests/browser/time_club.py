"""How long a newcomer waits in club mode. Run: python -m tests.browser.time_club"""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

import kit
from tests.browser.club import Visitor, club_night
from tests.browser.lab import CHROMIUM, LAPTOP, QUIET

if __name__ == "__main__":
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser, began = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET), time.monotonic()
        with club_night(Path(folder)) as (address, _):
            visitor = Visitor(browser.new_context(**LAPTOP), address, Path(folder))
            visitor.page.goto(address)
            print(f"From the command to the start page: {time.monotonic() - began:.1f} s")
            for title in (kit.load(name).title for name in kit.bundled()):
                visitor.page.goto(address)
                began = time.monotonic()
                visitor.page.get_by_role("heading", name=title, exact=True).click()
                visitor.ready()
                seconds, memory = time.monotonic() - began, visitor.kernel_process().memory_info().rss
                print(f"{title}: {seconds:.1f} s, {memory / 1e6:.0f} MB")

"""A club night: how long a page takes to open, how soon an action is shown, and a full room's memory."""

import asyncio
import os
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

import psutil
from playwright.async_api import async_playwright

import kit
from kit.play import seated_games
from tests.benchmarks.club_tables import six_tables
from tests.benchmarks.club_taps import BUTTON, OFFLINE, TABLE, bare_voila, seconds_to_draw, when_drawn_at
from tests.browser.lab import CHROMIUM, PHONE
from tests.club.phone import Phone
from tests.club.real_server import join_code, real_server

ACTIONS, TIMED = 1000, 12  # as fast as they are answered | at the table that is watched in Chromium
PAUSE = 1  # seconds between one table's actions while they are timed: several times a real game's pace


def measure():
    with TemporaryDirectory() as name, patch.dict(os.environ, KIT_HOME=f"{name}/KIT_HOME"):
        folder, began = Path(name), time.monotonic()
        with real_server(folder, "--tablets") as (server, address), asyncio.Runner() as runner:
            door = f"{address}/?token={join_code(folder)}"
            runner.run(Phone(address).fetch(door))
            yield "From the command to the start page", f"{time.monotonic() - began:.1f} s"
            playwright = runner.run(async_playwright().start())
            try:
                browser = runner.run(playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE))
                with bare_voila(folder) as bare:
                    yield from runner.run(_taps(browser, address, door, bare))
                room = Room(server, address, door)
                runner.run(room.fill())
                yield from runner.run(room.time_actions(browser))
                runner.run(browser.close())
                yield from runner.run(room.rush())
            finally:
                runner.run(playwright.stop())


async def _taps(browser, club: str, door: str, bare: str):
    """Bare and club pages take turns. The first of each fills the browser's cache."""
    page = await (await browser.new_context(**PHONE)).new_page()
    await page.goto(door)
    floors, briefings, plays = [], [], []

    async def arrive(address):
        await page.goto(address)
        await asyncio.sleep(0.5)  # the last page's kernel is ending

    for name in ("evacuation", *kit.bundled()):
        await page.goto(bare, wait_until="commit")
        floors.append(await seconds_to_draw(page, BUTTON))
        await arrive(club)
        await page.get_by_role("heading", name=kit.load(name).title, exact=True).first.click()
        briefings.append(await seconds_to_draw(page, TABLE))
        if len(floors) > 1:
            await arrive(club + seated_games.create(kit.load(name)).path)
            await page.get_by_label("Your name").fill("Player")
            await page.locator("button[name=side]").first.click()
            plays.append(await seconds_to_draw(page, TABLE))
        await arrive(club)
    await page.context.close()

    def against(times, floor):
        return f"{median(times):.2f} s | {floor:.2f} s | {median(times) / floor:.2f}"

    return [
        ("A device's first page", against(briefings[:1], floors[0])),
        ("A scenario on the start page, to its briefing and map", against(briefings[1:], median(floors[1:]))),
        ("A free seat, to its table", against(plays, median(floors[1:]))),
    ]


class Room:
    """Twelve seated phones and a projector."""

    def __init__(self, server: psutil.Process, address: str, door: str):
        self.server, self.address, self.door = server, address, door
        self.tables, self.chores = six_tables(), {}

    async def fill(self):
        await asyncio.gather(*(table.sit(self.address) for table in self.tables))
        for phone in (await self._open("/projector"), *(p for table in self.tables for p in table.phones)):
            self.chores[phone] = asyncio.create_task(phone.keep_asking())

    async def _open(self, path: str, screen: str = "") -> Phone:
        laptop = Phone(self.address)
        laptop.cookies["laptop"] = "yes"
        await laptop.fetch(self.door)
        return await laptop.open(path, screen)

    def memory(self) -> int:
        """Proportional set size: a page of memory that ten processes share counts a tenth for each."""
        total = 0
        for process in (self.server, *self.server.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                total += process.memory_full_info().pss
        return total

    async def time_actions(self, browser):
        """One seat moves to Chromium for this."""
        table = self.tables[0]
        seat, context = table.phones[1], await browser.new_context(**PHONE, reduced_motion="reduce")
        self.chores.pop(seat).cancel()
        await seat.close()
        await context.add_cookies(
            [
                {"name": name, "value": each.coded_value, "url": self.address}
                for name, each in seat.cookies.items()
            ]
        )
        page = await context.new_page()
        await page.goto(f"{self.address}{table.address}#play")
        await seconds_to_draw(page, TABLE)
        figures = [("Drawn on the other phone", await self._timed(page))]
        designer = await self._open("/scenario/spy-shuttle", "whole-games")
        designer.fill("Games", 1_000_000)
        await designer.until(lambda: "Wins in" in designer.text())
        figures.append(("The same, while another page simulates", await self._timed(page)))
        figures.append(("Memory while a page simulates", f"{self.memory() / 1e6:,.0f} MB"))
        await designer.close()
        await page.goto("about:blank")
        await seat.open(table.address, "play")
        self.chores[seat] = asyncio.create_task(seat.keep_asking())
        return figures

    async def _timed(self, page) -> str:
        (watched, *others), times = self.tables, []

        async def play_on(table, delay):
            await asyncio.sleep(delay)
            while len(times) < TIMED:
                await table.take_a_go(table.random.choice(table.phones))
                await asyncio.sleep(PAUSE)

        async def watch():
            while len(times) < TIMED:
                piece, to = watched.choose(mover := watched.phones[0])
                drawn, began = await when_drawn_at(page, piece, to), time.time()
                if await watched.act(mover, piece, to):
                    times.append(await drawn() - began)
                await asyncio.sleep(PAUSE / 2)

        await asyncio.gather(watch(), *(play_on(t, n * PAUSE / len(others)) for n, t in enumerate(others)))
        return f"{median(times):.2f} s | {max(times):.2f} s"

    async def rush(self):
        """Both seats of every table act at the same moment, again and again."""

        def done():
            return sum(len(table.done) for table in self.tables)

        async def play_on(table):
            while done() < goal:
                await asyncio.gather(*map(table.take_a_go, table.phones))

        goal, began = done() + ACTIONS, time.monotonic()
        await asyncio.gather(*map(play_on, self.tables))
        rate = ACTIONS / (time.monotonic() - began)
        faults = sum((table.faults() for table in self.tables), Counter())
        refused = sum((table.refused for table in self.tables), Counter())
        stale = sum([await table.out_of_date() for table in self.tables])
        for chore in self.chores.values():
            chore.cancel()
        return [
            ("Actions in all", f"{done():,}"),
            ("Actions a second", f"{rate:.0f}"),
            ("Lost, and doubled", f"{faults['lost']} and {faults['doubled']}"),
            ("Refused in a sentence, and not counted", refused.total()),
            ("Phones that end on an old position", stale),
            ("Memory at the end", f"{self.memory() / 1e6:,.0f} MB"),
        ]

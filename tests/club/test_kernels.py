"""The kernels behind club pages, on the real server."""

import asyncio
from contextlib import contextmanager

import nbformat
import psutil
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from tests.browser.lab import LOG
from tests.club.phone import Phone
from tests.club.real_server import join_code, real_server

pytestmark = pytest.mark.slow
PAGE = "/scenario/evacuation"
NOTEBOOK = """import os, random, kit
from kit.panels import Page
from kit.panels.widgets.live import Pane
page = Page(kit.load("evacuation"))
own = os.getpid(), os.getcwd(), os.environ["QUERY_STRING"], random.random(), page.game.seed, page.game.id
Pane(html=" ".join(map(str, own)))"""


@contextmanager
def club(folder, *options, **how):
    with real_server(folder, *options, **how) as running:
        nbformat.write(new_notebook(cells=[new_code_cell(NOTEBOOK)]), folder / "notebooks/evacuation.ipynb")
        yield running


@pytest.mark.parametrize("forks", [True, False], ids=["forked", "spare"])
def test_each_page_has_its_own_kernel_which_ends_with_the_page_or_the_server(tmp_path, forks):
    async def visit(server, address):
        phones = [await Phone(address).open(f"{PAGE}?n={n}", "briefing") for n in (1, 2)]
        one, other = (phone.text().split() for phone in phones)
        assert one[1:3] == [str(tmp_path / "notebooks"), "n=1"] and other[1:3] == [one[1], "n=2"]
        assert not {one[0], *one[3:]} & set(other)
        kernel, family = psutil.Process(int(one[0])), server.children(recursive=True)
        await phones[0].close()
        assert (
            not living([kernel]) and (await phones[1].fetch(f"/pulse/{phones[1].kernel}")).body == b"joined"
        )
        assert (await phones[0].fetch(f"/api/kernels/{phones[0].kernel}/channels")).code == 404
        assert "Traceback" not in (tmp_path / LOG).read_text()
        server.kill()
        assert not living(family)

    with club(tmp_path, forks=forks) as running:
        asyncio.run(visit(*running))


def test_reloads_use_up_no_places_and_past_the_limit_only_the_organiser_gets_in(tmp_path):
    async def visit(address, code):
        one, other, late, laptop = devices = [Phone(address) for _ in range(4)]
        laptop.cookies["laptop"], kernels = "yes", []
        for device in devices:
            await device.fetch(f"/?token={code}")
        for phone in (one, one, one, other, other):
            kernels.append((await phone.open(PAGE)).kernel)
            phone.drop()
        gone = [(await one.fetch(f"/pulse/{kernel}")).body == b"gone" for kernel in kernels]
        assert gone == [True, False, False, True, False]
        refused = await late.fetch(PAGE)
        assert refused.code == 503 and b"3 pages open, which is its limit" in refused.body
        await (await laptop.open(PAGE)).close()
        await one.close()
        await late.open(PAGE)

    changes = "page_kernels.MOST_PAGES, page_kernels.MOST_EACH = 3, 2"
    with club(tmp_path, "--tablets", changes=changes) as (_, address):
        asyncio.run(visit(address, join_code(tmp_path)))


def test_past_the_limit_a_page_that_is_not_in_view_makes_way(tmp_path):
    async def visit(address, code):
        phones = [Phone(address), Phone(address)]
        for phone in phones:
            await phone.fetch(f"/?token={code}")
            await phone.open(PAGE)
        assert [(await phone.fetch(f"/pulse/{phone.kernel}")).body for phone in phones] == [
            b"gone",
            b"joined",
        ]

    changes = "page_kernels.MOST_PAGES, page_kernels.UNSEEN = 1, timedelta(0)"
    with club(tmp_path, "--tablets", changes=changes) as (_, address):
        asyncio.run(visit(address, join_code(tmp_path)))


def living(processes):
    """Those that have not ended within half a minute."""
    for _ in range(300):
        _, processes = psutil.wait_procs(processes, timeout=0.1)
        if not (processes := [each for each in processes if each.status() != psutil.STATUS_ZOMBIE]):
            break
    return processes

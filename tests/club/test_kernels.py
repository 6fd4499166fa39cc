"""The kernels behind club pages, on the real server."""

import asyncio
import sys
from contextlib import contextmanager

import nbformat
import psutil
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from tests.browser.lab import started
from tests.club.phone import Phone

pytestmark = pytest.mark.slow
COMMAND = "from kit import cli; from kit.club import launcher; launcher.FORKS = {forks}; cli.main()"
NOTEBOOK = """import os, random, kit
from kit.panels import Page
from kit.panels.widgets.live import Pane
page = Page(kit.load("evacuation"))
own = os.getpid(), os.getcwd(), os.environ["QUERY_STRING"], random.random(), page.game.seed, page.game.id
Pane(html=" ".join(map(str, own)))"""


@contextmanager
def club(folder, forks):
    with started([sys.executable, "-c", COMMAND.format(forks=forks), "club"], folder) as (server, address):
        nbformat.write(new_notebook(cells=[new_code_cell(NOTEBOOK)]), folder / "notebooks/evacuation.ipynb")
        yield psutil.Process(server.pid), address


@pytest.mark.parametrize("forks", [True, False], ids=["forked", "spare"])
def test_each_page_has_its_own_kernel_which_ends_with_the_page_or_the_server(tmp_path, forks):
    async def visit(server, address):
        phones = [await Phone(address).open(f"/scenario/evacuation?n={n}", "briefing") for n in (1, 2)]
        one, other = (phone.text().split() for phone in phones)
        assert one[1:3] == [str(tmp_path / "notebooks"), "n=1"] and other[1:3] == [one[1], "n=2"]
        assert not {one[0], *one[3:]} & set(other)
        kernel, family = psutil.Process(int(one[0])), server.children(recursive=True)
        await phones[0].close()
        assert (
            not living([kernel]) and (await phones[1].fetch(f"/pulse/{phones[1].kernel}")).body == b"joined"
        )
        server.kill()
        assert not living(family)

    with club(tmp_path, forks) as running:
        asyncio.run(visit(*running))


def living(processes):
    """Those that have not ended within half a minute."""
    for _ in range(300):
        _, processes = psutil.wait_procs(processes, timeout=0.1)
        if not (processes := [each for each in processes if each.status() != psutil.STATUS_ZOMBIE]):
            break
    return processes

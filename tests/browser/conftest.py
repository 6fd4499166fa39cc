import os
import shutil
from urllib.parse import quote

import pytest
from playwright.sync_api import sync_playwright

from kit.workfolder import work_folder
from tests.browser.club import Visitor, club_night
from tests.browser.lab import CHROMIUM, LAPTOP, QUIET, TOKEN, Player, serving

SEEDED = "import random, secrets\nsecrets.randbits = random.Random(1).getrandbits\n"


def start_afresh(folder):
    for left in ("KIT_HOME", "JUPYTER_CONFIG_DIR/lab", "notebooks", "scenarios"):
        shutil.rmtree(folder / left, ignore_errors=True)
    work_folder(folder)


@pytest.fixture(scope="session")
def browser():
    if not CHROMIUM:
        why = "Chromium was not found. Put it on PATH, or set KIT_CHROMIUM to it or to Chrome."
        pytest.fail(why) if os.environ.get("CI") else pytest.skip(why)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@pytest.fixture(scope="session")
def lab(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    with serving(folder) as address:
        yield address, folder


@pytest.fixture
def tab(browser, lab, tmp_path):
    """Opens browser tabs. Each test starts with fresh notebooks, no kernel and no autosaved game."""
    address, folder = lab
    players = []

    def new_tab(device=LAPTOP):
        players.append(Player(browser.new_context(**device), address, folder))
        return players[-1]

    yield new_tab
    for number, player in enumerate(players):
        player.page.screenshot(path=tmp_path / f"tab-{number}.png")  # to look at after a failure
        player.page.close()
    api, token = players[0].page.context.request, {"Authorization": f"token {TOKEN}"}
    for session in api.get(f"{address}/api/sessions", headers=token).json():
        api.delete(f"{address}/api/sessions/{quote(session['id'])}", headers=token)
    for player in players:
        player.page.context.close()
    start_afresh(folder)
    assert [player.outside + player.errors for player in players] == [[]] * len(players)


@pytest.fixture(scope="session")
def club(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("club")
    with club_night(folder) as (address, _):
        yield address, folder


@pytest.fixture
def visitor(browser, club, tmp_path):
    """Opens tabs, each on its own device. Each test starts with fresh notebooks, no variant and no autosaved game."""
    visitors = []

    def new_tab(device=LAPTOP, at=club):
        visitors.append(Visitor(browser.new_context(**device), *at))
        return visitors[-1]

    yield new_tab
    for number, each in enumerate(visitors):
        each.page.screenshot(path=tmp_path / f"tab-{number}.png")  # to look at after a failure
        each.page.goto("about:blank")
        each.page.context.close()
    start_afresh(club[1])
    assert [each.outside + each.errors for each in visitors] == [[]] * len(visitors)


@pytest.fixture
def seeded_kernels(club):
    """A club page has no way to take a seed, so each kernel is given one as it starts."""
    startup = club[1] / "IPYTHONDIR" / "profile_default" / "startup" / "seed.py"
    startup.parent.mkdir(parents=True, exist_ok=True)
    startup.write_text(SEEDED)
    yield
    startup.unlink()

"""Every scenario, from the club's start page to a result. KIT_SLOWDOWN=4 slows the browser's processor 4 times."""

import os
import re

import pytest
from playwright.sync_api import expect

import kit
from tests.browser.lab import TABLET

MOST_PRESSES = 150
COMPUTER = {"evacuation": "attacker", "spy-shuttle": "rebels"}  # two people play the rest, which is quicker
SEEDED = "import random, secrets\nsecrets.randbits = random.Random(1).getrandbits\n"


@pytest.fixture
def seeded_kernels(club):
    """A club page has no way to take a seed, so each kernel is given one as it starts."""
    startup = club[1] / "IPYTHONDIR" / "profile_default" / "startup" / "seed.py"
    startup.parent.mkdir(parents=True, exist_ok=True)
    startup.write_text(SEEDED)
    yield
    startup.unlink()


def take_the_next_step(player):
    """Tap the table until no slot is empty, then press the green button."""
    empty = player.now.locator(".kit-slots b", has_text="?")
    if player.now.locator(".kit-slots").count():
        expect(player.now.locator(".kit-slots")).not_to_be_empty()
    for left in reversed(range(empty.count())):
        player.tap((10 + 25 * left, 40))
        expect(empty).to_have_count(left)
    cover = player.play.locator(".kit-covered .kit-cover")
    (cover if cover.count() else player.now).locator("button.kit-main:visible").first.tap()


@pytest.mark.parametrize("name", kit.bundled())
def test_a_game_is_played_from_the_start_page_to_a_result(visitor, seeded_kernels, name):
    scenario = kit.load(name)
    player = visitor(TABLET).slowed(float(os.environ.get("KIT_SLOWDOWN", 1))).choose(scenario.title)
    player.page.evaluate("document.documentElement.style.setProperty('--kit-settle', '0s')")
    player.go_to("Play")
    if side := COMPUTER.get(name):
        style = next(iter(scenario.styles[side]))
        player.play.locator(".kit-seats select").select_option(label=f"Computer {side}: {style}")
        expect(player.log).to_contain_text("The computer takes a side")
        player.caught_up()
    report = player.play.get_by_role("button", name="Game report")
    for _ in range(MOST_PRESSES):
        if report.is_visible():
            break
        take_the_next_step(player)
        player.caught_up()
    expect(player.play).to_contain_text("Final score")
    expect(player.now).to_contain_text(re.compile(r"\bwins?\b|\bdraw\b"))
    expect(player.notice).to_have_count(0)

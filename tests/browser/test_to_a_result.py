"""Every scenario, from the club's start page to a result. KIT_SLOWDOWN=4 slows the browser's processor 4 times."""

import os
import re

import pytest
from playwright.sync_api import expect

import kit
from tests.browser.lab import TABLET
from tests.browser.layout import check_every_size

MOST_PRESSES = 150
# Two people play the rest, which is quicker.
AGAINST_THE_COMPUTER = {"evacuation": "Defender", "spy-shuttle": "Empire"}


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
    player.without_pauses().go_to("Play")
    if side := AGAINST_THE_COMPUTER.get(name):
        player.begin("Against the computer").begin(side)
        assert "The computer takes a side" in player.read_log()
    else:
        player.begin()
    report = player.play.get_by_role("button", name="Game report")
    for _ in range(MOST_PRESSES):
        player.skip_the_computers_moves()
        if report.is_visible():
            break
        take_the_next_step(player)
    expect(player.now).to_contain_text(re.compile(r"\bwins?\b|\bdraw\b"))
    check_every_size(player, player.play)
    expect(player.open_sheet("Score")).to_contain_text("Final score")
    expect(player.notice).to_have_count(0)

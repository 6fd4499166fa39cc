"""A newcomer's first turn and a turn beside real models, in every scenario, on a phone and at every other size."""

import re

import pytest
from playwright.sync_api import expect

import kit
from tests.browser.lab import PHONE
from tests.browser.layout import check_every_size, check_fit
from tests.harness.test_teaching import TAPS_A_TURN, real_table_turn

MOST_CONTROLS, MOST_TAPS = 8, 80


class Inspector:
    """Checks each step at the present size, and each new kind of step at every size."""

    def __init__(self, player, most_controls=None):
        self.player, self.most_controls, self.seen = player, most_controls, set()

    def look(self):
        player = self.player.caught_up()
        if player.play.locator(".kit-covered").count():
            return
        kind = tuple(
            re.split(r"[\s\d]", label)[0]
            for label in player.now.locator("button:visible").all_text_contents()
        )
        (check_fit if kind in self.seen else check_every_size)(player, player.play, self.most_controls)
        self.seen.add(kind)
        for always in (player.now, player.status, player.play.get_by_role("button", name="Undo", exact=True)):
            expect(always).to_be_visible()


class RealTable:
    """Hands that count their taps. They have no keys, and all that they tap is in view."""

    def __init__(self, player):
        self.player, self.inspector = player, Inspector(player)
        self.counting()

    def counting(self):
        self.taps, self.dice = 0, 0

    def _next_tap(self):
        self.inspector.look()
        self.taps += 1

    def press(self, label):
        play = self.player.play
        self._next_tap()
        button = play.locator(f'button[data-tap="{label}"]:not(.kit-strip *)')
        button.or_(play.get_by_role("button", name=label, exact=True)).filter(visible=True).tap()

    def tap(self, where):
        self._next_tap()
        at = self.player.where(where) if isinstance(where, str) else where
        self.player.page.touchscreen.tap(*self.player.pixel(at))

    def die(self, face):
        self._next_tap()
        self.player.now.locator(f'.kit-faces [data-tap="{face}"]').tap()
        self.dice += 1


def turn(player) -> int:
    found = re.match(r"(?:Turn|Round) (\d+)", player.caught_up().status.inner_text())
    return int(found[1]) if found else 0


def play_a_guided_turn(player):
    """Ask the coach whenever it offers, and else press the green button."""
    inspector, now = Inspector(player, MOST_CONTROLS), player.now
    inspector.look()
    player.begin("Guided first game")
    suggest = now.get_by_role("button", name="Suggest a move")
    green, followed = player.play.locator("button.kit-main:visible").first, 0
    for _ in range(MOST_TAPS):
        inspector.look()
        if player.skip_the_computers_moves():
            inspector.look()
        expect(player.alert).to_be_hidden()
        if turn(player) > 1:
            break
        if suggest.is_visible():
            suggest.tap()
            expect(green).to_have_text("Do that")
            inspector.look()
            followed += 1
        green.tap()
    assert turn(player) > 1 and followed
    for shown in (player.last, player.score):
        expect(shown).to_be_visible()


@pytest.mark.parametrize("name", kit.bundled())
def test_a_guided_turn_and_a_real_table_turn_fit_every_size(seeded_kernels, visitor, name):
    scenario = kit.load(name)
    player = visitor(PHONE).choose(scenario.title).without_pauses()
    player.press("Play now", player.page)
    play_a_guided_turn(player.drawn())

    player.press("Example", player.open_sheet("Game"))
    player.press("No, start afresh")
    hands = RealTable(player)
    real_table_turn(scenario)(hands)
    hands.inspector.look()
    expect(player.alert).to_be_hidden()
    assert turn(player) > 1 and 0 < hands.taps <= hands.dice + TAPS_A_TURN

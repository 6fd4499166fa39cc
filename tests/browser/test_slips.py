"""Slips that only a browser can make."""

import pytest
from playwright.sync_api import expect

from tests.browser.lab import PHONE

_SEEN = """board => {
    const { x_range, document } = board.plot;
    return [Math.round(x_range.end - x_range.start), document.get_model_by_name("hand lines").data.xs.length];
}"""
# What a second tap would land on, in the frame when the next button is first drawn.
_SECOND_TAP = """() => ({ on: new Promise((done) => {
    const main = () => document.querySelector(".kit-now .kit-prompt .kit-main"), old = main();
    setTimeout(done, 20000);
    (function look() {
        const box = main() !== old && main()?.getBoundingClientRect();
        if (!box?.width) return requestAnimationFrame(look);
        done(document.elementFromPoint(box.x + 9, box.y + 9).tagName);
    })();
}) })"""


def test_a_double_tap_ends_one_turn(visitor):
    player = visitor(PHONE | {"is_mobile": True}).visit("evacuation").begin()
    player.press("The defender has deployed")
    player.choose_in_game_tab("We roll")
    player.now.get_by_role("button", name="Roll off").tap()
    player.throw("efender", "6")
    player.throw("ttacker", "1")
    end = player.now.get_by_role("button", name="End the defender's turn")
    expect(end).to_be_visible()
    lands = player.page.evaluate_handle(_SECOND_TAP)
    end.tap()
    landed = lands.evaluate("lands => lands.on")
    assert landed == "DIV"
    assert player.read_log().count("the attacker plays") == 1


def test_no_zoom_or_measuring_reaches_the_next_viewer(visitor):
    player = visitor().visit("spy-shuttle").begin()
    board = player.play.locator(".kit-board")
    player.press("Use this field")
    player.hand_to("rebels")
    expect(player.play.locator(".kit-private")).to_be_visible()
    clean = board.evaluate(_SEEN)
    player.use_tool("Zoom in")
    player.use_tool("Ruler")
    player.drag((800, 400), (1000, 500))
    assert board.evaluate(_SEEN) == [pytest.approx(clean[0] / 1.5, rel=0.05), 1]
    player.press("Put the secrets away")
    expect(player.play.locator(".kit-tools .kit-on")).to_have_count(0)
    assert board.evaluate(_SEEN) == [pytest.approx(clean[0], rel=0.05), 0]

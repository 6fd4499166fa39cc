"""Slips that only a browser can make."""

import pytest
from playwright.sync_api import expect

from tests.browser.club import Visitor, club_night

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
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
        main().scrollIntoView({ block: "center" });
        const { x, y } = main().getBoundingClientRect();
        done(document.elementFromPoint(x + 9, y + 9).tagName);
    })();
}) })"""


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    folder = tmp_path_factory.mktemp("club")
    with club_night(folder) as (address, _):
        yield address, folder


def test_a_double_tap_ends_one_turn(browser, club, tmp_path):
    with browser.new_context(**PHONE) as context:
        visitor = Visitor(context, *club).choose("Evacuation!")
        visitor.press("The defender has deployed")
        visitor.press("We roll")
        visitor.now.get_by_role("button", name="Roll off").tap()
        visitor.throw("efender", "6")
        visitor.throw("ttacker", "1")
        end = visitor.now.get_by_role("button", name="End the defender's turn")
        expect(end).to_be_visible()
        lands = visitor.page.evaluate_handle(_SECOND_TAP)
        end.tap()
        landed = lands.evaluate("lands => lands.on")
        visitor.page.screenshot(path=tmp_path / "phone.png")
        assert landed == "DIV"
        expect(visitor.log.get_by_text("the attacker plays")).to_have_count(1)


def test_no_zoom_or_measuring_reaches_the_next_viewer(browser, club, tmp_path):
    with browser.new_context() as context:
        visitor = Visitor(context, *club).choose("Spy Shuttle")
        board = visitor.play.locator(".kit-board")
        visitor.press("Use this field")
        visitor.hand_to("rebels")
        expect(visitor.play.locator(".kit-private")).to_be_visible()
        clean = board.evaluate(_SEEN)
        visitor.press("Zoom in")
        visitor.press("Ruler")
        visitor.drag((800, 400), (1000, 500))
        assert board.evaluate(_SEEN) == [pytest.approx(clean[0] / 1.5, rel=0.05), 1]
        visitor.press("Put the secrets away")
        expect(visitor.play.locator(".kit-tools .kit-on")).to_have_text("Move units")
        assert board.evaluate(_SEEN) == [pytest.approx(clean[0], rel=0.05), 0]
        visitor.page.screenshot(path=tmp_path / "handed-over.png")

"""The table by itself: its labels, gestures and motion."""

from dataclasses import replace

import pytest

import kit
from kit.display import drawing
from kit.display.scene import Scene
from kit.rules.position import Unit
from kit.rules.table_dice import Scattered
from tests.browser.bare_table import BareTable, scenes
from tests.browser.layout import LABEL_FAULTS

# The table's room on a laptop, a tablet, a phone either way up, a projector, and in an article on a phone.
ROOMS = [(970, 674), (820, 730), (390, 400), (484, 342), (908, 628), (358, 250)]
_LABELS_IN_EACH_ROOM = """async (rooms) => {
    const seen = [];
    for (const [width, height] of rooms) {
        Object.assign(el.style, { width: `${width}px`, height: `${height}px` });
        for (const deltaY of [0, -250, 250]) {
            board.lastChild.dispatchEvent(new WheelEvent("wheel", { deltaY, clientX: width / 3, clientY: height / 2 }));
            seen.push([width, deltaY, board.labels.filter(({ box }) => box).length, (LABEL_FAULTS)(board)]);
        }
    }
    return seen;
}""".replace("LABEL_FAULTS", LABEL_FAULTS)
# Each model's x, in every frame for 0.7 s. The clock is the test's own, so a slow computer sees the same.
_FRAMES = """() => Array.from({ length: 8 }, () => {
    const { xs } = board.plot.document.get_model_by_name("pieces").data;
    window.now += 100;
    window.due.splice(0).forEach((call) => call());
    return xs.length ? Math.round((Math.min(...xs[0]) + Math.max(...xs[0])) / 2) : null;
})"""
# Touches reach the page some frames after they are sent.
_LIFTED = """() => ({ drawn: new Promise((done) => addEventListener("touchend", ({ touches }) => {
    if (!touches.length) requestAnimationFrame(() => requestAnimationFrame(done));
}, true)) })"""
_OWN_CLOCK = """() => {
    Object.assign(window, { now: 0, due: [], requestAnimationFrame: (call) => due.push(call),
        cancelAnimationFrame: () => due.splice(0) });
    performance.now = () => now;
}"""


@pytest.fixture
def page(browser):
    page, errors = browser.new_page(viewport={"width": 970, "height": 730}, has_touch=True), []
    page.on("pageerror", lambda error: errors.append(error.stack))
    page.on("console", lambda said: said.type == "error" and errors.append(said.text))
    yield page
    page.context.close()
    assert errors == []


def with_model(*at):
    return Scene(72, 48).plus(*drawing.draw_unit(Unit(name="Lone", side="a", size=1, at=at)))


@pytest.mark.parametrize("name", kit.bundled())
def test_no_label_covers_another_or_is_cut_off_and_none_that_is_needed_is_left_out(page, name):
    page.emulate_media(reduced_motion="reduce")
    table, faults, count = BareTable(page, kit.load(name).sides), [], 0
    for title, scene in scenes(name).items():
        table.show(scene, viewer=title)
        for width, zoomed, written, wrong in page.evaluate(_LABELS_IN_EACH_ROOM, ROOMS):
            faults += [(title, width, zoomed, fault) for fault in wrong]
            count += written
    assert faults == [] and count > 1000


def test_the_captions_that_a_lesson_asks_about_are_whole_on_a_phone(page):
    page.set_viewport_size({"width": 358, "height": 250})
    table = BareTable(page, kit.load("evacuation").sides)
    table.show(
        next(
            s
            for s in scenes("evacuation").values()
            if sum(" points" in getattr(x, "text", "") for x in s.shapes) > 5
        )
    )
    labels = page.evaluate("board.labels")
    assert len(labels) > 5 and all(label["text"].split() == label["full"].split() for label in labels)


def test_two_fingers_pinch_and_pan_a_double_tap_fits_and_a_finger_grabs_from_nearby(page):
    table, screen = BareTable(page, "ab"), page.context.new_cdp_session(page)
    table.show(with_model(36, 24))
    assert page.get_by_role("button").count() == 1

    def touch(*steps):
        lifted = page.evaluate_handle(_LIFTED)
        for number, fingers in enumerate(steps):
            points = [{"x": x, "y": 365, "id": n} for n, x in enumerate(fingers)]
            screen.send(
                "Input.dispatchTouchEvent",
                {"type": "touchMove" if number else "touchStart", "touchPoints": points},
            )
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        lifted.evaluate("lifted => lifted.drawn")
        return page.evaluate("[board.plot.x_range.start, board.plot.x_range.end]")

    left, right = touch((505,), (555,), (605,))
    table.exchange()
    assert table.reported[0][1] == pytest.approx((36 + 100 * (right - left) / 970, 24), abs=0.05)
    start, end = touch((435, 535), (385, 585))
    assert (end - start, (start + end) / 2) == pytest.approx(((right - left) / 2, 36), abs=0.3)
    assert touch((385, 585), (285, 485))[0] == pytest.approx(start + 100 * (end - start) / 970, abs=0.3)
    page.mouse.dblclick(100, 100)
    assert touch((100,)) == pytest.approx([left, right])


def test_models_glide_scatter_and_fade_but_not_for_a_new_viewer_or_under_reduced_motion(page):
    table = BareTable(page, "ab")
    table.show(with_model(10, 24))
    page.wait_for_timeout(700)
    page.evaluate(_OWN_CLOCK)

    def path(scene, viewer=""):
        table.show(scene, viewer)
        return page.evaluate(_FRAMES)

    glide = path(with_model(60, 24))
    assert glide == sorted(glide) and (glide[0], glide[6]) == (10, 60) and len(set(glide)) > 4
    assert path(replace(with_model(60, 24), shapes=())) == [60] * 6 + [None] * 2
    dropped = path(with_model(20, 24).plus(*drawing.draw_scatter(Scattered((30, 24), (20, 24)))))
    assert 30 > dropped[1] > dropped[3] > dropped[6] == 20
    assert path(with_model(50, 24), "the other side") == [50] * 8
    page.emulate_media(reduced_motion="reduce")
    assert path(with_model(5, 24), "the other side") == [5] * 8

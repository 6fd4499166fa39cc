"""A page comes up on a slow or old device, or else says why not."""

import pytest
from playwright.sync_api import expect

from kit.workfolder import RECORD
from tests.browser.lab import PHONE, TABLET, TOKEN
from tests.test_workfolder import NOTEBOOK, edit

SAFARI_16 = """
delete AbortSignal.any; delete window.requestIdleCallback; delete window.cancelIdleCallback;
delete window.OffscreenCanvas; delete Uint8Array.fromBase64; delete Uint8Array.prototype.toBase64;
delete HTMLElement.prototype.showPopover; delete ShadowRoot.prototype.adoptedStyleSheets;
delete Promise.withResolvers; delete Object.groupBy; delete Array.prototype.toSorted; delete Set.prototype.union;
const supports = CSS.supports;
CSS.supports = (...asked) => !/color-mix/.test(asked) && supports(...asked);
"""
SAFARI_15 = "delete AbortSignal.any; delete AbortSignal.timeout;"
# Each breaks the first load only.
FAULTS = {
    "a widget's script": """
        window.Blob = class extends Blob {
            constructor(parts, options) { super(String(parts).includes("handleAt") ? ["}"] : parts, options); }
        };""",
    "Bokeh": 'Object.defineProperty(window, "Bokeh", { get: () => ({}), set() {} });',
}
COLOURS = """board => {
    const canvas = Bokeh.index.find_one(board.plot).canvas_view.primary.canvas;
    const pixels = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
    return new Set(new Uint32Array(pixels.buffer)).size;
}"""


def test_a_slow_ipad_with_safari_16_draws_its_table(visitor):
    player, said = visitor(TABLET).slowed(4), []
    player.page.add_init_script(SAFARI_16)
    player.page.on("console", lambda message: said.append(message.text))
    player.choose("Orbital Barrage").go_to("Play").begin()
    board = player.play.locator(".kit-board").element_handle()
    player.page.wait_for_function(f"board => ({COLOURS})(board) > 100", arg=board, polling=500)
    player.press("Scatter the objectives")
    expect(player.last).to_contain_text("debris")
    player.touch_drag(player.where("unit:Core squad"), (28, 5))
    expect(player.last).to_contain_text("Core squad deploys at (28, 5)")
    assert not [text for text in said if "Failed to initialize model" in text]
    expect(player.notice).to_have_count(0)
    expect(player.now).to_have_css("background-color", "rgba(74, 166, 115, 0.13)")
    assert not [css for css in player.page.locator("style").all_text_contents() if "color-mix" in css]


@pytest.mark.parametrize("fault", FAULTS)
def test_a_widget_that_fails_says_so_and_offers_a_reload(visitor, fault):
    player = visitor(PHONE)
    player.page.add_init_script(
        f"if (location.host && !sessionStorage.broken) {{ sessionStorage.broken = 1; {FAULTS[fault]} }}"
    )
    player.page.goto(f"{player.address}/scenario/research-lab")
    expect(player.notice).to_contain_text("could not be drawn", timeout=60_000)
    if fault == "Bokeh":  # a script that has not loaded holds up the kernel's answer
        expect(player.page.locator(".club-answered")).to_be_attached()
    player.page.wait_for_timeout(500)  # for it to claim to be ready, if it would
    expect(player.page.locator(".club-ready")).to_have_count(0)
    with player.page.expect_navigation():
        player.errors.clear()
        player.notice.get_by_role("button", name="Reload").tap()
    expect(player.ready().notice).to_have_count(0)


def test_an_older_browser_is_told_so(visitor):
    player = visitor(PHONE)
    player.page.add_init_script(SAFARI_15)
    for path in ("projector", ""):
        player.page.goto(f"{player.address}/{path}", wait_until="commit")
        expect(player.page.get_by_role("alert")).to_contain_text("too oldThe kit needs Safari 16")
        expect(player.page.locator("#club-waiting, .club-card")).to_have_count(0)


def test_the_club_and_jupyterlab_both_tell_of_a_newer_notebook(visitor, tab):
    organiser, designer = visitor(), tab()
    for folder in (organiser.folder, designer.folder):
        edit(folder, "Mine")
        (folder / RECORD).write_text(f'{{"{NOTEBOOK}": "an earlier release"}}')
    organiser.page.goto(organiser.address)
    expect(organiser.page.get_by_role("status")).to_contain_text(f"newer {NOTEBOOK}")
    designer.page.goto(f"{designer.address}/?token={TOKEN}")
    expect(designer.page.get_by_role("link", name="Orbital Barrage").first).to_be_visible()
    expect(designer.notice).to_contain_text(f"newer {NOTEBOOK}")
    designer.press("OK", designer.notice)
    expect(designer.notice).to_have_count(0)

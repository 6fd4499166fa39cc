"""Real JupyterLab, started by the `kit` command, and a player's hands in real Chromium."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect

CHROMIUM = os.environ.get("KIT_CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
TABLET = {"viewport": {"width": 820, "height": 1180}, "has_touch": True}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}
SIZES = (1366, 768), (820, 1180), (844, 390), (390, 844)
PHONES_HOST = "club.localhost"  # this computer too, but the club does not take its pages for the laptop's own
TOKEN, LOG = "kit-tests", "server.log"
expect.set_options(timeout=20_000)

# Bokeh's own scales, so that a test's drag also checks the table's arithmetic against what is drawn.
_PIXEL = """(board, [x, y]) => {
    const view = Bokeh.index.find_one(board.plot), box = view.canvas_view.el.getBoundingClientRect();
    return [box.left + view.frame.x_scale.compute(x), box.top + view.frame.y_scale.compute(y)];
}"""
# A kernel answers in order, and says when it has done with a message. `kitAwaited` is the last one, until then.
_WATCH_THE_KERNEL = """window.WebSocket = class extends WebSocket {
    constructor(...given) {
        super(...given);
        this.addEventListener("message", ({ data }) => {
            const said = this.opening(data);
            if (said.includes(window.kitAwaited) && said.includes('"idle"')) window.kitAwaited = null;
        });
    }
    opening(data) {
        return data.byteLength ? new TextDecoder().decode(data.slice(0, 2000)) : data;
    }
    send(data) {
        const said = this.opening(data);
        if (said.includes('"comm_msg"')) window.kitAwaited = said.match(/"msg_id":"(.*?)"/)[1];
        super.send(data);
    }
};"""
_CAUGHT_UP = """async () => {
    const undrawn = () => [...document.querySelectorAll(".kit-undrawn")].some((each) => each.offsetParent);
    const deadline = Date.now() + 90000;
    for (let quiet = 0; quiet < 3; quiet = window.kitAwaited || undrawn() ? 0 : quiet + 1) {
        if (Date.now() > deadline) throw new Error("The kernel has not answered");
        await new Promise(requestAnimationFrame);
    }
}"""


@contextmanager
def started(command: list, folder: Path, stdin=subprocess.DEVNULL, port: int = 0):
    """Run a command that takes the options of `kit`, on copies in `folder`. Yields its process and address."""
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = port or free.getsockname()[1]
    own = ("KIT_HOME", "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    environment = os.environ | {name: str(folder / name) for name in own} | {"JUPYTER_TOKEN": TOKEN}
    command = [*command, "--no-browser", f"--port={port}", f"--folder={folder}"]
    address, log, root = f"http://127.0.0.1:{port}", folder / LOG, Path(__file__).parents[2]
    with (
        log.open("w") as out,
        subprocess.Popen(command, cwd=root, env=environment, stdin=stdin, stdout=out, stderr=out) as server,
    ):
        try:
            deadline = time.monotonic() + 90
            while address not in log.read_text():
                assert server.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.1)
            yield server, address
        finally:
            server.terminate()


@contextmanager
def serving(folder: Path):
    """Run `kit` on copies in `folder`. Yields its address."""
    with started([Path(sys.executable).with_name("kit")], folder) as (_, address):
        yield address


class Player:
    """One browser tab. Any request that would leave this computer is blocked and noted."""

    def __init__(self, context, address: str, folder: Path):
        self.page, self.address, self.folder = context.new_page(), address, folder
        self.outside, self.errors = [], []
        self.page.route(
            lambda url: urlsplit(url).hostname not in ("127.0.0.1", PHONES_HOST, None), self._block
        )
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.add_init_script(_WATCH_THE_KERNEL)
        self.notice = self.page.locator("body > [role=alert]")
        self.play = self.page.locator(".kit:has(.kit-screen)")
        self.what_if = self.page.locator(".kit:has(.kit-answer)")
        self.rules = self.page.locator(".kit:has(.kit-rules)")
        self.learn = self.page.locator(".kit:has(.kit-course)")
        self.whole_games = self.page.locator(".kit:has(.kit-bench)")
        self.now, self.log = self.play.locator(".kit-now"), self.play.locator(".kit-log")
        self.last, self.alert = self.play.locator(".kit-last"), self.play.locator(".kit-aside > .kit-alert")
        self.score, self.status = self.play.locator(".kit-score"), self.play.locator(".kit-status")

    def _block(self, route):
        self.outside.append(route.request.url)
        route.abort()

    def slowed(self, times: float):
        self._processor = self.page.context.new_cdp_session(self.page)
        self._processor.send("Emulation.setCPUThrottlingRate", {"rate": times})
        return self

    def caught_up(self):
        """Wait until the kernel has answered all that the page has sent."""
        self.page.evaluate(_CAUGHT_UP)
        return self

    def resize(self, width: int, height: int):
        self.page.set_viewport_size({"width": width, "height": height})
        self.page.wait_for_function("([w, h]) => innerWidth === w && innerHeight === h", arg=[width, height])
        self.caught_up()

    def open(self, notebook: str):
        self.page.goto(f"{self.address}/doc/tree/notebooks/{notebook}.ipynb?token={TOKEN}")
        return self.run_all()

    def menu(self, menu: str, item: str):
        self.page.get_by_role("menuitem", name=menu, exact=True).click()
        self.page.locator(".lm-Menu").get_by_text(item, exact=True).click()

    def run_all(self):
        expect(self.page.locator("#jp-main-statusbar")).to_contain_text("Idle", timeout=90_000)
        self.page.get_by_role("toolbar").get_by_text("▶ Run All").click()
        expect(self.page.locator(".kit-rules li").first).to_be_attached(timeout=90_000)
        expect(self.page.locator(".jp-InputPrompt", has_text="*")).to_have_count(0)
        expect(self.status).not_to_be_empty()
        self.page.wait_for_function("[...document.querySelectorAll('.kit-board')].every(board => board.plot)")
        self.page.wait_for_timeout(1500)  # the page scrolls itself once, soon after it has run
        self.look_at(self.play)
        return self

    def look_at(self, panel):
        panel.evaluate("panel => panel.scrollIntoView({block: 'start'})")

    def press(self, name: str, panel=None):
        (panel or self.play).get_by_role("button", name=name, exact=True).first.click()

    def begin(self, way: str = "Two players"):
        """Answer "How will you play?"."""
        self.play.locator(f'.kit-ways [data-tap="{way}"]').click()
        return self.caught_up()

    def open_sheet(self, tab: str = "Log"):
        tabs = self.play.locator(".kit-sheet-tabs")
        if not self.caught_up().play.locator(".kit-sheet-open").count():
            self.press("Menu")
        expect(tabs.locator(".kit-on")).to_be_visible()
        if tabs.locator(".kit-on").inner_text() != tab:
            self.press(tab, tabs)
            expect(tabs.locator(".kit-on")).to_have_text(tab)
        return self.play.locator(".kit-drawer")

    @contextmanager
    def sheet(self, tab: str = "Log"):
        """A tab of Play's menu, which is closed afterwards."""
        yield self.open_sheet(tab)
        if self.caught_up().play.locator(".kit-sheet-open").count():
            self.play.locator(".kit-menu").click()
        expect(self.play.locator(".kit-sheet-open")).to_have_count(0)

    def choose_in_game_tab(self, name: str):
        with self.sheet("Game") as sheet:
            self.press(name, sheet)

    def look_as(self, side: str):
        self.press(side.title(), self.open_sheet("Game"))
        self.press(f"I am the {side}: show me")

    def read_log(self) -> str:
        with self.sheet("Log"):
            expect(self.log).not_to_be_empty()
            return self.caught_up().log.inner_text()

    def skip_the_computers_moves(self):
        """The button goes by itself after the last move, so it is not waited for."""
        skip = self.caught_up().now.get_by_role("button", name="Skip", exact=True)
        if skipped := skip.evaluate_all("found => found.map((button) => button.click()).length"):
            self.caught_up()
        return bool(skipped)

    def use_tool(self, name: str):
        if not self.play.get_by_role("button", name=name, exact=True).count():
            self.press("Table tools")
        self.press(name)

    def pixel(self, point, panel=None):
        board = (panel or self.play).locator(".kit-board")
        board.scroll_into_view_if_needed()
        self.caught_up()  # the table takes the room that the next step leaves
        return board.evaluate(_PIXEL, list(point))

    def tap(self, point, panel=None):
        self.page.mouse.click(*self.pixel(point, panel))

    def drag(self, start, end, panel=None):
        self.page.mouse.move(*self.pixel(start, panel))
        self.page.mouse.down()
        self.page.mouse.move(*self.pixel(end, panel), steps=6)
        self.page.mouse.up()

    def touch_drag(self, start, end, panel=None):
        (x0, y0), (x1, y1) = self.pixel(start, panel), self.pixel(end, panel)
        screen = self.page.context.new_cdp_session(self.page)
        for kind, part in [("touchStart", 0), *(("touchMove", step / 5) for step in range(1, 6))]:
            finger = {"x": x0 + part * (x1 - x0), "y": y0 + part * (y1 - y0)}
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
        self.page.wait_for_timeout(200)  # or it is a flick, and Chromium takes the next tap as stopping it
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def where(self, piece: str, panel=None):
        """The middle of a piece, as the browser has it."""
        self.caught_up()
        tags = (panel or self.play).locator(".kit-board").evaluate("board => board.plot.tags[0]")
        return next(handle["at"] for handle in json.loads(tags)["handles"] if handle["piece"] == piece)

    def throw(self, asked: str, *faces):
        """Tap each die's face, or a point of the compass."""
        tray = self.now.locator(".kit-tray")
        expect(tray).to_contain_text(asked)
        for face in faces:
            tray.locator(f'.kit-faces [data-tap="{face}"]').click()
            self.caught_up()

    def type_throw(self, asked: str, typed: str):
        tray = self.now.locator(".kit-tray")
        expect(tray).to_contain_text(asked)
        expect(tray.locator("input")).to_have_value("")
        tray.locator("input").fill(typed)
        tray.locator("input").press("Enter")

    def hand_to(self, side: str):
        self.press(f"Hand the screen to the {side}")
        self.play.get_by_role("button", name=f"the {side}: show me").click()

    def plot_data(self) -> str:
        """Everything that the play table's Bokeh document holds."""
        return self.play.locator(".kit-board").evaluate(
            "board => JSON.stringify([board.plot.document.to_json(), board.labels])"
        )

"""From a slider or a drag to the last repaint that it causes, in JupyterLab and Chromium."""

import statistics
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbformat.v4 import new_code_cell
from playwright.sync_api import sync_playwright

from tests.browser.lab import CHROMIUM, LAPTOP, QUIET, Player, serving

STEPS, QUIET_MS = 21, 450
GRID_PX = 60  # each step of a drag reaches a new grid point, so the map and the chart change
WATCH = """() => {
    window.painted = 0;
    for (const kind of ["keydown", "pointermove"]) addEventListener(kind, () => window.asked = performance.now(), true);
    for (const view of Bokeh.index) view.repainted?.connect(() => window.painted = performance.now());
}"""
BARE = f"""import sys
sys.path.append({str(Path(__file__).parents[2])!r})
from tests.benchmarks.bare import bare
bare()"""


def measure():
    with TemporaryDirectory() as name, serving(Path(name)) as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        for scenario, trial in (("orbital-barrage", _danger_map), ("agent-extraction", _boarding)):
            notebook = nbformat.read(path := Path(name, "notebooks", f"{scenario}.ipynb"), 4)
            notebook.cells.append(new_code_cell(BARE))
            nbformat.write(notebook, path)
            player = Player(browser.new_context(**LAPTOP), address, Path(name)).open(scenario)
            player.page.evaluate(WATCH)
            what, ours, floor = trial(player)
            yield what, f"{ours:.0f} ms against {floor:.0f} ms: {ours / floor:.1f} times"
            player.page.close()


def _danger_map(player):
    player.look_at(player.what_if)
    ours = _drag(player.page, *player.pixel(player.where("aim:0", player.what_if), player.what_if))
    (bare := player.page.locator(".bare")).scroll_into_view_if_needed()
    box = bare.bounding_box()
    return "Drag an aim point, with the danger map", ours, _drag(player.page, box["x"] + 300, box["y"] + 200)


def _boarding(player):
    player.press("How many dice does it take?", player.what_if)
    player.page.wait_for_timeout(2000)
    player.page.evaluate(WATCH)
    handles = (
        each.locator(".noUi-handle").first for each in (player.what_if, player.page.locator(".bare-slider"))
    )
    return "Slide the assault dice, with the success grid", *(
        _slide(player.page, handle) for handle in handles
    )


def _drag(page, x, y):
    page.mouse.move(x, y)
    page.mouse.down()
    taken = _median(
        page, lambda step: page.mouse.move(x + GRID_PX * (step % 7 - 3), y + GRID_PX * (step // 7 - 1))
    )
    page.mouse.up()
    return taken


def _slide(page, handle):
    handle.scroll_into_view_if_needed()
    handle.focus()
    return _median(page, lambda step: page.keyboard.press(("ArrowRight", "ArrowLeft")[step % 2]))


def _median(page, act):
    times = []
    for step in range(STEPS):
        act(step)
        page.wait_for_function(f"painted > asked && performance.now() - painted > {QUIET_MS}", polling=100)
        times.append(page.evaluate("painted - asked"))
    return statistics.median(times)

import json
import math
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.lab import TABLET, TOKEN


def plot(player, *points):
    player.hand_to("defender")
    for tapped, point in enumerate(points):
        expect(player.now.locator(".kit-slots b", has_text="?")).to_have_count(len(points) - tapped)
        player.tap(point)
    expect(player.now.locator(".kit-slots")).not_to_contain_text("?")
    player.press("Lock in the plot")
    expect(player.now).not_to_contain_text("Tap where two lines cross")


def test_a_whole_game_through_a_reload_and_a_dead_kernel(tab):
    player = tab()
    player.page.goto(f"{player.address}/?token={TOKEN}")
    player.page.get_by_role("link", name="Orbital Barrage").first.click()
    expect(player.page).to_have_title("orbital-barr… - JupyterLab")
    player.run_all()
    player.begin().choose_in_game_tab("We roll")
    player.press("Scatter the objectives")
    for debris in ("Left", "Centre", "Right"):
        player.throw(f"{debris} debris, inches", "2")
        player.throw("which way", "S")
    expect(player.status).to_have_text("Set-up: deployment")
    expect(player.score).to_have_count(0)

    player.drag(player.where("unit:Watch squad"), (24, 5))
    expect(player.last).to_contain_text("Watch squad deploys")
    player.press("Deployment is done")
    plot(player, (60, 6), (0, 48), (72, 48))
    assert math.dist(player.where("unit:Watch squad"), (24, 5)) < 0.2
    expect(player.status).to_have_text("Turn 1: the battle")
    assert player.read_log().count("Watch squad deploys") == 1
    player.page.wait_for_function("!document.querySelector('.kit-private')")
    assert "J-1" not in player.plot_data() + player.play.inner_text()
    player.page.keyboard.press("Control+s")
    expect(player.page.locator("#jp-main-statusbar")).to_contain_text("Saving completed")
    saved = (player.folder / "notebooks" / "orbital-barrage.ipynb").read_text(encoding="utf-8")
    assert "vnd.jupyter.widget" not in saved and "J-1" not in saved

    player.press("End turn 1")
    player.press("Declare the barrage")
    expect(player.now).to_contain_text("Picket squad is")
    player.press("Stay")
    expect(player.last).to_contain_text("stays where it is")
    player.press("Scatter the meteors")
    player.type_throw("Heavy meteor at grid J-1", "11")
    expect(player.alert).to_contain_text("'11' is not a face of a D10")
    player.now.locator(".kit-tray input").fill("2")
    player.page.keyboard.press("Enter")
    expect(player.now).to_contain_text("which way")
    player.drag((60, 6), (60, 16))
    for light in ("LS-8", "RS-8"):
        player.type_throw(f"{light}, inches", "0")
        player.throw("which way", "N")
    expect(player.now).to_contain_text("strikes Picket squad")
    player.press("Roll hits and saves")
    player.throw("Hits from the heavy", "5")
    player.type_throw("saves on 2 or less", "9,9,9,9,0")
    expect(player.score).to_have_text("Defender 2 – 0 Attacker")
    log = player.read_log()

    player.look_as("defender")
    assert "Secret plot" in player.read_log()
    player.page.reload()
    player.run_all()
    player.press("Resume")
    assert player.read_log() == log  # and the secret is put away

    player.menu("Kernel", "Restart Kernel and Run All Cells…")
    player.page.locator(".jp-Dialog").get_by_role("button", name="Confirm Kernel Restart").click()
    player.play.get_by_role("button", name="Resume").click(timeout=90_000)
    player.page.wait_for_timeout(1500)  # the page scrolls itself
    assert player.read_log() == log

    plot(player, (60, 6), (0, 48), (72, 48))
    with player.sheet("Umpire") as sheet:
        player.press("Change the turn")
        sheet.locator("input[type=number]").fill("7")
        player.press("Set")
    expect(player.status).to_contain_text("Turn 7")
    player.press("End turn 7")
    expect(player.now).to_contain_text("The defender wins by 2 VP to 0")


def test_touch_scale_zoom_and_the_danger_map_on_a_tablet(tab):
    player = tab(TABLET).open("orbital-barrage").begin()

    def pixels_an_inch():
        (x0, y0), (x1, y1) = player.pixel((20, 20)), player.pixel((30, 30))
        assert x1 - x0 == pytest.approx(y0 - y1, rel=0.003)
        return (x1 - x0) / 10

    player.touch_drag(player.where("unit:Core squad"), (28, 5))
    expect(player.last).to_contain_text("Core squad deploys at (28, 5)")
    player.use_tool("One model")
    player.touch_drag((59, 7.5), (50, 3))
    expect(player.last).to_contain_text("A model of Picket squad deploys")
    player.use_tool("Ruler")
    player.drag((10, 20), (40, 20))
    assert '30.0\\"' in player.plot_data()
    with player.sheet("Log"):
        expect(player.log.locator("li")).to_have_count(2)

    fitted = pixels_an_inch()
    player.use_tool("Zoom in")
    assert pixels_an_inch() == pytest.approx(1.5 * fitted, rel=0.003)
    player.use_tool("Fit")
    player.resize(1000, 620)
    assert pixels_an_inch() < fitted

    answer = player.what_if.locator(".kit-answer")
    player.page.mouse.move(*player.pixel((36, 30), player.what_if))
    player.page.mouse.down()
    player.page.mouse.move(*player.pixel((42, 24), player.what_if), steps=5)
    expect(answer).to_contain_text("heavy meteor at grid G-4")  # before the button is let go
    player.page.mouse.up()


def test_save_open_and_a_second_tab(tab, tmp_path):
    first = tab().open("orbital-barrage").begin()
    first.now.get_by_role("button", name="Scatter the objectives").dblclick(delay=250)  # presses it once
    expect(first.status).to_contain_text("deployment")
    with first.page.expect_download() as download:
        first.choose_in_game_tab("Save")
    download.value.save_as(tmp_path / "game.json")
    assert json.loads((tmp_path / "game.json").read_text())["played"] == 1

    notebooks = first.folder / "notebooks"
    shutil.copy(notebooks / "orbital-barrage.ipynb", notebooks / "second.ipynb")
    second = tab().open("second")
    second.press("Watch")
    expect(second.now).to_contain_text("You are watching")
    first.press("Deployment is done")
    expect(second.status).to_contain_text("the defender plots")
    second.press("Take over here")
    expect(second.now).to_contain_text("secret choice")
    first.press("Undo")
    expect(first.now).to_contain_text("You are watching")
    expect(first.status).to_contain_text("the defender plots")

    first.open_sheet("Game").locator('input[accept=".json"]').set_input_files(tmp_path / "game.json")
    expect(first.status).to_contain_text("deployment")

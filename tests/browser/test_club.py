import re
import shutil

import pytest
from playwright.sync_api import Locator, expect

import kit
from kit.club.cells import SCREENS
from tests.browser.club import HURRY, club_night
from tests.browser.lab import PHONE, PHONES_HOST, TABLET
from tests.browser.test_orbital_barrage import plot

PROJECTOR = {"viewport": {"width": 1920, "height": 1080}}
TITLE = "<img src=x onerror=alert(1)> $$x$$ é"
WIDE = f'ruleset = "orbital-barrage"\ntitle = "{TITLE}"\n[settings]\ngrid = 12\n'


@pytest.fixture(autouse=True)
def variants(club):
    (club[1] / "scenarios" / "wide é.toml").write_text(WIDE, encoding="utf-8")
    (club[1] / "scenarios" / "bad.toml").write_text(WIDE.replace("grid", "gird"), encoding="utf-8")


def finish_the_first_lesson(player, drag, press):
    learn = player.learn
    press(player.page.get_by_role("button", name="Lessons"))
    press(learn.get_by_role("button", name="Take up position"))
    expect(player.drawn().learn.locator(".kit-board")).to_be_in_viewport(ratio=0.99)
    for to, said in (((12, 20), "must deploy wholly within"), ((14, 8.4), "Right.")):
        drag(player.where("unit:Watch squad", learn), to, learn)
        assert player.where("unit:Watch squad", learn) == pytest.approx(to, abs=0.2)
        press(learn.get_by_role("button", name="Check"))
        expect(learn.locator(".kit-now .kit-marking")).to_contain_text(said)
        expect(learn.locator(".kit-now .kit-marking")).to_be_in_viewport(ratio=1)


def check_that_the_lesson_is_ticked(player):
    player.press("Lessons", player.go_to("Learn").learn)
    expect(player.learn.get_by_text("1 of 7 lessons done")).to_be_visible()
    player.go_to("Play")


def test_on_a_laptop_a_lesson_and_a_game_outlive_a_reload_and_no_secret_is_projected(visitor):
    player, screen = visitor().choose("Orbital Barrage"), visitor(PROJECTOR)
    body = player.page.locator("body").inner_html()
    assert not any(code in body for code in ("Run All", "import kit", "Take it further"))
    finish_the_first_lesson(player, player.drag, Locator.click)
    screen.page.goto(f"{screen.address}/projector")
    shown = screen.ready().page.locator(".kit-projector")
    expect(shown).to_contain_text("No game yet")

    player.go_to("Play").begin()
    player.press("Scatter the objectives")
    player.press("Deployment is done")
    plot(player, (60, 6), (0, 48), (72, 48))
    player.look_as("defender")
    assert "Secret plot" in player.read_log()
    expect(shown).to_contain_text("Turn 1: the battle")
    table = screen.ready().page.locator(".kit-table").bounding_box()
    assert 900 < table["height"] <= 1080 - table["y"]

    kernel = player.kernel_process()
    player.page.reload()
    expect(player.ready().status).to_have_text("Turn 1: the battle")
    expect(player.status).to_be_in_viewport()
    assert "Secret plot" not in player.play.inner_text() + player.read_log()
    check_that_the_lesson_is_ticked(player)
    kernel.wait(timeout=20)  # the old page stopped its own kernel

    def secrets_heard():
        frames = (frame if isinstance(frame, bytes) else frame.encode() for frame in screen.heard)
        told = b"".join(
            frame for frame in frames if b"Bokeh Contributors" not in frame
        )  # BokehJS has every word
        return set(re.findall(rb'(?<=[ "])(?:J-?1|LS-?8|RS-?8|Secret plot)\b', told))

    assert not secrets_heard()
    player.press("End turn 1")
    player.press("Declare the barrage")
    expect(shown).to_contain_text("LS-8")
    assert {name.replace(b"-", b"") for name in secrets_heard()} == {b"J1", b"LS8", b"RS8"}


def test_on_a_tablet_a_lesson_and_a_variant_outlive_a_reload_and_a_dead_kernel(visitor):
    player = visitor(TABLET)
    player.page.goto(player.address)
    expect(player.page.locator(".club-broken")).to_contain_text("Did you mean 'grid'")
    player.page.get_by_role("heading", name=TITLE).tap()
    expect(player.ready().page.locator("main h1")).to_have_text(TITLE)
    links = player.page.locator(".club-bar a")
    assert all(link.bounding_box()["height"] >= 44 for link in links.all())
    expect(links.last).to_be_in_viewport(ratio=1)
    finish_the_first_lesson(player, player.touch_drag, Locator.tap)
    links.get_by_text("Play", exact=True).tap()
    player.drawn().begin()
    player.touch_drag(player.where("unit:Core squad"), (28, 5))
    expect(player.last).to_contain_text("Core squad deploys at (28, 5)")

    player.page.reload()
    expect(player.ready().last).to_contain_text("Core squad deploys at (28, 5)")
    check_that_the_lesson_is_ticked(player)
    player.touch_drag((28, 5), (40, 4))
    expect(player.last).to_contain_text("Core squad deploys at (40, 4)")

    player.kernel_process().kill()
    expect(player.page.get_by_role("dialog")).to_contain_text("This page has stopped")
    with player.page.expect_navigation():
        player.page.get_by_role("button", name="Back to the game").tap()
    expect(player.ready().last).to_contain_text("Core squad deploys at (40, 4)")
    with player.page.expect_download() as saved:
        player.press("Save", player.open_sheet("Game"))
    assert kit.open_game(saved.value.path()).scenario.settings.grid == 12


def test_whole_games_leave_the_page_free_and_any_can_be_watched(visitor):
    player = visitor().visit("orbital-barrage", "whole-games")
    panel = player.whole_games
    games = panel.locator(".kit-field", has_text="Games").locator("input").first
    games.fill("1000000")
    games.press("Enter")
    expect(panel).to_contain_text(re.compile(r"Wins in \d\d+ games"), timeout=60_000)
    why = panel.locator("[data-fold='Why?']")
    why.evaluate("fold => void (fold.open = true)")
    player.go_to("Play").begin()
    player.press("Scatter the objectives")
    expect(player.last).to_contain_text("debris")
    player.go_to("Whole games").press("Stop", panel)
    expect(panel).to_contain_text("before it was stopped")
    expect(why).to_have_attribute("open", "")
    player.press("Defender win", panel)
    expect(panel.locator(".kit-watch")).to_contain_text("Turn 1")
    with player.page.expect_download() as sheet:
        player.press("Results (CSV)", panel)
    assert "defender wins share" in sheet.value.path().read_text(encoding="utf-8-sig")


def test_each_screen_has_an_address_is_built_when_first_opened_and_back_works(visitor):
    player = visitor(PHONE).choose("Orbital Barrage")
    page, built = player.page, player.page.locator("[class*=kit-part-]")
    for count, (screen, name) in enumerate(SCREENS.items(), 1):
        player.go_to(name)
        assert page.url.endswith(f"#{screen}")
        expect(built).to_have_count(count)
        expect(built.filter(visible=True)).to_have_class(re.compile(f"kit-part-{screen}"))
        assert page.evaluate("document.scrollingElement.scrollWidth <= innerWidth"), screen
    kernel = player.kernel()
    for screen in reversed([*SCREENS][:-1]):
        page.go_back()
        expect(built.filter(visible=True)).to_have_class(re.compile(f"kit-part-{screen}"))
    assert player.kernel() == kernel
    page.go_back()
    expect(page.locator(".club-card").first).to_be_visible()


def test_nothing_else_is_served(visitor, club):
    address, folder = club
    (folder / "elsewhere.toml").write_text(WIDE, encoding="utf-8")
    shutil.copy(folder / "notebooks" / "evacuation.ipynb", folder / "notebooks" / "mine.ipynb")
    get = visitor().page.request.get
    for path in (
        "scenario/mine",
        "scenarios/bad.toml",
        "voila/files/scenarios/bad.toml",
        "voila/render/notebooks/mine.ipynb",
        "voila/tree",
        "voila/api/contents/KIT_HOME",
    ):
        assert get(f"{address}/{path}").status == 404, path
    for variant, why in [("../elsewhere.toml", "no variant called"), ("bad.toml", "Did you mean")]:
        assert why in get(f"{address}/scenario/orbital-barrage", params={"variant": variant}).text()
    assert (
        "another scenario" in get(f"{address}/scenario/evacuation", params={"variant": "wide é.toml"}).text()
    )


def test_a_tablet_needs_the_code_and_its_kernel_is_reaped_once_it_sleeps(visitor, tmp_path):
    with club_night(tmp_path, "--tablets") as (address, printed):
        code = printed.partition("the code: ")[2].splitlines()[0]
        at = address.replace("127.0.0.1", PHONES_HOST), tmp_path
        player, stranger = visitor(TABLET, at), visitor(TABLET, at)
        for path in ("", "projector", "scenario/research-lab"):
            player.page.goto(f"{player.address}/{path}")
            expect(player.page.get_by_label("Type the code")).to_be_visible()
        player.page.get_by_label("Type the code").fill("wrong")
        player.page.keyboard.press("Enter")
        expect(player.page.get_by_role("alert")).to_contain_text("not the code")
        player.page.get_by_label("Type the code").fill(f"{code.capitalize()} ")
        player.page.keyboard.press("Enter")
        expect(player.ready().page).to_have_title("The Research Lab")
        stranger.page.goto(stranger.address)
        ask = f"async () => (await fetch('/api/kernels/{player.kernel()}')).status"
        assert (player.page.evaluate(ask), stranger.page.evaluate(ask)) == (200, 403)

        player.page.evaluate("Object.defineProperty(document, 'hidden', {value: true})")
        (tmp_path / HURRY).touch()
        expect(player.page.get_by_role("dialog")).to_contain_text("This page has stopped")

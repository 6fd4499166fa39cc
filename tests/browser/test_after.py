from playwright.sync_api import expect

from tests.browser.club import Visitor, club_night
from tests.browser.lab import TABLET
from tests.play.endings import finish, shelve, started


def test_the_clubs_games_are_tallied_on_a_tablet_and_a_report_opens_offline(browser, tmp_path, monkeypatch):
    monkeypatch.setenv("KIT_HOME", str(tmp_path / "KIT_HOME"))
    for winner in ("orange", "blue"):
        shelve(finish(started(), winner))
    with club_night(tmp_path) as (address, _), browser.new_context(**TABLET) as device:
        visitor = Visitor(device, address, tmp_path).choose("Orbital Barrage")
        panel = visitor.page.locator(".kit:has(.kit-tallies)")
        visitor.go_to("After the game")
        expect(panel).to_contain_text("No games to count yet")
        visitor.press("All scenarios", panel)
        expect(panel).to_contain_text("50% (9% to 91%)")
        with visitor.page.expect_download() as download:
            visitor.press("Report", panel)
        download.value.save_as(tmp_path / "report.html")
        visitor.press("Leave out", panel)
        expect(panel).to_contain_text("0% (0% to 79%)")

        visitor.page.goto((tmp_path / "report.html").as_uri())
        expect(visitor.page.locator(".verdict")).to_contain_text("Blue wins")
        expect(visitor.page.locator("figure svg")).to_have_count(7)
        assert visitor.outside + visitor.errors == []

from playwright.sync_api import expect

from tests.browser.lab import TABLET
from tests.play.endings import finish, shelve, started


def test_the_clubs_games_are_tallied_on_a_tablet_and_a_report_opens_offline(
    visitor, club, tmp_path, monkeypatch
):
    monkeypatch.setenv("KIT_HOME", str(club[1] / "KIT_HOME"))
    for winner in ("orange", "blue"):
        shelve(finish(started(), winner))
    player = visitor(TABLET).visit("orbital-barrage", "after")
    panel = player.page.locator(".kit:has(.kit-tallies)")
    expect(panel).to_contain_text("No games to count yet")
    player.press("All scenarios", panel)
    expect(panel).to_contain_text("50% (9% to 91%)")
    with player.page.expect_download() as download:
        player.press("Report", panel)
    download.value.save_as(tmp_path / "report.html")
    player.press("Leave out", panel)
    expect(panel).to_contain_text("0% (0% to 79%)")

    player.page.goto((tmp_path / "report.html").as_uri())
    expect(player.page.locator(".verdict")).to_contain_text("Blue wins")
    expect(player.page.locator("figure > svg")).to_have_count(7)

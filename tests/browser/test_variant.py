"""A variant's whole life in club mode."""

from playwright.sync_api import expect

import kit


def test_a_variant_is_changed_saved_opened_from_the_start_page_and_played(visitor, tmp_path):
    player = visitor().visit("orbital-barrage", "rules")
    rules = player.rules
    player.press("Change the numbers", rules)
    grid = rules.locator(".kit-field", has_text="Spacing of the meteors").locator("input")
    grid.fill("12")
    grid.press("Enter")
    expect(player.go_to("Play").now).to_contain_text("This game is a variant")
    player.go_to("Rules")
    expect(rules.get_by_text("Open a variant")).to_be_visible()
    rules.get_by_placeholder("Name your variant").fill("Wide grid")
    with player.page.expect_download() as download:
        player.press("Save the variant (TOML)", rules)
    expect(rules).to_contain_text("“Wide grid” is now on the start page")
    download.value.save_as(tmp_path / "copy.toml")
    assert kit.load(tmp_path / "copy.toml").settings.grid == 12

    player.choose("Wide grid").go_to("Play")
    expect(player.now).to_contain_text("This game is a variant. Spacing of the meteors")
    player.begin()
    player.press("Scatter the objectives")
    expect(player.status).to_contain_text("deployment")
    with player.sheet("Score") as sheet:
        expect(sheet).to_contain_text("This game is a variant. Spacing of the meteors")
    player.go_to("Rules")
    rules.locator(".kit-argument input").fill("B5")
    expect(rules.get_by_text("Your variant", exact=True).first).to_be_visible()
    games = map(kit.open_game, (player.folder / "KIT_HOME").glob("games/*/*.json"))
    [played] = [game for game in games if game.steps]
    assert (played.scenario.title, played.scenario.settings.grid) == ("Wide grid", 12)

from playwright.sync_api import expect

from tests.armies.files import LISTS


def test_a_roster_is_read_corrected_accepted_and_saved(tab):
    player = tab().open("evacuation")
    armies = player.play.locator(".kit-armies")
    player.press("Armies")
    armies.locator("input[type=file]").set_input_files(LISTS / "relief.ros")
    gunship = armies.locator(".kit-entry", has_text="Gunship")
    expect(gunship).to_contain_text("6th edition has no Flyer slot")
    player.press("Attacker", armies)
    player.press("Correct", gunship)
    gunship.locator(".kit-field", has_text="Bought as").locator("select").select_option("Heavy Support")
    expect(gunship).to_contain_text("Bought as: Heavy Support")
    player.press("Accept")
    expect(armies).to_contain_text("From relief.ros, for the attacker: 4 units, 602.5 points")
    with player.page.expect_download() as saved:
        player.press("Attacker", armies)
    assert "Gunship,Attacker,1,100,300,Heavy Support" in saved.value.path().read_text(encoding="utf-8")
    player.press("Undo")
    expect(armies).not_to_contain_text("From relief.ros")

from playwright.sync_api import expect

from tests.armies.files import LISTS


def check_that_a_tap_on_a_label_works_its_control(player):
    panel = player.what_if
    player.press("A mixed volley?", panel)
    bombs, melta = (panel.locator(".kit-field", has_text=label) for label in ("Melta bombs", "in half range"))
    bombs.get_by_text("Melta bombs").click()
    expect(bombs.locator("input")).to_be_focused()
    before = panel.locator(".kit-answer").inner_text()
    melta.get_by_text("in half range").click()
    expect(melta.locator("input")).not_to_be_checked()
    expect(panel.locator(".kit-answer")).not_to_have_text(before, use_inner_text=True)


def test_a_roster_is_read_corrected_accepted_and_saved_and_labels_can_be_tapped(tab):
    player = tab().open("evacuation")
    armies = player.play.locator(".kit-armies")
    player.open_sheet("Armies")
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
    check_that_a_tap_on_a_label_works_its_control(player)

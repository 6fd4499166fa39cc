"""A label belongs to its control."""

from playwright.sync_api import expect


def test_a_tap_on_a_label_works_its_control(tab):
    player = tab().open("evacuation")
    panel = player.what_if
    player.press("A mixed volley?", panel)
    bombs, melta = (panel.locator(".kit-field", has_text=label) for label in ("Melta bombs", "in half range"))
    bombs.get_by_text("Melta bombs").click()
    expect(bombs.locator("input")).to_be_focused()
    before = panel.locator(".kit-answer").inner_text()
    melta.get_by_text("in half range").click()
    expect(melta.locator("input")).not_to_be_checked()
    expect(panel.locator(".kit-answer")).not_to_have_text(before, use_inner_text=True)

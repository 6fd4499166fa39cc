from playwright.sync_api import expect

from tests.browser.lab import PHONE

_SMALLEST = "all => Math.min(...all.flatMap(each => [each.offsetWidth, each.offsetHeight]))"


def test_a_round_is_flown_and_fought_on_a_phone_and_the_dial_fits_either_way_up(visitor):
    player = visitor(PHONE)
    player.page.goto(f"{player.address}/scenario/spy-shuttle#play")
    player.ready().play.get_by_role("button", name="Two players").click()
    now, last = player.play.locator(".kit-step .kit-now"), player.play.locator(".kit-last")
    player.press("Use this field")
    player.hand_to("rebels")
    expect(now).to_contain_text("Tap an asteroid to hide Red 1")
    player.tap((400, 230))
    expect(last).to_contain_text("Secret: Red 1 is behind asteroid 2")
    player.press("Start round 1")
    player.press("Stay hidden")
    assert "Red 1 (hidden)" not in player.plot_data()

    player.hand_to("empire")
    player.press("Next: TIE 1")
    player.press("Next: TIE 2")
    expect(now).to_contain_text("TIE 2: choose a speed")
    player.press("Speed 5")
    expect(now.locator("output")).to_have_text("5 straight")
    for width, height in ((844, 390), (390, 844)):
        player.page.set_viewport_size({"width": width, "height": height})
        expect(now.get_by_role("button", name="Lock in")).to_be_in_viewport(ratio=1)
        assert now.locator(".kit-dial button").evaluate_all(_SMALLEST) >= 44
        assert now.evaluate("box => box.scrollHeight <= box.clientHeight")
    player.press("Lock in the Imperial dials")
    player.hand_to("rebels")
    player.press("Lock in the rebel dials")

    player.press("Fly TIE 1")
    player.press("Evade")
    expect(now).to_contain_text("Ambush! Red 1 is forced out from asteroid 2")
    player.press("Reveal Red 1")
    for ship in ("TIE 2", "Shuttle", "Gold 1"):
        expect(now).to_contain_text(f"{ship} may take one action")
        player.press("Focus")
    expect(now).to_contain_text("Red 1 may fire")
    player.press("Fire at TIE 2")
    expect(last).to_contain_text("Red 1 fires its primary weapon at TIE 2")

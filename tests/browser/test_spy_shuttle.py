from playwright.sync_api import expect


def test_a_round_is_flown_and_fought_and_a_lesson_is_learnt(tab):
    player = tab().open("spy-shuttle")
    player.press("Use this field")
    player.hand_to("rebels")
    expect(player.now).to_contain_text("Tap an asteroid")
    player.tap((400, 230))
    expect(player.now.locator(".kit-slots")).to_contain_text("Asteroid 2")
    player.press("Hide Gold 1")
    expect(player.log).to_contain_text("Secret: Gold 1 is behind asteroid 2")
    player.press("Put the secrets away")
    expect(player.log).not_to_contain_text("Secret")
    player.drag(player.where("unit:Red 1"), (914, 457))
    expect(player.log).to_contain_text("Red 1 is moved")
    player.press("Fly it on screen")
    expect(player.status).to_have_text("Round 1: dials")
    assert "Gold 1 (hidden)" not in player.plot_data()

    player.hand_to("rebels")
    player.press("4 straight")
    expect(player.now.locator(".kit-ships")).to_have_text("Red 1 4 straight")
    player.press("Lock in the dials")
    player.hand_to("empire")
    player.press("TIE 2 2 straight")
    player.press("5 straight")
    expect(player.now.locator(".kit-ships")).to_contain_text("TIE 2 5 straight")
    player.press("Lock in the dials")

    player.press("Fly TIE 1")
    player.press("Evade")
    player.press("Fly TIE 2")
    expect(player.now).to_contain_text("Ambush! Gold 1 is forced out from asteroid 2")
    player.press("Reveal Gold 1")
    for ship in ("TIE 2", "Shuttle", "Red 1"):
        if ship != "TIE 2":
            player.press(f"Fly {ship}")
        expect(player.now).to_contain_text(f"{ship} may take one action")
        player.press("Focus")

    expect(player.now).to_contain_text("Gold 1 may fire")
    expect(player.now).to_contain_text("to cripple")
    player.press("We roll")
    player.press("Fire at TIE 2")
    player.throw("Gold 1 attacks: roll 2 × attack die", "hit hit")
    player.throw("TIE 2 defends", "b f b")
    expect(player.now.get_by_role("img", name="hit")).to_have_count(2)
    player.press("Spend focus")
    expect(player.log).to_contain_text("TIE 2 takes 1 damage")
    player.press("Hold fire")
    expect(player.status).to_have_text("Round 2: dials")

    learn = player.learn
    player.press("8", learn)
    expect(learn).to_contain_text("One shot too many")
    for target, verdict in (("Shuttle", "with 2 points, not 4"), ("TIE 1", "the spy is captured")):
        player.press(target, learn)
        player.press("Check", learn)
        expect(learn.locator(".kit-marking")).to_contain_text(verdict)

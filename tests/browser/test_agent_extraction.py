from playwright.sync_api import expect


def learn_that_firing_ends_the_extraction(player):
    learn, verdict = player.learn, player.learn.locator(".kit-marking")
    fire, board = "Tyrant fires on Amber", "Hook tries the extraction"
    for button in ("5", fire, board, "Check"):
        player.press(button, learn)
    expect(verdict).to_contain_text("can never attempt the extraction again")
    for button in ("Try again", board, fire, "Tyrant fires on Basalt", "Check"):
        player.press(button, learn)
    expect(verdict).to_contain_text("Right. Hook gets the agent out")


def test_a_lesson_then_a_failed_attempt_and_a_rescue(tab):
    player = tab().open("agent-extraction")
    learn_that_firing_ends_the_extraction(player)
    player.look_at(player.play)
    player.press("We roll")
    player.press("Roll for initiative")
    player.throw("blue fleet", "2 3")
    player.throw("orange fleet", "6 3")
    player.press("Attack")
    player.hand_to("attacker")
    expect(player.now).to_contain_text("Tap the ship")
    player.tap((36, 5))
    expect(player.now.locator(".kit-slots")).to_contain_text("Basalt")
    player.press("Lock in the pick")
    player.press("Deployment is done")
    expect(player.status).to_have_text("Turn 1: the battle")
    for ship, to in (("Fang", (33, 8)), ("Hook", (39, 8))):
        player.drag(player.where(f"unit:{ship}"), to)
        expect(player.log).to_contain_text(f"{ship} moves")
    assert "Agent" not in player.plot_data() and "Basalt" not in player.play.inner_text()

    player.hand_to("attacker")
    player.press("Declare the extraction")
    expect(player.now).to_contain_text("8 dice against 6")
    player.press("2. Hook")
    expect(player.now).to_contain_text("4 dice against 6")
    player.press("Roll the assault")
    player.throw("Assault: roll 4", "1 2 3 4")
    player.throw("Anti-boarding: roll 6", "511111")
    expect(player.score).to_have_text("Defender 3 to -1 Attacker")
    player.press("End turn 1")
    expect(player.status).to_contain_text("Turn 2")

    player.press("Declare the extraction")
    player.press("Roll the assault")
    player.throw("Assault: roll 4", "6 1 1 1")
    player.throw("extra dice", "4")
    player.throw("Anti-boarding: roll 6", "411111")
    player.press("Talon")
    player.press("Talon shunts out")
    expect(player.log).to_contain_text("settled in this End Phase")
    player.press("Battle Logs")
    player.play.locator(".kit-drawer input[type=number]").fill("2")
    player.press("Enter it")
    expect(player.score).to_have_text("Defender 0 – 4 Attacker")
    for turn in range(2, 7):
        player.press(f"End turn {turn}")
    player.throw("Another turn", "3")
    expect(player.now).to_contain_text("The attacker wins by 4 to 0")

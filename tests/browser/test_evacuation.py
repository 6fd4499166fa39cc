import re

from playwright.sync_api import expect


def learn_that_a_natural_six_arrives(player):
    learn, verdict = player.learn, player.learn.locator(".kit-marking")
    player.press("5", learn)
    expect(learn).to_contain_text("A natural 6 always arrives")
    board = learn.locator(".kit-board").element_handle()
    player.page.wait_for_function("board => board.plot.tags[0].includes('unit:Siege tank')", arg=board)
    player.drag(player.where("unit:Siege tank", learn), (6, 20), learn)
    expect(learn.locator("input[type=number]").last).to_have_value(re.compile(r"^(19\.9|20)"))
    player.press("Check", learn)
    expect(verdict).to_contain_text("Right. Siege tank rolls 6, with -1 for Heavy Support: total 5")


def test_a_lesson_and_a_whole_game_of_evacuation(tab):
    player = tab().open("evacuation")
    learn_that_a_natural_six_arrives(player)
    player.look_at(player.play)
    expect(player.now).to_contain_text("Both armies are legal")
    player.drag(player.where("unit:Captain"), (36, 26))
    expect(player.now).to_contain_text('Captain must deploy within 12"')
    player.press("Leave it")
    player.tap(player.where("unit:Veterans"))
    player.press("Rename or edit")
    player.play.locator(".kit-field", has_text="Melta bombs").locator("input").fill("2")
    player.press("Save changes")
    player.press("The defender has deployed")
    expect(player.status).to_have_text("Set-up: the Lead Element")
    player.drag(player.where("unit:Veterans"), (62, 40))
    expect(player.now).to_contain_text("The Lead Element is Veterans")

    player.press("We roll")
    player.press("Roll off for the first turn")
    player.throw("Roll-off, the defender", "2")
    player.throw("Roll-off, the attacker", "5")
    expect(player.now.locator("tr", has_text="Sentinels")).to_contain_text("4+Fast Attack +1, Scout +1")
    rest = ("Riders", "Siege tank", "Tank hunter", "Gun teams")
    player.press("Roll for reserves")
    for unit in ("Command", "Platoon", "Sentinels", *rest):
        player.throw(f"{unit} arrives", "4" if unit == "Sentinels" else "1")
        if unit == "Sentinels":
            player.throw("Sentinels, table edge", "1")
    expect(player.now).to_contain_text("enters by the left edge")
    player.drag(player.where("unit:Sentinels"), (8, 22))
    expect(player.log).to_contain_text("Sentinels moves on from the left edge")
    player.press("Carry on")
    expect(player.now).to_contain_text("the pad holds out")
    player.press("Fire")
    player.throw("To hit on 4+", "4 2")
    player.throw("Strength 9 against Armour 14", "6")
    player.throw("1 penetrating hit", "4")
    expect(player.score).to_have_text("Defender 2 – 1 Attacker")
    player.press("End the attacker's turn")
    player.press("End the defender's turn")

    player.press("Roll for reserves")
    for unit in ("Command", "Platoon", "Drop squad", *rest):
        player.throw(f"{unit} arrives", "3" if unit == "Drop squad" else "1")
    player.press("Carry on")
    expect(player.now).to_contain_text("chance of a mishap")
    player.drag(player.where("answer:to"), (36, 12))
    expect(player.now.locator("input[type=number]").last).to_have_value(re.compile(r"^(11\.9|12)"))
    player.press("Deep Strike here")
    player.throw("scatter die", "arrow")
    player.throw("inches of scatter", "1 3")
    player.throw("which way", "N")
    expect(player.log).to_contain_text("Drop squad lands")

    player.drag(player.where("unit:Veterans"), (50, 16))
    expect(player.log).to_contain_text("Veterans moves")
    player.press("Charge with melta bombs")
    player.press("Charge")
    player.throw("Veterans charges", "6 6")
    for bomb in (1, 2):
        player.throw(f"Hit {bomb}, Strength 8", "4 4")
    player.throw("2 penetrating hits", "4 6")
    expect(player.now).to_contain_text("The attacker wins: the pad fell on turn 2")

from playwright.sync_api import expect


def test_a_whole_game_of_the_research_lab(tab):
    player = tab().open("research-lab")

    def walk(unit, to, told, where=player.log):
        player.drag(player.where(f"unit:{unit}"), to)
        expect(where).to_contain_text(told)

    def end_turn(turn):
        player.press(f"End turn {turn}")
        expect(player.status).to_contain_text(f"Turn {turn + 1}")

    player.press("We roll")
    player.press("Dice for corners")
    player.throw("Corners", "2")
    player.press("Start turn 1")
    expect(player.status).to_have_text("Turn 1 of 6")
    walk("Azure", (8, 20), "Azure enters")
    player.press("Bring them on for me")
    end_turn(1)

    walk("Azure", (18, 33), "Azure picks up Generator 1")
    walk("Azure", (36, 35), "cannot enter the lab", player.now)
    player.press("Leave it")
    expect(player.now.locator(".kit-alert")).to_be_hidden()
    walk("Cobalt", (36, 35), "The lab is now held by Cobalt")
    walk("Amber", (54, 33), "Amber picks up Generator 4")
    expect(player.score).to_have_text("Blue 5 – 2 Orange")

    player.press("Shoot through the fields")
    expect(player.now).to_contain_text("2 fields: 36% get through")
    player.drag(player.where("answer:end"), (24, 33))
    expect(player.now).to_contain_text("1 field: 60% get through")
    player.press("Test the shots")
    player.throw("Generator 1", "1 6 7 8 0")
    expect(player.log).to_contain_text("Roll to hit with 2 shots")
    end_turn(2)

    walk("Azure", (6, 18), "Azure leaves with Generator 1", player.now)
    walk("Azure", (-1.5, 8), "Azure carries Generator 1 off")
    for turn in (3, 4, 5):
        end_turn(turn)
    player.press("End turn 6")
    player.throw("Another turn", "3")
    expect(player.now).to_contain_text("Blue wins by 6 VP to 2")

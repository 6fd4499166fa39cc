import pytest

import kit
from kit.panels import Page
from kit.panels.widgets.download import Download
from kit.panels.widgets.upload import Upload
from tests.armies.files import EVACUATION, sample
from tests.panels.screen import buttons, field, markup, press, text, visible


@pytest.fixture
def panel():
    return Page(EVACUATION).play


def upload(panel, name, content):
    press(panel, "Armies")
    button = next(x for x in visible(panel) if isinstance(x, Upload) and x.description == "Read a file")
    button.heard({"name": name, "size": len(content), "start": 0, "last": True}, [content.encode()])


def nth(panel, label, index):
    [button for button in buttons(panel) if button.description == label][index].click()


def test_a_roster_is_shown_and_corrected_before_it_touches_the_game(panel):
    game = panel.session.game
    upload(panel, "relief.ros", sample("relief.ros"))
    assert "4 units, 602.5 points; 1 left out" in text(panel) and "no Flyer slot" in text(panel)
    press(panel, "Attacker")
    nth(panel, "Leave out", 0)
    assert "0 HQ choices" in text(panel) and "Replaces Command, Veterans" in text(panel)
    nth(panel, "Correct", -1)
    field(panel, "Bought as").value = "heavy-support"
    assert "no Flyer slot" not in text(panel) and not game.steps
    press(panel, "Accept")
    slots = {unit.name: unit.slot for unit in game.view().force("attacker")}
    assert slots == {"Rifles": "troops", "Rifles 2": "troops", "Gunship": "heavy-support"}
    assert "Undo takes it all back" in text(panel)
    press(panel, "Undo", "Go back to the last file")
    assert not game.steps and "3 units, 530 points; 2 left out" in text(panel)


def test_cells_that_cannot_be_read_are_corrected_on_screen_and_names_stay_text(panel):
    upload(panel, "<b>.csv", "Name,Side,Models,Slot,<blink>\n<img onerror=x>,Pirates,ten,Flyer,\n")
    press(panel, "Accept")
    assert "<img onerror=x> must be corrected or left out" in text(panel) and not panel.session.game.steps
    assert not any(tag in markup(panel) for tag in ("<img", "<blink>", "<b>.csv"))
    press(panel, "Correct")
    for label, value in {"Side": "attacker", "Models": "10", "Bought as": "elites"}.items():
        field(panel, label).value = value
    press(panel, "Add to them", "Accept")
    assert panel.session.game.view().unit("<img onerror=x>").size == 10
    assert "<img" not in markup(panel)


def test_a_bad_file_is_refused_and_a_late_one_waits_for_the_umpire(panel):
    game = panel.session.game
    upload(panel, "list.xlsx", "PK")
    assert "Save a spreadsheet as CSV first" in text(panel)
    game.act("finish_deploying")
    game.act("start_battle", lead="Platoon")
    upload(panel, "garrison.csv", sample("garrison.csv"))
    press(panel, "Add to them", "Accept")
    assert len(game.steps) == 2
    press(panel, "Umpire: allow it", "Armies")
    assert game.view().unit("Lookouts") and "Undo takes it all back" in text(panel)


@pytest.mark.slow
@pytest.mark.parametrize("name", kit.bundled())
def test_every_scenario_saves_a_list_that_its_panel_takes_back(name):
    panel, sent = Page(kit.load(name)).play, []
    press(panel, "Armies")
    save = next(x for x in visible(panel) if isinstance(x, Download) and x.description == "Both sides")
    save.send = lambda message, buffers: sent.extend([message["name"], buffers[0].decode()])
    save.heard({"view": 1}, [])
    example = {unit.name for unit in panel.session.view().units}
    press(panel, "Blank")
    upload(panel, *sent)
    press(panel, "Correct", "Accept")
    assert {unit.name for unit in panel.session.view().units} == example


@pytest.mark.slow
@pytest.mark.parametrize(("name", "limit"), [("evacuation", 1500), ("orbital-barrage", 125)])
def test_the_points_limit_is_changed_beside_the_list_that_it_refuses(name, limit):
    panel = Page(kit.load(name)).play
    upload(panel, "a.csv", f"Unit,Side,Pts\nTitan,Attacker,{2 * limit}")
    assert field(panel, "Attacker's points limit").value == limit and f"may have {limit}." in text(panel)
    field(panel, "Attacker's points limit").value = 0
    assert "must be from 1" in text(panel) and field(panel, "Attacker's points limit").value == limit
    field(panel, "Attacker's points limit").value = limit + 50
    press(panel, "Accept")
    assert f"To mend The attacker has {2 * limit} points, and may have {limit + 50}." in text(panel)
    field(panel, "Attacker's points limit").value = 2 * limit
    game = panel.session.game
    assert "and may have" not in text(panel) and game.view().unit("Titan") and len(game.steps) == 1
    assert game.scenario.rules.armies.limit.points(game.scenario.settings, "attacker") == 2 * limit


def test_a_limit_cannot_undo_a_set_up_or_change_in_battle(panel):
    panel.session.game.act("finish_deploying")
    press(panel, "Armies")
    field(panel, "Defender's points limit").value = 500
    assert "would break that limit" in text(panel) and len(panel.session.game.steps) == 1
    panel.session.game.act("start_battle", lead="Platoon")
    press(panel, "Armies")
    assert "Attacker's points limit" not in text(panel)

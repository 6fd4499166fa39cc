"""What if, on a game's position and beside an error."""

import pytest
from ipywidgets import Widget

import kit
from kit.panels.odds.panel import WhatIfPanel
from tests.panels.screen import drag, field, press, text, visible
from tests.rulesets.agent_extraction import positions as extraction
from tests.rulesets.evacuation import positions as evacuation
from tests.rulesets.orbital_barrage import positions as barrage_at
from tests.rulesets.research_lab import positions as lab


def asked(game, question, scenario=None):
    panel = WhatIfPanel(scenario or game.scenario, lambda: game)
    press(panel, "Use my game's position", question)
    return panel


def test_the_race_starts_from_the_turn_and_the_carriers():
    game = lab.in_turn(5)
    lab.walk(game, "Azure", (18, 33), (6, 25))  # 10" a turn, and under 13" from its edge
    said = text(asked(game, "Who wins the race?"))
    assert "blue has time to carry off 1 of the generators by turn 6, and orange 0" in said
    assert " 1 has it 6 – – " in said and "From your game (Turn 5 of 6)" in said
    assert "Enters on turn" not in said


def test_the_race_names_what_has_been_carried_off():
    game = lab.in_turn()
    lab.walk(game, "Azure", (18, 33), (4, 14), (-1, 10))
    assert "Already carried off: Generator 1 by blue." in text(asked(game, "Who wins the race?"))


def test_attackers_that_are_yet_to_enter_can_be_dragged_for_the_aim(barrage):
    panel = asked(barrage_at.deployed(barrage), "Where to aim?")
    assert "Strike squad" in text(panel).partition("shown at the attacker's edge")[2]
    drag(panel, "unit:Strike squad", (36, 24))
    assert panel.table.scene.handle("unit:Strike squad").at == pytest.approx((36, 24))
    assert "Strike squad" not in text(panel)


def test_a_dash_does_not_keep_the_last_units_destination(barrage):
    def ends(*drags):
        panel = WhatIfPanel(barrage, lambda: None)
        press(panel, "Dash or stay?")
        for to in drags:
            drag(panel, "dash", to)
        field(panel, "Unit").value = "Lance squad"
        return panel.table.scene.handle("dash").at

    assert ends((0, 0)) == ends()


def test_it_says_when_the_aim_points_are_not_the_games(barrage):
    panel = asked(barrage_at.deployed(barrage), "Will it be struck?")
    assert "these aim points are not your game's" in text(panel) and "Nothing secret" in text(panel)
    press(panel, "Back to the example")
    assert "your game" not in text(panel)


def test_it_uses_the_games_own_numbers(barrage):
    game = barrage_at.deployed(barrage, control_range=6)
    assert 'control range of 6"' in text(asked(game, "Where do objectives end up?", barrage))


@pytest.mark.slow
def test_evacuation_starts_from_the_pads_damage_and_the_turn():
    scenario = kit.load("evacuation")
    game = evacuation.attacking(scenario, turn=8)
    game.act("set_structure", structure=1, umpire=True)
    panel = asked(game, "How many shots?")
    field(panel, "Shots").value = 1
    once = 1 - scenario.odds.pad(1, 3, 9)[scenario.settings.structure]
    assert f"the pad is destroyed {100 * once:.1f}% of the time" in text(panel)
    press(panel, "How long is a game?")
    assert "leaves on turn 9.0 on average" in text(panel)
    press(panel, "When does it arrive?")
    assert "next roll is on turn 9" in text(panel)


def test_extraction_starts_from_the_turn():
    game = extraction.battle()
    game.act("set_turn", turn=8, umpire=True)
    assert "an 83.3% chance of ending after turn 8" in text(asked(game, "How long is the game?"))


def test_no_map_or_control_of_another_answer_stays_beside_an_error(barrage):
    panel = asked(kit.Game(barrage, blank=True), "Dash or stay?")
    assert "needs a unit on the table" in text(panel)
    assert panel.table not in visible(panel) and "Meteor" not in text(panel)
    press(panel, "Back to the example")
    assert panel.table in visible(panel)


def test_a_bad_number_hides_the_chart_and_is_told_by_its_label():
    panel = WhatIfPanel(kit.load("evacuation"), lambda: None)
    press(panel, "A mixed volley?")
    field(panel, "Melta bombs").value = -1
    assert "“Melta bombs” must be from 0 to" in text(panel) and "'bombs'" not in text(panel)
    assert not [each for each in visible(panel) if "kit-charts" in each._dom_classes]


def test_a_drag_is_answered_in_one_parcel_but_a_control_is_not(barrage, monkeypatch):
    panel, sent = WhatIfPanel(barrage, lambda: kit.Game(barrage)), []
    monkeypatch.setattr(Widget, "send", lambda widget, message, buffers=None: sent.append(message))
    panel.table._receive(None, {"kind": "drag", "piece": "aim:0", "at": (42, 24), "model": None}, [])
    parcel, settled = sent
    patch, chart, answer = (message for _, message in parcel["parcel"])
    assert patch["kind"] == "patch" and "<rect" in chart["html"] and "grid G-4" in answer["html"]
    assert len({address for address, _ in parcel["parcel"]}) == 3 and settled == {"kind": "settled"}
    sent.clear()
    press(panel, "Back to the example")
    assert len(sent) == 3 and not any("parcel" in message for message in sent)

from random import Random

import pytest

import kit
from kit.rulesets.evacuation.screen import stand_in_prompts
from tests.harness.random_play import play
from tests.rulesets.evacuation.positions import modelled, reserves_due


def test_a_person_can_finish_a_game_from_the_models_prompts(evacuation):
    game = modelled(evacuation, {"Platoon": (22, 30), "Veterans": (50, 22)})
    assert "open_fire" in [move.action for move in play(game, Random(3))]


def next_step(game):
    prompt = next(stand_in_prompts.prompts(game.scenario.settings, game.view()))
    return prompt.text, [choice.label for choice in prompt.choices]


def test_a_person_is_told_which_units_are_yet_to_come_on(evacuation):
    game = reserves_due(evacuation, 2, "Gun teams")
    game.act("use_model")
    game.act("roll_reserves", dice=[6, 2])
    game.act("carry_on")
    assert "Gun teams from the far edge" in next_step(game)[0]
    game.act("move", unit="Gun teams", to=(5, 45))
    assert "edge" not in next_step(game)[0]


def test_no_shot_is_the_next_step_until_moving_is_over(evacuation):
    game = modelled(evacuation, {"Platoon": (22, 30)})
    assert next_step(game)[1] == ["Go on to shooting"]
    game.act("finish_moving")
    assert next_step(game)[1] == ["Fire at the pad", "Shoot Sentries", "End the attacker's turn"]
    with pytest.raises(kit.Refusal, match="Moving is over"):
        game.act("move", unit="Platoon", to=(22, 32))
    game.act("end_turn")
    game.act("move", unit="Captain", to=(36, 14))

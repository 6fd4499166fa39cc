from random import Random

import kit
from kit.rulesets.evacuation.screen import stand_in_prompts
from tests.harness.random_play import play
from tests.rulesets.evacuation.positions import reserves_due


def test_a_person_can_finish_a_game_from_the_models_prompts(evacuation):
    game = kit.Game(evacuation, seed=3)
    game.act("use_model")
    assert "open_fire" in [move.action for move in play(game, Random(3))]


def test_a_person_is_told_how_far_a_new_unit_goes_without_running(evacuation):
    game = reserves_due(evacuation, 2, "Gun teams")
    game.act("use_model")
    game.act("roll_reserves", dice=[6, 2])
    game.act("carry_on")
    assert 'from its edge: Gun teams 6"' in stand_in_prompts.advice(evacuation.settings, game.view())
    game.act("move", unit="Gun teams", to=(5, 45))
    assert "from its edge" not in stand_in_prompts.advice(evacuation.settings, game.view())

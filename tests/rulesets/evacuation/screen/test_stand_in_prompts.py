from random import Random

import pytest

import kit
from kit.display.scene import Area
from kit.rulesets.evacuation.bots import stand_in
from kit.rulesets.evacuation.screen import scene, stand_in_prompts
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


def test_an_assault_is_one_tap_beside_the_shot(evacuation):
    game = modelled(evacuation, {"Riders": (22, 25)})
    game.act("lose", unit="Platoon", models=10)
    game.act("finish_moving")
    text, buttons = next_step(game)
    assert buttons == ["Shoot Sentries", "Assault Sentries", "End the attacker's turn"]
    assert text.endswith("Or assault: 1.2 wounds dealt and 1.2 taken.")


def test_every_attack_that_is_offered_is_allowed(evacuation):
    units = {"Sentinels": (8, 40), "Platoon": (53, 33), "Veterans": (22, 25), "Gun teams": (50, 27)}
    game = modelled(evacuation, units)
    game.act("finish_moving")
    offered = [
        a.choice for _, attacks in stand_in_prompts.queue(evacuation.settings, game.view()) for a in attacks
    ]
    assert {choice.action for choice in offered} == {"fire", "open_fire", "assault"}
    for choice in offered:
        game.act(choice.action, **choice.args)
        game.undo(agreed=True)


def test_the_ring_and_the_strip_that_are_drawn_can_be_reached(evacuation):
    def outline(game, role):
        shapes = scene.scene(evacuation.settings, game.view()).shapes
        (area,) = [shape for shape in shapes if isinstance(shape, Area) and shape.role == role]
        return area.outline

    game = modelled(evacuation, {"Platoon": (11, 26)})
    view, platoon = game.view(), game.view().unit("Platoon")
    lengths = [
        stand_in.length_of(evacuation.settings, view, platoon, platoon.moved(at))
        for at in outline(game, "ring")
    ]
    assert lengths == pytest.approx([6] * len(lengths), abs=1e-4)

    game = reserves_due(evacuation, 2, "Riders", "Gun teams")
    game.act("use_model")
    game.act("roll_reserves", dice=[6, 1, 6, 1])
    view = game.view()
    for unit in view.entering:
        inmost = [unit.moved(at) for at in outline(game, "zone") if at[0] > 1]
        longest = max(stand_in.length_of(evacuation.settings, view, unit, there) for there in inmost)
        assert longest <= stand_in.run(evacuation.settings, unit)

import pytest

import kit
from tests.rulesets.research_lab.positions import points

LAB = kit.load("research-lab")


def played_out(damage=0):
    """A real table, with no armies entered, whose last turn has just ended."""
    game = kit.Game(LAB, seed=1, blank=True)
    game.act("use_real_table")
    game.act("choose_corners", left="blue")
    game.act("start_battle")
    if damage:
        game.act("damage_lab", damage=damage)
    for _ in range(5):
        game.act("end_turn")
    game.act("end_turn", dice="1")
    return game


def answer(game, *labels):
    for label in labels:
        [prompt] = LAB.rules.prompts(LAB.settings, game.view())
        [choice] = [choice for choice in prompt.choices if choice.label == label]
        game.act(choice.action, **choice.args)


def test_five_answers_give_the_result_and_it_outlasts_a_save(tmp_path):
    game = played_out()
    answer(game, "1", "0", "1")
    kit.save_game(game, tmp_path / "game.json")
    game = kit.open_game(tmp_path / "game.json")
    answer(game, "2")
    assert not game.over
    answer(game, "Orange")
    assert game.over and points(game) == (5, 7)


def test_nothing_is_asked_once_every_generator_is_counted_and_the_lab_has_fallen():
    game = played_out(damage=50)
    answer(game, "3", "1")
    assert game.over and points(game) == (9, 3)


@pytest.mark.parametrize(
    ("action", "args", "why"),
    [
        ("count_generators", {"number": 5}, "4 generators left"),
        ("count_lab", {"holder": "blue"}, "after the generators"),
        ("end_turn", {}, "No turn is being played"),
    ],
)
def test_the_count_takes_only_an_answer_to_its_question(action, args, why):
    with pytest.raises(kit.KitError, match=why):
        played_out().act(action, **args)

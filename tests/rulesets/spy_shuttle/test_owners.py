import pytest

import kit
from kit.play.game import Opponent
from kit.play.session import Session
from tests.rulesets.spy_shuttle.positions import duel

SCENARIO = kit.load("spy-shuttle")


def not_theirs(game, seat, action, **args):
    with pytest.raises(kit.KitError, match=f"not the {seat}"):
        game.act(action, seat=seat, **args)


def test_no_side_takes_the_others_turn_to_place_or_moves_its_asteroid():
    game = kit.Game(SCENARIO)
    game.act("clear_field", seat="empire")
    not_theirs(game, "empire", "random_field")
    game.act("place_asteroid", at=(400, 400), seat="rebels")
    not_theirs(game, "rebels", "place_asteroid", at=(900, 400))
    not_theirs(game, "empire", "move_asteroid", asteroid=1, to=(500, 400))
    game.act("move_asteroid", asteroid=1, to=(500, 400), seat="rebels")


def test_a_ship_is_added_by_its_pilots_side():
    game = kit.Game(SCENARIO)
    not_theirs(game, "empire", "add_unit", pilot="rookiepilot")
    game.act("add_unit", pilot="academypilot", seat="empire")


def test_only_the_side_whose_dice_are_on_the_table_may_keep_them():
    game = duel(0, focus=1)
    game.act("fire", unit="Rebel", target="Shuttle", dice=["hit focus blank"], seat="rebels")
    not_theirs(game, "empire", "keep_dice")


@pytest.mark.parametrize(
    ("computer", "style", "told"), [("empire", "run", "Rebels"), ("rebels", "kill", "Empire")]
)
def test_against_the_computer_you_set_up_your_own_ships_and_fly_on_screen(computer, style, told):
    session = Session(kit.Game(SCENARIO.variant(hiding_place="open")))
    session.play_against(Opponent(side=computer, style=style))
    session.act("finish_field", {})
    prompts = session.prompts()
    assert [prompt.text.partition(":")[0] for prompt in prompts if "drag" in prompt.text] == [told]
    assert [c.label for prompt in prompts for c in prompt.choices if c.action == "start_battle"] == [
        "Start round 1"
    ]

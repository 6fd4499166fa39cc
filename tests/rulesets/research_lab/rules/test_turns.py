"""The game's length: L6."""

import pytest

import kit
from tests.rulesets.checks import told
from tests.rulesets.research_lab.positions import in_turn, points


def test_l6_six_turns_then_a_roll_for_one_more():
    game = in_turn(6)
    assert "no extra turn" in told(game.act("end_turn", dice=[5])) and game.over
    game.undo(agreed=True)
    game.act("end_turn", dice=[6])
    assert game.status() == "Turn 7: an extra turn"
    game.act("end_turn", dice=[])
    assert game.over


def test_l6_ignores_break_points():
    game = in_turn()
    for unit in game.view().force("orange"):
        game.act("lose", unit=unit.name, models=unit.size)
    game.act("end_turn")
    assert not game.over and points(game) == (0, 0)


def test_the_umpire_sets_the_turn_within_the_game():
    game = in_turn()
    game.act("set_turn", turn=7, umpire=True)
    assert game.view().turn == 7
    with pytest.raises(kit.KitError, match="from 1 to 7"):
        game.act("set_turn", turn=8, umpire=True)

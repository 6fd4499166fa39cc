from tests.rulesets.checks import refused, told
from tests.rulesets.orbital_barrage.positions import in_turn


def test_the_attacker_enters_on_turn_one_within_a_sprint(barrage):
    game = in_turn(barrage, 1)
    refused(game, "B3", "move", unit="Lance squad", to=(30, 33))
    game.act("move", unit="Lance squad", to=(30, 35))
    assert "Blade squad was not placed, so it enters at the far edge (B3)" in told(game.act("end_turn"))
    assert all(unit.on_table for unit in game.view().units)


def test_a_move_is_measured_and_ends_being_dug_in(barrage):
    game = in_turn(barrage, 1)
    assert 'moves 7": a run. It is 3" from Centre debris' in told(
        game.act("move", unit="Core squad", to=(36, 15))
    )
    assert not game.view().unit("Core squad").dug_in
    refused(game, "base game", "move", unit="Core squad", to=(0, 15))

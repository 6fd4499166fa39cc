import pytest

import kit
from tests.rulesets.checks import refused
from tests.rulesets.orbital_barrage.positions import AWAY, SOUTH, deployed, in_turn


def test_nothing_moves_until_the_first_plot_is_made(barrage):
    game = deployed(barrage)
    refused(game, "B4", "move", unit="Core squad", to=(36, 5))
    game.act("plot", **AWAY)
    refused(game, "B6", "declare")


def test_with_no_meteors_there_is_no_plot(barrage):
    game = kit.Game(barrage.variant(light_meteors=0, heavy_meteors=0))
    game.act("scatter_objectives", dice=SOUTH)
    game.act("start_battle")
    game.act("end_turn")
    assert game.status() == "Turn 2: the battle"


def test_the_defender_cannot_end_the_turn_until_the_attacker_has_entered(barrage):
    game = in_turn(barrage, 1)
    with pytest.raises(kit.KitError, match="for the attacker to do"):
        game.act("end_turn", seat="defender")
    for slot, unit in enumerate(game.view().force("attacker"), 1):
        game.act("move", unit=unit.name, to=(10 * slot, 44), seat="attacker")
    game.act("end_turn", seat="defender")
    assert game.view().turn == 2

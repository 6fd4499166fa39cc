import pytest

import kit
from tests.rulesets.agent_extraction.positions import attempt, battle, picking
from tests.rulesets.checks import refused


def test_the_umpire_brings_a_ship_back():
    game = battle()
    game.act("shunt_out", unit="Fang")
    with pytest.raises(kit.KitError, match="shunted out"):
        game.act("move", unit="Fang", to=(9, 9))
    refused(game, "base game", "restore", unit="Fang")
    game.act("restore", unit="Fang", umpire=True)
    assert game.view().unit("Fang").fate == "in play"


@pytest.mark.parametrize(("action", "args"), [("move", {"to": (30, 20)}), ("shunt_out", {}), ("destroy", {})])
def test_a_captured_ship_is_the_attackers(action, args):
    game = battle()
    with pytest.raises(kit.KitError, match="for the defender to do"):
        game.act(action, unit="Amber", seat="attacker", **args)
    attempt(game, "captured")
    with pytest.raises(kit.KitError, match="for the attacker to do"):
        game.act(action, unit="Amber", seat="defender", **args)
    assert game.act(action, unit="Amber", seat="attacker", **args)


def test_a_seat_cannot_add_to_the_other_fleet_once_it_can_play():
    with pytest.raises(kit.KitError, match="for the defender to do"):
        picking().act("add_squadron", side="defender", name="Decoys", seat="attacker")

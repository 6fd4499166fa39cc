"""The kit's model of a turn."""

import pytest

import kit
from tests.rulesets.agent_extraction.positions import ATTACKER_FIRST, attempts_made, modelled


def refused(game, why, action, **args):
    with pytest.raises(kit.KitError, match=why):
        game.act(action, **args)


def test_sides_alternate_a_squadron_at_a_time_within_the_speed():
    game = modelled()
    refused(game, "not the defender's go", "move", unit="Amber", to=(28, 6))
    refused(game, 'can move 8"', "move", unit="Fang", to=(28, 36.4))
    game.act("move", unit="Fang", to=(28, 36.5))
    refused(game, "has moved in this go", "move", unit="Fang", to=(28, 36))
    refused(game, "Claw squadron must finish", "move", unit="Tyrant", to=(58, 40))
    refused(game, "still to have their go", "end_turn")
    game.act("end_go", squadron="Claw squadron")
    game.act("move", unit="Bastion", to=(14, 9))  # the whole of its squadron, so the go ends
    refused(game, "has had its go", "move", unit="Hook", to=(36, 40))
    game.act("move", unit="Tyrant", to=(58, 40))  # its squadron has the same name as Bastion's
    game.act("end_go")
    game.act("end_go")
    game.act("end_turn", dice=ATTACKER_FIRST)
    game.act("move", unit="Fang", to=(28, 30))


def test_the_model_has_no_shooting_and_no_typed_dice_counts():
    game = modelled(places={"Fang": (28, 9)})
    refused(game, "no shooting", "attack", ship="Dart")
    refused(game, "no shooting", "destroy", unit="Dart")
    refused(game, "no shooting", "shunt_out", unit="Amber")
    game.act("declare")
    for bent in ({"extra": 1}, {"defence": 0}, {"crew": 1}, {"measured": True}):
        refused(game, "as they stand on screen", "extract", ships=["Fang"], **bent)


def test_ships_near_the_target_help_and_a_boarding_ends_the_go():
    game = modelled(places={"Fang": (28, 9), "Basalt": (32, 4.5), "Dart": (23.9, 4.5)}, help_dice=2)
    game.act("declare")
    game.act("extract", ships=["Fang"])
    assert attempts_made(game) == [(1, 4, 8)]
    assert "from 8 dice" in " ".join(map(str, game.log()))
    assert game.view().unit("Hook").go == "over" and game.view().going == "defender"


def test_a_go_stays_open_beside_any_ship_that_might_have_the_agent():
    views = []
    for agent in ("Amber", "Cobalt"):
        game = modelled(agent, {"Tyrant": (28, 14)})
        game.act("move", unit="Tyrant", to=(28, 9))
        views.append(game.view())
    assert views[0] == views[1] and views[0].unit("Tyrant").go == "moved"


def test_a_squadron_moves_as_one_within_the_same_limits():
    game = modelled()
    with pytest.raises(kit.Refusal, match="can move 8"):
        game.act("move_ships", places={"Fang": (28, 38), "Hook": (36, 30)})
    with pytest.raises(kit.KitError, match="one squadron"):
        game.act("move_ships", places={"Fang": (28, 38), "Gnat": (9, 40)})
    game.act("move_ships", places={"Fang": (28, 38), "Hook": (36, 38)})
    assert game.view().unit("Hook").centre == (36, 38) and game.view().going == "defender"

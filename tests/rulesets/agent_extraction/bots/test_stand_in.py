"""The kit's model of a turn."""

import pytest

import kit
from kit.rulesets.agent_extraction.bots import attacker
from tests.rulesets.agent_extraction.positions import ATTACKER_FIRST, DICE, attempts_made, modelled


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


def test_a_squadron_may_move_into_its_own_old_places_but_not_onto_a_base():
    game = modelled()
    refused(game, "on top of Talon", "move_ships", places={"Hook": (43, 44.5)})
    refused(game, "on top of", "move_ships", places={"Fang": (32, 42), "Hook": (33, 42)})
    game.act("move_ships", places={"Fang": (36, 44.5), "Hook": (36, 40)})
    assert game.view().unit("Fang").centre == (36, 44.5)


def test_a_ship_has_its_own_move_if_it_is_known():
    game = modelled()
    game.act("edit_unit", unit="Fang", move=10)
    refused(game, 'can move 10"', "move", unit="Fang", to=(28, 34))
    game.act("move", unit="Fang", to=(28, 34.5))


def test_asteroids_count_double_unless_that_is_turned_off():
    places = {"Fang": (12, 28)}
    refused(modelled(places=places), "10.00.*terrain that slows it", "move", unit="Fang", to=(7, 28))
    assert modelled(places=places, rough_going=1).act("move", unit="Fang", to=(7, 28))


@pytest.mark.parametrize("blocks", [True, False])
def test_nobody_boards_through_a_gas_cloud(blocks):
    game = modelled(places={"Amber": (50, 28), "Fang": (50, 38)}, boarding_range=12, terrain_blocks=blocks)
    offered = attacker.boarders(game.scenario.settings, game.view("attacker"))
    assert ("Fang" in offered) != blocks
    game.act("declare")
    if blocks:
        refused(game, "Gas cloud is in the way", "extract", ships=["Fang"])


def test_once_the_agent_is_out_a_turn_needs_no_goes():
    game = modelled(places={"Fang": (28, 9)})
    game.act("declare")
    game.act("extract", ships=["Fang"], dice=DICE["captured"])
    game.act("end_go")  # which is still allowed
    game.act("end_turn", dice=ATTACKER_FIRST)
    assert game.view().turn == 2


def test_kills_are_rolled_at_the_end_and_can_outweigh_never_trying():
    game = modelled(kill_dice=2, turns=1, last_turn=1)
    game.act("end_go")
    game.act("end_go")
    game.act("end_turn", dice=["6 3", "2 4"])
    assert (game.score()["defender"], game.score()["attacker"]) == (9, 6 + 1)

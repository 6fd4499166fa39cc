import pytest

import kit
from kit.rulesets.evacuation.bots import stand_in
from tests.rulesets.evacuation.positions import modelled, reserves_due


def refused(game, why, action, **args):
    with pytest.raises(kit.Refusal, match=why):
        game.act(action, **args)


def test_a_unit_moves_once_and_a_run_costs_its_shot(evacuation):
    game = modelled(evacuation, {"Gun teams": (60, 30), "Sentinels": (10, 40)})
    refused(game, 'can go 9" with a run', "move", unit="Gun teams", to=(60, 20.9))
    refused(game, "as a whole", "move", unit="Gun teams", to=(60, 27), model=0)
    refused(game, "must wait", "move", unit="Captain", to=(36, 14))
    game.act("move", unit="Gun teams", to=(60, 23))
    refused(game, "has moved", "move", unit="Gun teams", to=(60, 22))
    refused(game, "has run", "fire", unit="Gun teams")
    refused(game, "has run", "open_fire", unit="Gun teams", target="Beta")
    game.act("fire", unit="Sentinels", dice=["1 1"])
    refused(game, "Moving is over", "move", unit="Sentinels", to=(10, 38))
    refused(game, "has shot", "open_fire", unit="Sentinels", target="Sentries")


def test_a_heavy_weapon_that_moved_needs_sixes(evacuation):
    game = modelled(evacuation, {"Gun teams": (60, 30)})
    game.act("move", unit="Gun teams", to=(60, 28))
    assert "0 hits" in game.act("fire", unit="Gun teams", dice=["5 5 5"])[0].text


def test_a_reserve_is_measured_from_its_edge(evacuation):
    game = reserves_due(evacuation, 2, "Gun teams")
    game.act("use_model")
    game.act("roll_reserves", dice=[6, 2])
    refused(game, 'can go 9"', "move", unit="Gun teams", to=(5, 40))
    game.act("move", unit="Gun teams", to=(5, 42))
    assert game.view().unit("Gun teams").ran


def test_enemies_block_moves_and_charges(evacuation):
    game = modelled(evacuation, {"Riders": (36, 17), "Veterans": (20, 14)})
    refused(game, "Captain is in the way", "move", unit="Riders", to=(36, 6))
    refused(game, "Captain is in the way", "charge", unit="Riders")
    game.act("open_fire", unit="Veterans", target="Alpha")
    refused(game, "cannot charge", "charge", unit="Veterans")


def test_the_players_word_is_not_taken_against_the_computer(evacuation):
    game = modelled(evacuation, {"Veterans": (60, 30)})
    refused(game, "the kit measures", "record_hits", penetrating=3)
    refused(game, "the kit measures", "fire", unit="Veterans", weapon="railgun")
    refused(game, "the kit measures", "charge", unit="Veterans", in_contact=True)
    game.act("use_model", on=False)
    refused(game, "only for games against the computer", "open_fire", unit="Veterans", target="Beta")


def test_shots_and_wounds_follow_the_points(evacuation):
    game = modelled(evacuation, {"Tank hunter": (50, 20)})
    game.act("end_turn")
    game.act("open_fire", unit="Beta", target="Tank hunter", dice=["1 " * 9 + "10", "10 " * 9])
    tank = game.view().unit("Tank hunter")
    assert tank.on_table and stand_in.shots(evacuation.settings, tank) == 1
    game.act("open_fire", unit="Captain", target="Tank hunter", dice=["1" + " 10" * 7, "10"])
    assert not game.view().unit("Tank hunter").models

import pytest

import kit
from kit.rulesets.evacuation.bots import profiles
from tests.rulesets.evacuation.positions import attacking, modelled, reserves_due


def refused(game, why, action, **args):
    with pytest.raises(kit.Refusal, match=why):
        game.act(action, **args)


def test_a_unit_moves_once_and_a_run_costs_its_shot(evacuation):
    game = modelled(evacuation, {"Gun teams": (60, 30), "Sentinels": (10, 30)})
    refused(game, 'can go 9" with a run', "move", unit="Gun teams", to=(60, 20.9))
    refused(game, "as a whole", "move", unit="Gun teams", to=(60, 27), model=0)
    refused(game, "must wait", "move", unit="Captain", to=(36, 14))
    game.act("move", unit="Gun teams", to=(60, 23))
    refused(game, "has moved", "move", unit="Gun teams", to=(60, 22))
    refused(game, "has run", "fire", unit="Gun teams")
    refused(game, "has run", "open_fire", unit="Gun teams", target="Beta")
    game.act("fire", unit="Sentinels", dice=["1 1"])
    refused(game, "Moving is over", "move", unit="Sentinels", to=(10, 28))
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
    game = modelled(evacuation, {"Tank hunter": (55, 20)})
    game.act("end_turn")
    game.act("open_fire", unit="Beta", target="Tank hunter", dice=["1 " * 9 + "10", "10 " * 9])
    tank = game.view().unit("Tank hunter")
    assert tank.on_table and profiles.troopers(evacuation.settings, tank) == pytest.approx(1)
    game.act("open_fire", unit="Captain", target="Tank hunter", dice=["1" + " 10" * 7, "10"])
    assert not game.view().unit("Tank hunter").models


def test_terrain_hides_the_pad_and_units_from_behind_it_but_not_from_inside(evacuation):
    game = modelled(evacuation, {"Sentinels": (8, 40), "Gun teams": (50, 27), "Platoon": (53, 33)})
    refused(game, "West woods hides the pad from Sentinels", "fire", unit="Sentinels")
    refused(game, "Hangar hides Beta from Platoon", "open_fire", unit="Platoon", target="Beta")
    game.act("fire", unit="Gun teams", dice=["1 1 1"])
    modelled(evacuation, {"Sentinels": (8, 40)}, terrain_blocks=False).act("fire", unit="Sentinels")
    attacking(evacuation, units={"Sentinels": (8, 40)}).act("fire", unit="Sentinels")


def test_rough_ground_slows_all_but_those_that_move_through_cover(evacuation):
    for unit, ran in (("Gun teams", True), ("Sentinels", False)):
        game = modelled(evacuation, {unit: (9, 32)})
        (line,) = game.act("move", unit=unit, to=(13, 32))
        assert game.view().unit(unit).ran == ("slowed by rough ground" in line.text) == ran
    game = modelled(evacuation, {"Gun teams": (9, 32)})
    refused(game, 'that is 10", as rough ground counts 2 times over', "move", unit="Gun teams", to=(14, 32))


def test_rough_ground_slows_a_reserve_from_its_edge(evacuation):
    game = reserves_due(evacuation, 2, "Riders")
    game.act("use_model")
    game.act("roll_reserves", dice=[6, 1])
    refused(game, "rough ground", "move", unit="Riders", to=(14, 32))
    game.act("move", unit="Riders", to=(14, 41))


def test_a_heavy_weapon_outranges_the_rest_until_it_moves(evacuation):
    game = modelled(evacuation, {"Platoon": (66, 5), "Gun teams": (66, 12)})
    game.act("move", unit="Gun teams", to=(66, 13))
    refused(game, 'guns reach 24"', "open_fire", unit="Gun teams", target="Captain")
    assert " of 5 hit" in game.act("open_fire", unit="Platoon", target="Captain")[0].text


def test_an_assault_takes_the_place_of_a_shot_and_the_loser_pays_twice(evacuation):
    game = modelled(evacuation, {"Riders": (22, 25), "Veterans": (60, 30)})
    refused(game, 'an assault reaches 7"', "assault", unit="Veterans", target="Beta")
    three_wounds, one_wound = ["1 1 1" + " 10" * 7, "10 10 10"], ["1" + " 10" * 9, "10"]
    game.act("assault", unit="Riders", target="Sentries", dice=one_wound + three_wounds)
    assert [len(game.view().unit(name).models) for name in ("Riders", "Sentries")] == [0, 4]
    game = modelled(evacuation, {"Veterans": (22, 25)})
    game.act("assault", unit="Veterans", target="Sentries", dice=["10 " * 20, "10 " * 10])
    refused(game, "has shot or assaulted", "open_fire", unit="Veterans", target="Alpha")
    refused(game, "cannot charge", "charge", unit="Veterans")


def test_a_unit_cannot_assault_as_it_arrives(evacuation):
    game = reserves_due(evacuation, 2, "Drop squad")
    game.act("use_model")
    game.act("roll_reserves", dice=[6])
    game.act("deep_strike", unit="Drop squad", to=(22, 25), dice=["hit"])
    refused(game, "arrived this turn", "assault", unit="Drop squad", target="Sentries")

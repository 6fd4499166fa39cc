"""B1 to B3."""

import pytest

import kit
from tests.rulesets.checks import refused
from tests.rulesets.orbital_barrage.positions import in_turn


def test_a_force_over_its_points_cannot_start(barrage):
    game = kit.Game(barrage)
    game.act("scatter_objectives")
    game.act("add_unit", side="defender", name="Extra", points=1)
    assert "76 points, and may have 75" in refused(game, "B1", "start_battle")


def test_a_blank_set_up_needs_forces_and_then_plays(barrage):
    game = kit.Game(barrage, blank=True)
    assert (game.view().units, game.view().terrain) == ((), ())
    game.act("scatter_objectives")
    refused(game, "B1", "start_battle")
    game.act("add_unit", side="defender", name="Guard", size=3, base_mm=40)
    game.act("add_unit", side="attacker", name="Raiders")
    game.act("start_battle")
    assert game.view().unit("Guard").on_table and game.view().unit("Raiders").waiting


def test_objectives_move_a_halved_d10_the_way_it_points(barrage):
    game = kit.Game(barrage)
    assert [o.at for o in game.view().objectives] == [(12, 12), (36, 12), (60, 12)]
    game.act("scatter_objectives", dice=["1", "0", "7", "3 o'clock", "0", "S"])
    assert [o.at for o in game.view().objectives] == [(12, 13), (40, 12), (60, 7)]
    refused(game, "B2", "scatter_objectives")


def test_the_defender_deploys_wholly_within_ten_inches(barrage):
    game, edge = kit.Game(barrage), 10 - 12.5 / 25.4
    game.act("move", unit="Core squad", model=0, to=(30, edge))
    refused(game, "B3", "move", unit="Core squad", model=0, to=(30, edge + 0.01))
    assert game.view().unit("Core squad").dug_in


def test_the_attacker_neither_deploys_nor_digs_in(barrage):
    game = kit.Game(barrage)
    refused(game, "B3", "move", unit="Lance squad", to=(30, 45))
    refused(game, "B3", "dig_in", unit="Lance squad")
    refused(game, "B3", "give_order", unit="Lance squad", order="ambush")


def test_units_and_terrain_can_be_added_renamed_and_removed(barrage):
    game = kit.Game(barrage)
    game.act("edit_unit", unit="Core squad", name=" Élite ", size=7)
    game.act("remove_unit", unit="Watch squad")
    game.act("add_terrain", name="Bunker", kind="building", cover=3)
    game.act("move_terrain", terrain="Bunker", to=(20, 5))
    game.act("edit_terrain", terrain="Bunker", name="Keep")
    game.act("remove_terrain", terrain="Ruin")
    view = game.view()
    assert [(u.name, len(u.models)) for u in view.force("defender")] == [("Élite", 7), ("Picket squad", 5)]
    assert view.feature("Keep").at == (20, 5) and "Ruin" not in [piece.name for piece in view.terrain]
    with pytest.raises(kit.KitError, match="Two things are called 'Picket squad'"):
        game.act("edit_unit", unit="Élite", name="Picket squad")
    with pytest.raises(kit.KitError, match="no detail called 'pins'"):
        game.act("edit_unit", unit="Élite", pins=3)


def test_forces_and_terrain_are_fixed_once_the_battle_starts(barrage):
    game = in_turn(barrage, 1)
    refused(game, "B1", "remove_unit", unit="Lance squad")
    refused(game, "B1", "add_unit", side="attacker", name="More")
    refused(game, "base game", "move_terrain", terrain="Ruin", to=(5, 5))

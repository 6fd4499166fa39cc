"""S1 to S5."""

from itertools import combinations

import pytest

import kit
from tests.rulesets.checks import refused, told


def new(blank=False, **settings):
    return kit.Game(kit.load("spy-shuttle").variant(**settings), blank=blank, seed=1)


def deploying(**settings):
    game = new(**settings)
    game.act("finish_field")
    return game


def test_the_sides_place_asteroids_in_turn_clear_of_edges_and_each_other():
    game = new(blank=True)
    assert "the table's edge" in refused(game, "S1", "place_asteroid", at=(138, 400))
    assert "by the rebels" in told(game.act("place_asteroid", at=(139, 400)))
    assert "of asteroid 1" in refused(game, "S1", "place_asteroid", at=(290, 400))
    assert "by the Empire" in told(game.act("place_asteroid", at=(310, 400)))
    refused(game, "S1", "finish_field")


def test_wholly_within_lets_asteroids_stand_closer():
    assert new(blank=True, within_range="wholly").act("place_asteroid", at=(80, 400))


@pytest.mark.parametrize("roll", ["1", "50", "100"])
def test_a_random_field_is_legal_and_keeps_what_was_placed(roll):
    game = new(blank=True)
    game.act("place_asteroid", at=(400, 400))
    game.act("random_field", dice=roll)
    field = game.view().asteroids
    assert [a.number for a in field] == list(range(1, 13)) and field[0].at == (400, 400)
    assert min(a.shape.distance(b.shape) for a, b in combinations(field, 2)) > 100
    assert game.act("finish_field")


@pytest.mark.slow
def test_a_field_that_cannot_fit_is_explained():
    with pytest.raises(kit.KitError, match="No room"):
        new(blank=True, width=900, depth=600, asteroid_gap=2).act("random_field")


def test_the_empire_starts_from_the_settings():
    view = new(escorts=3, escort_skill=4).view()
    assert [(s.name, s.skill) for s in view.force("empire")] == [
        ("Shuttle", 2),
        ("TIE 1", 4),
        ("TIE 2", 4),
        ("TIE 3", 4),
    ]
    assert view.shuttle.base == ((40, 457.2), 90, 80)


@pytest.mark.parametrize(("reading", "furthest"), [("nearest", 200), ("wholly", 160)])
def test_escorts_start_within_range_one_of_the_shuttle(reading, furthest):
    game = deploying(within_range=reading)
    game.act("move", unit="TIE 1", to=(furthest, 457.2))
    refused(game, "S4", "move", unit="TIE 1", to=(furthest + 1, 457.2))
    refused(game, "S4", "move", unit="Shuttle", to=(40, 700))


def test_rebels_start_on_the_half_way_line_or_hide():
    game = deploying()
    game.act("move", unit="Red 1", to=(930, 100))
    game.act("turn", unit="Red 1", to=(0, 100))
    refused(game, "S5", "move", unit="Red 1", to=(940, 100))
    game.act("hide", unit="Red 1", asteroid=7)
    assert game.view("rebels").hiding == {"Red 1": 7}
    game.act("come_out", unit="Red 1")
    assert game.view("rebels").hiding == {} and game.act("start_battle")


def test_a_hidden_ship_leaves_no_trace_in_the_empires_view():
    games = [deploying(), deploying()]
    games[1].act("move", unit="Red 1", to=(914, 100))
    for game, number in zip(games, (3, 11), strict=True):
        game.act("hide", unit="Red 1", asteroid=number)
        game.act("edit_unit", unit="Red 1", name="Wedge")
    assert games[0].view("empire") == games[1].view("empire")
    assert games[1].view("rebels").hiding == {"Wedge": 11}


def test_two_ships_behind_one_asteroid_follow_the_ruling():
    forbidden, allowed = deploying(), deploying(shared_asteroid="allowed")
    for game in (forbidden, allowed):
        game.act("hide", unit="Red 1", asteroid=7)
    refused(forbidden, "S5", "hide", unit="Gold 1", asteroid=7)
    assert allowed.act("hide", unit="Gold 1", asteroid=7)


def test_squads_come_from_the_five_types_and_only_two_carry_ion_weapons():
    game = new(blank=True)
    game.act("add_unit", pilot="daggersquadronpilot", name="Dagger", ion=True)
    game.act("add_unit", pilot="blacksquadronpilot", name="Black")
    assert [(s.kind, s.side, s.skill) for s in game.view().units[-2:]] == [
        ("bwing", "rebels", 4),
        ("tiefighter", "empire", 4),
    ]
    with pytest.raises(kit.KitError, match="The X-wing cannot carry an ion"):
        game.act("add_unit", pilot="rookiepilot", name="Rookie", ion=True)
    with pytest.raises(kit.KitError, match="without the shuttle"):
        game.act("remove_unit", unit="Shuttle")

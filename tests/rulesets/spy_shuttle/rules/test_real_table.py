"""The scenario's rules, when players fly their own models."""

import pytest

import kit
from tests.rulesets.checks import refused, told
from tests.rulesets.spy_shuttle.positions import game_at, ship, shuttle, unit


@pytest.fixture
def game():
    ships = shuttle(), ship("TIE", "tiefighter", (200, 100)), ship("Rebel", "xwing")
    return game_at("table", *ships, rocks=[(900, 450), (1400, 450)], hiding={"Rebel": 1})


def test_a_dragged_ship_springs_an_ambush_only_when_its_move_ends(game):
    game.act("move", unit="TIE", to=(800, 300))
    game.act("turn", unit="TIE", facing=45)
    assert game.view().sprung == {}
    refused(game, "S7", "end_round")
    refused(game, "S6", "reveal", unit="Rebel", facing=0)
    game.act("end_move", unit="TIE")
    game.act("reveal", unit="Rebel", facing=200)
    refused(game, "S7", "move", unit="Rebel", to=(1000, 450))
    game.act("end_round")
    assert game.act("move", unit="Rebel", to=(1000, 450))


def test_players_can_just_tick_the_asteroids_in_range(game):
    assert "Nobody is hiding behind asteroid 2" in told(game.act("disturb", asteroids=[2]))
    assert "where Rebel is hiding" in told(game.act("disturb", asteroids=[1, 2]))


def test_entered_damage_shrinks_the_dial_and_leads_to_the_capture(game):
    assert "top speed is now 1 (S9)" in told(game.act("damage", unit="Shuttle", points=7))
    game.act("ion_hit", unit="Shuttle")
    refused(game, "S9", "move", unit="Shuttle", to=(300, 450))
    game.act("damage", unit="TIE", points=3)
    assert game.over and game.score()["rebels"] == 4


def test_dragging_the_shuttle_over_the_far_edge_wins(game):
    game.act("move", unit="Shuttle", to=(1800, 450))
    assert game.over and game.score().winner == "empire"


def test_a_game_on_screen_takes_no_drags_or_typed_damage_but_the_umpire_may_edit():
    game = game_at("plan", shuttle(), ship("Rebel", "xwing", (900, 450)))
    refused(game, "base game", "move", unit="Rebel", to=(800, 450))
    with pytest.raises(kit.KitError, match="real table"):
        game.act("damage", unit="Shuttle")
    game.act("set_ship", unit="Shuttle", damage=5, stress=1, umpire=True)
    assert (unit(game, "Shuttle").harm.damage, unit(game, "Shuttle").stress) == (5, 1)


def test_a_ship_that_was_forced_out_cannot_flee_the_table_in_that_round(game):
    game.act("disturb", asteroids=[1])
    game.act("reveal", unit="Rebel", facing=0)
    refused(game, "S7", "leave", unit="Rebel")
    game.act("end_round")
    assert "goes off the table" in told(game.act("leave", unit="Rebel"))


@pytest.mark.parametrize(
    ("action", "args"),
    [
        ("disturb", {"asteroids": [2]}),
        ("damage", {"unit": "Shuttle"}),
        ("leave", {"unit": "TIE"}),
        ("end_move", {"unit": "TIE"}),
    ],
)
def test_no_ship_reveals_by_choice_once_the_round_is_under_way(action, args):
    ships = shuttle(), ship("TIE", "tiefighter", (200, 600)), ship("Rebel", "xwing")
    game = game_at("table", *ships, rocks=[(1500, 450), (400, 200)], hiding={"Rebel": 1})
    game.act(action, **args)
    with pytest.raises(kit.Refusal, match="only at the start of a round"):
        game.act("reveal", unit="Rebel", facing=0)
    game.act("end_round")
    game.act("reveal", unit="Rebel", facing=0)
    assert not game.view().unit("Rebel").hidden


def test_asking_about_no_asteroid_says_what_to_tick():
    game = game_at("table", shuttle(), ship("Rebel", "xwing"), rocks=[(1500, 450)], hiding={"Rebel": 1})
    with pytest.raises(kit.KitError, match=r"^Tick at least one asteroid"):
        game.act("disturb", asteroids=[])

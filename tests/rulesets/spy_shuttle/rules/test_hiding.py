import pytest

from kit.rulesets.spy_shuttle.rules.asteroids import Asteroid
from kit.rulesets.spy_shuttle.rules.templates import Base
from tests.rulesets.checks import refused, told
from tests.rulesets.spy_shuttle.positions import EAST, game_at, ship, shuttle, unit
from tests.rulesets.spy_shuttle.rules.test_manoeuvres import PARKED, flying, rebel


def passing(stops, **settings):
    """A TIE flies a 5 straight past a hiding place, 150 mm from it, and stops `stops` mm away."""
    rock = Asteroid(number=1, at=(900, 450)).shape
    y = rock.bounds[1] - 150 - 20
    x = next(x / 10 for x in range(9000, 12000) if Base((x / 10, y), EAST, 40).shape.distance(rock) >= stops)
    tie, hidden = ship("TIE", "tiefighter", (x - 240, y), skill=1), ship("Rebel", "bwing", ion=True)
    game = flying(
        tie, "5 straight", PARKED, hidden, rocks=[(900, 450)], hiding={"Rebel": 1}, settings=settings
    )
    game.act("fly", unit="TIE")
    return game


def test_only_where_an_imperial_ship_ends_forces_a_reveal():
    assert passing(201).view().sprung == {}
    assert passing(199).view().sprung == {"Rebel": 1}
    assert passing(199, within_range="wholly").view().sprung == {}


def test_a_barrel_roll_can_force_a_reveal():
    game = passing(201)
    game.act("sidestep", how="barrel roll left")
    assert game.view().sprung == {"Rebel": 1}


def test_a_forced_ship_holds_still_and_fires_only_its_primary_weapon_unobstructed():
    game = passing(199)
    refused(game, "S7", "focus")
    game.act("reveal", unit="Rebel", facing=135)
    game.act("no_action")
    assert unit(game, "Rebel").base.at == (900, 450) and game.status() == "Round 1: shooting"
    refused(game, "S7", "fire", unit="Rebel", target="TIE", ion=True)
    assert "obstructed" not in told(game.act("fire", unit="Rebel", target="TIE"))


@pytest.mark.parametrize(("reading", "rolls"), [("rolls", True), ("spared", False)])
def test_a_forced_ships_next_move_follows_the_ruling(reading, rolls):
    game = flying(
        rebel(lair=1, forced=True), "2 straight", PARKED, rocks=[(500, 450)], settings={"forced_out": reading}
    )
    assert ("hits asteroid" in told(game.act("fly", unit="Rebel"))) == rolls


def test_a_ship_that_chose_to_reveal_flies_off_its_asteroid_freely_but_only_once():
    rocks = [(100 * n, 100) for n in range(1, 7)] + [(900, 450)]
    game = game_at(
        "plan",
        shuttle((200, 800), damage=8),
        ship("TIE", "tiefighter", (100, 700), skill=9),
        ship("Rebel", "xwing"),
        rocks=rocks,
        hiding={"Rebel": 7},
    )

    def fly_round(dial):
        game.act("plan", side="rebels", dials={"Rebel": dial})
        game.act("plan", side="empire", dials={"TIE": "2 straight"})
        log = told(game.act("fly", unit="Rebel"))
        game.act("fly", unit="TIE")
        game.act("no_action")
        return log

    game.act("reveal", unit="Rebel", facing=EAST)
    assert "asteroid" not in fly_round("4 K-turn")
    assert "hits asteroid 7" in fly_round("4 straight")


def test_a_ship_reveals_by_choice_only_at_the_start_of_a_round_and_clear_of_other_ships():
    ships = shuttle(), ship("Rebel", "xwing"), ship("Wing", "xwing", (910, 450))
    late = game_at("plan", *ships, rocks=[(900, 450)], hiding={"Rebel": 1}, planned=("rebels",))
    refused(late, "S6", "reveal", unit="Rebel", facing=EAST)
    game = game_at("plan", *ships, rocks=[(900, 450)], hiding={"Rebel": 1})
    game.act("reveal", unit="Rebel", facing=EAST)
    assert unit(game, "Rebel").base.at == pytest.approx((870, 450))


def two_hidden():
    ships = shuttle(), ship("A", "xwing"), ship("B", "xwing")
    return game_at("plan", *ships, rocks=[(900, 450), (1400, 450)], hiding={"A": 1, "B": 2})


def test_dials_are_set_in_either_order_once_no_more_ships_will_reveal():
    game = two_hidden()
    game.act("reveal", unit="A")
    refused(game, "S6", "plan", side="empire", dials={"Shuttle": "1 straight"})
    game.act("stay_hidden")
    refused(game, "S6", "reveal", unit="B")
    game.act("plan", side="empire", dials={"Shuttle": "1 straight"})
    game.act("set_dials", side="rebels", dials={"A": "1 straight"})
    assert "A" not in game.view("empire").dials and game.view().phase == "plan"
    game.act("plan", side="rebels")
    assert game.view().phase == "move"


def test_a_revealed_ship_faces_the_shuttle_and_turns_until_a_side_has_locked_its_dials():
    game = two_hidden()
    game.act("reveal", unit="A")
    assert unit(game, "A").facing == 270
    game.act("stay_hidden")
    game.act("turn", unit="A", facing=10)
    refused(game, "base game", "move", unit="A", to=(950, 450))
    game.act("plan", side="empire", dials={"Shuttle": "1 straight"})
    refused(game, "base game", "turn", unit="A", facing=20)
    assert unit(game, "A").facing == 10

import pytest

import kit
from tests.rulesets.agent_extraction.positions import battle, deploying, finish, load, picking
from tests.rulesets.checks import refused, told


def test_a1_initiative_adds_the_bonuses_and_rerolls_a_tie():
    game = kit.Game(load())
    refused(game, "A1", "choose_attacker")
    said = told(game.act("roll_initiative", blue=3, orange=1, dice=["2 3", "3 4", "1 4", "3 3"]))
    assert "5 + 3 = 8" in said and "tie" in said and "The blue fleet wins" in said


@pytest.mark.parametrize(("label", "side", "y"), [("Attack", "attacker", 43.5), ("Defend", "defender", 4.5)])
def test_a1_the_winner_chooses_who_attacks(label, side, y):
    game = kit.Game(scenario := load())
    game.act("roll_initiative", dice=["6 6", "1 1"])
    *_, prompt = scenario.rules.prompts(scenario.settings, game.view())
    choice = next(choice for choice in prompt.choices if choice.label.startswith(label))
    assert f"blue fleet chooses to {label.lower()}" in told(game.act(choice.action, **choice.args))
    assert (game.view().unit("Amber").side, game.view().unit("Amber").centre[1]) == (side, y)


def test_a1_ships_deploy_in_the_stand_in_zones():
    game = deploying()
    game.act("move", unit="Amber", to=(5, 8))
    assert "stand-in" in refused(game, "A1", "move", unit="Amber", to=(5, 8.1))
    refused(game, "A1", "move", unit="Fang", to=(5, 39.9))
    deploying(zone_depth=12).act("move", unit="Fang", to=(5, 36))
    refused(deploying(depth=60), "A1", "start_battle")


def test_ships_that_a_smaller_table_leaves_behind_deploy_in_their_zone():
    ships = battle(width=36, depth=24).view().force("attacker")
    assert all(0 < x < 36 and 16 <= y <= 24 for x, y in (ship.centre for ship in ships))


@pytest.mark.parametrize("ship", ["Bastion", "Dart", "Fang"])
def test_a2_the_agent_is_on_a_defending_tier_2_ship(ship):
    refused(picking(), "A2", "pick", ship=ship)


def test_a2_the_tier_is_a_setting():
    assert deploying("Dart", agent_tier=3).view("attacker").agent == "Dart"


@pytest.mark.parametrize(
    ("action", "args", "message"),
    [
        ("pick", {"ship": []}, "Choose one ship"),
        ("pick", {"ship": "Ambre"}, "Did you mean 'Amber'"),
        ("start_battle", {}, r"pick the agent's ship first \(A2\)"),
        ("add_squadron", {"side": "defender", "name": "Horde", "ships": 9}, "from 1 to 8"),
        ("edit_unit", {"unit": "Amber", "size": 3}, "no detail called 'size'"),
        ("edit_unit", {"unit": "Amber", "name": "Basalt"}, "Two things are called"),
    ],
)
def test_bad_input_names_its_cause(action, args, message):
    with pytest.raises(kit.KitError, match=message):
        picking().act(action, **args)


@pytest.mark.parametrize(
    ("settings", "message"), [({"last_turn": 5}, "before turn 6"), ({"zone_depth": 25}, "24")]
)
def test_settings_must_fit_together(settings, message):
    with pytest.raises(kit.KitError, match=message):
        load(**settings)


def test_a_blank_table_plays_to_a_result():
    game = kit.Game(load(), blank=True)
    game.act("add_squadron", side="defender", name="Line", ships=2)
    game.act("add_squadron", side="attacker", name="Raider", kind="boarding cruiser")
    game.act("choose_attacker", real_table=True)
    game.act("pick", ship="Line 2")
    game.act("start_battle")
    refused(game, "A1", "add_squadron", side="attacker", name="Late")
    assert len({ship.centre for ship in game.view().units}) == 5 and game.view().unit("Raider 3").assault == 4
    assert finish(game) == (1, 0)


def test_a1_no_seat_takes_the_winners_choice():
    game = kit.Game(load())
    with pytest.raises(kit.KitError, match="for the umpire to do"):
        game.act("choose_attacker", real_table=True, seat="attacker")
    game.act("roll_initiative", dice=["6 6", "1 1"], seat="attacker")
    with pytest.raises(kit.KitError, match="for the defender to do"):
        game.act("choose_attacker", real_table=True, seat="attacker")
    game.act("choose_attacker", seat="defender")
    assert game.view().phase == "pick"

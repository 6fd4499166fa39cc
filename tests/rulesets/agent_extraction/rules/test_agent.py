import pytest

import kit
from tests.rulesets.agent_extraction.positions import DICE, MISSES, attempt, battle, end_turn, finish
from tests.rulesets.checks import refused, told


def declared(**settings):
    game = battle(**settings)
    game.act("declare")
    return game


def test_sixes_explode_into_seven_successes_from_six_faces():
    dice = ["6,6,3", "6,4", "2", MISSES]
    first = declared().act("extract", ships=["Fang"], extra=-1, measured=True, dice=dice)[0]
    assert "7 successes from 3 dice" in first.text and first.faces == (6, 6, 3, 6, 4, 2)


@pytest.mark.parametrize(("stopped", "captured"), [(MISSES, True), ("4 1 1 1 1 1", False)])
def test_a3_a_capture_takes_twice_the_crew_and_leaves_the_agent_aboard(stopped, captured):
    game = declared()
    game.act("extract", ships=["Fang"], measured=True, dice=[*DICE["captured"][:2], stopped])
    view = game.view()
    assert view.mission.success and view.unit("Amber").captured == captured
    assert view.carrying == (view.unit("Amber") if captured else None)


def test_a3_ships_of_one_squadron_pool_their_dice_within_range():
    game = declared()
    game.act("move", unit="Fang", to=(28, 10.5))
    game.act("move", unit="Hook", to=(34.01, 4.5))
    assert '6.01"' in refused(game, "A3", "extract", ships=["Fang", "Hook"])
    refused(game, "A4", "extract", ships=["Fang", "Tyrant"], measured=True)
    game.act("move", unit="Hook", to=(34, 4.5))
    said = told(game.act("extract", ships=["Fang", "Hook", "Fang"], defence=9))
    assert "from 8 dice" in said and "from 9 dice" in said


def test_a_ship_boards_once_a_game_unless_that_is_switched_off():
    once, often = battle(), battle(boards_once=False)
    for game in (once, often):
        attempt(game, "repelled")
    once.act("declare")
    assert "already boarded" in refused(once, "A3", "extract", ships=["Fang"], measured=True)
    assert "the agent is out" in told(attempt(often, "extracted"))


def test_a4_the_agent_is_out_with_no_damage_and_the_squadron_names_a_carrier():
    game = declared()
    before = game.view().unit("Amber")
    game.act("extract", ships=["Fang"], measured=True, dice=DICE["extracted"])
    with pytest.raises(kit.KitError, match="A4"):
        game.act("end_turn")
    refused(game, "A4", "carry", ship="Tyrant")
    game.act("carry", ship="Talon")
    game.act("edit_unit", unit="Talon", name="Homeward")
    assert game.view().unit("Amber") == before and game.view().carrying.name == "Homeward"
    refused(game, "A4", "declare")


def test_a4_a_lone_boarder_carries_the_agent():
    game = declared()
    lines = game.act("extract", ships=["Tyrant"], defence=0, measured=True, dice=["4 1 1 1 1"])
    assert "Tyrant now carries the agent (A4)" in told(lines)


@pytest.mark.parametrize("how", ["weapons", "boarding", "capture"])
def test_a5_bars_other_attacks_on_that_ship_only(how):
    game = battle()
    refused(game, "A5", "attack", ship="Amber", how=how)
    game.act("attack", ship="Basalt", how=how)
    assert game.view().unit("Basalt").captured == (how == "capture") and not game.view().barred


def test_a5_may_be_read_to_bar_boarding_every_ship():
    game = battle(boarding_ban="every-ship")
    refused(game, "A5", "attack", ship="Dart", how="boarding")
    game.act("attack", ship="Dart")
    attempt(game, "repelled")
    assert "boards Dart" in told(game.act("attack", ship="Dart", how="boarding"))


def test_an_extraction_that_is_called_off_is_no_attempt():
    game = declared()
    game.act("call_off")
    refused(game, "A5", "attack", ship="Amber")
    assert finish(game) == (1, 0)


@pytest.mark.parametrize("how", ["weapons", "boarding"])
def test_a6_an_attack_after_a_failure_ends_all_attempts(how):
    game = battle()
    attempt(game, "repelled")
    game.act("attack", ship="Amber", how=how)
    end_turn(game, "6")
    refused(game, "A6", "declare")


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ({"ships": []}, "at least one ship"),
        ({"ships": ["Basalt"]}, "not one of the attacker's"),
        ({"ships": ["Fang"], "extra": -4}, "0 assault dice"),
        ({"ships": ["Fang"], "defence": 101}, "100"),
    ],
)
def test_a_bad_assault_names_its_cause(args, message):
    with pytest.raises(kit.KitError, match=message):
        declared().act("extract", measured=True, **args)

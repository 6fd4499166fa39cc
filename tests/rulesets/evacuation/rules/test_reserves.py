import pytest

import kit
from kit.rulesets.evacuation.rules import measuring, reserves
from kit.rulesets.evacuation.state import Squad
from tests.rulesets.checks import refused, told
from tests.rulesets.evacuation.positions import deployed, reserves_due, started


def needs(scenario, turn, **profile):
    return str(reserves.need(scenario.settings, Squad(name="Unit", side="attacker", **profile), turn))


def board(game):
    prompts = game.scenario.rules.prompts(game.scenario.settings, game.view())
    return next(prompt.board.rows for prompt in prompts if prompt.board)


@pytest.mark.parametrize(
    ("turn", "profile", "needed"),
    [
        (1, {}, "6"),
        (5, {}, "2+"),
        (6, {}, "no roll"),
        (1, {"slot": "heavy-support"}, "6"),
        (2, {"slot": "heavy-support"}, "6"),
        (3, {"slot": "heavy-support"}, "5+"),
        (1, {"slot": "fast-attack"}, "5+"),
        (1, {"transport": True}, "5+"),
        (1, {"scout": True}, "5+"),
        (1, {"move_through_cover": True}, "5+"),
        (1, {"scout": True, "move_through_cover": True}, "5+"),
        (4, {"transport": True, "scout": True, "move_through_cover": True}, "no roll"),
        (1, {"slot": "troops", "move": 12}, "6"),  # E7: bikes bought as Troops
    ],
)
def test_e5_to_e7_what_a_unit_needs(evacuation, turn, profile, needed):
    assert needs(evacuation, turn, **profile) == needed


def test_e5_the_board_says_what_is_needed_and_why_and_then_the_edge(evacuation):
    game = reserves_due(evacuation, 3, "Riders", "Siege tank")
    assert board(game) == (
        ("Riders", "3+", "Fast Attack +1, turn +2"),
        ("Siege tank", "5+", "Heavy Support -1, turn +2"),
    )
    refused(game, "E5", "end_turn")
    said = told(game.act("roll_reserves", dice=[3, 1, 4]))
    assert "Riders enters by the left edge" in said and "rolls 4: still in reserve (E5, E6)" in said
    refused(game, "E5", "roll_reserves")
    refused(game, "E5", "move", unit="Siege tank", to=(36, 44))


def test_e5_a_natural_six_always_arrives(evacuation):
    game = started(evacuation, keep=["Siege tank"])
    assert "natural 6) and rolls 6: it arrives" in told(game.act("roll_reserves", dice=[6, 2]))


def test_ruling_on_reserves_in_turn_one(evacuation):
    assert started(evacuation).view().phase == "reserves"
    assert started(evacuation, first_turn_reserves="no").view().phase == "battle"
    odds = evacuation.variant(first_turn_reserves="no").odds.arrival("troops")
    assert (odds[1], odds[2]) == pytest.approx((0, 2 / 6))


def test_ruling_on_a_natural_one(evacuation):
    sure = reserves_due(evacuation, 6, "Riders")
    sure.act("roll_reserves", dice=[2])  # just its edge
    unsure = reserves_due(evacuation, 6, "Riders", natural_one="fails")
    unsure.act("roll_reserves", dice=[1])
    assert sure.view().unit("Riders").on_table and unsure.view().unit("Riders").waiting


@pytest.mark.parametrize(
    ("face", "edge", "table"),
    [(1, "left", {}), (2, "far", {}), (5, "far", {}), (6, "right", {}), (3, "near", {"edge_3": "near"})],
)
def test_e8_a_unit_is_put_on_the_edge_that_it_rolled(evacuation, face, edge, table):
    game = reserves_due(evacuation, 2, "Siege tank", **table)
    assert f"{edge} edge, on the kit's stand-in table (E8)" in told(game.act("roll_reserves", dice=[6, face]))
    tank = game.view().unit("Siege tank")
    assert measuring.from_edge(evacuation.settings, edge, tank.centre) == pytest.approx(tank.radius)


def test_e8_it_goes_no_further_than_a_move_and_a_run_on_that_turn(evacuation):
    game = reserves_due(evacuation, 2, "Siege tank")
    game.act("roll_reserves", dice=[6, 1])
    game.act("move", unit="Siege tank", to=(16, 24))
    refused(game, "E8", "move", unit="Siege tank", to=(16.1, 24))
    game.act("end_turn")
    assert 'moves 14" to (30, 24), further than' in told(game.act("move", unit="Siege tank", to=(30, 24)))


@pytest.mark.parametrize(
    ("reading", "needed"),
    [("base-game", ["not yet", "3+", "3+", "no roll"]), ("scenario", ["6", "5+", "4+", "3+"])],
)
def test_ruling_on_deep_strikers_reserve_roll(evacuation, reading, needed):
    scenario = evacuation.variant(deep_strikers=reading)
    assert [needs(scenario, turn, deep_strike=True) for turn in (1, 2, 3, 4)] == needed


def test_e9_deep_strike_is_optional(evacuation):
    game = deployed(evacuation)
    game.act("choose_entry", unit="Drop squad", by="edge")
    with pytest.raises(kit.KitError, match="not an attacking unit with Deep Strike"):
        game.act("choose_entry", unit="Riders", by="deep-strike")
    game.act("start_battle", lead="Platoon", dice=[1, 2])
    assert ("Drop squad", "6", "no modifier") in board(game)
    refused(game, "E9", "choose_entry", unit="Drop squad", by="deep-strike")
    refused(game, "E9", "deep_strike", unit="Drop squad", to=(36, 30))

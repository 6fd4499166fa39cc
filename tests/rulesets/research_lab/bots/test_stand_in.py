"""The kit's model of moving and shooting in this scenario."""

import pytest

from kit.bots.firefight import MODEL
from kit.simulation.match import Match
from tests.rulesets.checks import refused, told
from tests.rulesets.research_lab.positions import begun, blue_to_go, blues_go, points


def offered(game, folded=""):
    prompts = game.scenario.rules.prompts(game.scenario.settings, game.view())
    return [choice.label for prompt in prompts if prompt.folded == folded for choice in prompt.choices]


def test_a_unit_enters_within_a_run_and_that_is_its_go():
    game = blue_to_go(begun())
    assert 'a run is 10"' in refused(game, "L4", "move", unit="Azure", to=(4, 24))
    refused(game, MODEL, "move", unit="Amber", to=(68, 10))
    game.act("move", unit="Azure", to=(4, 19), dice="blue")
    assert "had its go" in refused(game, MODEL, "move", unit="Azure", to=(4, 22))


def test_the_first_wave_cannot_wait_and_the_rest_need_no_order():
    game = blue_to_go(begun())
    for unit in ("Azure", "Cobalt"):
        game.act("hold_fire", unit=unit, dice="blue")
    refused(game, "L5", "hold_fire", unit="Indigo")
    assert offered(game) == ["Bring on Indigo"]
    assert offered(game, "Orders for Navy") == ["Bring on Navy"]

    game = blue_to_go(begun())
    game.act("enter", units=["Azure"], dice="blue")
    game.act("enter", units=["Cobalt"])
    assert {unit.side for unit in game.view().ready()} == {"orange"}
    refused(game, MODEL, "end_turn")
    game.act("enter", units=["Amber", "Copper"])
    assert offered(game) == ["End turn 1"]
    game.act("end_turn")
    assert len(game.view().ready()) == 8


def test_a_go_is_offered_in_a_few_lines_and_only_the_first_die_is_logged():
    game = blues_go(Azure=(18, 20), Amber=(30, 20))
    assert offered(game) == ["Go for Generator 1", "Shoot Amber", "Hold fire"]
    assert offered(game, "Orders for Navy") == ["Go for Generator 1", "Stay here"]
    assert (game.log()[-1].text, game.log()[-1].faces) == (
        "The order die shows who goes next.",
        ("order die:blue",),
    )
    assert len(game.act("hold_fire", unit="Navy", dice="blue")) == 1
    game.act("move", unit="Azure", to=(20, 20))
    assert offered(game) == ["Shoot Amber", "Hold fire"]


def test_a_first_wave_that_an_edit_has_left_short_is_still_brought_on():
    game = blue_to_go(begun(army_counted_in="order-dice"))
    game.act("enter", units=["Azure"], dice="blue")
    game.act("enter", units=["Cobalt", "Amber", "Copper"])
    game.act("edit_unit", unit="Navy", order_dice=4)
    assert offered(game) == ["Bring them on"]
    assert Match.of(game.scenario, view=game.view()).outcome(1, 1).turns >= 6


def test_a_carrier_leaves_within_a_run_and_not_after_a_move():
    game = blues_go(Azure=[(18, 33), (4, 25)])
    assert 'a run is 10"' in refused(game, "L7", "carry_off", unit="Azure")
    game.act("move", unit="Azure", to=(4, 21))
    assert "Azure leaves with Generator 1" not in offered(game)
    refused(game, MODEL, "carry_off", unit="Azure")

    game = blues_go(Azure=[(18, 33), (4, 21)])
    assert "Azure leaves with Generator 1" in offered(game)
    game.act("carry_off", unit="Azure")
    assert points(game) == (3, 0) and len(game.view().ready()) == 7


def test_a_generator_is_handled_only_on_the_units_own_go():
    game = blues_go(Azure=(18, 33), Amber=(54, 33))
    refused(game, MODEL, "drop", unit="Amber")
    game.act("drop", unit="Azure")
    assert "Azure picks up Generator 1" in offered(game)


def test_a_carrier_cannot_cut_through_the_lab():
    game = blues_go(Azure=[(18, 33), (29, 35)])
    assert "through the lab" in refused(game, "L12", "move", unit="Azure", to=(36, 29))
    game.act("move", unit="Azure", to=(29, 27))


def test_shots_are_tested_by_each_field_before_the_roll_to_hit():
    game = blues_go(Azure=(13, 33), Amber=(30, 33))
    dice = ["1 2 3 7 8", "1 6 9", "1 6", "9", "blue"]
    log = told(game.act("open_fire", unit="Azure", target="Amber", dice=dice))
    assert "Generator 1 lets 3 of 5" in log and "Generator 2 lets 2 of 3" in log and "1 of 2 hit" in log
    assert len(game.view().unit("Amber").models) == 4


def test_shots_that_are_all_deflected_roll_nothing_more():
    game = blues_go(Azure=(18, 20), Amber=(18, 33))
    log = told(game.act("open_fire", unit="Azure", target="Amber", dice=["7 8 9 10 7", "blue"]))
    assert "Every shot is deflected" in log and "hit" not in log


def test_a_carrier_that_is_shot_down_drops_its_generator():
    game = blues_go(Azure=(18, 20), Rust=(18, 33))
    game.act("open_fire", unit="Azure", target="Rust", dice=["1 1 1 1 1", "1 1 1 1 1", "9 9 9 9 9", "blue"])
    assert points(game) == (0, 0) and len(game.view().loose()) == 4


@pytest.mark.parametrize(("place", "cover", "save"), [((36, 35), 2, 7), ((36, 35), 0, 5), ((36, 31.5), 2, 5)])
def test_the_lab_shelters_a_unit_that_is_mostly_inside(place, cover, save):
    game = blues_go(settings={"lab_cover": cover}, Azure=(36, 20), Amber=place)
    log = told(game.act("open_fire", unit="Azure", target="Amber", dice=["1 9 9 9 9", "1", "blue"]))
    assert f"saves 1 of 1, on {save} or less" in log

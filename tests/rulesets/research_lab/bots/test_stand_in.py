"""The kit's model of moving and shooting in this scenario."""

import math

import pytest

import kit
from kit.bots import playout
from kit.bots.firefight import MODEL
from kit.display.scene import Area, Disc
from kit.rules import geometry
from kit.rules.actions import Move
from kit.rulesets.research_lab.rules import battle, lab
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
    assert offered(game, "Orders for Navy") == ["Go for the lab", "Stay here"]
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
    assert "from Azure to Amber" in log and "Every shot is deflected" in log and "hit" not in log


def test_a_carrier_that_is_shot_down_drops_its_generator():
    game = blues_go(Azure=(18, 20), Rust=(18, 33))
    game.act("open_fire", unit="Azure", target="Rust", dice=["1 1 1 1 1", "1 1 1 1 1", "9 9", "9", "blue"])
    assert points(game) == (0, 0) and len(game.view().loose()) == 4


@pytest.mark.parametrize(("place", "cover", "save"), [((36, 35), 2, 7), ((36, 35), 0, 5), ((36, 31.5), 2, 5)])
def test_the_lab_shelters_a_unit_that_is_mostly_inside(place, cover, save):
    game = blues_go(settings={"lab_cover": cover}, Azure=(36, 20), Amber=place)
    log = told(game.act("open_fire", unit="Azure", target="Amber", dice=["1 9 9 9 9", "1", "blue"]))
    assert f"saves 1 of 1, on {save} or less" in log


def test_the_lab_hides_a_unit_until_it_falls():
    game = blues_go(Azure=(27, 37), Amber=(45, 37))
    assert "lab hides Amber from Azure" in refused(game, MODEL, "open_fire", unit="Azure", target="Amber")
    assert "Shoot Amber" not in offered(game, "Orders for Azure")
    game.act("set_lab_damage", damage=50, umpire=True)
    assert "Shoot Amber" in offered(game, "Orders for Azure")


def test_an_assault_is_one_tap_like_a_shot_and_can_win_a_generator():
    game = blues_go(Azure=(18, 27), Rust=(18, 33))
    assert {"Assault Rust", "Shoot Rust"} <= set(offered(game))
    game.act("assault", unit="Azure", target="Rust", dice=["1 1 9 9 9", "9 9", "9 9 9", "blue"])
    assert not game.view().unit("Rust").models and len(game.view().loose()) == 4


@pytest.mark.parametrize("across", [31, 41])
def test_losses_come_first_from_outside_the_lab_on_either_side_of_it(across):
    game = blues_go(Azure=(across, 20), Amber=(across, 36.6))
    game.act("move_generator", generator="Generator 2", to=(60, 45), umpire=True)
    game.act("move_generator", generator="Generator 3", to=(60, 45), umpire=True)
    game.act("open_fire", unit="Azure", target="Amber", dice=["1 1 1 1 9", "9 9 9 9", "blue"])
    assert lab.control(game.scenario.settings, game.view()).why == "held by Amber"


def test_a_hit_on_the_lab_does_what_a_die_and_the_strike_value_beat_its_threshold_by():
    game = blues_go(settings={"damage_value": 6}, Azure=(36, 22), Cobalt=(36, 35))
    assert "only from outside" in refused(game, MODEL, "fire_at_lab", unit="Cobalt")
    assert "guns reach" in refused(game, MODEL, "fire_at_lab", unit="Navy")
    log = told(game.act("fire_at_lab", unit="Azure", dice=["1 2 3 9 9", "10 6 5", "blue"]))
    assert "6 of 6" in log and "lab is destroyed" in log and points(game) == (0, 0)
    assert game.view().unit("Azure").order == "used"


def outlines(game, role):
    shapes = game.scenario.rules.scene(game.scenario.settings, game.view()).shapes
    return [shape for shape in shapes if isinstance(shape, Area | Disc) and shape.role == role]


def test_a_carriers_ring_stops_at_the_lab():
    game = blues_go(Azure=[(18, 33), (27, 35)])
    start, run = game.view().unit("Azure").centre, outlines(game, "ring")[-1]
    lengths = [math.dist(start, edge) for edge in run.outline]
    assert min(lengths) == pytest.approx(5 - 1.5, abs=0.1) and max(lengths) == pytest.approx(10)
    for edge, length in list(zip(run.outline, lengths, strict=True))[::9]:
        to = geometry.towards(start, geometry.bearing_of(start, edge), length - 0.05)
        take = playout.silently(game.scenario.rules, game.scenario.settings, "1")
        assert take(game.view(), Move(battle.move, unit="Azure", to=to)).unit(
            "Azure"
        ).centre == pytest.approx(to)


def test_rough_ground_shortens_an_entry_and_the_zone_that_is_shown():
    game = kit.Game(kit.load("research-lab"), seed=1)
    game.act("add_terrain", name="Wall", kind="ruin", at=(6, 16), width=12, depth=4)
    game.act("choose_corners", left="blue")
    game.act("start_battle")
    zone = next(each for each in outlines(blue_to_go(game), "zone") if each.side == "blue")
    assert max(y for x, y in zone.outline if x < 0.5) == pytest.approx(18, abs=0.01)
    assert "less over rough ground" in refused(game, "L4", "move", unit="Azure", to=(2.2, 18))
    game.act("move", unit="Azure", to=(2.2, 16))

"""L1 to L6."""

import math
from itertools import combinations

import pytest

import kit
from kit.rulesets.research_lab.rules import corners
from tests.rulesets.checks import refused, told
from tests.rulesets.research_lab.positions import begun, in_turn, points, walk

LAB = kit.load("research-lab")


def said(game):
    return " ".join(prompt.text for prompt in LAB.rules.prompts(game.scenario.settings, game.view()))


@pytest.mark.parametrize(
    ("settings", "walls"),
    [
        ({}, (32, 32, 40, 38)),
        ({"lab_face": "front"}, (32, 38, 40, 44)),
        ({"lab_width": 10, "lab_depth": 4, "lab_shift": -6}, (25, 34, 35, 38)),
    ],
)
def test_l1_places_the_lab(settings, walls):
    assert LAB.variant(**settings).settings.lab == walls


def test_a_lab_or_generator_off_the_table_is_an_error():
    with pytest.raises(kit.KitError, match="lab off the table"):
        LAB.variant(lab_face="front", lab_depth=11)
    with pytest.raises(kit.KitError, match="'inner_inset' can be at most 36"):
        LAB.variant(inner_inset=37)


def test_l2_places_the_generators():
    assert [each.at for each in kit.Game(LAB).view().generators] == [(18, 33), (30, 33), (42, 33), (54, 33)]


@pytest.mark.parametrize(
    ("action", "args"),
    [
        ("remove_terrain", {}),
        ("move_terrain", {"to": (36, 9.5)}),
        ("edit_terrain", {"kind": "crater"}),
        ("edit_terrain", {"depth": 10}),
    ],
)
def test_l3_warns_but_does_not_refuse_when_the_corners_see_each_other(action, args):
    game = kit.Game(LAB)
    game.act("choose_corners", left="blue")
    assert "see each other" not in said(game)
    game.act(action, terrain="Ruin", **args)
    assert "see each other" in said(game)
    assert 'about 15" deep (L3)' in told(game.act("start_battle"))


def test_a_blank_set_up_can_be_played_to_its_result():
    game = kit.Game(LAB, blank=True)
    ruin = next(p for p in LAB.rules.prompts(LAB.settings, game.view()) if p.rule == "L3").choices[0]
    game.act(ruin.action, **ruin.args)
    assert corners.sight_line(LAB.settings, game.view()) is None
    refused(game, "L4", "start_battle")
    game.act("choose_corners")
    assert "Blue has no units" in refused(game, "base game", "start_battle")
    for side in LAB.sides:
        game.act("add_unit", side=side, name=side)
    while not game.over:
        green = next(iter(LAB.rules.prompts(LAB.settings, game.view()))).choices[0]
        game.act(green.action, **green.args)
    assert game.score().winner == "draw"


@pytest.mark.parametrize(("face", "left"), [(5, "blue"), (6, "orange")])
def test_l4_corners_may_be_diced_for(face, left):
    game = kit.Game(LAB)
    game.act("choose_corners", dice=[face])
    assert game.view().left_corner == left


def test_l4_nothing_starts_on_the_table():
    game = kit.Game(LAB)
    game.act("choose_corners", left="blue")
    refused(game, "L4", "move", unit="Azure", to=(5, 5))
    game.act("move", unit="Azure", to=(5, 5), umpire=True)
    assert "Azure" in refused(game, "L4", "start_battle")


def test_l4_units_enter_by_either_edge_of_their_own_corner():
    game = begun(left="orange")
    refused(game, "L4", "choose_corners", left="blue")
    refused(game, "L4", "move", unit="Azure", to=(5, 5))
    refused(game, "L4", "move", unit="Amber", to=(3, 28))
    refused(game, "L4", "move", unit="Amber", to=(28, 3))
    assert "(L4)" in told(walk(game, "Amber", (3, 24)))
    assert "(L4)" in told(walk(game, "Copper", (24, 3)))
    assert "(L4)" in told(walk(game, "Azure", (67, 5)))


def test_units_that_the_kit_brings_on_do_not_overlap():
    units = in_turn().view().standing()
    assert len(units) == 8
    assert all(math.dist(a, b) >= 1 for a, b in combinations([m for u in units for m in u.models], 2))


def test_a_unit_that_cannot_move_can_still_be_brought_on():
    game = begun()
    game.act("edit_unit", unit="Azure", move=0)
    game.act("enter", units=["Azure"])
    assert game.view().unit("Azure").on_table
    refused(game, "L4", "enter", units=["Azure"])


def test_l5_half_must_enter_on_turn_1_and_the_rest_wait():
    game = begun()
    game.act("enter", units=["Azure", "Amber", "Copper"])
    assert "Blue must still bring on 1 unit" in refused(game, "L5", "end_turn")
    refused(game, "L5", "move", unit="Ember", to=(66, 6))
    game.act("enter", units=["Navy"])
    for _ in range(3):
        game.act("end_turn")
    game.act("enter", units=["Ember"], dice=[])
    assert game.view().unit("Ember").on_table and game.view().unit("Rust").waiting


@pytest.mark.parametrize(
    ("odd_army", "counted_in", "wave"),
    [("up", "units", 2), ("down", "units", 1), ("up", "order-dice", 3), ("down", "order-dice", 2)],
)
def test_half_an_odd_army(odd_army, counted_in, wave):
    game = kit.Game(LAB.variant(odd_army=odd_army, army_counted_in=counted_in))
    game.act("remove_unit", unit="Navy")
    game.act("edit_unit", unit="Azure", order_dice=3)
    game.act("choose_corners", left="blue")
    game.act("start_battle")
    assert corners.owed(game.scenario.settings, game.view(), "blue") == wave
    game.act("enter", units=["Azure"])
    assert corners.owed(game.scenario.settings, game.view(), "blue") == (
        (odd_army, counted_in) == ("up", "units")
    )


def test_l6_six_turns_then_a_roll_for_one_more():
    game = in_turn(6)
    assert "no extra turn" in told(game.act("end_turn", dice=[5])) and game.over
    game.undo(agreed=True)
    game.act("end_turn", dice=[6])
    assert game.status() == "Turn 7: an extra turn"
    game.act("end_turn", dice=[])
    assert game.over


def test_l6_ignores_break_points():
    game = in_turn()
    for unit in game.view().force("orange"):
        game.act("lose", unit=unit.name, models=unit.size)
    game.act("end_turn")
    assert not game.over and points(game) == (0, 0)


def test_the_umpire_sets_the_turn_within_the_game():
    game = in_turn()
    game.act("set_turn", turn=7, umpire=True)
    assert game.view().turn == 7
    with pytest.raises(kit.KitError, match="from 1 to 7"):
        game.act("set_turn", turn=8, umpire=True)

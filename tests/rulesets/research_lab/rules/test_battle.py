"""Entering, and the first wave: L4 and L5."""

import math
from itertools import combinations

import pytest

import kit
from kit.rulesets.research_lab.rules import corners
from tests.rulesets.checks import refused, told
from tests.rulesets.research_lab.positions import begun, in_turn, walk

LAB = kit.load("research-lab")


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

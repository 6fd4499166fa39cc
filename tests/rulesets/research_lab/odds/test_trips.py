"""The race's trips, against the referee."""

import pytest

import kit
from kit.rules import geometry
from kit.rulesets.research_lab.odds import trips
from kit.rulesets.research_lab.rules import corners
from tests.rulesets.research_lab.positions import begun, in_turn, points, walk

LAB = kit.load("research-lab")


def test_a_model_that_sprints_the_quickest_route_is_home_when_the_race_says():
    game = begun(first_wave=25)
    run = trips.from_corner(LAB.settings, corners.edges(LAB.settings, game.view(), "blue"), (18, 33), 15, 1)
    game.act("lose", unit="Azure", models=4)
    game.act("enter", units=["Amber"])
    for inches in (14.5, 26.5, 14.5):
        game.act(
            "move",
            unit="Azure",
            to=geometry.towards(run.start, geometry.bearing_of(run.start, (18, 33)), inches),
        )
        assert points(game)[0] == 2 * (game.view().turn >= run.reached)
        game.act("end_turn")
    game.act("carry_off", unit="Azure")
    assert game.view().turn == run.home


@pytest.mark.parametrize("paces", [2, 3])
def test_a_games_own_unit_is_there_and_home_when_the_race_says(paces):
    game = in_turn()
    game.act("lose", unit="Azure", models=4)
    walk(game, "Azure", (18, 25))
    view = game.view()
    trip = trips.quickest(LAB.settings, view, view.generator("Generator 1"), "blue", paces)
    walk(game, "Azure", trip.goal)
    assert (game.view().turn, points(game)) == (trip.reached, (2, 0))
    gate = corners.gate(corners.edges(LAB.settings, view, "blue"), trip.goal)
    for _ in range(trip.home - trip.reached - 1):
        game.act("end_turn")
        unit = game.view().unit("Azure")
        assert unit.gap(gate) > trip.stride
        walk(
            game, "Azure", geometry.towards(unit.centre, geometry.bearing_of(unit.centre, gate), trip.stride)
        )
    game.act("end_turn")
    assert game.view().unit("Azure").gap(gate) <= trip.stride
    game.act("carry_off", unit="Azure")
    assert game.view().turn == trip.home

"""Missions whose answers are known beforehand, really played: a mirror, a rigged one, and one that needs no play."""

from random import Random

import pytest

import kit
from kit.bots.studies import wins
from kit.rules.geometry import centre
from kit.simulation import scenario_check
from kit.simulation.findings import Experiment
from kit.simulation.match import Match
from tests.rulesets.custom.positions import begun, written

# Both sides score for each enemy model. With equal points it is a mirror.
DUEL = """
width = 24
depth = 16
unit = [{{ name = "Squad", size = 20 }}]
deploy = [{{ zone = "own edge", within = 6 }}]
score = [
  {{ side = "blue", what = "destroyed", counting = "models" }},
  {{ side = "red", what = "destroyed", counting = "models", points = {points} }},
]
length = {{ turns = 1 }}
"""
RACE = """
width = 30
depth = 30
unit = [{{ name = "Squad", count = 2 }}]
terrain = [{{ name = "Ruin", ground = "ruin", at = [10, 12], width = 5, depth = 4, mirrored = true }}]
objective = [{{ at = [[8, 15], [22, 15]] }}]
hold = [{{ by = "more-models" }}]
deploy = [{{ units = 1, zone = "own edge", within = 6 }}]
arrive = [{{ needs = 3 }}]
turns = {{ order = "{order}" }}
score = [{{ what = "held", points = 3 }}, {{ what = "destroyed", counting = "models" }}]
length = {{ turns = 2 }}
"""
# The attacker cannot cross the table in time, and the defender wins ties.
TOO_FAR = """
sides = ["attacker", "defender"]
unit = [{ name = "Squad" }]
objective = [{ at = [36, 44] }]
hold = [{}]
deploy = [{ zone = "own edge", within = 6 }]
score = [{ side = "attacker", what = "held" }]
victory = { otherwise = "defender" }
length = { turns = 2 }
"""


def checked(scenario, games):
    *_, finding = scenario_check.check(Experiment(Match.of(scenario), games, 1))
    return finding, {claim.question: claim.answer for claim in finding.claims}


def share(scenario, games, seed):
    return scenario.simulate(games, seed).estimate(wins("blue"))


@pytest.mark.parametrize("order", ["shared", "whole"])
def test_a_mirror_is_even(order):
    blue = share(written(RACE.format(order=order)), 200, 1)
    assert blue.low < 0.5 < blue.high


def turned_round(mission, state):
    """The same position with the sides swapped, as seen from the other edge."""
    other = {side: mission.enemy(side) for side in mission.sides} | {"": ""}
    units = [u.but(side=other[u.side], models=tuple(map(mission.mirrored, u.models))) for u in state.units]
    markers = [
        m.but(
            at=mission.mirrored(m.at),
            owner=other[m.owner],
            keeper=other[m.keeper],
            passed=tuple(map(other.get, m.passed)),
        )
        for m in state.markers
    ]
    turn = {"first": other[state.first], "playing": other[state.playing]}
    return state.but(
        units=tuple(units), markers=tuple(markers), goes=tuple(map(other.get, state.goes)), **turn
    )


@pytest.mark.parametrize("name", ["breakout", "ground-held", "last-stand", "salvage", "three-ridges"])
def test_either_side_makes_the_same_moves_in_the_same_position(name):
    scenario = kit.load(name)
    mission, whole, same = scenario.mission, scenario.whole_game, []
    for state in (step.state for step in Match.of(scenario).game(1, 1).steps):
        if state.phase == "play" and not (state.over or state.marched):
            [side] = whole.due(scenario.settings, state)
            mine, theirs = (
                whole.style(who, "balanced").choose(scenario.settings, view, Random(1)).args.get("to", {})
                for who, view in ((side, state), (mission.enemy(side), turned_round(mission, state)))
            )
            same += [
                theirs.get(unit) == pytest.approx(mission.mirrored(to), abs=1e-3) for unit, to in mine.items()
            ]
    assert sum(same) > 0.9 * len(same) > 10  # exact ties may fall either way


@pytest.mark.parametrize("name", ["core-recovery", "signal-posts"])
def test_the_kit_puts_mirrored_forces_down_opposite_each_other(name):
    game = begun(name)
    for blue, red in zip(game.view().force("blue"), game.view().force("red"), strict=True):
        assert game.scenario.mission.mirrored(centre(red.models)) == pytest.approx(blue.centre, abs=1.01)


@pytest.mark.slow
def test_a_rigged_mission_is_caught_and_its_mend_works():
    rigged = written(DUEL.format(points=2))
    finding, said = checked(rigged, 24)
    assert said["Is it fair?"].startswith("No") and share(rigged, 100, 7).high < 0.4
    mended = rigged.variant(**finding.proposal)
    assert 0.7 < mended.settings.score_2_points / mended.settings.score_1_points < 1.4
    assert 0.4 < share(mended, 200, 7).value < 0.6


def test_a_mission_that_is_won_by_doing_nothing_is_reported():
    question = "Can a side win by doing nothing?"
    assert checked(written(TOO_FAR), 2)[1][question].startswith("Yes: the defender.")

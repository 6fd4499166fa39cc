"""The computer players."""

import math
from dataclasses import replace
from itertools import combinations, product
from random import Random
from statistics import fmean, stdev

import pytest

import kit
from kit.rulesets.research_lab.bots import openings
from kit.rulesets.research_lab.bots.styles import CAMP, CARRY, GRAB
from kit.rulesets.research_lab.rules import lab
from kit.simulation.match import Match
from tests.rulesets.research_lab.positions import begun, blue_to_go, blues_go, in_turn, points, walk


def choice_of(style, game):
    return game.scenario.whole_game.style("blue", style).choose(
        game.scenario.settings, game.view(), Random(1)
    )


def played(blue, orange, number=1, **settings):
    return Match.of(kit.load("research-lab").variant(**settings), {"blue": blue, "orange": orange}).game(
        1, number
    )


def test_carry_off_takes_a_generator_home_and_grab_and_hold_does_not():
    for style, gone in ((GRAB, 0), (CARRY, 1)):
        assert [each.claim for each in played(style, "random").view().generators].count("blue-off") == gone


def test_campers_are_in_the_lab_sooner_and_have_generators_later():
    def first_turns(style):
        game = played(style, "random")
        views = [step.state for step in game.steps]
        in_lab = next(v.turn for v in views if lab.control(game.scenario.settings, v).side == "blue")
        return in_lab, next(v.turn for v in views if any(unit.carrying for unit in v.force("blue")))

    (camp_lab, camp_generator), (grab_lab, grab_generator) = first_turns(CAMP), first_turns(GRAB)
    assert camp_lab < grab_lab and grab_generator < camp_generator


@pytest.mark.parametrize(("lab_vp", "score"), [(3, (3, 0)), (1, (2, 0))])
def test_on_the_last_turn_a_carrier_trades_its_generator_for_a_lab_that_is_worth_more(lab_vp, score):
    game = blues_go(6, {"lab_vp": lab_vp}, Azure=[(18, 33), (36, 26)])
    for unit in ("Cobalt", "Indigo", "Navy"):
        game.act("hold_fire", unit=unit, dice="blue")
    while game.view().drawn == "blue":
        game.take(choice_of(GRAB, game))
    assert points(game) == score


def test_no_unit_ends_a_move_on_top_of_another():
    for number, styles in enumerate([(CAMP, CAMP), (GRAB, CARRY), ("random", CAMP)], 1):
        for step in played(*styles, number).steps:
            for one, other in combinations(step.state.standing(), 2):
                assert min(math.dist(*pair) for pair in product(one.models, other.models)) >= 2 * one.radius


def test_a_unit_walks_up_to_a_weaker_carrier_and_assaults_it():
    game = blues_go(5, Azure=(18, 22), Rust=[(18, 33), (18, 32)], Cobalt=(36, 35))
    for name in ("Generator 2", "Generator 3", "Generator 4"):
        game.act("hold", generator=name, holder="orange-off", umpire=True)
    assert game.take(choice_of(CARRY, game))[0].text.startswith("Azure moves")
    assert repr(choice_of(CARRY, game)) == "assault({'unit': 'Azure', 'target': 'Rust'})"


@pytest.mark.parametrize(("damage_value", "action"), [(3, "fire_at_lab"), (50, "open_fire")])
def test_the_lab_is_shot_at_only_if_the_enemy_has_it_and_it_can_be_felled(damage_value, action):
    game = blues_go(6, {"damage_value": damage_value}, Azure=(36, 19), Amber=(36, 36))
    game.act("move", unit="Azure", to=(36, 20))
    assert choice_of(CARRY, game).name == action


def test_the_search_is_offered_nothing_before_contact_and_both_attacks_after():
    def candidates(game):
        return {
            m.name for m in game.scenario.whole_game.candidates(game.scenario.settings, game.view(), "blue")
        }

    assert not candidates(blue_to_go(begun()))
    assert {"assault", "open_fire"} <= candidates(blues_go(Azure=(36, 20), Amber=(36, 26)))


@pytest.mark.parametrize(
    ("places", "off", "ending"),
    [
        ({"Azure": (34, 36), "Amber": (38.5, 36)}, {}, "Lab contested, generators level"),
        ({"Azure": (34, 36)}, {1: "orange-off"}, "Lab against generators, level"),
        ({"Azure": (34, 36)}, {1: "orange"}, "Blue wins by the lab"),
        ({}, {1: "orange"}, "Orange has more generators"),
        ({}, {1: "orange", 2: "blue-off"}, "Blue has carried more off"),
    ],
)
def test_the_ending_names_what_decided_the_game(places, off, ending):
    game = in_turn()
    for unit, place in places.items():
        walk(game, unit, place)
    for number, holder in off.items():
        game.act("hold", generator=f"Generator {number}", holder=holder)
    assert game.scenario.whole_game.ending(game.scenario.settings, game.view()) == ending


@pytest.mark.parametrize("style", [CARRY, GRAB, CAMP])
def test_on_a_symmetrical_table_swapping_corners_changes_no_game(style):
    scenario = kit.load("research-lab")
    even = tuple(piece for piece in scenario.example.terrain if piece.name not in ("Crater", "Rise"))
    start = scenario.rules.start(scenario.settings, scenario.example.but(terrain=even))
    left, right = (
        Match.of(
            scenario, dict.fromkeys(scenario.sides, style), start.but(left_corner=side, corners_settled=True)
        )
        for side in scenario.sides
    )
    assert [left.outcome(1, n) for n in range(12)] == [right.outcome(1, n) for n in range(12)]


def test_a_mirror_match_is_even():
    results = kit.load("research-lab").simulate(120, seed=1, styles={"blue": GRAB, "orange": GRAB})
    margin = [game.scores[0] - game.scores[1] for game in results.outcomes]
    assert sum(map(bool, margin)) > 30  # enough games are decided for a bias to show
    assert abs(fmean(margin)) < 1.96 * stdev(margin) / math.sqrt(len(margin))


def test_remembering_the_openings_changes_no_game(monkeypatch):
    scenario = kit.load("research-lab")
    fast = replace(scenario, example=scenario.example.with_unit(scenario.example.unit("Navy").but(move=7)))
    matches = [Match.of(each) for each in (scenario, fast, scenario.variant(rough_going=1))]

    def logs():
        return [match.game(1, number).log() for match in matches for number in (1, 2)]

    remembered = logs()
    monkeypatch.setattr(openings, "remembered", lambda script, view, choose: choose())
    assert logs() == remembered

"""The computer players."""

import math
from itertools import combinations, product
from random import Random

import pytest

import kit
from kit.rulesets.research_lab.bots.styles import CAMP, CARRY, GRAB
from kit.rulesets.research_lab.rules import lab
from kit.simulation.match import Match
from tests.rulesets.research_lab.positions import blues_go, points


def choice_of(style, game):
    return game.scenario.whole_game.style("blue", style).choose(
        game.scenario.settings, game.view(), Random(1)
    )


def played(blue, orange, number=1, **settings):
    return Match.of(kit.load("research-lab").variant(**settings), {"blue": blue, "orange": orange}).game(
        1, number
    )


def test_only_carry_off_takes_a_generator_home():
    for style, gone in ((GRAB, 0), (CARRY, 1), (CAMP, 0)):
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

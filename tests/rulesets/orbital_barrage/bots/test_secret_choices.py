"""Where to aim, against squads that dodge."""

import numpy as np
import pytest

import kit
from kit.core.errors import KitError
from kit.rulesets.orbital_barrage.bots import secret_choices
from kit.rulesets.orbital_barrage.settings import ATTACKER, DEFENDER
from kit.rulesets.orbital_barrage.state import Barrage, Objective, Trooper
from kit.simulation.answers import answer
from kit.simulation.findings import Experiment
from kit.simulation.match import Match

BARRAGE = kit.load("orbital-barrage")
LONE = Trooper(name="Lone", side=ATTACKER).but(models=((36, 24),), placed=True)


def position(*units):
    return Barrage(units=units, objectives=(Objective(name="Goal", at=(36, 0)),), phase="plot", turn=2)


def struck(aim, unit=LONE, **settings):
    rules = BARRAGE.variant(**settings).settings
    return secret_choices.struck_dodging(rules, "heavy", np.array([aim], dtype=float), unit)[0]


def standing(aim, at):
    return 1 - BARRAGE.odds.strike("heavy", aim, [at])[0]


def test_a_model_on_the_aim_point_is_struck_as_its_dash_test_and_the_scatter_say():
    assert struck((36, 24), LONE.but(order_dice=0)) == pytest.approx(0.4)
    assert struck((36, 24), dash_move=20) == pytest.approx(0.3 * 0.4)
    assert struck((36, 24), LONE.but(pins=2), dash_move=20) == pytest.approx(0.5 * 0.4)
    assert struck((36, 24)) == pytest.approx(0.3 * 0.4 + 0.7 * standing((36, 24), (36, 34)), abs=1e-4)


def test_a_model_that_is_too_far_from_the_aim_point_cannot_dash():
    assert struck((36, 18)) == pytest.approx(standing((36, 18), (36, 24)))


def test_a_defender_under_the_meteor_counts_once_against_the_aim():
    others = LONE, LONE.but(name="Other", models=((20, 24),))
    friend = LONE.but(name="Friend", side=DEFENDER, models=((36, 18),))

    def payoff(*units):
        dilemma = secret_choices.pose(BARRAGE.settings, position(*units))
        row = dilemma.odds[[option.at for option in dilemma.options].index((36, 18))]
        return sum(pays for pays, each in zip(row, dilemma.answers, strict=True) if "stands" in each.name)

    assert payoff(*others) - payoff(*others, friend) == pytest.approx(0.4)


def test_a_squad_that_cannot_move_is_best_aimed_at_every_time():
    view = position(LONE.but(move=0, order_dice=0))
    *_, solved = answer(secret_choices.AIM, Experiment(Match.of(BARRAGE, view=view), 1, 1))
    assert solved.mix(DEFENDER)["F-4"] == pytest.approx(1)
    assert solved.value.value == pytest.approx(0.4) and solved.given_away.value == 0


def test_the_examples_defender_gains_by_varying_its_aim():
    solved = BARRAGE.secret_choice()
    assert 0 < solved.given_away.value < solved.value.value and "of a simulated game" in repr(solved)
    assert sum(solved.mix(DEFENDER).values()) == pytest.approx(1)


def test_with_no_meteors_there_is_no_choice():
    with pytest.raises(KitError, match="never comes up"):
        BARRAGE.variant(light_meteors=0, heavy_meteors=0).secret_choice()


@pytest.mark.parametrize(
    ("changes", "error"),
    [({"real_table": True}, "real table"), ({"turn": 7, "phase": "battle"}, "replay back")],
)
def test_a_game_with_nothing_to_aim_at_says_why(changes, error):
    match = Match.of(BARRAGE, view=position(LONE).but(**changes))
    with pytest.raises(KitError, match=error):
        list(answer(secret_choices.AIM, Experiment(match, 1, 1)))

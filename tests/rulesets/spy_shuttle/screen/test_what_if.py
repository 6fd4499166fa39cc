import pytest

import kit
from kit.rulesets.spy_shuttle.rules.damage import Harm
from tests.rulesets.spy_shuttle.positions import game_at, ship, shuttle

SCENARIO = kit.load("spy-shuttle")
WHAT_IF, CRIPPLE = SCENARIO.rules.what_if, "Cripple or destroy?"
ROUTES = ("Which asteroids would a route trigger?", "How soon can it escape?")


def answer(question, prey=None, turn=1, **changes):
    situation = WHAT_IF.start(SCENARIO.settings, SCENARIO.example)
    if prey:
        view = game_at("plan", prey, ship("Rebel", "xwing", (900, 100))).view().but(turn=turn)
        situation = WHAT_IF.from_game(situation, view)
    return WHAT_IF.questions[question](SCENARIO.settings, situation.but(**changes))


def test_cripple_or_destroy_agrees_with_the_lesson_and_says_what_it_counts():
    case = {"shots": 1, "attack": 4, "taken": 7}
    counted, plain = answer(CRIPPLE, **case), answer(CRIPPLE, **case, direct_hits=False)
    assert "by accident 60.5%" in counted.sentences[0] and "Direct Hits count double" in counted.basis
    assert "by accident 58%" in plain.sentences[0] and "Direct Hits are left out" in plain.basis


@pytest.mark.parametrize("question", [*ROUTES, CRIPPLE])
@pytest.mark.parametrize("harm", [Harm(8), Harm(5, ion_crippled=True)])
def test_a_crippled_shuttle_is_called_so(question, harm):
    assert answer(question, shuttle().but(harm=harm)).sentences[0].startswith("The shuttle is crippled")


def test_a_route_goes_on_from_the_games_round_and_its_ion_tokens():
    late = shuttle((1700, 450), ions=2)
    assert "It escapes in round 7." in answer(ROUTES[0], late, turn=7).sentences[1]
    assert answer(ROUTES[1], late).sentences[1].startswith("It flies: 1 straight.")


@pytest.mark.parametrize("question", WHAT_IF.questions)
def test_a_shuttle_that_is_gone_is_said_to_be_left_out(question):
    assert "which has escaped" in answer(question, shuttle().but(models=(), escaped=True)).leaves_out

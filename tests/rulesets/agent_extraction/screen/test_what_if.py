import pytest

from kit.plots.cells import border
from kit.rulesets.agent_extraction.odds import plans
from kit.rulesets.agent_extraction.screen.what_if import WHAT_IF
from tests.rulesets.agent_extraction.odds.test_questions import works
from tests.rulesets.agent_extraction.positions import battle, load


def ask(title, scenario=None, **changes):
    scenario = scenario or load()
    situation = WHAT_IF.start(scenario.settings, scenario.example).edited(**changes)
    return WHAT_IF.questions[title](scenario.settings, situation)


@pytest.mark.parametrize(
    ("reading", "still", "even"), [("attacker-gains", 1, 0.5), ("attacker-loses", -1, 0.3)]
)
def test_the_break_even_line(reading, still, even):
    scenario = load(never_trying=reading)
    assert plans.stakes(scenario.settings) == (6, -4, still)
    chart = ask("How many dice does it take?", scenario).chart
    edge = next(s["x0"] for s in border(chart) if s["x0"] == s["x1"] and s["y0"] == 5.5)
    assert chart.level == even and works(int(edge), 6) < even < works(int(edge) + 1, 6)


def test_there_is_no_line_when_the_dice_make_no_difference():
    answer = ask("How many dice does it take?", load(no_attempt=6))
    assert answer.chart.level is None and "never pays" in answer.sentences[1]


@pytest.mark.parametrize(
    ("changes", "advice"),
    [({}, "Wait"), ({"second_assault": 0}, "Sit still"), ({"assault": 12, "shunt": "3"}, "Try once")],
)
def test_try_wait_or_sit_still(changes, advice):
    assert ask("Try, wait or sit still?", **changes).sentences[0].startswith(advice)


def test_the_values_that_would_make_trying_pay():
    tipping = [row[2] for row in ask("What would make trying pay?").board.rows]
    assert tipping == ["5 or more", "no value from 0 to 20", "5 or more", "1 or less", "0"]
    means = [load(success=value).odds.margin([(2, 6, 6)]).mean for value in (4, 5)]
    assert means[0] < 1 < means[1]


def test_what_if_takes_no_secret_from_a_game():
    situation = WHAT_IF.start(load().settings, load().example)
    assert WHAT_IF.from_game(situation, battle("Amber").view()) == WHAT_IF.from_game(
        situation, battle("Cobalt").view()
    )

"""The exact odds, against icepool and against the rule itself."""

from functools import cache

import icepool
import pytest

import kit
from kit.analysis.questions import exact
from kit.plots.cells import border
from kit.rules.dice import totals
from kit.rulesets.agent_extraction.odds import plans, pools
from kit.rulesets.agent_extraction.rules import boarding
from kit.rulesets.agent_extraction.screen.what_if import WHAT_IF
from tests.rulesets.agent_extraction.positions import battle, load


@cache
def pool(count):
    """icepool's own exploding dice. Under 1e-11 of each die is cut off."""
    return count @ icepool.Die([0, 0, 0, 1, 1, 2 + icepool.Again], again_depth=14, again_end=0)


def works(assault, defence):
    return float((pool(assault) > pool(defence)).probability(True))


def ask(title, scenario=None, **changes):
    scenario = scenario or load()
    situation = WHAT_IF.start(scenario.settings, scenario.example).edited(**changes)
    return WHAT_IF.questions[title](scenario.settings, situation)


def test_one_die_averages_four_fifths_and_reaches_seven_once_in_432():
    one = totals(load().settings.die, 1)
    assert sum(n * p for n, p in one.items()) == pytest.approx(0.8, abs=1e-12)
    assert sum(p for n, p in one.items() if n >= 7) == pytest.approx(1 / 432, abs=1e-12)


@pytest.mark.parametrize(
    ("assault", "defence", "crew"), [(1, 0, 1), (0, 3, 2), (6, 6, 5), (12, 7, 3), (4, 2, 0)]
)
def test_boarding_agrees_with_icepool(assault, defence, crew):
    left = pool(assault) - pool(defence)
    results = left.map(lambda n: "repelled" if n <= 0 else "captured" if n >= 2 * crew else "extracted")
    expected = {result: float(results.probability(result)) for result in boarding.RESULTS}
    assert dict(load().odds.boarding(assault, defence, crew)) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("changes", [{}, {"success_on": 5, "capture_multiple": 1}])
@pytest.mark.parametrize(("assault", "defence"), [(1, 0), (3, 1), (2, 3)])
def test_the_numpy_agrees_with_the_rule_itself(changes, assault, defence):
    def rule(dice):
        hits, stopped = (boarding.successes(settings, count, dice, "") for count in (assault, defence))
        return boarding.result(settings, hits - stopped, 2)

    settings = load(**changes).settings
    listed = exact(rule)
    assert dict(pools.results(settings, assault, defence, 2)) == pytest.approx(dict(listed), abs=1e-12)
    assert pools.grid(settings.die)[defence, assault - 1] == pytest.approx(1 - listed["repelled"], abs=1e-12)


def test_every_cell_of_the_grid_is_the_boarding_answer():
    settings = load().settings
    expected = [pools.success(settings, a, d) for d in range(31) for a in range(1, 31)]
    assert pools.grid(settings.die).ravel().tolist() == pytest.approx(expected, abs=1e-12)
    assert expected[-1] == pytest.approx(works(30, 30), abs=1e-8)


def test_game_length_agrees_with_icepool():
    last = icepool.map(
        lambda a, b, c: 6 if a <= 3 else 7 if b - 1 <= 3 else 8 if c - 2 <= 3 else 9, *[icepool.d6] * 3
    )
    assert dict(load().odds.game_length()) == pytest.approx({t: float(last.probability(t)) for t in last})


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


def test_the_margin_of_a_plan():
    margin, p, q = load().odds.margin, works(6, 6), works(5, 6)
    both = (1 - p) * (1 - q)
    assert dict(margin([])) == pytest.approx({1: 1})
    assert dict(margin([(2, 6, 6), (4, 5, 6)])) == pytest.approx({6: p, 2: (1 - p) * q, -4: both})
    assert dict(margin([(4, 6, 6), (4, 5, 6)])) == pytest.approx({6: 1 - both, -4: both})
    assert dict(margin([(2, 6, 6), (4, 5, 6)], shunt=3)) == pytest.approx({6: p, -4: 1 - p})
    assert dict(margin([(4, 6, 6)], shunt=3)) == pytest.approx({1: 1})
    assert dict(margin([(8, 6, 6)])) == pytest.approx({1: 5 / 6, 6: p / 6, -4: (1 - p) / 6})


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


def test_questions_past_their_limits_are_refused():
    with pytest.raises(kit.KitError, match="'assault' is 101"):
        load().odds.boarding(101, 1, 1)
    with pytest.raises(kit.KitError, match="at most 20"):
        load().odds.margin([(1, 1, 1)] * 21)

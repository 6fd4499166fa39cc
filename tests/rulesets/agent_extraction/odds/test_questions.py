"""The exact odds, against icepool and against the rule itself."""

from functools import cache
from itertools import product

import icepool
import pytest

import kit
from kit.analysis.questions import exact
from kit.rules.dice import totals
from kit.rulesets.agent_extraction.odds import pools
from kit.rulesets.agent_extraction.rules import boarding
from tests.rulesets.agent_extraction.positions import load


@cache
def pool(count):
    """icepool's own exploding dice. Under 1e-11 of each die is cut off."""
    return count @ icepool.Die([0, 0, 0, 1, 1, 2 + icepool.Again], again_depth=14, again_end=0)


def works(assault, defence):
    return float((pool(assault) > pool(defence)).probability(True))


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


def test_the_grid_is_the_boarding_answer():
    settings = load().settings
    grid = pools.grid(settings.die)
    for assault, defence in product((1, 2, 11, 30), (0, 1, 17, 30)):
        expected = pools.success(settings, assault, defence)
        assert grid[defence, assault - 1] == pytest.approx(expected, abs=1e-12)


@pytest.mark.slow
def test_the_grids_far_corner_agrees_with_icepool():
    assert pools.grid(load().settings.die)[-1, -1] == pytest.approx(works(30, 30), abs=1e-8)


def test_game_length_agrees_with_icepool():
    last = icepool.map(
        lambda a, b, c: 6 if a <= 3 else 7 if b - 1 <= 3 else 8 if c - 2 <= 3 else 9, *[icepool.d6] * 3
    )
    assert dict(load().odds.game_length()) == pytest.approx({t: float(last.probability(t)) for t in last})


def test_the_margin_of_a_plan():
    margin, p, q = load().odds.margin, works(6, 6), works(5, 6)
    both = (1 - p) * (1 - q)
    assert dict(margin([])) == pytest.approx({1: 1})
    assert dict(margin([(2, 6, 6), (4, 5, 6)])) == pytest.approx({6: p, 2: (1 - p) * q, -4: both})
    assert dict(margin([(4, 6, 6), (4, 5, 6)])) == pytest.approx({6: 1 - both, -4: both})
    assert dict(margin([(2, 6, 6), (4, 5, 6)], shunt=3)) == pytest.approx({6: p, -4: 1 - p})
    assert dict(margin([(4, 6, 6)], shunt=3)) == pytest.approx({1: 1})
    assert dict(margin([(8, 6, 6)])) == pytest.approx({1: 5 / 6, 6: p / 6, -4: (1 - p) / 6})


def test_questions_past_their_limits_are_refused():
    with pytest.raises(kit.KitError, match="'assault' is 101"):
        load().odds.boarding(101, 1, 1)
    with pytest.raises(kit.KitError, match="at most 20"):
        load().odds.margin([(1, 1, 1)] * 21)

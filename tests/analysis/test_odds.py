import pytest

from kit import Odds
from kit.analysis.questions import exact, simulated
from kit.core import words
from kit.rules.dice import D6


def d6(dice):
    return dice.roll(D6, 1, "A die")


def test_steps_merge_equal_outcomes():
    odds = exact(d6)
    for _ in range(19):
        odds = odds.then(lambda total, dice: total + d6(dice))
    assert len(odds) == 101 and odds.mean == pytest.approx(70)


def test_an_impossible_number_is_zero_but_a_misspelt_outcome_is_an_error():
    assert exact(d6)[7] == 0 and 7 not in exact(d6)
    with pytest.raises(KeyError):
        Odds([("captured", 1.0)])["captred"]


def test_odds_say_how_sure_they_are():
    assert "(exact)" in repr(exact(d6))
    assert (
        "simulated 2,500 times, each within 2.0 percentage points"
        in simulated(d6, 2500, seed=1)._repr_html_()
    )


def test_outcomes_stay_text_when_drawn():
    assert "<img" not in Odds([("<img src=x>", 1.0)], "<img>")._repr_html_()


def test_a_chance_is_never_rounded_to_impossible_or_certain():
    assert [words.percent(p) for p in (0, 1e-5, 0.2724, 0.99999, 1)] == [
        "0%",
        "<0.1%",
        "27.2%",
        ">99.9%",
        "100%",
    ]

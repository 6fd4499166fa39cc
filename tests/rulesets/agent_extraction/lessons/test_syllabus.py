"""Other right answers pass, and the usual mistakes are refused under the right rule."""

from random import Random

import pytest

from kit.play.course import as_taught
from kit.rulesets.agent_extraction.lessons.drill import drill
from tests.rulesets.agent_extraction.positions import load

FIRE, OTHER, BOARD = "Tyrant fires on Amber", "Tyrant fires on Basalt", "Hook tries the extraction"


def lesson(number, **rulings):
    return as_taught(load(**rulings))[1][number - 1]


@pytest.mark.parametrize(
    ("number", "answers", "right", "rule", "says"),
    [
        (1, {"ship": "Cobalt"}, True, "A2", "aboard Cobalt"),
        (1, {"ship": "Bastion"}, False, "A2", "Tier 2"),
        (2, {"targets": ("Basalt", "Amber")}, False, "A5", "Amber has the agent"),
        (2, {"targets": ("Bastion", "Dart")}, False, "A5", "also fire on Basalt"),
        (3, {"to": (33, 16)}, True, "A3", "8 dice against 6"),
        (3, {"to": (33, 15.9)}, False, "A3", '6.10"'),
        (4, {"left": 2, "result": "extracted"}, True, "A4", "Fang or Talon"),
        (4, {"left": 1, "result": "extracted"}, False, "A4", "2 + 1 + 0 + 0 + 1 = 4"),
        (4, {"left": 2, "result": "captured"}, False, "A4", "the agent is out"),
        (5, {"orders": (OTHER, BOARD, FIRE)}, True, "A6", "for good"),
        (5, {"orders": (FIRE, BOARD, OTHER)}, False, "A6", "never attempt the extraction again"),
        (5, {"orders": (BOARD,)}, False, "A6", "left out"),
        (6, {"attacker": 2, "defender": 0}, True, "A11", "2 to 0"),
        (6, {"attacker": 6, "defender": 0}, False, "A11", "-1 (A7)"),
        (6, {"attacker": 2, "defender": 3}, False, "A11", "defender gains nothing"),
        (7, {"guess": 50}, False, "A10", "only above 50%"),
        (8, {"rolls": ("4", "3", "2", "1")}, True, "A12", "1, 2, 3 or 4"),
        (8, {"rolls": ("1", "2", "3")}, False, "A12", "A 4 counts as 3"),
    ],
)
def test_an_answer_is_marked_by_its_rule(number, answers, right, rule, says):
    mark = lesson(number).mark(answers)
    assert (mark.right, mark.rule) == (right, rule) and says in mark.why


def test_the_lesson_on_never_trying_follows_the_ruling():
    ruled = lesson(7, never_trying="attacker-loses")
    assert (
        "By the ruling in force, you lose 1" in ruled.teaches and "above 30%" in ruled.mark({"guess": 0}).why
    )


def test_the_drill_needs_the_party_and_the_verdict():
    scenario, verdicts = load(), []
    for seed in range(40):
        fresh = drill(scenario.settings, scenario.example, Random(seed))
        best, everybody = fresh.solution, fresh.asks[0].options
        verdicts.append(best["verdict"])
        assert fresh.mark(best).right
        for wrong in ({"ships": best["ships"][1:]}, {"ships": everybody}):
            assert not fresh.mark({**best, **wrong}).right
        assert not fresh.mark({**best, "verdict": "try" if best["verdict"] == "hold" else "hold"}).right
    assert 12 <= verdicts.count("try") <= 28

import re

import pytest

import kit

CHANGED = {"asteroids": 7, "asteroid_gap": 2, "escorts": 5, "escort_range": 3, "ambush_range": 4}


def numbers(text):
    return set(re.findall(r"\b\d+\b", text))


@pytest.mark.parametrize("changes", [{}, CHANGED])
def test_the_brief_gives_the_numbers_of_the_rules_that_it_cites(changes):
    scenario = kit.load("spy-shuttle").variant(**changes)
    for phase in scenario.rules.turn_order.phases(scenario.settings):
        cited = set(phase.rules) - {"S2", "S9", "S10"}  # their numbers are on the shuttle's sheet
        assert numbers(phase.what) == numbers(" ".join(scenario.summaries[rule] for rule in cited)), phase

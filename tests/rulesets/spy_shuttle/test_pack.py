import re

import pytest

import kit

CHANGED = {"asteroids": 7, "asteroid_gap": 2, "escorts": 5, "escort_range": 3, "ambush_range": 4}


def numbers(text):
    return set(re.findall(r"\b\d+\b", text))


@pytest.mark.parametrize("changes", [{}, CHANGED])
def test_the_brief_gives_the_numbers_of_the_rules_that_it_cites(changes):
    scenario = kit.load("spy-shuttle").variant(**changes)
    pack = scenario.rules.pack(scenario.settings)
    for line in (*pack.set_up, *pack.each_turn):
        cited = set(re.findall(r"S\d+", line)) - {"S9"}  # its only number, 0 hull, is on the damage track
        assert numbers(line) == numbers(" ".join(scenario.summaries[rule] for rule in cited)), line

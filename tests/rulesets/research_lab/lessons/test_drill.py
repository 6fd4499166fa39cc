"""The drill's random positions."""

from random import Random

import pytest

import kit
from kit.rulesets.research_lab.lessons.drill import drill


@pytest.mark.parametrize("rulings", [{}, {"from_or_into": "not-tested", "carried_field": "off"}])
def test_both_kinds_of_drill_can_be_passed_and_never_start_right(rulings):
    scenario = kit.load("research-lab").variant(**rulings)
    drills = [drill(scenario.settings, scenario.example, Random(seed)) for seed in range(8)]
    assert len({each.title for each in drills}) == 2
    assert all(each.mark(each.solution).right and not each.mark(each.start).right for each in drills)

import pytest

from kit.rulesets.evacuation.screen import what_if


def test_the_build_up_counts_the_lead_element_and_each_units_odds(evacuation):
    situation = what_if.start(evacuation.settings, evacuation.example)
    points = what_if.build_up(evacuation.settings, situation).chart.lines
    assert points["attacker"][1] == pytest.approx(150 + (150 + 200 + 100) * 2 / 6 + 150 * 3 / 6 + 600 / 6)
    assert (points["attacker"][8], points["defender"][8]) == pytest.approx((1500, 1000))

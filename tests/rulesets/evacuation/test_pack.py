import re

import pytest

from kit.rulesets.evacuation.pack import pack
from kit.rulesets.evacuation.rules import reserves
from kit.rulesets.evacuation.state import Squad


@pytest.mark.parametrize(
    ("rule", "figures"),
    [
        ("E1", {"points": 1200}),
        ("E4", {"lead_gap": 19}),
        ("E11", {"turns": 8, "leaves_on": 3}),
        ("E12", {"glancing_on": 5, "penetrating_on": 2}),
    ],
)
def test_a_step_gives_the_figures_of_the_rule_that_it_cites(evacuation, rule, figures):
    paper = pack(evacuation.variant(**figures, attacker_bonus=0).settings)
    (step,) = [line for line in (*paper.set_up, *paper.each_turn) if f"({rule})" in line]
    assert list(dict.fromkeys(map(int, re.findall(r"\b\d+", step)))) == list(figures.values())


@pytest.mark.parametrize("slot", ["hq", "elites", "troops"])
def test_the_slots_that_share_a_row_need_the_rolls_in_it(evacuation, slot):
    table, unit = (
        pack(evacuation.settings).sheets[0].pieces[0],
        Squad(name="Unit", side="attacker", slot=slot),
    )
    needs = [str(reserves.need(evacuation.settings, unit, turn)) for turn in range(1, len(table.heads))]
    assert list(table.rows[0]) == ["HQ, Elites or Troops", *needs]

import pytest

from kit.rulesets.evacuation.pack import pack
from kit.rulesets.evacuation.rules import reserves
from kit.rulesets.evacuation.state import Squad


@pytest.mark.parametrize("slot", ["hq", "elites", "troops"])
def test_the_slots_that_share_a_row_need_the_rolls_in_it(evacuation, slot):
    table, unit = (
        pack(evacuation.settings).sheets[0].pieces[0],
        Squad(name="Unit", side="attacker", slot=slot),
    )
    needs = [str(reserves.need(evacuation.settings, unit, turn)) for turn in range(1, len(table.heads))]
    assert list(table.rows[0]) == ["HQ, Elites or Troops", *needs]

import kit
from kit.rulesets.spy_shuttle.bots import studies

SCENARIO = kit.load("spy-shuttle")


def test_a_larger_squad_repeats_the_example():
    squad = studies.muster(SCENARIO.variant(rebel_ships=5, rebel_ion=False).settings, SCENARIO.example).units
    assert [each.kind for each in squad] == ["xwing", "ywing"] * 2 + ["xwing"]
    assert len({each.name for each in squad}) == 5 and not any(each.ion for each in squad)

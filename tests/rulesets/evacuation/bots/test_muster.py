import pytest

import kit
from kit.rules import forces
from kit.rulesets.evacuation.bots.muster import muster
from kit.rulesets.evacuation.rules import army
from kit.scenario.definition import from_data


@pytest.mark.parametrize("name", ["mixed", "fast", "heavy"])
def test_every_list_is_legal_and_spends_its_points_over_the_whole_search(evacuation, name):
    search = evacuation.whole_game.break_even
    for bonus in range(search.low, search.high + 1, 3):
        settings = evacuation.variant(attacker_list=name, attacker_bonus=bonus).settings
        armies = muster(settings, evacuation.example).edited()
        assert not list(army.faults(settings, armies))
        assert settings.allowance("attacker") - forces.spent(armies, "attacker") < 100


def test_the_published_points_buy_the_example_and_fewer_buy_part_of_a_unit(evacuation):
    assert muster(evacuation.settings, evacuation.example) == evacuation.example
    teams = muster(evacuation.variant(attacker_bonus=45).settings, evacuation.example).unit("Gun teams")
    assert (teams.size, teams.weapons, round(teams.points)) == (2, 2, 100)


@pytest.mark.parametrize(
    ("settings", "why"), [({"attacker_bonus": 300}, "fills the force chart"), ({"points": 200}, "cannot buy")]
)
def test_points_that_make_no_legal_army_are_refused(evacuation, settings, why):
    with pytest.raises(kit.KitError, match=why):
        evacuation.variant(**settings).simulate(1)


def test_a_missing_or_faulty_list_is_named(evacuation):
    data = evacuation.variant(attacker_list="fast").to_data()
    data["example"]["lists"]["fast"][0]["name"] = "Captain"
    with pytest.raises(kit.KitError, match="In the fast list, Captain"):
        from_data(data, "mine.toml")
    del data["example"]["lists"]
    mine = from_data(data, "mine.toml")
    with pytest.raises(kit.KitError, match="no 'fast' list"):
        muster(mine.settings, mine.example)

import pytest

from tests.rulesets.checks import refused, told
from tests.rulesets.evacuation.positions import reserves_due


def dropping(scenario):
    game = reserves_due(scenario, 2, "Drop squad")
    game.act("roll_reserves", dice=[3])
    return game


@pytest.mark.parametrize(("dice", "at"), [(["hit"], (36, 30)), (["arrow", "3 4", "E"], (43, 30))])
def test_e9_it_lands_on_a_hit_or_scatters(evacuation, dice, at):
    game = dropping(evacuation)
    refused(game, "E9", "end_turn")
    refused(game, "E9", "move", unit="Drop squad", to=(36, 30))
    refused(game, "E9", "deep_strike", unit="Drop squad", to=(36, 50))
    game.act("deep_strike", unit="Drop squad", to=(36, 30), dice=dice)
    assert game.view().unit("Drop squad").centre == pytest.approx(at)
    assert "arrived this turn" in refused(game, "base game", "charge", unit="Drop squad", bombs=1)


@pytest.mark.parametrize(
    ("to", "why"),
    [((0.5, 30), "off the table"), ((36, 14), 'within 1" of Captain'), ((48.6, 36.3), "on Platoon")],
)
def test_e9_each_cause_of_a_mishap_and_a_one_destroys(evacuation, to, why):
    game = dropping(evacuation)
    assert f"{why}: a mishap" in told(game.act("deep_strike", unit="Drop squad", to=to, dice=["hit", 1]))
    assert not game.view().unit("Drop squad").models


def test_e9_the_defender_places_a_misplaced_unit(evacuation):
    game = dropping(evacuation)
    game.act("deep_strike", unit="Drop squad", to=(36, 30), real_table="mishap", dice=[3])
    refused(game, "E9", "misplace", unit="Drop squad", to=(36, 12))
    game.act("misplace", unit="Drop squad", to=(3, 45))
    assert game.view().unit("Drop squad").centre == pytest.approx((3, 45)) and not game.view().dropping


def test_e9_a_delayed_unit_comes_back_next_turn(evacuation):
    game = dropping(evacuation)
    game.act("deep_strike", unit="Drop squad", to=(36, 12), dice=["hit", 4])
    game.act("end_turn")
    game.act("end_turn")
    game.act("roll_reserves", dice=[])
    game.act("deep_strike", unit="Drop squad", to=(36, 12), real_table="safe", dice=[])
    assert game.view().unit("Drop squad").arrived == 3

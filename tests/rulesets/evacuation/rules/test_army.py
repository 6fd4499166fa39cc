import pytest

import kit
from tests.rulesets.checks import refused, told
from tests.rulesets.evacuation.positions import deployed, started


def test_e1_the_attacker_has_half_as_much_again(evacuation):
    assert [evacuation.settings.allowance(side) for side in evacuation.sides] == [1000, 1500]
    for unit, points, said in (
        ("Riders", 101, "1501 points, and may have 1500"),
        ("Captain", 151, "may have 1000"),
    ):
        game = kit.Game(evacuation)
        game.act("edit_unit", unit=unit, points=points)
        assert said in refused(game, "E1", "finish_deploying")


@pytest.mark.parametrize(
    ("unit", "slot", "said"),
    [
        ("Captain", "elites", "defender has 0 HQ choices"),
        ("Platoon", "elites", "attacker has 1 Troops choice,"),
        ("Riders", "heavy-support", "4 Heavy Support choices"),
    ],
)
def test_e1_the_force_chart_is_checked_until_the_battle_starts(evacuation, unit, slot, said):
    game = deployed(evacuation)
    game.act("edit_unit", unit=unit, slot=slot)
    assert said in refused(game, "E1", "start_battle", lead="Veterans")


def test_e1_and_e7_armies_are_fixed_in_battle(evacuation):
    game = started(evacuation)
    refused(game, "E1", "add_unit", side="attacker", name="More")
    refused(game, "E1", "remove_unit", unit="Riders")
    refused(game, "E1", "edit_unit", unit="Riders", scout=True)
    refused(game, "E7", "edit_unit", unit="Riders", slot="troops")
    assert "Lancers" in told(game.act("edit_unit", unit="Riders", name="Lancers"))


def test_a_force_chart_that_cannot_be_met_is_refused(evacuation):
    with pytest.raises(kit.KitError, match="at least 3 HQ, but at most 2"):
        evacuation.variant(fewest_hq=3)

import pytest

from tests.rulesets.checks import refused, told
from tests.rulesets.evacuation.positions import attacking, structure


@pytest.mark.parametrize(
    ("hit", "face", "left"),
    [("glancing", 5, 3), ("glancing", 6, 2), ("penetrating", 3, 3), ("penetrating", 4, 2)],
)
def test_e12_damage_rolls(evacuation, hit, face, left):
    game = attacking(evacuation)
    assert f"{left} left (E12)" in told(game.act("record_hits", dice=[face], **{hit: 1}))
    assert structure(game) == left


def test_e12_lascannons_glance_on_five_and_penetrate_on_six(evacuation):
    game = attacking(evacuation, units={"Gun teams": (36, 40)})
    said = told(game.act("fire", unit="Gun teams", dice=["4 4 6", "4 5 6", "6", "3"]))
    assert (
        "3 lascannons (S9): 3 hits" in said
        and "1 glancing and 1 penetrating" in said
        and structure(game) == 2
    )
    assert "has fired its lascannon" in refused(game, "base game", "fire", unit="Gun teams")
    assert "0 hits" in told(game.act("fire", unit="Gun teams", weapon="railgun", snap=True, dice=[5]))


@pytest.mark.parametrize(
    ("dice", "said"),
    [
        (["hit", "1 5", 4], "2 left"),
        (["arrow", "1 2", "4 1", 5], "1 glancing"),  # BS takes up all the scatter
        (["arrow", "4 5", "N", "1 1"], "1 hit"),
        (["arrow", "5 5", "N"], "0 hits"),
        (["arrow", "5 5", "NE", "1 1"], "1 hit"),  # over the corner
    ],
)
def test_a_blast_scatters_less_bs(evacuation, dice, said):
    game = attacking(evacuation, units={"Siege tank": (36, 30)})
    refused(game, "base game", "fire", unit="Siege tank", snap=True)
    assert said in told(game.act("fire", unit="Siege tank", dice=dice))


def test_a_typed_profile_rerolls_misses_and_rends(evacuation):
    game = attacking(evacuation)
    profile = {"shots": 3, "strength": 6, "special": "rending", "twin_linked": True}
    said = told(game.act("attack", unit="Platoon", dice=["1 4 5", "4", "6 6 5", "3 5", 1, 4], **profile))
    assert "1 glancing and 1 penetrating" in said and structure(game) == 2

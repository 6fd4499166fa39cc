import pytest

import kit
from kit.rulesets.evacuation.rules import measuring
from tests.rulesets.checks import refused, told
from tests.rulesets.evacuation.positions import attacking, started, structure

TANK = 100 / 25.4 / 2  # a 100 mm base's radius


@pytest.mark.parametrize(
    ("hit", "face", "left"),
    [("glancing", 5, 3), ("glancing", 6, 2), ("penetrating", 3, 3), ("penetrating", 4, 2)],
)
def test_e12_damage_rolls(evacuation, hit, face, left):
    game = attacking(evacuation)
    assert f"{left} left (E12)" in told(game.act("record_hits", dice=[face], **{hit: 1}))
    assert structure(game) == left


def test_e2_the_game_ends_at_once_when_the_pad_falls(evacuation):
    game = attacking(evacuation)
    assert game.score().winner == "defender"
    assert "the attacker wins (E2)" in told(game.act("record_hits", penetrating=5, dice=["66666"]))
    assert game.over and game.score().winner == "attacker" and game.score()["attacker"] == 3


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


def test_range_is_measured_to_the_rim_unless_the_players_say(evacuation):
    def fired(away, dice, **how):
        game = attacking(evacuation, units={"Siege tank": (36, 8 + TANK + away)})
        return told(game.act("fire", unit="Siege tank", weapon="meltagun", dice=dice, **how))

    assert "Melta" in fired(6, [4, "3 4", 4])
    assert "Melta" not in fired(6.1, [4, 6, 1]) + fired(12, [1]) + fired(30, [1], distance="in-range")
    assert "Melta" in fired(30, [1], distance="half-range")
    with pytest.raises(kit.Refusal, match=r'12.1" from the pad, and its meltagun reaches 12"'):
        fired(12.1, [])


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


def test_melta_bombs_need_a_charge_and_then_hit_automatically(evacuation):
    def riders():
        return attacking(evacuation, units={"Riders": (36, 16)})

    short, game = riders(), riders()
    assert "falls short" in told(short.act("charge", unit="Riders", dice=["3 3"]))
    refused(short, "base game", "charge", unit="Riders")
    assert "one bomb" in refused(game, "base game", "charge", unit="Riders", bombs=6)
    game.act("charge", unit="Riders", dice=["3 4", "3 4", 4])
    assert (
        structure(game) == 2 and measuring.range_to_pad(evacuation.settings, game.view().unit("Riders")) == 0
    )
    assert "a charge reaches" in refused(game, "base game", "charge", unit="Platoon", bombs=1)


def test_ruling_that_forbids_melee(evacuation):
    game = attacking(evacuation, units={"Riders": (36, 4)}, melee="forbidden")
    refused(game, "E12", "charge", unit="Riders")
    refused(game, "E12", "attack", unit="Riders", shots=1, strength=10, melee=True)


def test_only_attackers_on_the_table_attack_and_only_in_their_turn(evacuation):
    refused(started(evacuation, "defender"), "base game", "fire", unit="Platoon")
    refused(attacking(evacuation), "E2", "fire", unit="Alpha", weapon="lascannon")
    with pytest.raises(kit.KitError, match="still in reserve"):
        started(evacuation, first_turn_reserves="no").act("fire", unit="Gun teams")
    with pytest.raises(kit.KitError, match="'shots' is 1000000"):
        attacking(evacuation).act("attack", unit="Platoon", shots=10**6, strength=9)


@pytest.mark.parametrize(
    ("reading", "first", "rolled_after"),
    [
        ("both", "defender", "attacker"),
        ("both", "attacker", "defender"),
        ("defender", "defender", "defender"),
        ("defender", "attacker", "defender"),
    ],
)
def test_e11_the_shuttle_is_rolled_for_from_turn_six(evacuation, reading, first, rolled_after):
    game, rolls = started(evacuation, first, (), shuttle_roll=reading), []
    game.act("roll_reserves", umpire=True)
    while not game.over:
        view = game.view()
        try:
            game.act("end_turn", dice=[])
        except kit.DiceNeeded:
            rolls.append((view.turn, view.playing))
            game.act("end_turn", dice=[4 if view.turn == 13 else 3])
    assert rolls == [(turn, rolled_after) for turn in range(6, 14)]
    assert game.score().verdict.startswith("The defender wins")


def test_the_authors_first_game(evacuation):
    """Most reserves came on turn 3, fire on the pad began on turn 6, and melta bombs felled it on turn 8."""
    game = started(evacuation, "attacker", ["Veterans", "Gun teams", "Riders"])
    for dice in ([1, 1, 1], [1, 1, 1], [3, 2, 3, 1, 5, 6]):
        game.act("roll_reserves", dice=dice)
        game.act("end_turn")
        game.act("end_turn")
    assert {unit.arrived for unit in game.view().attackers} == {0, 3}
    for _ in range(4):
        game.act("end_turn")
    for _ in (6, 7):
        game.act("fire", unit="Gun teams", dice=["1 2 4", 6, 4])
        game.act("end_turn")
        game.act("end_turn", dice=[2])
    game.act("charge", unit="Veterans", bombs=1, in_contact=True, dice=["5 4", 5])
    assert game.score().verdict == "The attacker wins: the pad fell on turn 8 (E2)."

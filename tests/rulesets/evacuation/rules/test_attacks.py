import pytest

import kit
from kit.rulesets.evacuation.rules import measuring
from tests.rulesets.checks import refused, told
from tests.rulesets.evacuation.positions import attacking, started, structure

TANK = 100 / 25.4 / 2  # a 100 mm base's radius


def test_e2_the_game_ends_at_once_when_the_pad_falls(evacuation):
    game = attacking(evacuation)
    assert game.score().winner == "defender"
    assert "the attacker wins (E2)" in told(game.act("record_hits", penetrating=5, dice=["66666"]))
    assert game.over and game.score().winner == "attacker" and game.score()["attacker"] == 3


def test_range_is_measured_to_the_rim_unless_the_players_say(evacuation):
    def fired(away, dice, **how):
        game = attacking(evacuation, units={"Siege tank": (36, 8 + TANK + away)})
        return told(game.act("fire", unit="Siege tank", weapon="meltagun", dice=dice, **how))

    assert "Melta" in fired(6, [4, "3 4", 4])
    assert "Melta" not in fired(6.1, [4, 6, 1]) + fired(12, [1]) + fired(30, [1], distance="in-range")
    assert "Melta" in fired(30, [1], distance="half-range")
    with pytest.raises(kit.Refusal, match=r'12.1" from the pad, and its meltagun reaches 12"'):
        fired(12.1, [])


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

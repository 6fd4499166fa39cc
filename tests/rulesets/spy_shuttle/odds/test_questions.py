from itertools import product

import icepool
import pytest

import kit

SCENARIO = kit.load("spy-shuttle")


def oracle(attack, agility, focus, lock, defender_focus, evade):
    hit = icepool.d8 <= (6 if focus else 4)
    hits = attack @ (hit | hit if lock else hit)
    return (hits - agility @ (icepool.d8 <= (5 if defender_focus else 3)) - evade).clip(0, None)


@pytest.mark.parametrize("tokens", list(product([False, True], repeat=4)))
def test_damage_agrees_with_icepool(tokens):
    expected = oracle(4, 3, *tokens)
    assert dict(SCENARIO.odds.damage(4, 3, *tokens)) == pytest.approx(
        {int(n): float(expected.probability(n)) for n in expected}
    )


def test_cripple_agrees_with_icepool():
    taken = icepool.Die([2])
    for _ in range(4):
        taken = taken.map(lambda now: now if now >= 8 else now + oracle(3, 1, True, False, False, False))
    expected = taken.map(lambda now: "moving" if now < 8 else "crippled" if now < 10 else "destroyed")
    odds = SCENARIO.odds.cripple(4, 3, damage_taken=2, focus=True)
    assert dict(odds) == pytest.approx({name: float(expected.probability(name)) for name in expected})


def test_four_focused_dice_at_seven_damage():
    odds = SCENARIO.odds.cripple(shots=1, attack=4, damage_taken=7, focus=True)
    assert (round(100 * odds["destroyed"], 1), round(100 * odds["crippled"], 1)) == (58.0, 39.8)


def test_a_direct_hit_is_the_only_way_for_one_die_to_do_two_damage():
    assert SCENARIO.odds.cripple(1, 1, damage_taken=6)["crippled"] == 0
    assert SCENARIO.odds.cripple(1, 1, damage_taken=6, direct_hits=True)["crippled"] == pytest.approx(
        1 / 8 * 5 / 8 * 7 / 33
    )


@pytest.mark.parametrize("given", [{"attack": 13}, {"shots": 101}, {"damage_taken": 11}])
def test_a_question_past_its_limit_is_refused(given):
    with pytest.raises(kit.KitError, match="must be from"):
        SCENARIO.odds.cripple(**{"shots": 1, "attack": 3} | given)

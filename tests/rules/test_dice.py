import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

import kit
from kit.analysis.questions import exact, last_turn, simulated
from kit.rules.dice import D6, D10, Die, d, totals
from kit.rules.dice_sources import KeyedDice
from kit.rules.game_length import GameLength
from kit.rules.table_dice import TableDice
from kit.rules.typed_dice import read_bearing, read_faces

EXPLODING = Die((0, 0, 0, 1, 1, 2), explodes=True)


@pytest.mark.parametrize("text", ["6 6 3", "6,6,3", " 6, 6 ,3 ", "663", "6;6;3", "6\t6\u00a03", "\uff16 6 3"])
def test_faces_as_people_type_them(text):
    assert read_faces(text, D6, 3) == (6, 6, 3)


def test_zero_on_a_d10_is_ten():
    assert read_faces("0 10 1", D10, 3) == (10, 10, 1)


@pytest.mark.parametrize(
    ("text", "die", "count", "message"),
    [
        ("6 7", D6, 2, "'7' is not a face of a D6"),
        ("0", D6, 1, "'0' is not a face"),
        ("2.5", D6, 1, "'2.5' is not a face"),
        ("6 6", D6, 3, "3 dice, but you typed 2"),
        ("", D6, 1, "1 die, but you typed 0"),
        ("10", D10, 2, "2 dice, but you typed 1"),
        ("12", D10, 2, "spaces between"),
        ("1 " * 600, D6, 1, "limit"),
    ],
)
def test_wrong_faces_are_explained(text, die, count, message):
    with pytest.raises(kit.KitError, match=message):
        read_faces(text, die, count)


@pytest.mark.parametrize(
    ("text", "degrees"),
    [
        ("90", 90),
        ("22,5°", 22.5),
        ("360", 0),
        ("3 o’clock", 90),
        ("4:30", 135),
        ("North-west", 315),
        ("left", 270),
    ],
)
def test_directions_as_people_type_them(text, degrees):
    assert read_bearing(text) == degrees


@pytest.mark.parametrize("text", ["", "361", "-5", "nan", "13 o'clock", "yonder"])
def test_wrong_directions_are_explained(text):
    with pytest.raises(kit.KitError, match="not a direction"):
        read_bearing(text)


@given(st.text() | st.text("0123456789 ,"))
def test_any_text_is_read_or_explained(text):
    try:
        assert all(1 <= face <= 10 for face in read_faces(text, D10, 2))
    except kit.KitError as error:
        assert str(error)


def test_exploding_dice_ask_for_more():
    assert TableDice("", ["6 6 3", "6 4", "2"]).roll(EXPLODING, 3, "Assault") == 7
    with pytest.raises(kit.DiceNeeded, match="Assault, extra dice: roll 2 × D6"):
        TableDice("", ["6 6 3"]).roll(EXPLODING, 3, "Assault")


def test_the_kits_own_dice_are_fair():
    dice = TableDice("seed")
    dice.roll(D10, 20_000, "Many")
    assert all(abs(dice.rolls[0].faces.count(face) - 2000) < 170 for face in range(1, 11))


@pytest.mark.parametrize(
    ("die", "oracle"),
    [
        (d(5), icepool.d(5)),
        (D6, icepool.d6),
        (EXPLODING, icepool.Die([0, 0, 0, 1, 1, 2 + icepool.Again], again_depth=20)),
    ],
)
def test_pool_totals_agree_with_icepool(die, oracle):
    pool = 5 @ oracle
    assert all(totals(die, 5).get(n, 0) == pytest.approx(float(pool.probability(n)), abs=1e-13) for n in pool)


def test_one_rule_serves_all_three_sources():
    def rule(dice):
        return dice.roll(D6.worth(lambda face: face >= 5), dice.roll(d(3), 1, "Shots"), "Hits")

    oracle = icepool.d(3) @ (icepool.d6 >= 5)
    assert dict(exact(rule)) == pytest.approx({int(n): float(oracle.probability(n)) for n in oracle})
    assert dict(simulated(rule, 20_000, seed=1)) == pytest.approx(dict(exact(rule)), abs=0.012)
    assert rule(TableDice("", ["4", "5 2"])) == 1


def test_game_length_with_a_modifier_or_no_last_turn():
    shrinking = last_turn(GameLength(6, D6, range(-9, 4), last=9, modifier=-1))
    assert dict(shrinking) == pytest.approx({6: 1 / 2, 7: 1 / 3, 8: 5 / 36, 9: 1 / 36})
    assert last_turn(GameLength(6, D6, range(4, 7))).mean == pytest.approx(7)


def test_keyed_dice_are_fair_and_a_roll_for_something_else_changes_nothing():
    dice, other = KeyedDice("1"), KeyedDice("1")
    other.roll(D6, 3, "Something else")
    rolls = [dice.roll(D6, 1, "To hit") for _ in range(3000)]
    assert rolls[:20] == [other.roll(D6, 1, "To hit") for _ in range(20)]
    assert all(440 < rolls.count(face) < 560 for face in range(1, 7))

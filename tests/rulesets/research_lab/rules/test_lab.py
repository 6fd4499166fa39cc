"""Who controls the lab, and its damage: L7 and L13."""

import pytest

import kit
from tests.rulesets.checks import told
from tests.rulesets.research_lab.positions import in_turn, points, walk

FIRST, SECOND, THIRD, FOURTH = (18, 33), (30, 33), (42, 33), (54, 33)

INSIDE, HOME = (36, 35), (6, 18)


def test_a_unit_that_cannot_hold_objectives_only_contests():
    game = in_turn()
    game.act("edit_unit", unit="Navy", scores=False)
    walk(game, "Navy", FIRST, INSIDE)
    assert points(game) == (0, 0)
    assert "contested" in told(walk(game, "Amber", INSIDE))


def test_both_sides_in_the_lab_score_nothing():
    game = in_turn()
    assert "held by Azure (L7)" in told(walk(game, "Azure", (34, 36)))
    walk(game, "Amber", (38, 36))
    assert points(game) == (0, 0)
    assert "held by Azure" in told(game.act("lose", unit="Amber", models=5))


@pytest.mark.parametrize(
    ("reading", "up", "vp"), [("inside", 41.4, 3), ("clear", 41.4, 0), ("clear", 41.5, 3)]
)
def test_an_enemy_outside_the_walls(reading, up, vp):
    game = in_turn(lab_control=reading)
    game.act("lose", unit="Amber", models=4)
    walk(game, "Azure", INSIDE)
    walk(game, "Amber", (36, up))
    assert points(game) == (vp, 0)


@pytest.mark.parametrize("value", [50, 20])
def test_l13_nobody_scores_a_destroyed_lab(value):
    game = in_turn(damage_value=value)
    walk(game, "Azure", INSIDE)
    game.act("hold_lab", holder="blue")
    game.act("damage_lab", damage=value - 1)
    assert points(game) == (3, 0)
    assert "nobody can score it (L13)" in told(game.act("damage_lab", damage=1))
    assert points(game) == (0, 0)
    walk(game, "Amber", THIRD, INSIDE)
    assert points(game) == (0, 2)
    with pytest.raises(kit.KitError, match="already been destroyed"):
        game.act("damage_lab", damage=1)
    game.act("set_lab_damage", damage=0, umpire=True)
    assert points(game) == (3, 2)

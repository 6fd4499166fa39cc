"""The score: L7."""

from tests.rulesets.checks import told
from tests.rulesets.research_lab.positions import in_turn, points, walk

FIRST, SECOND, THIRD, FOURTH = (18, 33), (30, 33), (42, 33), (54, 33)

INSIDE, HOME = (36, 35), (6, 18)


def test_one_carried_off_one_held_and_the_lab_is_8_vp():
    game = in_turn(6)
    walk(game, "Azure", FIRST, HOME)
    game.act("carry_off", unit="Azure")
    walk(game, "Cobalt", SECOND)
    walk(game, "Indigo", INSIDE)
    assert [entry.points for entry in game.score().entries] == [3, 2, 3]
    assert "Blue wins by 8 VP to 0 (L7)" in told(game.act("end_turn", dice=[1]))


def test_the_most_is_15():
    game = in_turn(unit_carries="any")
    walk(game, "Azure", FIRST, SECOND, THIRD, FOURTH)
    assert points(game) == (8, 0)
    walk(game, "Azure", HOME, (-1, 8))
    walk(game, "Cobalt", INSIDE)
    assert points(game) == (15, 0)


def test_equal_vp_is_a_draw():
    game = in_turn()
    walk(game, "Azure", FIRST)
    walk(game, "Amber", FOURTH)
    assert (game.score().winner, game.score().verdict) == ("draw", "A draw at 2 VP each (L7).")


def test_ticks_score_a_game_that_is_not_mirrored():
    game = in_turn()
    walk(game, "Azure", FIRST)
    for number, holder in enumerate(("orange", "orange-off", "blue-off", "nobody"), 1):
        game.act("hold", generator=f"Generator {number}", holder=holder)
    game.act("hold_lab", holder="orange")
    assert points(game) == (3, 8) and not game.view().unit("Azure").carrying
    game.act("hold_lab", holder="measured")
    assert points(game) == (3, 5)

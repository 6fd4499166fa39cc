"""B12 to B14."""

import pytest

from tests.rulesets.checks import told
from tests.rulesets.orbital_barrage.positions import destroy, harmless_barrage, holding, in_turn, put

D, A, N = "defender", "attacker", "nobody"


@pytest.mark.parametrize(
    ("holders", "broken", "settings", "score"),
    [
        ((D, N, N), True, {}, (3, 0, D)),
        ((D, D, N), True, {}, (5, 0, D)),
        ((D, A, A), False, {}, (2, 5, A)),
        ((D, A, N), False, {}, (2, 2, "draw")),
        ((N, N, N), True, {}, (1, 0, D)),
        ((A, A, A), False, {}, (0, 5, A)),
        ((A, A, A), False, {"three_objectives": "in-full"}, (0, 7, A)),
        ((D, D, D), True, {"three_objectives": "in-full"}, (7, 0, D)),
        ((D, D, N), True, {"three_objectives": "in-full"}, (5, 0, D)),
        ((D, N, N), False, {"winner": "goal"}, (2, 0, "draw")),
        ((D, A, A), True, {"winner": "goal"}, (3, 5, A)),
    ],
)
def test_victory_points(barrage, holders, broken, settings, score):
    game = holding(in_turn(barrage, 2, **settings), *holders)
    destroy(game, *["Lance", "Blade", "Spear"][: 2 + broken])
    assert (game.score()[D], game.score()[A], game.score().winner) == score


def test_breaking_the_defender_scores_nothing_and_ends_nothing(barrage):
    game = in_turn(barrage, 2)
    destroy(game, "Watch", "Core", "Picket")
    assert (game.score()[A], game.over) == (0, False)


def test_control_needs_a_scoring_unit_and_no_enemy_within_three_inches(barrage):
    game, edge = in_turn(barrage, 2), 11 + 3 + 12.5 / 25.4

    def centre():
        return [entry.side for entry in game.score().entries if "Centre" in entry.reason]

    put(game, "Lance squad", (36, edge + 0.01))
    assert centre() == [D]
    put(game, "Lance squad", (36, edge))
    assert centre() == []
    destroy(game, "Core")
    assert centre() == [A]
    game.act("edit_unit", unit="Lance squad", scores=False)
    assert centre() == []


def test_a_tagged_objective_stays_scored_when_its_unit_dies(barrage):
    game = in_turn(barrage, 6)
    destroy(game, "Watch", "Picket")
    assert "tags Centre debris" in told(game.act("end_turn", dice="6"))
    harmless_barrage(game)
    destroy(game, "Core")
    put(game, "Lance squad", (36, 11))
    put(game, "Blade squad", (12, 11))
    game.act("end_turn", dice=[])  # turn 7 is the last: no roll
    assert (game.over, game.score()[D], game.score()[A]) == (True, 2, 2)
    assert {turn: ledger[D] for turn, ledger in game.scores_by_turn().items() if turn > 4} == {
        5: 5,
        6: 2,
        7: 2,
    }


def test_the_result_gives_the_margin_and_the_order_dice_lost(barrage):
    game = in_turn(barrage, 6)
    destroy(game, "Watch", "Lance", "Blade")
    log = told(game.act("end_turn", dice="5"))
    assert game.over and "wins by 5 VP to 0, a margin of 5" in log
    assert "defender 1 of 3 (33%), attacker 2 of 5 (40%) (B14)" in log

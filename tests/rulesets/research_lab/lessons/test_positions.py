"""A lesson's moves, against the referee."""

import pytest

from kit.rulesets.research_lab.lessons.positions import walked
from tests.rulesets.checks import told
from tests.rulesets.research_lab.positions import in_turn, walk


@pytest.mark.parametrize(("move", "inches", "too_far"), [(5, 15, False), (5, 15.2, True), (4, 12.2, True)])
def test_a_lesson_refuses_the_moves_that_the_referee_calls_further_than_a_sprint(move, inches, too_far):
    game = in_turn()
    game.act("edit_unit", unit="Azure", move=move, name="Sky")
    walk(game, "Sky", (10, 24))
    to = 10 + inches, 24
    assert bool(walked(game.scenario.settings, game.view(), "Sky", to).refusal) == too_far
    assert ("further than a sprint" in told(walk(game, "Sky", to))) == too_far

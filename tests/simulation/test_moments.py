from itertools import count

import pytest

from kit.simulation.match import Match
from kit.simulation.moments import FEWEST_GAMES, Moment, Outlook, moments


def effect(before, after):
    return Moment(1, 1, "", Outlook(*before), Outlook(*after)).effect("VP")


def test_only_a_change_that_is_more_than_noise_is_told_as_one():
    assert effect((0.31, 0, 40), (0.79, 1, 40)).endswith("chance of winning went from 30% to 80%.")
    assert effect((0.5, 0, 40), (0, -2, 0)).endswith("from 50% to a loss.")
    assert effect((0.5, 0.1, 40), (0.6, 0.3, 40)) == "Your chance of winning stayed near 50%."


def test_a_one_sided_game_is_told_by_its_lead_and_no_sample_is_called_certain():
    assert effect((1, 2, 40), (1, 4.5, 40)).endswith("likely lead went from +2.0 to +4.5 VP.")
    assert effect((1, 2, 40), (1, 2, 40)).endswith("near 95%.")


@pytest.mark.slow
def test_three_moments_come_in_order_in_the_learners_own_words(barrage):
    game = Match.of(barrage).game(3, 1)
    found = moments(game, "attacker", clock=count(step=60).__next__)
    assert len(found) == 3 and [each.at for each in found] == sorted({each.at for each in found})
    for each in found:
        told = [line.text for line in game.steps[each.at - 1].record.log if line in game.log("attacker")]
        assert any(text[:60] in each.happened for text in told)
        assert each.turn == game.view(at=each.at - 1).turn and each.before.games >= FEWEST_GAMES

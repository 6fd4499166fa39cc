from random import Random

import pytest

import kit
from kit.bots.players import RANDOM
from kit.play import opponent, saves
from kit.play.game import Opponent
from kit.simulation.match import Match


def persons_move(game, side, rng):
    whole, settings = game.scenario.whole_game, game.scenario.settings
    due = whole.due(settings, game.view())
    game.take(
        whole.style(side, RANDOM).choose(settings, game.view(side), rng) if isinstance(due, tuple) else due
    )


@pytest.mark.slow
@pytest.mark.parametrize("name", kit.bundled())
@pytest.mark.parametrize("seat", [0, 1])
def test_a_person_can_play_either_side_to_the_end(name, seat):
    game, rng = kit.Game(kit.load(name), seed=seat), Random(1)
    computer, person = game.scenario.sides[seat], game.scenario.sides[1 - seat]
    opponent.seat(game, Opponent(side=computer, style=Match.of(game.scenario).styles[computer]))
    opponent.play_on(game)
    while not game.over and game.scenario.whole_game.due(game.scenario.settings, game.view()):
        persons_move(game, person, rng)
        opponent.play_on(game)
    assert {step.record.computer for step in game.steps} == {True, False}
    assert saves.from_text(saves.to_text(game)).opponent == game.opponent


def test_undo_takes_back_the_computers_reply_too_and_redo_restores_it(barrage):
    game = kit.Game(barrage, seed=1)
    opponent.seat(game, Opponent(side="defender", style="aim ahead"))
    opponent.play_on(game)
    before = len(game.steps)
    with pytest.raises(kit.KitError, match="nothing to undo"):
        opponent.undo(game, agreed=True)
    game.act("scatter_objectives")
    opponent.play_on(game)
    after = game.view("umpire")
    assert after.plot and not game.view("attacker").plot
    with pytest.raises(kit.UndoNeedsConsent):
        opponent.undo(game, agreed=False)
    opponent.undo(game, agreed=True)
    assert len(game.steps) == before
    opponent.redo(game)
    assert game.view("umpire") == after

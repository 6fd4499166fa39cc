"""A slip must not cost the game."""

import numpy as np
import pytest

import kit
from kit.play import saves
from kit.play.session import Session
from tests.harness.random_play import finished
from tests.rulesets.orbital_barrage.positions import AWAY, deployed


def reopened(game):
    return saves.from_text(saves.to_text(game))


@pytest.mark.parametrize("seed", range(3))
def test_renaming_a_unit_brings_no_new_dice(seed):
    game = kit.Game(kit.load("evacuation"), seed=seed)
    game.act("finish_deploying")
    lead = next(unit.name for unit in game.view().reserves if unit.may_lead)
    game.act("start_battle", lead=lead, dice=["1", "6"])
    game.act("roll_reserves")
    faces = [roll.faces for roll in game.steps[-1].record.dice]
    game.undo(agreed=True)
    for number, unit in enumerate(game.view().force("attacker")):
        game.act("edit_unit", unit=unit.name, name=f"Renamed {number}", umpire=True)
    game.act("roll_reserves")
    assert [roll.faces for roll in game.steps[-1].record.dice] == faces and len(faces) > 4


@pytest.mark.parametrize("seed", ["club night", "007", np.int64(7), 2.0, 1.5, True, -3, 10**30])
def test_any_seed_comes_back_the_same(barrage, seed):
    game = kit.Game(barrage, seed=seed)
    again = reopened(game)
    assert again.seed == game.seed and str(game.seed) == str(seed)
    assert again.act("scatter_objectives") == game.act("scatter_objectives")


@pytest.mark.parametrize(
    ("misuse", "cause"),
    [
        (lambda game: game.act("end_turn", umpire="no"), "'umpire' is 'no'"),
        (lambda game: game.undo(agreed="no"), "'agreed' is 'no'"),
        (lambda game: game.log(at="1"), "'at' is '1'"),
        (lambda game: kit.Game(game.scenario, blank="no"), "'blank' is 'no'"),
        (lambda game: kit.Game(game.scenario, seed=10**5000), "'seed' is too long"),
        (lambda game: kit.Game("orbital-barrage"), r"kit\.load"),
        (lambda game: kit.save_game("game.json", game), "must be a game"),
        (lambda game: kit.open_game(None), "name of a file"),
    ],
)
def test_an_argument_of_the_wrong_kind_is_named(barrage, misuse, cause):
    game = kit.Game(barrage)
    game.act("scatter_objectives")
    with pytest.raises(kit.KitError, match=cause):
        misuse(game)
    assert len(game.steps) == 1


@pytest.mark.parametrize("name", kit.bundled())
def test_a_line_is_filed_under_the_turn_that_it_happened_in(name):
    game = finished(name)
    turns, filed = game.scenario.rules.turn.title(), {}
    for turn, lines in game.chapters():
        filed.setdefault(turn, []).extend(line.text for line in lines)
    assert list(filed) == list(range(game.view().turn + 1))
    assert all(lines[0].startswith(f"{turns} {turn}") for turn, lines in filed.items() if turn)
    assert game.played_on and reopened(game).played_on == game.played_on


def test_a_forgotten_kill_corrects_the_result_in_the_log():
    game = finished("agent-extraction")
    loser = "defender" if game.score().winner == "attacker" else "attacker"
    game.act("record", side=loser, points=100, reason="A forgotten kill")
    assert game.score().winner == loser
    assert game.log()[-1].text == f"The result is corrected. {game.score().verdict}"


def test_an_edit_that_would_reopen_the_game_asks_first():
    session = Session(finished("evacuation"))
    session.act("set_structure", {"structure": 2}, umpire=True)
    assert session.game.over and session.confirmation.label == "Reopen the game"
    session.confirm()
    assert not session.game.over and "result is withdrawn" in session.game.log()[-1].text
    session.act("set_structure", {"structure": 0}, umpire=True)
    assert session.game.log()[-1].text == f"The game is over. {session.game.score().verdict}"


def test_the_choice_of_dice_is_kept_with_the_game(barrage):
    first, second = Session(deployed(barrage)), Session(kit.Game(barrage))
    first.choose_dice(True)
    second.resume(first.game.id)
    assert second.game.real_dice and reopened(first.game).real_dice


def test_half_typed_dice_outlast_a_reload_a_replay_and_a_hand_over(barrage):
    game = deployed(barrage)
    game.act("plot", **AWAY)
    game.act("end_turn")
    game.act("declare")
    first, second = Session(game), Session(kit.Game(barrage))
    first.choose_dice(True)
    first.act("scatter", {})
    for throw in ("3", "N", "4", "E", "5"):
        first.give_dice(throw)
    first.replay(0)
    first.hand_to("table")
    second.resume(game.id)
    assert str(second.needed) == str(first.needed) and second.needed.origin
    assert second.needed.so_far == first.needed.so_far
    second.give_dice("S")
    assert [roll.bearing for roll in second.game.steps[second.since].record.dice[1::2]] == [0, 90, 180]
    assert reopened(second.game).half_rolled is None

import pytest

import kit
from kit.play.autosave import home
from kit.play.session import Session
from tests.rulesets.orbital_barrage.positions import AWAY, deployed


def move(session, x):
    session.act("move", {"unit": "Core squad", "to": (x, 5)})


def across(game):
    return round(game.view().unit("Core squad").centre[0])


@pytest.fixture
def tabs(barrage):
    first, second = Session(kit.Game(barrage)), Session(kit.Game(barrage))
    move(first, 20)
    return first, second


def test_every_action_and_undo_is_autosaved(tabs):
    first, second = tabs
    move(first, 21)
    assert across(second.saved_games.read(first.game.id)) == 21
    first.undo()
    assert across(second.saved_games.read(first.game.id)) == 20


def test_two_tabs_with_their_own_games_keep_both(tabs):
    first, second = tabs
    move(second, 50)
    assert {across(first.saved_games.read(kept.id)) for kept in first.saved_games.recent(5)} == {20, 50}


def test_a_tab_that_was_taken_over_cannot_overwrite(tabs):
    first, second = tabs
    second.resume(first.game.id)
    move(second, 30)
    move(first, 40)
    assert first.following and "taken over" in first.message
    assert across(first.game) == across(first.saved_games.read(first.game.id)) == 30


def test_a_watching_tab_follows_and_cannot_act(tabs):
    first, second = tabs
    second.follow(first.game.id)
    assert not second.is_behind()
    move(first, 25)
    assert second.is_behind()
    second.catch_up()
    assert across(second.game) == 25
    with pytest.raises(kit.KitError, match="only watching"):
        move(second, 30)


def test_opening_an_older_save_keeps_the_newer_autosave(tabs, tmp_path):
    first, _ = tabs
    kit.save_game(first.game, tmp_path / "old.json")
    move(first, 30)
    first.begin(kit.open_game(tmp_path / "old.json"))
    assert {across(first.saved_games.read(kept.id)) for kept in first.saved_games.recent(5)} == {20, 30}


def test_a_damaged_autosave_is_passed_over(tabs):
    first, _ = tabs
    (first.saved_games.folder / "0000000000000000.json").write_text("{")
    assert [kept.id for kept in first.saved_games.recent(5)] == [first.game.id]


def test_the_game_goes_on_when_the_autosave_fails(barrage):
    home().write_text("a file where the folder should be")
    session = Session(kit.Game(barrage))
    move(session, 20)
    assert across(session.game) == 20 and "autosave failed" in session.unsaved
    with pytest.raises(kit.KitError, match="not saved"):
        session.begin(kit.Game(barrage))


def test_a_secret_view_waits_behind_the_cover_and_is_put_away(barrage):
    session = Session(deployed(barrage))
    session.hand_to("defender")
    assert (session.viewer, session.can_act) == ("table", False)
    session.uncover()
    assert session.viewer == "defender"
    session.act("plot", AWAY)
    assert session.viewer == "table" and session.view().plot == ()


def test_undo_takes_back_one_throw_and_giving_up_on_dice_is_logged(tabs):
    session, _ = tabs
    session.choose_dice(True)
    session.act("scatter_objectives", {})
    for typed in ("4", "W"):
        session.give_dice(typed)
    assert session.needed.sketch
    session.undo()
    session.give_dice("E")
    session.cancel()
    kept = session.saved_games.read(session.game.id)
    assert across(kept) == 20 and 'given up after 2 throws. Left debris moves 2"' in kept.log()[-1].text


def test_a_ruling_changed_during_the_set_up_keeps_what_was_done_if_it_can(tabs, barrage):
    session, _ = tabs
    session.act("scatter_objectives", {})
    log = session.game.log()
    assert session.set_up_again(barrage.variant(winner="goal"))
    kept = session.saved_games.read(session.game.id)
    assert (kept.log(), kept.scenario.settings.winner) == (log, "goal")
    assert not session.set_up_again(barrage.variant(deployment_depth=4))
    assert (session.game.log(), across(session.game)) == ([], 20)


def test_real_dice_are_asked_for_one_throw_at_a_time(barrage):
    session = Session(kit.Game(barrage))
    session.choose_dice(True)
    session.act("scatter_objectives", {})
    with pytest.raises(kit.KitError, match="not a face"):
        session.give_dice("12")
    for typed in ("4", "E", "roll", "roll", "roll"):
        session.give_dice(typed)
    assert session.game.steps == [] and session.needed.origin == (60, 12)
    session.give_dice("N")
    assert session.view().objectives[0].at == (14, 12) and session.needed is None

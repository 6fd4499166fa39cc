import pytest

import kit
from kit.play.autosave import home
from kit.play.sitting import Sitting
from tests.rulesets.orbital_barrage.positions import AWAY, deployed


def move(sitting, x):
    sitting.act("move", {"unit": "Core squad", "to": (x, 5)})


def across(game):
    return round(game.view().unit("Core squad").centre[0])


@pytest.fixture
def tabs(barrage):
    first, second = Sitting(kit.Game(barrage)), Sitting(kit.Game(barrage))
    move(first, 20)
    return first, second


def test_every_action_and_undo_is_autosaved(tabs):
    first, second = tabs
    move(first, 21)
    assert across(second.shelf.read(first.game.id)) == 21
    first.undo()
    assert across(second.shelf.read(first.game.id)) == 20


def test_two_tabs_with_their_own_games_keep_both(tabs):
    first, second = tabs
    move(second, 50)
    assert {across(first.shelf.read(kept.id)) for kept in first.shelf.recent(5)} == {20, 50}


def test_a_tab_that_was_taken_over_cannot_overwrite(tabs):
    first, second = tabs
    second.resume(first.game.id)
    move(second, 30)
    move(first, 40)
    assert first.following and "taken over" in first.message
    assert across(first.game) == across(first.shelf.read(first.game.id)) == 30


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
    assert {across(first.shelf.read(kept.id)) for kept in first.shelf.recent(5)} == {20, 30}


def test_a_damaged_autosave_is_passed_over(tabs):
    first, _ = tabs
    (first.shelf.folder / "0000000000000000.json").write_text("{")
    assert [kept.id for kept in first.shelf.recent(5)] == [first.game.id]


def test_the_game_goes_on_when_the_autosave_fails(barrage):
    home().write_text("a file where the folder should be")
    sitting = Sitting(kit.Game(barrage))
    move(sitting, 20)
    assert across(sitting.game) == 20 and "autosave failed" in sitting.unsaved
    with pytest.raises(kit.KitError, match="not saved"):
        sitting.begin(kit.Game(barrage))


def test_a_secret_view_waits_behind_the_cover_and_is_put_away(barrage):
    sitting = Sitting(deployed(barrage))
    sitting.hand_to("defender")
    assert (sitting.viewer, sitting.can_act) == ("table", False)
    sitting.uncover()
    assert sitting.viewer == "defender"
    sitting.act("plot", AWAY)
    assert sitting.viewer == "table" and sitting.view().plot == ()


def test_undo_takes_back_one_throw_and_giving_up_on_dice_is_logged(tabs):
    sitting, _ = tabs
    sitting.choose_dice(True)
    sitting.act("scatter_objectives", {})
    for typed in ("4", "W"):
        sitting.give_dice(typed)
    assert sitting.needed.sketch
    sitting.undo()
    sitting.give_dice("E")
    sitting.cancel()
    kept = sitting.shelf.read(sitting.game.id)
    assert across(kept) == 20 and 'given up after 2 throws. Left debris moves 2"' in kept.log()[-1].text


def test_a_ruling_changed_during_the_set_up_keeps_what_was_done_if_it_can(tabs, barrage):
    sitting, _ = tabs
    sitting.act("scatter_objectives", {})
    log = sitting.game.log()
    assert sitting.set_up_again(barrage.variant(winner="goal"))
    kept = sitting.shelf.read(sitting.game.id)
    assert (kept.log(), kept.scenario.settings.winner) == (log, "goal")
    assert not sitting.set_up_again(barrage.variant(deployment_depth=4))
    assert (sitting.game.log(), across(sitting.game)) == ([], 20)


def test_real_dice_are_asked_for_one_throw_at_a_time(barrage):
    sitting = Sitting(kit.Game(barrage))
    sitting.choose_dice(True)
    sitting.act("scatter_objectives", {})
    with pytest.raises(kit.KitError, match="not a face"):
        sitting.give_dice("12")
    for typed in ("4", "E", "roll", "roll", "roll"):
        sitting.give_dice(typed)
    assert sitting.game.steps == [] and sitting.needed.origin == (60, 12)
    sitting.give_dice("N")
    assert sitting.view().objectives[0].at == (14, 12) and sitting.needed is None

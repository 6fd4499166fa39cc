import pytest

import kit
from kit.play import finished_games, saves
from kit.play.finished_games import FinishedGamesIndex
from kit.play.game import Opponent
from kit.play.session import Session
from tests.play.endings import finish, shelve, simulated, started


def record(archive=None):
    archive = archive or FinishedGamesIndex()
    list(archive.catch_up())
    return archive.record()


def opened(text):
    """As the Open button does."""
    session = Session(kit.Game(saves.from_text(text).scenario))
    session.begin(saves.from_text(text))
    return session


def test_games_are_tallied_by_variant_and_one_seed_does_not_make_them_one_game():
    lab = kit.load("research-lab")
    for scenario, winner in [(lab.variant(turns=4), "orange"), (lab, "blue"), (lab, "blue"), (lab, None)]:
        shelve(finish(started(scenario), winner))
    shelve(finish(started(lab.titled("Ours"))))
    shelve(started())
    tallies = record().tallies()
    assert [[t.won_by(w) for w in ("blue", "orange", "draw")] for t in tallies] == [
        [2, 0, 1],
        [0, 0, 1],
        [0, 1, 0],
    ]
    assert [(t.scenario.title, t.scenario.settings.turns) for t in tallies[1:]] == [
        ("Ours", 6),
        (lab.title, 4),
    ]


def test_a_game_counts_once_however_often_it_is_opened_saved_or_copied():
    game = started()
    game.act("start_battle", umpire=True)
    midway = saves.to_text(game)
    path = shelve(finish(game, "blue"))
    path.with_name("a copy.json").write_bytes(path.read_bytes())
    opened(saves.to_text(opened(saves.to_text(game)).game))
    opened(midway)  # a look back does not unfinish it
    assert [(each.copies, each.ledger.winner) for each in record().games] == [(4, "blue")]
    shelve(finish(opened(midway).game, "orange"))
    assert [each.ledger.winner for each in record().games] == ["orange"]


def test_each_game_from_one_saved_set_up_is_its_own():
    set_up = saves.to_text(started())
    for _ in range(3):
        shelve(finish(opened(set_up).game))
    assert len(record().games) == 3


@pytest.mark.parametrize("in_a_copy", [False, True])
def test_a_game_undone_from_its_end_is_not_finished_until_it_is_redone(in_a_copy):
    game, archive = finish(started()), FinishedGamesIndex()
    shelve(game)
    assert len(record(archive).games) == 1
    game = opened(saves.to_text(game)).game if in_a_copy else game
    game.undo(agreed=True)
    shelve(game)
    assert not record(archive).games
    game.redo()
    shelve(game)
    assert len(record(archive).games) == 1


@pytest.mark.parametrize("name", kit.bundled())
def test_a_watched_game_that_is_opened_in_play_is_not_a_club_game(name):
    opened(saves.to_text(simulated(name)))
    assert record() == finished_games.Record(computer_games=(name,))


def test_a_game_is_against_the_computer_once_the_computer_has_moved():
    session = Session(started())
    session.play_against(Opponent(side="orange", style="random"))
    session.play_against(None)  # chosen by mistake
    shelve(finish(session.game))
    assert len(record().games) == 1

    session = Session(started())
    session.play_against(Opponent(side="orange", style="random"))
    session.act("start_battle", {}, umpire=True)
    session.act("draw", {})
    session.play_against(Opponent(side="blue", style="random"))  # whichever side drew first has now moved
    session.play_against(None)
    shelve(finish(session.game))
    assert (len(record().games), record().computer_games) == (1, ("research-lab",))


def test_leaving_a_game_out_is_kept_holds_for_its_copies_and_can_be_taken_back():
    game = finish(started())
    path = shelve(game)
    before = path.read_bytes()
    record().games[0].leave_out()
    opened(saves.to_text(game))
    assert record().games[0].left_out and not record().tallies() and path.read_bytes() == before
    record().games[0].leave_out(False)
    assert len(record().tallies()[0].games) == 1


def test_a_damaged_save_is_skipped_and_named():
    path = shelve(finish(started()))
    text = path.read_text(encoding="utf-8")
    spoilt = {"cut": text[:500], "edited": text.replace("Azure", "Azura"), "empty": "", "list": "[]"}
    for name, content in spoilt.items():
        path.with_name(f"{name}.json").write_text(content, encoding="utf-8")
    path.with_name("other.json").write_bytes(b"\xff\xfe")
    found = record()
    assert len(found.games) == 1
    assert [why.partition(".json")[0] for _, why in found.damaged] == [*spoilt, "other"]


def test_a_save_is_read_again_only_when_it_changes():
    games, archive = [finish(started()) for _ in range(3)], FinishedGamesIndex()
    paths = [shelve(game) for game in games]
    assert len(list(archive.catch_up())) == 3
    shelve(games[0])
    paths[1].unlink()
    assert len(list(archive.catch_up())) == 1 and len(archive.record().games) == 2

"""A night in its database, with real games."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest

import kit
from kit.core.errors import KitError
from kit.core.files import BUNDLED
from kit.night import database, drafts, nights, players, progress, rounds, rulings
from kit.night.records import NOT_PLAYED, REMOVED, Result
from kit.night.standings import standings
from kit.play import rulings as club_rulings
from kit.play import seated_games, visitors
from kit.play.autosave import SavedGames, home
from kit.play.finished_games import FinishedGamesIndex
from kit.play.visitors import Visitor
from kit.rules.settings import abouts
from kit.scenario.definition import Scenario
from kit.simulation.match import Match
from tests.night.evening import begin, loaded, next_round, play_out


def phone(device):
    return Visitor(device=device, organiser=False)


def names(night):
    return [player.name for player in nights.read(night).players]


def test_looking_for_a_night_makes_no_file():
    progress.note_mistake(loaded("research-lab"), "L1", in_game=True)
    assert (nights.tonight(), nights.past(), players.known()) == (None, [], []) and not home().exists()


def test_a_result_follows_its_game_and_the_game_is_an_ordinary_save_that_is_tallied(night):
    table = next_round(night)[0]
    play_out(table, "orange")
    game = kit.open_game(SavedGames("research-lab").folder / f"{table.game_id}.json")
    assert nights.read(night).tables[0].result == Result("orange", (0, game.score()["orange"]))
    assert standings(nights.read(night))[0].player == table.seats["orange"]
    index = FinishedGamesIndex()
    list(index.catch_up())
    assert [tally.won_by("orange") for tally in index.record().tallies()] == [1]
    with table.game.editing() as game:
        game.undo(agreed=True)
    assert nights.read(night).tables[0].result is None


def test_a_result_from_paper_stands_until_it_is_cleared(night):
    table = next_round(night)[0]
    rounds.enter_result(night, table.id, "blue", (" 2.5", "−1"))
    play_out(table, "orange")
    assert nights.read(night).tables[0].result == Result("blue", (2.5, -1), by_hand=True)
    rounds.clear_result(night, table.id)
    assert nights.read(night).tables[0].result.winner == "orange"


@pytest.mark.parametrize("scores", [("3", ""), ("three", "1"), ("nan", "1"), ("1", "1e9")])
def test_a_bad_score_is_refused_by_name(night, scores):
    table = next_round(night)[0]
    with pytest.raises(KitError, match="|".join(player.name for player in table.players)):
        rounds.enter_result(night, table.id, "blue", scores)
    assert nights.read(night).tables[0].result is None


def test_players_whose_game_changed_their_sides_are_scored_on_the_sides_that_they_played(night):
    table = next_round(night)[0]
    seats = table.game.seating().seats
    table.game.change(seats={"blue": seats["orange"], "orange": seats["blue"]})
    play_out(table, "orange")
    assert nights.read(night).tables[0].outcome == f"{table.seats['blue']} won"


def test_a_mission_is_played_to_a_result_and_its_mistakes_are_its_own():
    mission = loaded(BUNDLED / "scenarios" / "templates" / "core-recovery.toml")
    night = nights.start([mission, mission])
    players.add(night, "Ann, Bob")
    [table], played = next_round(night), Match.of(mission).game(1, 0)
    with table.game.editing() as game:
        game.start, game.steps = played.start, played.steps
    progress.note_mistake(table.scenario, next(iter(mission.summaries)), in_game=True)
    score, read = played.score(), nights.read(night)
    assert read.tables[0].result == Result(score.winner, tuple(score[side] for side in mission.sides))
    assert (len(read.scenarios), progress.mistakes(night)[0].scenario) == (1, mission.title)


def test_a_table_keeps_its_code_and_the_last_round_is_sent_on(night):
    old = next_round(night)[1].game
    code = old.seating().code
    new = next_round(night)[1].game
    assert seated_games.by_code(code) == new and seated_games.by_code(old.seating().code) == old
    assert (old.seating().notice, old.seating().notice_link) == ("Round 2 has begun.", "/night")


def test_two_desks_start_one_round(night):
    drafts.pair(night)
    with ThreadPoolExecutor(2) as pool:
        errors = [each.exception() for each in [pool.submit(rounds.start, night) for _ in "ab"]]
    assert sorted(map(str, errors)) == ["None", "There are no pairings to start. Pair the round first."]
    assert len(nights.read(night).tables) == len(SavedGames("research-lab").versions()) == 3


def test_the_odd_player_gets_the_computer_or_else_a_bye(monkeypatch):
    night = begin("Ann", "orbital-barrage")
    [table] = next_round(night)
    assert table.seats[table.game.status().computer] is None
    without = replace(table.scenario.rules, whole_game=None)
    monkeypatch.setattr(Scenario, "rules", without)
    [table] = next_round(night)
    assert (table.game, table.outcome) == (None, "Ann has a bye")


def test_pairings_by_hand_outlast_people_coming_and_going(night):
    drafts.pair(night, seed=1)
    before = nights.read(night).draft
    drafts.swap(night, (1, 0), (2, 1))
    arranged = [table.players for table in nights.read(night).draft]
    assert arranged[0] == (before[1].players[1], before[0].players[1])
    players.add(night, "Gus")
    players.set_playing(night, arranged[2][0].id, False)
    *same, last = nights.read(night).draft
    assert [table.players for table in same] == arranged[:2]
    assert {player.name for player in last.players} == {"Gus", arranged[2][1].name}


def test_return_games_swap_sides_and_a_repeat_by_hand_is_pointed_out(night):
    first = next_round(night)
    drafts.pair(night, same_opponents=True)
    read = nights.read(night)
    assert [table.players[::-1] for table in read.draft] == [table.players for table in first]
    assert [drafts.warning(read, table) for table in read.draft] == [""] * 3
    drafts.swap(night, (1, 0), (1, 1))
    assert drafts.warning(read, nights.read(night).draft[0]) == "They met in round 1."


def test_latecomers_get_a_table_and_a_round_can_be_taken_back_until_a_game_begins(night):
    code = next_round(night)[0].game.seating().code
    players.add(night, "Gus\nHal")
    rounds.seat_latecomers(night)
    assert {player.name for player in nights.read(night).current[3].players} == {"Gus", "Hal"}
    rounds.take_back(night)
    assert (nights.read(night).round, len(nights.read(night).draft)) == (0, 4)
    rounds.start(night)
    table = nights.read(night).current[0]
    assert seated_games.by_code(code) == table.game
    play_out(table)
    with pytest.raises(KitError, match="has begun"):
        rounds.take_back(night)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        (" ,\n", "Type a name"),
        ("Gus, ANN", "Ann is on the list already"),
        ("Gus, gus", "Gus is on the list already"),
        (f"Gus, {'x' * 25}", "xxx”: That name is too long"),
        ("the computer", "uses"),
        ("\u200b", "needs a letter"),
        (",".join(map(str, range(27))), "limit is 32"),
        ("x" * 3000, "list is too long"),
    ],
    ids=range(8),
)
def test_a_list_with_a_bad_name_adds_nobody(night, typed, why):
    with pytest.raises(KitError, match=why):
        players.add(night, typed)
    assert len(names(night)) == 6


def test_a_phone_joins_once_and_takes_up_a_name_that_was_typed_for_it(night):
    for device, typed in (("a", "ann"), ("g", "Gus"), ("g", "Hal")):
        players.join(night, phone(device), typed)
    assert names(night)[5:] == ["Flo", "Gus"] and visitors.names() == {"a": "Ann", "g": "Gus"}
    with pytest.raises(KitError, match="another phone"):
        players.join(night, phone("b"), "Ann")


def test_a_ruling_reaches_games_under_way_and_later_ones_but_not_the_clubs_own():
    night = begin("Ann, Bob", "orbital-barrage")
    [table] = next_round(night)
    assert (
        rulings.settle(night, table.scenario_id, "pin_without_hit", opposite(table, "pin_without_hit")) == []
    )
    assert rulings.announce(night, "Cocked dice\nare rolled again.") == []
    assert table.game.seating().notice == "Ruling for tonight: Cocked dice are rolled again."
    [later] = next_round(night)
    for game in (table.game.game(), later.game.game()):
        assert game.scenario.settings.pin_without_hit == opposite(table, "pin_without_hit")
        assert sum("Ruling for tonight" in line.text for line in game.log()) == 2
    assert club_rulings.kept(table.scenario) == {}
    rulings.withdraw(night, nights.read(night).rulings[0].id)
    assert later.game.game().scenario.settings == table.scenario.settings


def opposite(table, setting):
    settings = table.scenario.settings
    return next(
        each for each in abouts(type(settings))[setting].readings if each != getattr(settings, setting)
    )


def test_a_ruling_that_changes_the_table_leaves_a_battle_that_has_begun(night):
    begun, waiting, _ = next_round(night)
    with begun.game.editing() as game:
        game.act("choose_corners", left="blue")
        game.act("start_battle", umpire=True)
    width = begun.scenario.settings.lab_width
    assert [table.id for table in rulings.settle(night, begun.scenario_id, "lab_width", width - 1)] == [
        begun.id
    ]
    assert [table.game.game().scenario.settings.lab_width for table in (begun, waiting)] == [width, width - 1]
    with pytest.raises(KitError, match="no open question"):
        rulings.settle(night, begun.scenario_id, "turns", 3)


def test_the_clubs_kept_rulings_and_a_variants_numbers_are_played(barrage):
    club_rulings.keep(barrage.variant(dash_move=7))
    night = nights.start([barrage.variant(turns=4).titled("Short"), barrage, barrage])
    players.add(night, "Ann, Bob")
    played = next_round(night)[0].game.game().scenario
    assert (played.title, played.settings.turns, played.settings.dash_move) == ("Short", 4, 7)
    assert len(nights.read(night).scenarios) == 2


def test_lessons_go_to_a_name_given_later_and_mistakes_are_counted_by_rule(night, monkeypatch, barrage):
    monkeypatch.setenv(visitors.VARIABLE, phone("a").model_dump_json())
    progress.note_lessons(loaded("research-lab"), ["One"])
    players.join(night, phone("a"), "Ann")
    progress.note_lessons(loaded("research-lab"), ["Two"])
    assert progress.lessons_done(loaded("research-lab")) == {"ann": {"One", "Two"}}
    for scenario, tag, in_game in [(barrage, "B2", True), (barrage, "B8", True), (barrage, "no rule", True)]:
        progress.note_mistake(scenario, tag, in_game)
    progress.note_mistake(barrage.variant(turns=4).titled("Short"), "B8", in_game=False)
    assert [(m.rule, m.in_lessons, m.in_games) for m in progress.mistakes(night)] == [
        ("B8", 1, 1),
        ("B2", 0, 1),
    ]


def test_a_past_night_opens_without_its_games_and_a_removed_name_is_nowhere(monkeypatch):
    night = begin("Zebedee, Bob, Cy, Di")
    monkeypatch.setenv(visitors.VARIABLE, phone("z").model_dump_json())
    players.join(night, phone("z"), "Zebedee")
    progress.note_lessons(loaded("research-lab"), ["One"])
    [table] = [each for each in next_round(night) if "Zebedee" in map(str, each.players)]
    play_out(table, "blue")
    nights.end(night)
    assert sorted(each.result.winner for each in nights.read(night).tables) == ["blue", NOT_PLAYED]
    again = begin("zebedee, Bob")
    drafts.pair(again)
    points = [row.points for row in standings(nights.read(night))]
    players.remove_name("ZEBEDEE")
    assert [path for path in home().rglob("*") if path.is_file() and b"ebedee" in path.read_bytes()] == []
    assert names(again) == ["Bob"] and None in nights.read(again).draft[0].players
    for path in home().glob("games/*/*"):
        path.unlink()
    [listed] = nights.past()
    rows = standings(nights.read(listed.id))
    assert [row.points for row in rows] == points and REMOVED in [str(row.player) for row in rows]


def test_carrying_a_night_on_takes_its_ending_back(night):
    next_round(night)
    nights.end(night)
    assert (nights.tonight(), nights.read(night).unfinished) == (None, [])
    with pytest.raises(KitError, match="has ended"):
        players.add(night, "Gus")
    nights.reopen(night)
    assert len(nights.tonight().unfinished) == 3
    with pytest.raises(KitError, match="already under way"):
        begin()


def test_a_damaged_or_newer_file_is_named_and_left_alone(night):
    with closing(sqlite3.connect(database.file())) as db:
        db.execute("PRAGMA user_version = 99")
    with pytest.raises(KitError, match="newer kit"):
        nights.tonight()
    database.file().write_bytes(b"not a database" * 100)
    with pytest.raises(KitError, match=r"nights\.sqlite cannot be used"):
        players.add(night, "Gus")
    progress.note_mistake(loaded("orbital-barrage"), "B8", in_game=True)
    assert database.file().read_bytes() == b"not a database" * 100

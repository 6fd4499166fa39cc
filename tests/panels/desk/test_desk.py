"""The desk and the projector, without a browser."""

import html
import re
from datetime import datetime, timedelta

import pypdfium2
import pytest

import kit
from kit.club import menu, visit
from kit.night import database, nights, progress
from kit.panels import Page
from kit.panels.widgets.tab_poller import TabPoller
from kit.play import saves, visitors
from kit.play.autosave import SavedGames
from kit.play.visitors import Visitor
from kit.plots.picture import picture
from kit.rules.settings import abouts
from kit.workfolder import work_folder
from tests.night.evening import begin, next_round, play_out
from tests.panels.play.phones import ADDRESS, club  # noqa: F401
from tests.panels.screen import labels, markup, press, text, visible
from tests.play.endings import simulated

NASTY = '<img src=x a="=1+1">'


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    made = work_folder(tmp_path / "work")
    monkeypatch.chdir(made / "notebooks")
    monkeypatch.setenv(visitors.VARIABLE, Visitor(device="laptop", address=ADDRESS).model_dump_json())
    return made


def tap(desk, *starts, **fields):
    for start in starts:
        found = [label for label in labels(desk) if label.startswith(start)]
        assert found, f"No {start!r} among {labels(desk)}"
        desk.form.heard({"value": found[0], "fields": fields}, [])
    return text(desk)


def choose(desk, name, label):
    options = re.search(f'<select name="{name}".*?</select>', desk.form.html)[0]
    value = re.search(f'<option value="([^"]*)"[^>]*>[^<]*{re.escape(html.escape(label))}', options)[1]
    desk.form.heard({"value": name, "fields": {name: html.unescape(value)}}, [])
    return text(desk)


def now_shows(panel):
    next(child for child in visible(panel) if isinstance(child, TabPoller)).heard({}, [])
    return text(panel)


def test_a_variant_is_on_offer_and_is_played_even_when_its_file_has_gone(folder, barrage):
    (file := folder / "scenarios" / "short.toml").write_text(
        barrage.variant(turns=4).titled("Short").to_toml()
    )
    (folder / "scenarios" / "broken.toml").write_text("=")
    desk = visit.desk()
    assert "Choose at least one scenario" in tap(desk, "Start the night")
    tap(desk, "Spy Shuttle", "Short", "Start the night")
    file.unlink()
    assert "Nobody is playing yet" in tap(desk, "Pair round 1")
    tap(desk, "Add", "Pair round 1", names="Ann, Bob, Cy, Di")
    choose(desk, "Scenario of table 2", "Short")
    tap(desk, "Start round 1")
    shuttle, short = (table.game.game().scenario for table in nights.tonight().current)
    assert (shuttle.title, short.settings.turns) == ("Spy Shuttle", 4)
    assert "Short has been played tonight" in tap(desk, "Night", "Short")


def test_a_table_shows_its_turn_score_time_and_call():
    table = next_round(begin("Ann, Bob"))[0]
    with table.game.editing() as game:
        game.act("choose_corners", left="blue")
        game.act("start_battle", umpire=True)
    with database.opened(to_write=True) as db:
        db.execute("UPDATE tables SET started = ?", [(datetime.now() - timedelta(minutes=65)).isoformat()])
    table.game.change(called=datetime.now() - timedelta(minutes=3))
    desk = visit.desk()
    for told in ("Turn 1 of", "1 h 05", "blue, not seated 0", "Table 1 wants a ruling", "waiting 3 min"):
        assert told in text(desk)
    assert f"game={table.game_id}&amp;umpire=1" in markup(desk)
    assert "wants a ruling" not in tap(desk, "Answered")


def test_a_night_that_was_left_open_says_so():
    begin()
    assert "To start another" not in text(desk := visit.desk())
    with database.opened(to_write=True) as db:
        db.execute("UPDATE nights SET started = '2020-01-07T19:00'")
    assert "the night of Tuesday 7 January 2020. To start another" in now_shows(desk)


def test_a_game_played_on_paper_leaves_the_start_page(folder):
    table = next_round(begin("Ann, Bob"))[0]
    desk, ann = visit.desk(), Visitor(device="a", organiser=False)
    assert menu.tonight(ann).button == "Join the night"
    ann.call("ann")
    assert menu.tonight(ann).status == "Ann, you are at table 1 in round 1."
    assert [game.id for game in menu.unfinished(folder, ann)] == [table.game_id]
    assert "Give both scores, or neither" in tap(desk, "Result", "Ann won", **{"score blue": "3"})
    assert "Ann won (entered here)" in tap(desk, "Ann won")
    assert menu.unfinished(folder, ann) == []
    tap(desk, "Pair round 2", "Start round 2")
    assert len(menu.unfinished(folder, ann)) == 1
    tap(desk, "Take back round 2")
    assert menu.unfinished(folder, ann) == []


def test_a_ruling_is_told_to_a_seated_phone_whose_referee_and_rules_follow_it(club):  # noqa: F811
    table = next_round(begin("Ann, Bob", "orbital-barrage"))[0]
    table.game.sit(Visitor(device="a", organiser=False), "attacker")
    phone, desk = club.open("a", table.game.game()), visit.desk()
    tap(desk, "Rulings")
    choose(desk, "Open question", abouts(type(table.scenario.settings))["dash_move"].label)
    assert "at most" in tap(desk, "Rule it", Reading="9999")
    assert "Done." in tap(desk, "Rule it", Reading="7")
    assert "Ruling for tonight: Orbital Barrage." in phone.look().text
    assert (
        phone.page.game.scenario.settings.dash_move == phone.page._house.at_the_table.settings.dash_move == 7
    )
    assert "Ruling for tonight" not in text(phone.press("Got it").play._seat_bar.widget)
    assert "Done." in tap(desk, "Withdraw")
    assert phone.look().page.game.scenario.settings == table.scenario.settings


def test_the_teacher_sees_lessons_done_and_rules_got_wrong(barrage):
    night = begin("Ann, Bob", "orbital-barrage")
    visitors.here().call("Ann")
    page = Page(barrage)
    learn = page.learn
    learn.do(lambda: learn.turn_to(0))
    for answers in (learn.course.lesson.start, learn.course.lesson.solution):
        learn.do(learn.course.retry)
        learn.course.answers = {**learn.course.lesson.start, **answers}
        press(learn, "Check")
    for _ in range(2):  # the second is refused
        page.play.do(lambda: page.session.act("scatter_objectives", {}))
    page.play.do(lambda: None)
    assert [sum(each) for each in zip(*(m[-2:] for m in progress.mistakes(night)), strict=True)] == [1, 1]
    desk = visit.desk()
    assert "1 refused action" in tap(desk, "Teaching")
    assert f"{html.escape(learn.course.lesson.title)}</th><td>✓</td><td></td>" in markup(desk)


@pytest.mark.parametrize("name", [name for name in kit.bundled() if kit.load(name).rules.secrets])
def test_no_view_of_the_projector_changes_with_a_secret(name):
    night = begin("Ann, Bob", name)
    table, projector = next_round(night)[0], visit.projector()
    game = with_a_secret(name)
    game.id = table.game_id
    with table.game.editing() as kept:
        vars(kept).update(vars(game))
    secrets = [line.text for line in game.log("umpire") if line.secret_to]
    scene = game.scenario.rules.scene(game.scenario.settings, game.view())
    now_shows(projector)
    assert picture(scene, game.scenario.sides) in markup(projector)
    for view in ("tables", "1", "standings"):
        nights.project(night, view)
        shown = now_shows(projector)
        assert "Ann" in shown and secrets and not any(secret in shown for secret in secrets)


def with_a_secret(name):
    game = simulated(name)
    game = saves.from_text(saves.to_text(game))
    while not any(line.secret_to for line in game.steps[-1].record.log):
        game.steps.pop()
    return game


def test_the_projector_shows_what_the_desk_chooses(barrage):
    SavedGames("orbital-barrage").keep(kit.Game(barrage))
    night, projector = begin("Ann, Bob, Cy"), visit.projector()
    assert "Scan to join" in text(projector) and "Cy" in text(projector)
    play_out(next_round(night)[0], "blue")
    desk = visit.desk()
    assert "Round 1" in now_shows(projector) and "The computer" in text(projector)
    choose(desk, "Projector", "Table 1")
    assert "Table 1: The Research Lab" in now_shows(projector) and "The computer" not in text(projector)
    choose(desk, "Projector", "The latest game")
    assert "Table 1" not in now_shows(projector) and "Stay on this game" in labels(projector)
    tap(desk, "Night", "End the night")
    assert "Final standings" in now_shows(projector)


def test_names_stay_text_on_every_screen_and_card_and_can_be_removed(monkeypatch):
    night = begin(f"{NASTY}, 山田")
    desk, projector, files, seen = visit.desk(), visit.projector(), [], ""
    monkeypatch.setattr(desk.form, "hand_over", lambda name, content: files.append(content))
    for label in (
        "Pair round 1",
        "Start round 1",
        "Table cards",
        "Result",
        f"{NASTY} won",
        "Players",
        "Standings",
        "Teaching",
    ):
        assert NASTY in tap(desk, label) and NASTY in now_shows(projector)
        seen += markup(desk) + markup(projector)
    printed = pypdfium2.PdfDocument(files[0])[0].get_textpage().get_text_range()
    assert NASTY in printed and "山田" in printed
    tap(desk, "Night", "End the night", "Close it")
    assert "cannot be undone" in choose(desk, "Name to remove", NASTY)
    assert "<img" not in seen + markup(desk)
    assert "1 Name removed" in tap(desk, "Remove for good", f"Open {night}")


def test_a_damaged_file_is_named_at_the_desk_and_stops_nothing_else(folder):
    begin()
    database.file().write_bytes(b"not a database" * 100)
    assert "nights.sqlite cannot be used" in text(visit.desk())
    assert "No game yet" in text(visit.projector())
    assert (menu.tonight(Visitor()), menu.unfinished(folder, Visitor())) == (None, [])

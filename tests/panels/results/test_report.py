import re
from datetime import datetime
from html import escape
from html.parser import HTMLParser
from pathlib import Path

import pytest

import kit
from kit.panels.results import report
from kit.play import saves
from tests.harness.random_play import fork
from tests.play.endings import finish, simulated, started

FIXTURES = sorted((Path(__file__).parents[2] / "fixtures").glob("*.json"))
MARKUP = "<img src=x onerror=alert(1)>&é"


def tags(page):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(page)
    return found


@pytest.mark.slow
@pytest.mark.parametrize("name", kit.bundled())
def test_a_report_tells_the_whole_game_and_stands_alone(name):
    game = simulated(name)
    page = report.page(game)
    assert page == report.page(saves.from_text(saves.to_text(game)))
    told = [game.score().verdict, *(e.reason for e in game.score().entries), "simulated game"]
    assert all(escape(text) in page for text in [*told, *(line.text for line in game.log("umpire"))])
    assert page.count("<figure>") == game.view().turn + 1
    secrets = [line.text for line in game.log("umpire") if line.secret_to]
    assert bool(secrets) == game.scenario.rules.secrets
    assert all(escape(text) in page.partition("turn by turn</h2>")[0] for text in secrets)
    for tag, attributes in tags(page):
        assert tag != "script" and "src" not in attributes
        assert attributes.get("href", "#").startswith(("#", "data:"))
    assert not re.search(r"url\(|@import", page)


@pytest.mark.parametrize("path", FIXTURES, ids=lambda path: path.stem)
def test_an_early_save_gives_a_report_that_blames_nobody_for_its_dice(path):
    game = kit.open_game(path)
    page = report.page(game)
    assert escape(game.status()) in page and "lucky<" not in page
    assert ("not told whose" in page) == any(step.record.dice for step in game.steps)


def test_two_unfinished_games_that_differ_in_a_secret_give_one_report(barrage):
    def plotted(heavy):
        game = kit.Game(barrage, seed=1)
        game.act("scatter_objectives")
        game.act("start_battle")
        game.act("plot", heavy=[heavy], light=["A1", "B1"])
        return report.page(game)

    assert plotted("C4") == plotted("H6") and "is not over" in plotted("C4")


@pytest.mark.parametrize("name", [name for name in kit.bundled() if kit.load(name).rules.secrets])
def test_a_game_undone_from_its_end_keeps_its_secrets_again(name):
    game = fork(simulated(name))
    game.undo(agreed=True)
    page = report.page(game)
    assert not any(escape(line.text) in page for line in game.log("umpire") if line.secret_to)
    assert "(secret)" not in page and "(hidden)" not in page


def test_users_text_stays_text():
    game = started(kit.load("research-lab").titled(f"</title>{MARKUP}"))
    game.act("add_terrain", name=MARKUP, at=(10, 40), umpire=True)
    game.note(MARKUP)
    page = report.page(finish(game))
    assert f">{escape(MARKUP)}</text>" in page and "img" not in dict(tags(page))


def test_a_report_is_saved_or_says_why_not(tmp_path):
    game = kit.Game(kit.load("research-lab"), blank=True)
    report.save(game, tmp_path / "é.html")
    assert "Nothing has happened yet" in (tmp_path / "é.html").read_text(encoding="utf-8")
    with pytest.raises(kit.KitError, match="could not be saved to"):
        report.save(game, tmp_path / "nowhere" / "report.html")


def test_a_report_is_dated_and_says_what_the_date_is():
    game = started()
    game.played_on = datetime(2025, 3, 7, 19, 30)
    name, content = report.file(game, datetime(2025, 4, 1))
    assert "2025-03-07" in name and b'Played on <time datetime="2025-03-07">7 March 2025' in content
    game.played_on = None
    assert 'Game saved on <time datetime="2025-04-01">1 April 2025' in report.page(game, datetime(2025, 4, 1))
    assert "Report made on <time" in report.page(game)


@pytest.mark.parametrize("name", kit.bundled())
def test_each_turn_of_the_log_starts_with_its_own_first_line(name):
    game, turn = simulated(name), kit.load(name).rules.turn.title()
    assert re.search(rf"<h3>{turn} 2</h3><ol><li><p[^>]*>{turn} 2\b", report.page(game))

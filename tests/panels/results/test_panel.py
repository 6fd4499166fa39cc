from concurrent.futures import ThreadPoolExecutor

import pytest

import kit
from kit.bots.studies import wins
from kit.panels import Page
from kit.panels.results import panel as after
from kit.panels.widgets.download import Download
from kit.simulation.findings import with_interval
from tests.panels.screen import markup, press, text, visible
from tests.play.endings import finish, shelve, simulated, started


@pytest.fixture
def page(monkeypatch):
    monkeypatch.setattr(after, "GAMES", 6)
    with ThreadPoolExecutor(1) as executor:
        yield Page(kit.load("research-lab"), executor)


def settled(panel):
    while True:
        with panel._lock:
            background_run = panel.reading or panel.playing
        if not background_run:
            return text(panel)
        background_run.thread.join()


def looked_at(panel):
    panel.on_visible.heard({}, [])
    return settled(panel)


def downloads(panel, label):
    """Press each such button, and give the files' text."""
    files = []
    for button in [x for x in visible(panel) if isinstance(x, Download) and x.description == label]:
        button.send = lambda _, buffers: files.append(buffers[0].decode())
        button.heard({"view": ""}, [])
    return files


def test_nothing_is_read_until_it_is_seen_and_then_the_club_stands_beside_the_simulation(page):
    for winner in ("blue", "blue", "orange", None):
        shelve(finish(started(), winner))
    shelve(simulated("research-lab")).with_name("<b>.json").write_text("{", encoding="utf-8")
    assert not page.after.reading and "Club" not in text(page.after)
    assert "Simulated Not played yet" in looked_at(page.after)
    press(page.after, "Compare with computer players")
    shown = settled(page.after)
    assert "As published" in shown and "Club 4 2 1 1 62% (22% to 91%)" in shown
    figure = with_interval(page.scenario.simulate(6).estimate(wins("blue")), wins("blue"))
    assert figure in shown.partition("Simulated 6 ")[2]
    assert f"“{next(iter(page.scenario.styles['blue']))}” as blue" in shown
    assert "Not counted: 1 game" in shown and "&lt;b&gt;.json is not a saved game" in markup(page.after)
    verdicts = ["A draw", "Orange wins", "Blue wins", "Blue wins"]
    assert all(v in file for v, file in zip(verdicts, downloads(page.after, "Report"), strict=True))

    press(page.after, "Leave out")
    assert "Club 3 1 1 1 50%" in settled(page.after) and "Left out" in text(page.after)
    press(page.after, "Put back")
    assert "Club 4 2 1 1" in settled(page.after)


def test_the_end_of_a_game_offers_its_report_and_is_counted_at_once(page):
    assert "No games to count yet" in looked_at(page.after)
    page.play.do(lambda: page.play.session.begin(finish(started(), "blue")))
    assert "Club 1 1 0 0" in settled(page.after) and "Blue wins" in downloads(page.play, "Game report")[0]
    press(page.play, "Undo", "Undo it anyway")
    assert "No games to count yet" in settled(page.after) and not downloads(page.play, "Game report")


def test_a_long_list_is_paged_and_other_scenarios_are_one_press_away(page, monkeypatch):
    monkeypatch.setattr(after, "LISTED", 2)
    paths = [shelve(finish(started(page.scenario.titled("<i>Ours")))) for _ in range(3)]
    panel = Page(kit.load("evacuation"), page._executor).after
    assert "No games" in looked_at(panel)
    press(panel, "All scenarios")
    assert "1 to 2 of 3" in settled(panel) and "<i>Ours" not in markup(panel)
    press(panel, "Older")
    paths[0].unlink()
    assert "3 to 3 of 3" in text(panel) and not downloads(panel, "Report")
    assert "cannot be read" in text(panel)


def test_a_variant_that_the_computer_cannot_play_keeps_its_club_figure(page, monkeypatch):
    def refuse(*_):
        raise kit.KitError("No room.")

    monkeypatch.setattr(after.Match, "outcome", refuse)
    shelve(finish(started(), "orange"))
    looked_at(page.after)
    press(page.after, "Compare with computer players")
    shown = settled(page.after)
    assert "Club 1 0 1 0" in shown and "cannot play this. No room." in shown

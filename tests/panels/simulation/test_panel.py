from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

import kit
from kit.panels import Page
from kit.panels.widgets.download import Download
from kit.scenario.definition import from_text
from kit.simulation.tools import TOOLS
from tests.panels.screen import buttons, field, press, text, visible


@pytest.fixture(autouse=True)
def few_games(monkeypatch):
    for title, tool in TOOLS.items():
        monkeypatch.setitem(TOOLS, title, replace(tool, games=1))


def alert(panel):
    if background_run := panel.background_run:
        background_run.thread.join()
    return "".join(x.html for x in visible(panel) if "kit-alert" in x._dom_classes)


def answered(panel):
    assert not alert(panel)
    return text(panel)


def download(panel, label):
    return next(x for x in visible(panel) if isinstance(x, Download) and x.description == label)._make()


@pytest.mark.slow
@pytest.mark.parametrize("name", kit.bundled())
def test_every_tool_and_every_question_gives_a_sentence_and_a_plot(name):
    with ThreadPoolExecutor(1) as executor:
        panel = Page(kit.load(name), executor).whole_games
        for title in reversed(
            [title for title in TOOLS if title not in ("What matters", "Check my scenario")]
        ):
            press(panel, title)
            assert "Games played" in answered(panel) and "simulated" in text(panel)
            for question in field(panel, "Question").options[1:] if title == "Questions" else ():
                field(panel, "Question").value = question[1]
                assert "Games played" in answered(panel) or "The odds are exact" in text(panel)
                assert panel._finding.charts


def test_no_game_is_played_until_it_is_asked_for_here(page):
    panel = page.whole_games
    assert not panel.background_run and "Games played" not in text(panel)
    press(panel, "Play the games")
    assert "Games played" in answered(panel)
    field(panel, "Setting").value = "grid"
    field(panel, "Spacing of the meteors").value = 8
    assert "Games played" in answered(panel)
    panel.use(page.scenario.variant(grid=12))
    assert not panel.background_run and "Games played" not in text(panel)


def test_a_change_is_compared_and_saved_as_a_variant(page):
    panel = page.whole_games
    field(panel, "Setting").value = "grid"
    field(panel, "Spacing of the meteors").value = 12
    press(panel, "Compare")
    assert "“As published”" in answered(panel) and page.game.scenario.settings.grid == 12
    name, content = download(panel, "Save the variant (TOML)")
    assert from_text(content.decode(), name).settings == page.scenario.settings
    assert b"scatter" not in content
    assert len(download(panel, "Results (CSV)")[1].splitlines()) == 3


@pytest.mark.slow
def test_a_long_run_can_be_stopped_and_any_of_its_games_watched(page):
    panel = page.whole_games
    field(panel, "Games").value = 1_000_000
    press(panel, "Stop")
    assert "before it was stopped" in answered(panel)
    press(panel, next(b.description for b in buttons(panel) if b.description.endswith(" win")))
    press(panel, *["Turn ▶"] * 7)
    assert "Game over" in text(panel)
    field(panel, "Games").value = 2_000_000
    assert "from 1 to 1,000,000" in alert(panel)


@pytest.mark.slow
def test_from_here_does_not_depend_on_the_other_sides_secret(barrage, page):
    def chances(aims):
        page.play.do(lambda: page.play.session.begin(kit.Game(barrage, seed=1)))
        for action in ("scatter_objectives", "start_battle"):
            page.game.act(action)
        page.game.act("plot", heavy=aims[:1], light=aims[1:])
        field(page.whole_games, "Forces").value = "play"
        field(page.whole_games, "Games").value = 8
        answered(page.whole_games)
        press(page.whole_games, "Play the games")
        answered(page.whole_games)
        return page.whole_games._finding.runs[0].results.outcomes

    assert chances(["F2", "B2", "J2"]) == chances(["LS8", "RS8", "A8"])


def test_a_variants_own_forces_are_compared_with_the_published_ones(barrage):
    few = barrage.example.but(units=barrage.example.units[:4])
    with ThreadPoolExecutor(1) as executor:
        panel = Page(replace(barrage, example=few), executor).whole_games
        press(panel, "Compare")
        assert "your own forces" in answered(panel) and "not to be trusted" in text(panel)
        assert [run.results.match.scenario.example for run in panel._finding.runs] == [barrage.example, few]
        press(panel, "Sweep", "Compare")
        assert not panel.background_run and "your own forces" in text(panel)


def test_fewer_points_give_an_example_that_can_still_be_played():
    page = Page(evacuation := kit.load("evacuation"))
    for bonus in (20, 30, evacuation.settings.attacker_bonus):
        field(page.whole_games, "Attacker").value = bonus
        fresh = kit.Game(evacuation.variant(attacker_bonus=bonus))
        assert page.game.view() == fresh.view() and fresh.act("finish_deploying")


def test_a_finished_game_is_played_again_from_its_set_up_and_takes_a_change_made_here(barrage, page):
    game, panel = barrage.variant(attacker_points=60).simulate(1).game(1), page.whole_games
    page.play.do(lambda: page.play.session.begin(game))
    field(panel, "Forces").value = "play"
    assert "forces and table in Play" in answered(panel)
    field(panel, "Setting").value = "grid"
    field(panel, "Spacing of the meteors").value = 12
    answered(panel)
    match = panel._finding.runs[0].results.match
    assert match.view.turn == 0 and len(match.view.units) == len(game.view().units)
    assert (match.scenario.settings.grid, match.scenario.settings.attacker_points) == (12, 60)


def test_a_list_that_is_brought_in_is_played_without_being_chosen(barrage, page):
    panel, unit = page.whole_games, {"name": "Lone squad", "side": "attacker", "size": 3}
    page.play.do(lambda: page.game.act("import_army", units=[unit]))
    assert field(panel, "Forces").value == "play"
    press(panel, "Sweep")
    assert "cannot set them up afresh" not in answered(panel)
    field(panel, "Sweep").value = "attacker_points"
    assert "cannot set them up afresh" in answered(panel)
    assert [each.name for each in panel._finding.runs[0].results.match.view.force("attacker")] == [
        "Lone squad"
    ]


def test_a_variant_that_is_saved_from_a_study_keeps_its_forces_and_their_points(page):
    panel, unit = page.whole_games, {"name": "Lone squad", "side": "attacker", "size": 3, "points": 40}
    page.play.do(lambda: page.game.act("import_army", units=[unit]))
    field(panel, "Setting").value = "grid"
    field(panel, "Spacing of the meteors").value = 12
    name, content = download(panel, "Save the variant (TOML)")
    saved = from_text(content.decode(), name)
    assert (saved.settings.grid, saved.settings.attacker_points) == (12, 40)
    assert [each.name for each in kit.Game(saved).view().force("attacker")] == ["Lone squad"]


def test_a_tile_or_a_row_opens_its_game(page):
    def tap(pane, value):
        pane.heard({"value": value, "shown": pane.shown}, [])
        return panel._watch._game

    panel = page.whole_games
    field(panel, "Games").value = 2
    assert "Why?" in answered(panel)
    assert tap(panel._answer, "2//As things stand").log() == page.scenario.simulate(2).game(2).log()
    press(panel, "Sweep")
    field(panel, "And").value = "same_point"
    answered(panel)
    for run in panel._finding.runs[:2]:
        assert tap(panel._charts[0]._table, run.case.label).scenario == run.results.match.scenario


def test_an_error_names_its_control_and_takes_the_last_answer_away(page):
    panel = page.whole_games
    field(panel, "Games").value = 2
    answered(panel)
    assert any("kit-gallery" in each._dom_classes for each in visible(panel))
    field(panel, "Games").value = 0
    assert "“Games” must be" in alert(panel)
    assert not any("kit-gallery" in each._dom_classes for each in visible(panel))

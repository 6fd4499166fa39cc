import json
from random import Random

import ipywidgets as w
import pytest
from ipywidgets.widgets.widget import _instances

import kit
from kit.panels import Page
from kit.panels.widgets import parts
from kit.panels.widgets.replay import Replay
from kit.play import saves
from tests.harness.random_play import play
from tests.panels.screen import begin, drag, field, main_button, markup, press, sheet, tap, text, visible


def to_the_plot(panel):
    press(panel, "Scatter the objectives", "Deployment is done")
    press(panel, "Hand the screen to the defender", "I am the defender: show me")


def typed_box(panel):
    return next(x for x in visible(panel) if isinstance(x, w.Text))


@pytest.mark.slow
@pytest.mark.parametrize("name", kit.bundled())
def test_every_scenario_shows_every_panel_all_through_a_game(name):
    page = Page(kit.load(name))
    assert "How to win" in text(page.briefing)
    for title in page.scenario.rules.what_if.questions:
        press(page.what_if, title)
        assert "kit-lead" in markup(page.what_if), text(page.what_if)
    press(page.rules, "Rulings", "What is assumed", "Change the numbers", "The rules")
    assert all(summary in text(page.rules) for summary in page.scenario.summaries.values())
    random, tabs = Random(1), [side_tab.title for side_tab in page.play.session.side_tabs()]
    for _ in play(page.game, random):
        if random.random() < 0.25:
            page.play.session.viewer = random.choice(page.game.viewers)
            press(page.play, random.choice(tabs))
    page.play.refresh()
    assert "Final score" in text(sheet(page.play, "Score"))


@pytest.mark.slow
def test_a_whole_game_needs_only_the_green_button_and_taps(page):
    for _ in range(120):
        if "Tap where two lines cross" in text(page.play):
            for at in ((30, 42), (36, 42), (42, 42)):
                tap(page.play, at)
        if not page.game.over:
            main_button(begin(page.play)).click()
    assert "Game over" in text(page.play) and "Order dice lost" in text(sheet(page.play))


def test_a_refusal_cites_its_rule_and_the_umpire_can_allow_it(page):
    drag(page.play, "unit:Core squad", (30, 20))
    assert "of its edge. rule B3" in text(page.play) and page.game.steps == []
    press(page.play, "Umpire: allow it")
    assert page.game.view().unit("Core squad").centre == pytest.approx((30, 20))


def test_the_umpires_tab_frees_every_piece(page):
    assert page.play.table.scene.handle("objective:Left debris").fixed
    press(page.play, "Umpire")
    assert not page.play.table.scene.handle("objective:Left debris").fixed
    drag(page.play, "objective:Left debris", (20, 20))
    assert "The umpire edits" in str(page.game.log()[-1])


def test_units_are_added_renamed_and_removed_on_screen_and_names_stay_text(page):
    name = "<img onerror=x> $$x$$"
    press(page.play, "Blank", "Units", "Add a unit")
    field(page.play, "Models").value = 0
    press(page.play, "Add the unit")
    assert "must be from 1 to 30" in text(page.play)
    field(page.play, "Models").value = 3
    press(page.play, "Add the unit", "Add a unit", "Rename or edit")
    field(page.play, "Name").value = name
    press(page.play, "Save changes", "Log")
    assert [(unit.name, unit.size) for unit in page.game.view().units] == [(name, 3)]
    assert name in text(page.play) and "<img" not in markup(page.play)
    press(page.play, "Units", "Remove", f"Remove {name}")
    assert page.game.view().units == ()


def test_tapping_a_unit_opens_its_card(page):
    tap(page.play, (59, 8), "unit:Picket squad")
    field(page.play, "Dug in").value = True
    assert page.game.view().unit("Picket squad").dug_in
    press(page.play, "Undo")
    assert field(page.play, "Dug in").value is False


def test_no_widget_state_or_public_plot_data_ever_holds_the_plot(page):
    def leaks():
        state = json.dumps(w.Widget.get_manager_state(), default=str)
        return [
            name
            for name in ("K7", "J6", "I6", "K-7", "J-6", "I-6")
            if f'"{name}' in state or f" {name}" in state or f">{name}" in state
        ]

    def plot_data():
        return str(page.play.table.document.to_json(deferred=False))

    to_the_plot(page.play)
    tap(page.play, (66, 42))
    typed_box(page.play).value = "j 6, i6"
    assert "Heavy: K-7" in plot_data() and "Light J-6" in text(page.play) and not leaks()
    press(page.play, "Lock in the plot")
    assert "K-7" not in plot_data() + text(page.play) and not leaks()
    press(page.play, "Attacker", "I am the attacker: show me")
    assert "K-7" not in plot_data() + text(sheet(page.play))
    press(page.play, "Defender", "I am the defender: show me", "Log")
    assert "Secret plot: heavy meteor at grid K-7" in text(page.play) and not leaks()
    press(page.what_if, "Use my game's position")
    assert "K-7" not in text(page.what_if) and not leaks()


def test_half_a_plot_is_forgotten_when_the_screen_is_handed_back(page):
    to_the_plot(page.play)
    tap(page.play, (66, 42))
    typed_box(page.play).value = "Q4"
    assert "'Q4' is not a point" in text(page.play)
    press(page.play, "Everyone")
    assert not [shape for shape in page.play.table.scene.shapes if shape.role in ("aim", "template")]


def test_a_newly_opened_page_is_never_shown_a_private_view(page):
    to_the_plot(page.play)
    page.play.table._receive(None, {"kind": "hello", "page": "new", "view": "1", "needs_bokeh": False}, [])
    assert page.play.session.viewer == "table"


def test_a_piece_tapped_in_private_is_not_left_marked(page):
    press(page.play, "Attacker", "I am the attacker: show me")
    tap(page.play, (59, 8), "unit:Picket squad")
    press(page.play, "Put the secrets away")
    assert not [shape for shape in page.play.table.scene.shapes if shape.role == "chosen"]


def test_undoing_dice_asks_first(page):
    press(page.play, "Scatter the objectives", "Undo")
    assert len(page.game.steps) == 1
    press(page.play, "Undo it anyway")
    assert page.game.steps == [] and "Undone, though" in text(sheet(page.play))


def test_the_replay_is_read_only(page):
    press(page.play, "Scatter the objectives", "Deployment is done")
    next(x for x in visible(sheet(page.play, "Game")) if isinstance(x, Replay)).heard({"at": 1}, [])
    drag(page.play, "unit:Core squad", (30, 5))
    assert "Set-up: deployment" in text(page.play) and len(page.game.steps) == 2
    press(page.play, "Back to now")
    assert "the defender plots" in text(page.play)


@pytest.mark.slow
def test_a_new_kernel_offers_the_last_game(page, barrage):
    press(page.play, "Scatter the objectives")
    again = Page(barrage)
    assert "Your last game is safe. Set-up: deployment" in text(again.play)
    press(again.play, "Resume")
    assert again.game.log() == page.game.log()


@pytest.mark.slow
def test_a_resumed_game_brings_its_rulings_to_the_other_panels(page, barrage):
    press(Page(barrage.variant(grid=12)).play, "Scatter the objectives")
    press(page.play, "Resume")
    assert 'Grid points are 12" apart' in text(page.rules) and "meteor at grid C-2" in text(page.what_if)


def test_a_bad_file_leaves_the_game_untouched(page):
    press(page.play, "Scatter the objectives")
    game, files = page.game, next(x for x in visible(sheet(page.play, "Game")) if hasattr(x, "most_bytes"))
    whole = saves.to_text(game).encode()
    for content, size, told in [(whole[:99], 99, "cut short"), (b"", 10**9, "limit is 32 MB")]:
        files.heard({"kind": "open", "name": "a.json", "size": size, "start": 0, "last": True}, [content])
        assert told in text(page.play) and page.game is game
    files.heard({"kind": "open", "name": "a.json", "size": 1, "start": 0, "last": False}, [whole[:99]])
    files.heard({"kind": "open", "name": "a.json", "size": 1, "start": 99, "last": True}, [whole[99:]])
    assert page.game is not game and page.game.log() == game.log()


@pytest.mark.slow
def test_a_ruling_reaches_what_if_and_the_set_up_but_not_a_battle(page):
    before = text(page.what_if)
    drag(page.play, "unit:Core squad", (30, 5))
    press(page.rules, "Rulings")
    field(page.rules, "B9").value = "stand-in"
    assert text(page.what_if) != before and page.game.scenario.settings.large_template == "stand-in"
    assert page.game.view().unit("Core squad").centre == pytest.approx((30, 5))
    to_the_plot(page.play)
    typed_box(page.play).value = "A1 A2 A3"
    press(page.play, "Lock in the plot")
    press(page.rules, "Put everything back")
    assert text(page.what_if) == before and page.game.scenario.settings.large_template == "stand-in"
    assert "follows the club’s ruling" in text(sheet(page.play, "Score"))
    press(page.rules, "Change the numbers")
    field(page.rules, "B5").value = 1
    assert "must be from 3 to 24" in text(page.rules)


def test_the_danger_map_follows_the_aim_point_and_the_unit(page):
    drag(page.what_if, "aim:0", (11, 41))
    heat = page.what_if.table.scene.heat.values
    assert "0% chance of being struck by the heavy meteor at grid B-7" in text(page.what_if)
    assert heat[84, 24] == pytest.approx(heat.max(), abs=0.02) and heat[60, 72] == 0
    drag(page.what_if, "unit:Scout squad", (12, 42))
    assert "Scout squad has a 5" in text(page.what_if)


def test_the_list_of_meteors_is_reworded_in_place_and_keeps_its_choice(page):
    meteors = field(page.what_if, "Meteor")
    meteors.value = "1"
    drag(page.what_if, "aim:1", (11, 41))
    assert field(page.what_if, "Meteor") is meteors
    assert (meteors.value, meteors.label) == ("1", "Light meteor at grid B-7")
    meteors.value = "all"
    assert "at least one meteor" in text(page.what_if)


def test_redrawing_leaks_no_widgets(page):
    press(page.play, "Units", "Log")
    before = len(_instances)
    press(page.play, "Units", "Terrain", "Log", "Units", "Log")
    assert len(_instances) == before


def test_a_fault_in_a_callback_is_shown(caplog):
    assert "ZeroDivisionError" in parts.trouble_with(lambda: 1 / 0)
    caplog.clear()


@pytest.mark.slow
def test_a_page_never_offers_to_resume_its_own_game():
    page = Page(kit.load("spy-shuttle"))
    assert "How will you play?" in text(page.play)
    field(page.play, "Players").value = "Computer rebels: kill"
    assert page.play.session.saved_games.stamp(page.game.id) and not page.game.steps
    assert "Your last game" not in text(begin(page.play)) and "How will you play?" not in text(page.play)

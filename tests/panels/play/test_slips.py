"""A slip at the screen must not cost the game, or a secret."""

import json

import pytest

import kit
from kit.panels import Page
from kit.panels.widgets.dials import DialsControl
from kit.play.game import Opponent
from tests.panels.screen import begin, buttons, field, main_button, press, sheet, tap, text, visible


def opened(name):
    return begin(Page(kit.load(name)).play)


def double_tap(panel, label):
    button = next(button for button in buttons(panel) if button.description.startswith(label))
    button.click()
    button.click()


def seat_computer(panel, side):
    style = next(iter(panel.session.game.scenario.styles[side]))
    panel.do(lambda: panel.session.play_against(Opponent(side=side, style=style)))


def hiding(ships=2):
    """Spy Shuttle, in the rebels' view, with ships just hidden."""
    panel = opened("spy-shuttle")
    press(panel, "Use this field", "Hand the screen to the rebels", "We are the rebels: show me")
    view = panel.session.view()
    names = [ship.name for ship in view.force("rebels")[:ships]]
    for asteroid in view.asteroids[::-1][:ships]:
        tap(panel, asteroid.at)
    return panel, names


@pytest.mark.slow
@pytest.mark.parametrize("name", kit.bundled())
def test_a_double_tap_on_the_green_button_is_one_action(name):
    panel = opened(name)
    for _ in range(14):
        if "Tap where two lines cross" in text(panel):
            for at in ((30, 42), (36, 42), (42, 42)):
                tap(panel, at)
        if not panel.session.game.over:
            button = main_button(panel)
            button.click()
            done = len(panel.session.game.steps)
            button.click()
            assert len(panel.session.game.steps) == done
    assert panel.session.game.steps


@pytest.mark.slow
def test_a_double_tap_answers_one_throw_and_loses_one_model(page):
    press(page.play, "We roll", "Scatter the objectives")
    double_tap(page.play, "Roll it for me")
    assert page.game.half_rolled.typed == ("roll",)
    panel = opened("research-lab")
    panel.session.game.act("choose_corners")
    panel.session.game.act("start_battle")
    press(panel, "Units")
    double_tap(panel, "Lose a model")
    assert [step.record.action for step in panel.session.game.steps].count("lose") == 1


def test_a_real_table_starts_on_the_public_view():
    panel, _ = hiding()
    assert panel.session.viewer == "rebels"
    press(panel, "Menu", "Other choices", "Copy a real table", "Play on a real table")
    assert panel.session.viewer == "table" and "Secret:" not in text(sheet(panel))


def test_the_table_is_told_of_each_hand_over():
    panel, _ = hiding()
    before = json.loads(panel.table._plot.figure.tags[0])["viewer"]
    press(panel, "Put the secrets away")
    assert (before, json.loads(panel.table._plot.figure.tags[0])["viewer"]) == ("rebels", "table")


@pytest.mark.slow
@pytest.mark.parametrize("viewer", ["defender", "umpire"])
def test_a_look_at_the_computers_secrets_is_warned_of_and_logged(page, viewer):
    seat_computer(page.play, "defender")
    press(page.play, "The umpire" if viewer == "umpire" else "Defender")
    assert "the log will say so" in text(page.play) and "view was opened" not in str(page.game.log())
    press(page.play, "Look anyway")
    assert (
        f"The {viewer}'s view was opened" in page.play.session.saved_games.read(page.game.id).log()[-1].text
    )


@pytest.mark.slow
def test_a_secret_stays_behind_its_cover_when_the_computer_takes_the_other_side_or_a_game_resumes():
    panel, _ = hiding()
    press(panel, "Put the secrets away")
    seat_computer(panel, "empire")
    assert (panel.session.viewer, panel.session.covered_for) == ("table", "rebels")
    press(panel, "Go back")
    assert "Secret:" not in text(sheet(panel))
    press(panel, "Rebels", "We are the rebels: show me")
    assert "Secret:" in text(sheet(panel)) and panel.session.resting == "rebels"
    other = Page(kit.load("spy-shuttle")).play
    press(other, "Resume")
    assert (other.session.viewer, other.session.covered_for) == ("table", "rebels")


def test_a_dial_stays_set_when_the_secrets_are_put_away():
    def dials():
        return next(each for each in visible(panel) if isinstance(each, DialsControl))

    panel, [hidden] = hiding(1)
    press(
        panel,
        "Start round 1",
        f"Reveal {hidden}",
        "Hand the screen to the rebels",
        "We are the rebels: show me",
    )
    ship = next(iter(dials().picks))
    dials().heard({"notch": "1 bank left"}, [])
    press(panel, "Put the secrets away", "Hand the screen to the rebels", "We are the rebels: show me")
    assert dials().picks[ship] == "1 bank left"


def test_a_half_made_plot_waits_for_the_defender_and_a_locked_one_is_not_offered_again(page):
    def hand_over():
        press(page.play, "Hand the screen to the defender", "I am the defender: show me")

    press(page.play, "Scatter the objectives", "Deployment is done")
    hand_over()
    for at in ((30, 42), (36, 42), (42, 42)):
        tap(page.play, at)
    plot = page.play._now.prompts.taps.values()
    press(page.play, "Put the secrets away")
    hand_over()
    assert page.play._now.prompts.taps.values() == plot
    main_button(page.play).click()
    press(page.play, "Undo")
    hand_over()
    assert not any(page.play._now.prompts.taps.values().values())


def test_the_side_stays_chosen_while_units_are_added(page):
    press(page.play, "Blank", "Units", "Add a unit")
    field(page.play, "Side").value = "attacker"
    press(page.play, "Add the unit", "Log", "Units", "Add the unit")
    assert [unit.side for unit in page.game.view().units] == ["attacker", "attacker"]

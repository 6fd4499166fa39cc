import re

import ipywidgets as w
import pytest

import kit
from kit.display.prompts import Dials, Notch
from kit.panels import Page
from kit.panels.widgets.dials import DialsControl
from kit.play.session import Session
from kit.rulesets.spy_shuttle.rules.ships import FIGHTERS
from tests.panels.screen import begin, drag, field, press
from tests.rulesets.spy_shuttle.positions import game_at, ship, shuttle


@pytest.fixture
def play():
    yield Page(kit.load("spy-shuttle")).play
    w.Widget.close_all()


@pytest.mark.parametrize(
    ("computer", "name", "to"), [("empire: run", "Red 1", (914, 300)), ("rebels: kill", "TIE 1", (120, 560))]
)
@pytest.mark.slow
def test_against_the_computer_your_ship_moves_and_turns_in_the_set_up(play, computer, name, to):
    field(play, "Players").value = f"Computer {computer}"
    press(play, "Use this field")
    begin(play)
    for piece, end in ((f"unit:{name}", to), (f"nose:{name}", (to[0], to[1] + 100))):
        assert not play.table.scene.handle(piece).fixed
        drag(play, piece, end)
    ship = play.session.view().unit(name)
    assert (ship.base.at, ship.facing) == (to, 0)


def dial_of(craft, start="2 straight", top=5):
    notches = tuple(Notch(m.name, *m, m.speed > top) for m in craft.dial)
    return DialsControl(Dials("dials", "Dials", {"A": start}, {"A": notches}), lambda: None)


def test_every_manoeuvre_is_two_taps_away_in_rows_that_fit_a_phone():
    for craft in FIGHTERS.values():
        dial, shown = dial_of(craft, craft.dial[0].name), []
        for speed in re.findall(r'data-speed="(\d)"', dial.html):
            dial.heard({"speed": speed}, [])
            row = dial.html.replace("&#x27;", "'").rpartition("<div")[2]
            shown += re.findall(r'data-notch="([^"]+)"', row)
            assert (
                row.count("<button") + row.count("<span") <= 7 or craft.name == "TIE Striker"
            )  # which wraps
        assert sorted(shown) == sorted(m.name for m in craft.dial)
        dial.close()


def test_a_new_speed_keeps_the_shape_and_a_lost_one_cannot_be_chosen():
    dial = dial_of(FIGHTERS["ywing"], "2 turn left", top=3)
    for speed, expected in (("3", "3 turn left"), ("4", "3 turn left"), ("1", "1 bank left")):
        dial.heard({"speed": speed}, [])
        assert dial.picks["A"] == expected
    dial.close()


def test_the_dials_are_asked_for_one_ship_at_a_time_and_a_lone_ship_flies_with_no_tap():
    session = Session(game_at("plan", shuttle(), rebel("A", 300, 3), rebel("B", 600, 4), planned=("empire",)))
    session.viewer = "rebels"
    for name, label in (("A", "Next: B"), ("B", "Lock in the rebel dials")):
        [prompt] = [prompt for prompt in session.prompts() if not prompt.folded]
        [choice], [ask] = prompt.choices, prompt.asks
        assert (list(ask.dials), choice.label) == ([name], label)
        session.act(choice.action, {**choice.args, "dials": {name: "3 straight"}})
    assert session.view().acting == "Shuttle"
    assert session.game.view("rebels").dials == {"A": "3 straight", "B": "3 straight"}


def rebel(name, y, skill):
    return ship(name, "xwing", (900, y), skill=skill)


def test_the_view_closes_in_on_a_fight_but_not_on_ships_that_are_far_apart():
    def focus(*ships):
        game = game_at("plan", shuttle((500, 450)), *ships)
        return game.scenario.rules.scene(game.scenario.settings, game.view()).focus

    (x, y), zoom = focus(ship("A", "xwing", (650, 450)))
    assert zoom > 1.5 and abs(x - 575) < 100 and abs(y - 450) < 100
    assert focus(ship("A", "xwing", (1700, 450))) is None


def test_a_close_up_points_to_the_escape_edge():
    game = game_at("plan", shuttle((500, 450)), ship("A", "xwing", (650, 450)))
    scene = game.scenario.rules.scene(game.scenario.settings, game.view())
    [sign] = [shape for shape in scene.shapes if getattr(shape, "text", "") == "Escape →"]
    (x, _), zoom = scene.focus
    assert 650 < sign.at[0] < x + scene.width / zoom / 2

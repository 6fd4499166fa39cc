import re

import ipywidgets as w
import pytest

import kit
from kit.display.prompts import Dials, Notch
from kit.panels import Page
from kit.panels.widgets.dials import DialsControl
from kit.rulesets.spy_shuttle.rules.ships import FIGHTERS
from tests.panels.screen import drag, field, press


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
    for piece, end in ((f"unit:{name}", to), (f"nose:{name}", (to[0], to[1] + 100))):
        assert not play.table.scene.handle(piece).fixed
        drag(play, piece, end)
    ship = play.session.view().unit(name)
    assert (ship.base.at, ship.facing) == (to, 0)


def test_every_dial_has_a_button_for_each_manoeuvre():
    for craft in FIGHTERS.values():
        notches = tuple(Notch(m.name, *m) for m in craft.dial)
        dial = DialsControl(Dials("dials", "Dials", {"A": "2 straight"}, {"A": notches}), lambda: None)
        shown = re.findall(r'data-notch="([^"]+)"', dial.html.replace("&#x27;", "'"))
        assert sorted(shown) == sorted(m.name for m in craft.dial)
        dial.close()

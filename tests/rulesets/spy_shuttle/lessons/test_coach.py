import pytest

import kit
from kit.display.scene import Label
from kit.rules.actions import Move
from kit.rulesets.spy_shuttle.lessons.coach import COACH
from kit.rulesets.spy_shuttle.rules import shooting
from tests.rulesets.spy_shuttle.positions import duel


@pytest.mark.parametrize(
    ("damage", "told"),
    [
        (1, "3 shields"),
        (5, "3 more damage cripples the shuttle, and 5"),
        (7, "An ion hit"),
        (8, "instead, for 4"),
    ],
)
def test_the_advice_on_a_shot_follows_the_shuttles_damage(damage, told):
    game = duel(damage)
    assert told in COACH.explains(game.scenario.settings, game.view("rebels"), "rebels")


def test_a_suggested_shot_gives_its_exact_odds():
    game = duel(7, gap=50, focus=1)
    move = Move(shooting.fire, unit="Rebel", target="Shuttle", ion=False)
    advice = COACH.advises(game.scenario.settings, game.view("rebels"), move)
    assert "60.5% to destroy" in advice.text and advice.shapes


@pytest.mark.parametrize(
    ("deploying", "action", "args", "length"),
    [
        (False, "move_asteroid", {"asteroid": 1, "to": (370, 850)}, None),
        (True, "move", {"unit": "Red 1", "to": (1134.4, 450)}, "200 mm"),
        (True, "move", {"unit": "TIE 1", "to": (250, 457)}, "150 mm"),
    ],
)
def test_a_refused_drag_is_shown_with_the_length_that_refused_it(deploying, action, args, length):
    game = kit.Game(kit.load("spy-shuttle"))
    if deploying:
        game.act("finish_field")
    with pytest.raises(kit.Refusal) as refused:
        game.act(action, **args)
    move = Move(game.scenario.rules.action(action), **args)
    shapes = COACH.shows(game.scenario.settings, game.view(), move, refused.value)
    [shown] = [shape.text for shape in shapes if isinstance(shape, Label)]
    assert shown == length if length else shown in refused.value.text

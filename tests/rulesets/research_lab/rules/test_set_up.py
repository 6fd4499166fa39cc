"""The terrain and the corners: L3 and L4."""

import pytest

import kit
from kit.rulesets.research_lab.rules import set_up
from tests.rulesets.checks import refused, told

LAB = kit.load("research-lab")


def said(game):
    return " ".join(prompt.text for prompt in LAB.rules.prompts(game.scenario.settings, game.view()))


@pytest.mark.parametrize(
    ("action", "args"),
    [
        ("remove_terrain", {}),
        ("move_terrain", {"to": (36, 9.5)}),
        ("edit_terrain", {"kind": "crater"}),
        ("edit_terrain", {"depth": 10}),
    ],
)
def test_l3_warns_but_does_not_refuse_when_the_corners_see_each_other(action, args):
    game = kit.Game(LAB)
    game.act("choose_corners", left="blue")
    assert "see each other" not in said(game)
    game.act(action, terrain="Ruin", **args)
    assert "see each other" in said(game)
    assert 'about 15" deep (L3)' in told(game.act("start_battle"))


def test_a_blank_set_up_can_be_played_to_its_result():
    game = kit.Game(LAB, blank=True)
    ruin = next(p for p in LAB.rules.prompts(LAB.settings, game.view()) if p.rule == "L3").choices[0]
    game.act(ruin.action, **ruin.args)
    assert set_up.sight_line(LAB.settings, game.view()) is None
    refused(game, "L4", "start_battle")
    game.act("choose_corners")
    assert "Blue has no units" in refused(game, "base game", "start_battle")
    for side in LAB.sides:
        game.act("add_unit", side=side, name=side)
    while not game.over:
        green = next(iter(LAB.rules.prompts(LAB.settings, game.view()))).choices[0]
        game.act(green.action, **green.args)
    assert game.score().winner == "draw"


@pytest.mark.parametrize(("face", "left"), [(5, "blue"), (6, "orange")])
def test_l4_corners_may_be_diced_for(face, left):
    game = kit.Game(LAB)
    game.act("choose_corners", dice=[face])
    assert game.view().left_corner == left


def test_l4_nothing_starts_on_the_table():
    game = kit.Game(LAB)
    game.act("choose_corners", left="blue")
    refused(game, "L4", "move", unit="Azure", to=(5, 5))
    game.act("move", unit="Azure", to=(5, 5), umpire=True)
    assert "Azure" in refused(game, "L4", "start_battle")

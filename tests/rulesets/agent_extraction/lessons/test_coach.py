import pytest

import kit
from kit.display.scene import Label
from kit.rules.actions import Move
from kit.rulesets.agent_extraction.lessons.coach import advises, shows
from kit.rulesets.agent_extraction.rules import agent, fleets
from tests.rulesets.agent_extraction.positions import deploying, modelled


@pytest.mark.parametrize(
    ("position", "to", "length"), [(deploying, (28, 30), '8"'), (modelled, (28, 32.5), '12"')]
)
def test_a_refused_move_is_drawn_with_the_length_that_decided_it(position, to, length):
    game = position()
    with pytest.raises(kit.Refusal) as refusal:
        game.act("move", unit="Fang", to=to)
    move = Move(fleets.move, unit="Fang", to=to)
    shapes = shows(game.scenario.settings, game.view("attacker"), move, refusal.value)
    assert [shape.text for shape in shapes if isinstance(shape, Label)] == [length]


def test_advice_to_board_gives_the_exact_odds():
    game = modelled(places={"Fang": (28, 9)})
    chance = 1 - game.scenario.odds.boarding(4, 6, 5)["repelled"]
    advice = advises(game.scenario.settings, game.view("attacker"), Move(agent.declare))
    assert f"4 dice against 6, {chance:.1%}" in advice.text and advice.shapes

import re

import pytest

import kit
from kit.play.game import Opponent
from kit.play.session import Session
from tests.rulesets.agent_extraction.positions import attempt, battle, end_turn, load


def test_the_board_says_what_the_attacker_may_still_do():
    def rows():
        prompts = game.scenario.rules.prompts(game.scenario.settings, game.view("attacker"))
        return dict(next(prompt.board for prompt in prompts if prompt.board).rows)

    game = battle()
    game.act("move", unit="Fang", to=(28, 9))
    assert "4 dice in range against 6" in rows()["Extract"] and "(A5)" in rows()["Attack"]
    attempt(game, "repelled")
    assert rows()["Extract"].startswith("Yes") and rows()["Attack"].startswith("Yes, but")
    game.act("attack", ship="Amber")
    assert rows()["Extract"].startswith("No") and rows()["Attack"] == "Yes (A6)"


@pytest.mark.parametrize(
    "settings", [{}, {"ends_on": 0, "end_modifier": 2}, {"ends_on": 5, "end_modifier": 3}]
)
@pytest.mark.parametrize("turn", [6, 7])
def test_the_roll_that_is_said_to_end_the_game_does(settings, turn):
    game = battle(**settings)
    game.act("set_turn", turn=turn, umpire=True)
    text = next(iter(game.scenario.rules.prompts(game.scenario.settings, game.view()))).text
    highest = int(said[1]) if (said := re.search(r"(\d) or less ends", text)) else 0
    for face in range(1, 7):
        end_turn(game, str(face))
        assert game.over == (face <= highest)
        game.undo(agreed=True)


@pytest.mark.parametrize("winner", ["defender", "attacker"])
def test_the_computer_may_take_over_whoever_won_the_initiative_test(winner):
    session = Session(kit.Game(load()))
    session.game.act("roll_initiative", dice=["6 6", "1 1"] if winner == "defender" else ["1 1", "6 6"])
    session.play_against(Opponent(side="defender", style="close up"))
    if winner == "attacker":
        (prompt,) = session.prompts()
        session.act(prompt.choices[0].action, prompt.choices[0].args)
    assert session.game.view().phase == "pick"


@pytest.mark.parametrize("computer", ["defender", "attacker"])
def test_a_person_can_fill_a_blank_table_for_the_computer(computer):
    session = Session(kit.Game(load(), blank=True))
    session.play_against(Opponent(side=computer, style="random"))
    for _ in range(2):
        (prompt,) = session.prompts()
        session.act("add_squadron", {ask.name: ask.value for ask in prompt.asks})
    assert {ship.side for ship in session.game.view().units} == {"defender", "attacker"}

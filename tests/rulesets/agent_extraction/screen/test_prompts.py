import re

import pytest

import kit
from kit.play.game import Opponent
from kit.play.seat_filter import SeatFilter
from kit.play.session import Session
from tests.rulesets.agent_extraction.positions import attempt, battle, end_turn, load
from tests.rulesets.checks import told


def offered(game, seat):
    view = game.view(seat)
    prompts = game.scenario.rules.prompts(game.scenario.settings, view)
    return [p for p in SeatFilter(seat, game.scenario, view).prompts(prompts) if not p.folded]


def test_the_attacker_is_told_what_it_may_still_do():
    game = battle()
    assert "Spare Amber" in offered(game, "attacker")[-1].text
    game.act("move", unit="Fang", to=(28, 9))
    assert "4 dice against 6" in offered(game, "attacker")[-1].text
    attempt(game, "repelled")
    assert "Any other attack on Amber ends" in offered(game, "attacker")[-1].text
    game.act("attack", ship="Amber")
    last = offered(game, "attacker")[-1]
    assert "can never attempt" in last.text and not last.choices


def test_either_seat_can_end_the_turn_but_only_together():
    game = battle()
    for seat in game.scenario.sides:
        assert [c.together for p in offered(game, seat) for c in p.choices if c.main] == [True]


@pytest.mark.parametrize("dice", [["6 6", "1 1"], ["1 1", "6 6"]])
def test_both_seats_are_told_before_and_after_the_fleets_change_sides(dice):
    game = kit.Game(load())
    game.act("roll_initiative", dice=dice)
    assert all("swap colours and seats" in offered(game, seat)[0].text for seat in game.scenario.sides)
    winner = game.view().initiative
    keep, swap = offered(game, winner)[-1].choices
    assert keep.main and "swap seats" in swap.label
    assert "swap seats" in told(game.act(swap.action, seat=winner, **swap.args))
    assert game.view("defender").swapped and game.view().unit("Amber").side == "attacker"


@pytest.mark.parametrize("seed", [2, 5])
@pytest.mark.slow
def test_the_green_button_alone_makes_an_attempt_and_reaches_a_result(seed):
    session = Session(kit.Game(load(), seed=seed))
    session.play_against(Opponent(side="defender", style="close up", coached=True))
    for _ in range(60):
        if not session.game.over:
            prompts = [p for p in session.prompts() if not (p.folded or p.instant)]
            (green,) = [choice for prompt in prompts for choice in prompt.choices if choice.main]
            session.act(green.action, green.args)
            assert not session.message
    assert session.game.over and session.view().mission.tried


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
    assert session.game.view().phase == "pick"


@pytest.mark.parametrize("computer", ["defender", "attacker"])
def test_a_person_can_fill_a_blank_table_for_the_computer(computer):
    session = Session(kit.Game(load(), blank=True))
    session.play_against(Opponent(side=computer, style="random"))
    for _ in range(2):
        (prompt,) = session.prompts()
        session.act("add_squadron", prompt.choices[0].args | {ask.name: ask.value for ask in prompt.asks})
    assert {ship.side for ship in session.game.view().units} == {"defender", "attacker"}

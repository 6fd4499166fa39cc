"""What blocks do in combinations that no template has."""

import icepool
import pytest

import kit
from kit.analysis.questions import simulated
from kit.rules.referee import Referee
from kit.rulesets.custom.rules import turns
from tests.rulesets.custom.positions import (
    begun,
    destroy,
    end_turns,
    problems,
    put,
    step,
    to_the_end,
    totals,
    written,
)

BASE = "[[deploy]]\n[length]\nturns = 3\n"
KILLS = BASE + '[[score]]\nwhat = "destroyed"\n'


def test_a_loss_is_scored_once_however_often_it_is_counted():
    game = begun(written(KILLS + 'when = "turn-end"\nnumber = 2\n'))
    destroy(game, "Red squad 1", "Red squad 2", "Red squad 3")
    assert totals(end_turns(game)) == (1, 0) and totals(end_turns(game)) == (1, 0)
    destroy(game, "Red squad 4")
    assert totals(to_the_end(game)) == (2, 0)


def test_a_score_has_a_cap_each_time_and_another_for_the_game():
    text = '[[score]]\nwhat = "on-table"\nwhen = "turn-end"\ncap = 4\ngame_cap = 9\n'
    game = begun(written(BASE + text))
    assert [totals(end_turns(game))[0] for _ in range(3)] == [4, 8, 9]


def test_only_the_enemys_flag_is_carried_and_bringing_it_home_wins_at_once():
    flags = """
        [[objective]]
        name = "Flag"
        side = "both"
        at = [36, 6]
        [[carry]]
        whose = "enemy"
        [[sudden_death]]
        when = "at-once"
        what = "carried"
        zone = "own half"
        then = "wins"
    """
    game = begun(written(BASE + flags))
    put(game, {"Blue squad 1": (36, 6), "Blue squad 2": (36, 42)})
    with pytest.raises(kit.KitError, match="Blue cannot carry Blue flag"):
        game.act("pick_up", unit="Blue squad 1", objective="Blue flag")
    game.act("pick_up", unit="Blue squad 2", objective="Red flag")
    assert not game.over
    game.act("move", unit="Blue squad 2", to=(6, 6))
    assert game.over and game.score().winner == "blue" and "outright" in game.score().verdict


def test_the_computer_fetches_an_objective_and_carries_it_off():
    text = '[[objective]]\n[[carry]]\n[[exit]]\nby = "own edge"\n[[score]]\nwhat = "carried-off"\n'
    scenario = written('[[deploy]]\nzone = "own edge"\nwithin = 6\n[length]\n' + text)
    assert scenario.simulate(2, styles={"red": "do nothing"}).winner["blue"] == 1


def test_the_nearest_model_holds_and_a_test_can_be_passed_anew_each_turn():
    text = '[[objective]]\n[[hold]]\nby = "nearest"\nwithin = 9\n[[test]]\nthen = "resets"\nneeds = 1\n[[score]]\n'
    text += '[[score]]\nwhat = "passed"\nwhen = "turn-end"\npoints = 10\n'
    game = begun(written('[[deploy]]\nzone = "own edge"\nwithin = 9\n[length]\n' + text))
    put(game, {"Blue squad 1": (36, 24), "Red squad 1": (36, 30), "Red squad 2": (42, 24)})
    for _ in range(2):
        game.act("try_objective", unit="Blue squad 1", objective="Objective")
        end_turns(game)
    assert totals(end_turns(game)) == (21, 0)


def test_points_by_hand_are_asked_for_and_computer_games_say_that_they_left_them_out():
    text = '[[score_by_hand]]\ntext = "Best painted"\ncap = 3\n[[reminder]]\nfrom_turn = 2\ntext = "Night falls."\n'
    scenario = written(KILLS + text)
    game = begun(scenario)
    assert not game.view().reminders and end_turns(game).view().reminders[0].text == "Night falls."
    blue, red = turns.open_questions(scenario.mission, end_turns(game, 2).view())
    with pytest.raises(kit.KitError, match="from 0 to 3"):
        game.act("answer", key=blue.key, value=4)
    game.act("answer", key=blue.key, value=2.5)
    game.act("answer", key=red.key, value=0)
    assert game.over and totals(game) == (2.5, 0)
    assert all(words in repr(scenario.simulate(1)) for words in ("Left out", "Best painted", "Night falls"))


def test_a_real_table_reports_its_losses_for_a_break_point():
    game = begun(written(KILLS + '[[break_point]]\nside = "red"\nthen = "loses"\n'), real_table=True)
    end_turns(game).act("report", **{"lost/red/any/models": 19, "started/red/any/models": 40})
    assert game.view().turn == 2
    end_turns(game).act("report", **{"lost/red/any/models": 20})
    game.act("report")
    assert game.over and game.score().winner == "blue"


def test_a_dice_table_removes_objectives_and_can_end_the_game():
    text = """
        [[objective]]
        at = [[20, 24], [52, 24]]
        [[event]]
        name = "Quake"
        rolled = "objective"
        turns = 1
        [[event]]
        name = "Dusk"
        when = "turn-end"
        die = "2D6"
        [[result]]
        event = "Quake"
        effect = "remove"
        [[result]]
        event = "Dusk"
        low = 10
        high = 12
        effect = "end"
    """
    scenario = written(KILLS + text)
    game = kit.Game(scenario, seed=1)
    game.act("roll_set_up")
    game.act("start_battle", dice=[1, 2])
    assert [marker.gone for marker in game.view().markers] == [True, False]
    game.act("end_turn", dice=["4 6"])
    assert game.over and game.view().ending == "Dusk"
    dusk = float((2 @ icepool.d6).probability(">=", 10))
    assert dict(scenario.odds.game_length()) == pytest.approx(
        {1: dusk, 2: (1 - dusk) * dusk, 3: (1 - dusk) ** 2}
    )
    assert scenario.odds.event("M5")["The game ends."] == pytest.approx(dusk)


def test_arrivals_get_easier_and_may_never_come():
    text = (
        "[[arrive]]\nneeds = 8\ndie = 'D10'\neasier = 2\n[length]\nturns = 2\n[[score]]\nwhat = 'destroyed'\n"
    )
    assert dict(written(text).odds.arrivals()) == pytest.approx({1: 0.3, 2: 0.35, "never": 0.35})
    assert kit.load("core-recovery").odds.test(3)[True] == pytest.approx(7 / 8)
    with pytest.raises(kit.KitError, match="has no test block"):
        written(text).odds.test()


def test_the_exact_odds_agree_with_the_referee():
    scenario = written(
        "[[arrive]]\nturn = 2\nneeds = 4\nsure_turn = 4\n[length]\nturns = 4\nextra = 2\nneeds = 3\nharder = 2\n"
        '[[score]]\nwhat = "destroyed"\n[[unit]]\nsize = 1\n'
    )
    start = begun(scenario).view()

    def played(dice):
        state, ref, arrived = start, Referee(scenario.settings, dice), 0
        while not state.over:
            state = (turns.roll_reserves if state.phase == "arrivals" else turns.end_turn)(state, ref)
            arrived = arrived or state.turn * state.units[0].on_table
        return arrived, state.turn

    sample = simulated(played, 500, seed=1)
    for place, exact in enumerate((scenario.odds.arrivals(), scenario.odds.game_length())):
        for turn, chance in exact.items():
            found = sum(p for outcome, p in sample.items() if outcome[place] == turn)
            assert found == pytest.approx(chance, abs=4 * (chance * (1 - chance) / 500) ** 0.5)


STRIPS = '[[deploy]]\nzone = "own edge"\nwithin = 12\n[length]\nturns = 3\n'


def test_a_deployment_zone_is_a_place_for_scores_and_objectives():
    text = '[[place]]\nzone = "own deployment zone"\n[[score]]\nwhat = "on-table"\nzone = "enemy deployment zone"\n'
    game = begun(written(STRIPS + text))
    low, high = sorted(marker.at[1] for marker in game.view().markers)
    assert low <= 12 and high >= 36
    put(game, {"Blue squad 1": (36, 45), "Blue squad 2": (36, 30)})
    assert totals(to_the_end(game)) == (1, 0)


def test_a_side_deploys_in_a_deployment_zone_only_if_the_mission_draws_one():
    text = KILLS.replace("[[deploy]]", '[[deploy]]\nzone = "own deployment zone"')
    with pytest.raises(kit.KitError, match="there is no place called"):
        written(text)
    game = begun(written(text + '[[zone]]\nname = "deployment zone"\nside = "both"\nwithin = 8\n'))
    assert all(unit.centre[1] < 8 for unit in game.view().force("blue"))


@pytest.mark.parametrize("real_table", [False, True])
def test_an_objective_is_reached_whatever_enemies_are_there(real_table):
    game = begun(written(STRIPS + '[[objective]]\n[[score]]\nwhat = "reached"\nwithin = 8\n'), real_table)
    if real_table:
        [question] = turns.open_questions(game.scenario.mission, end_turns(game, 3).view())
        assert question.label == 'Who has a unit within 8" of Objective?'
        game.act("answer", key=question.key, value="both")
    else:
        put(game, {"Blue squad 1": (36, 24), "Red squad 1": (36, 31)})
    assert totals(to_the_end(game)) == (1, 1)


def test_the_computer_goes_near_enough_to_reach_an_objective():
    text = '[[objective]]\n[[sudden_death]]\nwhat = "reached"\nwithin = 0.5\nthen = "wins"\n'
    assert written(STRIPS + text).simulate(2, styles={"red": "do nothing"}).winner["blue"] == 1


def test_a_slowed_carrier_takes_longer_to_get_away():
    text = STRIPS.replace("turns = 3", "turns = 5") + '[[objective]]\n[[exit]]\nby = "own edge"\n'
    text += '[[score]]\nwhat = "carried-off"\n[[carry]]\n'
    for move, winner in (0, "blue"), (3, "draw"):
        assert written(f"{text}move = {move}\n").simulate(2, styles={"red": "do nothing"}).winner[winner] == 1


def test_a_second_rule_for_holding_the_same_objectives_is_a_problem():
    text = KILLS + "[[objective]]\n[[hold]]\n[[hold]]\nwithin = 6\n"
    assert ["M3 already says" in problem for problem in problems(text)] == [True]
    assert not problems(text + 'objectives = "Objective"\n')


def test_a_unit_touches_an_edge_and_is_not_in_it():
    scenario = written(BASE + '[[score]]\nwhat = "on-table"\nzone = "enemy edge"\n')
    assert "touching the enemy's edge" in scenario.mission.goal


def test_the_side_that_goes_first_may_set_up_second():
    scenario = written(KILLS + '[[place]]\n[turns]\nfirst = "red"\nsets_up = "second"\n')
    game = kit.Game(scenario, seed=1)
    for phase in ("choose", "deploy"):
        while game.view().phase != phase:
            step(game)
        assert scenario.whole_game.due(scenario.settings, game.view())[0] == "blue"
    assert begun(scenario).view().playing == "red"

"""The player that looks ahead, and a designer's own."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from random import Random

import pytest

import kit
from kit.bots import search
from kit.bots.players import IDLE, Style
from kit.simulation.match import Match


def positions(scenario, side, number=1):
    """Each view in which it is that side's choice, in one game between the usual styles."""
    game, due = Match.of(scenario).game(1, number), scenario.whole_game.due
    views = (game.view(side, at) for at in range(1, len(game.steps)))
    return [
        view for view in views if isinstance(now := due(scenario.settings, view), tuple) and now[0] == side
    ]


@pytest.mark.slow
@pytest.mark.parametrize("name", kit.bundled())
def test_every_side_has_it_and_a_seed_repeats_its_legal_moves(name):
    scenario = kit.load(name)
    for side in scenario.sides:
        assert set(search.LEVELS) <= set(scenario.styles[side])
        views, choose = positions(scenario, side), scenario.whole_game.style(side, "quick search").choose
        for view in (views[0], views[-1]):
            move, again = (choose(scenario.settings, view, Random(5)) for _ in range(2))
            assert repr(move) == repr(again) and move.is_open_to(side, scenario.settings, view)


@pytest.mark.slow
def test_it_leaves_a_usual_script_that_loses(barrage):
    whole = barrage.whole_game
    styles = {"idle": whole.style("attacker", IDLE), "spread": whole.style("attacker", "spread")}
    rules = replace(barrage.rules, whole_game=replace(whole, styles={**whole.styles, "attacker": styles}))
    view = next(view for view in positions(barrage, "attacker") if view.phase == "battle")
    assert styles["idle"].choose(barrage.settings, view, Random(1)).name == "hold_fire"
    assert search.choose(rules, "attacker", 16, barrage.settings, view, Random(1)).name == "move"


def test_it_plays_nothing_on_when_there_is_one_choice(barrage):
    whole, calls = barrage.whole_game, []
    usual = whole.style("defender", "aim ahead").choose
    spy = Style("", lambda *given: calls.append(1) or usual(*given))
    rules = replace(
        barrage.rules, whole_game=replace(whole, styles={**whole.styles, "defender": {"spy": spy}})
    )
    search.choose(rules, "defender", 40, barrage.settings, positions(barrage, "defender")[0], Random(1))
    assert len(calls) == 1


def test_the_choices_of_one_reply_share_their_trials(barrage, monkeypatch):
    tried = []
    monkeypatch.setattr(search, "_trial", lambda *given: tried.append(1) or (len(tried) % 3 / 2, 100))
    view = next(view for view in positions(barrage, "attacker") if view.phase == "battle")
    reply = search.for_one_reply(barrage.rules, "attacker", "search")
    moves = [reply(barrage.settings, view, Random(number)) for number in range(12)]
    assert search.LEVELS["search"] < len(tried) <= search.A_REPLY + 5
    assert all(move.is_open_to("attacker", barrage.settings, view) for move in moves)


@pytest.mark.parametrize("name", [name for name in kit.bundled() if kit.load(name).whole_game.passes])
def test_a_side_that_does_nothing_plays_a_legal_game(name):
    scenario = kit.load(name)
    for side in scenario.sides:
        game = scenario.simulate(1, styles={side: IDLE}).game(1)
        assert game.over and not [
            s for s in game.steps if (s.record.side, s.record.action) == (side, "open_fire")
        ]


def test_a_designers_player_is_given_its_own_view_and_legal_moves(barrage):
    seen = []

    def last_resort(view, moves):
        seen.append((view.plot, len(moves)))
        return moves[-1]

    results = barrage.simulate(1, styles={"attacker": last_resort})
    assert results.styles["attacker"] == "last_resort" and results.game(1).over
    assert not any(plot for plot, _ in seen) and max(count for _, count in seen) > 3


def test_a_player_that_gives_no_move_or_cannot_travel_is_named(barrage):
    with pytest.raises(kit.KitError, match="<lambda> must return one of its moves, not None"):
        barrage.simulate(1, styles={"attacker": lambda view, moves: None})
    with ThreadPoolExecutor(1) as executor, pytest.raises(kit.KitError, match="top of a module"):
        barrage.simulate(1, styles={"attacker": lambda view, moves: moves[0]}, executor=executor)

"""Asking again plays only the games that are new, and gives what playing them all would."""

from collections import deque
from dataclasses import replace

import pytest

import kit
from kit.simulation import cache, match_ups, runs
from kit.simulation.findings import Experiment
from kit.simulation.match import Match
from kit.simulation.who_wins import who_wins


@pytest.fixture(autouse=True)
def with_cache(no_cache, monkeypatch):
    monkeypatch.setattr(cache, "MOST_GAMES", 5000)


def test_more_games_extend_the_ones_that_are_there(barrage, rig):
    played = rig(lambda *_: 0.5)
    few, more, fewer = (kit.load("orbital-barrage").simulate(games).outcomes for games in (27, 70, 9))
    assert played == list(range(1, 71)) and few == more[:27] and fewer == more[:9]
    cache.PLAYED.clear()
    assert barrage.simulate(70).outcomes == more


def test_a_precision_stops_at_the_same_game_whatever_is_known(barrage, rig):
    rig(lambda *_: 0.2)
    fresh = barrage.simulate(precision=0.05).outcomes
    for known in (33, 1000):
        cache.PLAYED.clear()
        barrage.simulate(known)
        assert barrage.simulate(precision=0.05).outcomes == fresh


def test_any_change_is_played_afresh(barrage, rig):
    played, game = rig(lambda *_: 0.5), kit.Game(barrage, seed=1)
    before = game.view()
    game.act("scatter_objectives")
    matches = [
        Match.of(barrage),
        Match.of(barrage.variant(grid=12)),
        Match.of(replace(barrage, example=barrage.example.but(units=barrage.example.units[1:]))),
        Match.of(replace(barrage, example=barrage.example.but(terrain=()))),
        Match.of(barrage, {"attacker": "random"}),
        Match.of(barrage, view=before),
        Match.of(barrage, view=game.view()),
        Match.of(kit.load("relief")),
        Match.of(kit.load("relief").variant(first_force=50)),
    ]
    for _ in range(2):
        for seed in (1, 2):
            for match in matches:
                runs.simulate(match, 1, seed, None)
        assert len(played) == 2 * len(matches)


def test_an_own_player_is_never_remembered_though_it_has_a_styles_name(barrage, rig):
    def random(view, moves):
        return moves[0]

    played = rig(lambda *_: 0.5)
    for style in ("random", random, random, "random"):
        barrage.simulate(1, styles={"attacker": style})
    assert len(played) == 3


def test_the_oldest_runs_go_when_it_is_full(barrage, rig, monkeypatch):
    monkeypatch.setattr(cache, "MOST_GAMES", 50)
    played = rig(lambda *_: 0.5)
    for seed in (1, 2, 1, 3, 1):
        barrage.simulate(20, seed)
    assert len(played) == 60 and cache.PLAYED.games == 40
    assert barrage.simulate(80).games == 80 and cache.PLAYED.games == 50


def test_match_ups_use_the_games_of_who_wins_which_stops_within_two_points(barrage, rig):
    played, match = rig(lambda *_: 0.05), Match.of(barrage, view=kit.Game(barrage).view())
    [last] = deque(who_wins(Experiment(match, 2400, 1, precision=0.02)), maxlen=1)
    assert last.done == 1 and last.games == len(played) < 900 and last.runs[0].results.precision <= 0.02
    played.clear()
    [(_, grid)] = deque(match_ups.play(Experiment(match, 20, 1)), maxlen=1)
    assert len(played) == 20 * (len(grid.runs) - 1)


def test_a_sweep_spends_its_games_near_the_crossing(barrage, rig):
    played = rig(lambda settings, *_: settings.scatter / 18)
    swept = barrage.sweep("scatter", [2, 4, 7, 12, 15, 17], games=400)
    assert [each.games for each in swept.results.values()] == [100, 100, 400, 400, 100, 100]
    assert len(played) == swept.games == 1200
    assert {each.games for each in barrage.sweep("scatter", [2, 4], games=400).results.values()} == {400}

"""Match-ups, intervals and the studies' Python forms, on games whose true chances are known."""

import math

import numpy as np
import pytest

import kit
from kit.simulation import estimates, runs
from kit.simulation.match_ups import solve


@pytest.mark.parametrize(
    ("payoffs", "blend", "value"),
    [
        ([[0, -1, 1], [1, 0, -1], [-1, 1, 0]], [1 / 3] * 3, 0),
        ([[3, -1], [-2, 1]], [3 / 7, 4 / 7], 1 / 7),
        ([[0.9, 0.6], [0.4, 0.5]], [1, 0], 0.6),
    ],
)
def test_textbook_games_are_solved(payoffs, blend, value):
    assert solve(payoffs) == (pytest.approx(blend), pytest.approx(value))


def test_a_guessing_game_is_mixed_and_a_habit_costs(barrage, rig):
    aims, ways = (list(barrage.whole_game.scripts(side))[:2] for side in barrage.sides)
    guessed = set(zip(aims, ways, strict=True))
    rig(lambda _, aim, way: aim in aims and (way not in ways or (aim, way) in guessed))
    grid = barrage.match_ups(20)
    assert grid[aims[0], ways[0]].winner["defender"] == 1 and grid[aims[0], ways[1]].games == 20
    assert [grid.mix("attacker")[way] for way in (*ways, "random")] == pytest.approx([0.5, 0.5, 0])
    assert grid.value == pytest.approx(0.5) and grid.cost_of_a_habit("defender") == pytest.approx(0.5)
    with pytest.raises(kit.KitError, match="spread"):
        grid[aims[0], "spred"]
    [tiles], cases = grid.finding().charts, grid.finding().results
    assert len(tiles.cases) == len(grid.runs)
    for (x, y), case in tiles.cases.items():
        assert cases[case] is grid[tiles.up[1][y], tiles.across[1][x]]


def test_a_cell_holds_the_games_that_simulate_plays(barrage):
    styles = {"defender": "guard the objectives", "attacker": "bunch"}
    cell = barrage.match_ups(1, seed=3)[tuple(styles.values())]
    assert cell.outcomes == barrage.simulate(1, seed=3, styles=styles).outcomes


@pytest.mark.slow
@pytest.mark.parametrize("chance", [0.5, 0.2, 0.04])
def test_intervals_hold_the_true_share_95_times_in_100_with_early_stopping(barrage, rig, chance):
    rig(lambda *_: chance)
    played = [barrage.simulate(seed=seed, precision=0.08) for seed in range(300)]
    intervals = [results.interval("defender") for results in played]
    assert all(high - low <= 0.16 for low, high in intervals) and max(each.games for each in played) <= 160
    assert 0.92 <= sum(low <= chance <= high for low, high in intervals) / len(played) <= 0.99


def coverage(chance, batches):
    """How often the last interval holds the chance: exactly, over every count of wins after every batch."""
    going, held = np.ones(1), 0
    for games, stops, low, high in batches:
        more = games + 1 - len(going)
        wins = [math.comb(more, won) * chance**won * (1 - chance) ** (more - won) for won in range(more + 1)]
        going = np.convolve(going, wins)
        held += going[stops & (low <= chance) & (chance <= high)].sum()
        going[stops] = 0
    assert going.sum() == 0
    return held


@pytest.mark.parametrize(("precision", "most"), [(0.02, 2400), (0.05, 400)])
def test_early_stopping_keeps_the_coverage_at_every_chance(precision, most):
    batches = []
    for *_, games in runs._batches(most, slow=False):
        shares = [won / games for won in range(games + 1)]
        stops = np.array([estimates.precision(share, games) <= precision for share in shares])
        batches.append((games, stops, *np.array([estimates.share(share, games)[1:] for share in shares]).T))
    held = np.array([coverage(chance, batches) for chance in np.linspace(0.005, 0.5, 100)])
    assert held.min() > 0.935 and held.mean() == pytest.approx(0.95, abs=0.003)


def test_games_caps_a_precision_and_a_bad_one_is_named(barrage, rig):
    rig(lambda *_: 0.5)
    assert barrage.simulate(30, precision=0.02).games == 30
    assert 2380 <= barrage.simulate(precision=0.02).games <= 2420
    with pytest.raises(kit.KitError, match="precision"):
        barrage.simulate(precision=2)


def test_sweeps_balancing_and_comparing_have_a_python_form(barrage, rig):
    rig(lambda settings, *_: settings.scatter / 16)
    swept = barrage.sweep("scatter", [4, 12], games=200)
    assert [each.winner["defender"] for each in swept.results.values()] == pytest.approx(
        [0.25, 0.75], abs=0.08
    )
    assert barrage.balance("scatter", (2, 14)).proposal == {"scatter": pytest.approx(8, abs=1)}
    assert "the difference is +" in str(barrage.compare(barrage.variant(scatter=15)))
    with pytest.raises(kit.KitError, match="not a variant"):
        barrage.compare(kit.load("evacuation"))

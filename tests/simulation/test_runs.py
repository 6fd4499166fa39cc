import csv
import io
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context
from random import Random

import pytest

import kit
from kit.bots.studies import Case, Measure, wins
from kit.simulation import csv_export, estimates, runs
from kit.simulation.findings import Run
from kit.simulation.match import Match


@pytest.mark.slow
def test_a_seed_gives_the_same_games_on_any_number_of_workers(barrage):
    variant = barrage.variant(grid=9)
    alone = variant.simulate(30, seed=7).outcomes
    with ProcessPoolExecutor(2, get_context("spawn")) as spawned, ThreadPoolExecutor(3) as threads:
        assert variant.simulate(30, seed=7, executor=spawned).outcomes == alone
        assert variant.simulate(11, seed=7, executor=threads).outcomes == alone[:11]
        for name in kit.bundled():
            assert (
                kit.load(name).simulate(2, executor=spawned).outcomes == kit.load(name).simulate(2).outcomes
            )
    assert variant.simulate(11, seed=8).outcomes != alone[:11]


def test_results_add_up_and_say_that_they_are_simulated(barrage):
    results = barrage.simulate(20, styles={"attacker": "bunch"})
    assert set(results.winner) == {"defender", "attacker", "draw"} and results.winner.samples == 20
    for odds in (results.winner, results.length, results.ending, results.margin, results.score("attacker")):
        assert sum(odds.values()) == pytest.approx(1)
    assert results.margin.mean == pytest.approx(
        results.score("defender").mean - results.score("attacker").mean
    )
    low, high = results.interval("defender")
    assert low < results.winner["defender"] < high
    assert "attacker: bunch" in repr(results) and "simulated" in results._repr_html_().lower()


@pytest.mark.parametrize(
    ("asked", "why"),
    [
        ({"games": 0}, "games"),
        ({"games": runs.MOST_GAMES + 1}, "games"),
        ({"games": 2.5}, "games"),
        ({"seed": "x"}, "seed"),
        ({"styles": "bunch"}, "a style for a side"),
        ({"styles": {"defender": []}}, "a style for a side"),
        ({"executor": ThreadPoolExecutor}, "concurrent.futures"),
        ({"executor": 2}, "concurrent.futures"),
        ({"styles": {"attacker": "bunh"}}, "Did you mean 'bunch'"),
        ({"styles": {"rebels": "bunch"}}, "side"),
    ],
)
def test_a_bad_request_names_its_cause(barrage, asked, why):
    with pytest.raises(kit.KitError, match=why):
        barrage.simulate(**asked)


def test_leaving_a_run_cancels_the_games_that_have_not_begun(barrage):
    class Slow(ThreadPoolExecutor):
        def submit(self, job, *args):
            futures.append(Future())
            if len(futures) == 1:
                futures[0].set_result(job(*args))
            return futures[-1]

    futures = []
    run = runs.run([Match.of(barrage)], runs.MOST_GAMES, 1, Slow())
    assert next(run)[0].games == runs.FIRST_BATCH
    run.close()
    assert len(futures) > 2 and all(future.cancelled() for future in futures[1:])


@pytest.mark.parametrize(("chance", "games"), [(0.5, 100), (0.03, 100), (0.8, 25)])
def test_the_interval_holds_the_true_share_about_19_times_in_20(chance, games):
    random = Random(1)
    shares = (sum(random.random() < chance for _ in range(games)) / games for _ in range(1000))
    assert 920 < sum(estimates.share(share, games).covers(chance) for share in shares) < 985


def test_2400_games_give_two_points_either_way_and_no_wins_is_not_certainty():
    assert estimates.share(0.5, 2400)[1:] == pytest.approx((0.48, 0.52), abs=1e-4)
    assert estimates.share(0, 100).high > 0.03


def test_a_change_that_touches_no_game_differs_by_nothing_on_the_same_seeds(barrage):
    before, after = (barrage.variant(goal_vp=vp, most_vp=20).simulate(12) for vp in (1, 2))
    assert after.gain_over(before, Measure("turns", lambda game: game.turns, False)) == (0, 0, 0)
    assert before.estimate(wins("defender")).value == before.winner["defender"] + before.winner["draw"] / 2


def test_the_sheets_hold_what_was_played(barrage):
    results = barrage.variant(grid=12).simulate(6, seed=3)
    [row] = csv.DictReader(io.StringIO(csv_export.summary([Run(Case("Wide"), results)])))
    assert float(row["defender wins share"]) == pytest.approx(results.winner["defender"], abs=1e-4)
    assert (row["case"], row["seed"], row["simulated games"]) == ("Wide", "3", "6")
    assert row["changes from the published scenario"].endswith(': 12"')
    games = csv.DictReader(io.StringIO(csv_export.every_game([Run(Case("Wide"), results)])))
    assert [game["winner"] for game in games] == [outcome.winner for outcome in results.outcomes]

"""Match-ups, and the check of a scenario, on games whose true chances are known."""

from random import Random

import pytest

import kit
from kit.bots.studies import Outcome
from kit.simulation import anatomy
from kit.simulation.findings import Experiment
from kit.simulation.match import Match
from kit.simulation.match_ups import solve
from kit.simulation.scenario_check import MEND, check


@pytest.fixture
def rig(monkeypatch):
    """Replace play by one seeded coin, whose chance for the defender is a function of the match."""

    def rigged(chance):
        def outcome(match, seed, number):
            won = Random(f"{seed}/{number}").random() < chance(
                match.scenario.settings, *match.styles.values()
            )
            return Outcome("defender" if won else "attacker", (int(won), int(not won)), 6, "Time")

        monkeypatch.setattr(Match, "outcome", outcome)
        monkeypatch.setattr(anatomy, "SAMPLE", 1)

    return rigged


def checked(scenario, games=200):
    findings = list(check(Experiment(Match.of(scenario), games, 1)))
    assert [each.done for each in findings] == sorted(each.done for each in findings) and findings[
        -1
    ].done == 1
    return findings[-1], {claim.question: claim.answer for claim in findings[-1].claims}


def skilled(chance, defender, attacker):
    poor = {"random", "do nothing"}
    return chance if (defender in poor) == (attacker in poor) else 0.02 if defender in poor else 0.98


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
    guessed = {("aim ahead", "spread"), ("guard the objectives", "bunch")}
    rig(lambda _, *styles: round(skilled(float(styles in guessed), *styles)))
    grid = barrage.match_ups(20)
    assert grid["aim ahead", "spread"].winner["defender"] == 1 and grid["aim ahead", "bunch"].games == 20
    assert grid.mix("attacker") == pytest.approx({"spread": 0.5, "bunch": 0.5, "random": 0})
    assert grid.value == pytest.approx(0.5) and grid.cost_of_a_habit("defender") == pytest.approx(0.5)
    with pytest.raises(kit.KitError, match="spread"):
        grid["aim ahead", "spred"]


def test_a_cell_holds_the_games_that_simulate_plays(barrage):
    styles = {"defender": "guard the objectives", "attacker": "bunch"}
    cell = barrage.match_ups(1, seed=3)[tuple(styles.values())]
    assert cell.outcomes == barrage.simulate(1, seed=3, styles=styles).outcomes


def test_an_even_game_is_passed(barrage, rig):
    rig(lambda _, *styles: skilled(0.5, *styles))
    finding, said = checked(barrage)
    assert said["Is it fair?"].startswith("Yes") and "every pair of styles" in said["Is it fair?"]
    assert said["Does skill beat luck?"].startswith("Yes") and MEND not in said and not finding.proposal
    assert said["Is there one dominant plan?"].startswith("None")
    assert said["Can a side win by doing nothing?"].startswith("No.")


def test_a_rigged_game_is_caught_and_mended_by_the_number_that_rigs_it(barrage, rig):
    rig(lambda settings, *styles: skilled(0.85 + (barrage.settings.scatter - settings.scatter) / 12, *styles))
    finding, said = checked(barrage)
    assert said["Is it fair?"].startswith("No: it favours the defender") and "mends it" in said[MEND]
    assert finding.proposal == {"scatter": pytest.approx(barrage.settings.scatter + 4.2, abs=1.3)}


def test_a_dominant_plan_a_game_of_luck_and_a_doubtful_assumption_are_named(barrage, rig):
    rig(lambda settings, _, attacker: 0.5 + 0.4 * (attacker == "spread") + 0.45 * (settings.shots_each > 1))
    _, said = checked(barrage)
    assert "“bunch” for the attacker" in said["Is there one dominant plan?"]
    assert said["Does skill beat luck?"].startswith("These games do not show it")
    assert "only some styles" in said["Is it fair?"] and "Shots from each model: 2" in said["Is it fair?"]


@pytest.mark.slow
@pytest.mark.parametrize("chance", [0.5, 0.2, 0.04])
def test_intervals_hold_the_true_share_95_times_in_100_with_early_stopping(barrage, rig, chance):
    rig(lambda *_: chance)
    runs = [barrage.simulate(seed=seed, precision=0.08) for seed in range(300)]
    intervals = [results.interval("defender") for results in runs]
    assert all(high - low <= 0.16 for low, high in intervals) and max(each.games for each in runs) <= 160
    assert 0.92 <= sum(low <= chance <= high for low, high in intervals) / len(runs) <= 0.99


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

"""The studies, on a stand-in for the games whose true chances are known."""

from random import Random

import pytest

import kit
from kit.bots.studies import Axis, Balance, Case, Compare, Grid, Outcome, Rank, Sweep
from kit.simulation.answers import answer
from kit.simulation.findings import Experiment
from kit.simulation.match import Match
from kit.simulation.who_wins import who_wins


@pytest.fixture
def ask(barrage, monkeypatch):
    """Chances are even at 140 points. One ruling is worth 20 points of share, and a meteor 30."""

    def outcome(match, seed, number):
        settings = match.scenario.settings
        chance = 0.5 + (140 - settings.attacker_points) / 200 + 0.2 * (settings.spare_hits == "dropped")
        won = (
            Random(f"{seed}/{number}").random() < chance + 0.3 * (settings.light_meteors - 2) * any_meteors[0]
        )
        return Outcome("defender" if won else "attacker", (won, not won), 6, "Time")

    def last(study, games=600, scenario=barrage, meteors=False):
        any_meteors[0] = meteors
        experiment = Experiment(Match.of(scenario), games, 1)
        findings = list(answer(study, experiment) if study else who_wins(experiment))
        assert [each.done for each in findings] == sorted(each.done for each in findings)
        assert findings[-1].done == pytest.approx(1)
        return findings[-1]

    any_meteors = [False]
    monkeypatch.setattr(Match, "outcome", outcome)
    return last


def test_balance_finds_the_even_value(ask):
    found = ask(Balance("attacker_points", 50, 200), games=2000)
    assert found.proposal["attacker_points"] == pytest.approx(140, abs=5)
    assert found.sentences[0].startswith("Chances are even with") and "It is now 125" in found.sentences[0]


@pytest.mark.parametrize(
    ("study", "said"),
    [
        (Balance("attacker_points", 50, 100), "There is no value"),
        (Balance("light_meteors", 0, 4), "There is no whole value"),
    ],
)
def test_balance_says_when_no_value_will_do(ask, barrage, study, said):
    found = ask(study, scenario=barrage.variant(attacker_points=110), meteors=True)
    assert found.sentences[0].startswith(said) and not found.proposal


def test_balance_proposes_nothing_for_a_setting_that_does_not_matter(ask, barrage):
    found = ask(Balance("grid", 3, 24), scenario=barrage.variant(attacker_points=140))
    assert "at every value" in found.sentences[0] and not found.proposal


@pytest.mark.parametrize(
    ("study", "why"),
    [
        (Balance("grid", 12, 6), "must run upwards"),
        (Balance("spare_hits", 0, 1), "a choice, not a number"),
        (Sweep(Axis("gird")), "Did you mean 'grid'"),
        (Grid(Axis("grid"), Axis("grid")), "two different things"),
    ],
)
def test_a_study_that_makes_no_sense_is_refused(ask, study, why):
    with pytest.raises(kit.KitError, match=why):
        ask(study)


def test_compare_gives_the_paired_difference_and_leaves_out_what_cannot_be_played(ask):
    found = ask(Compare((Case("A"), Case("B", {"spare_hits": "dropped"}), Case("C", {"grid": 1}))), 2000)
    before, after = (span.value for span in found.charts[0].spans)
    assert (before, after) == pytest.approx((0.575, 0.775), abs=0.03)
    assert (
        f"{100 * (after - before):+.0f} percentage points" in found.sentences[1]
        and "Left out: C" in found.sentences[2]
    )


def test_a_sweep_reads_a_slope_and_a_flat_line(ask):
    assert "at 200, to" in ask(Sweep(Axis("attacker_points", (100, 150, 200)))).sentences[0]
    assert 'from 3" to 9"' in ask(Sweep(Axis("grid"))).sentences[0]


def test_a_grid_has_a_tile_for_each_pair(ask):
    found = ask(Grid(Axis("attacker_points", (100, 140)), Axis("spare_hits")), 400)
    assert len(found.runs) == 6 and "140" in found.sentences[1]


def test_the_one_ruling_that_matters_ranks_first(ask):
    found = ask(Rank(), 100)
    assert (
        found.sentences[0].startswith("“Meteor hits that do not divide")
        and "1 move it clearly" in found.sentences[1]
    )


def test_stand_in_forces_get_a_break_even_ratio_and_no_verdict(ask):
    said = ask(None, 1200).sentences[-1]
    assert "no verdict on fairness" in said and "a force ratio of 1." in said


def test_a_lead_among_many_draws_is_seen_and_the_draws_are_told(barrage, monkeypatch):
    winners = ["defender"] * 35 + ["attacker"] * 9 + ["draw"] * 1156
    monkeypatch.setattr(Match, "outcome", lambda _, __, n: Outcome(winners[n - 1], (0, 0), 6, "Time"))
    experiment = Experiment(Match.of(barrage, view=kit.Game(barrage).view()), 1200, 1)
    assert "Ahead with these players and forces: defender" in list(who_wins(experiment))[-1].sentences[1]
    assert (
        "96% of the games were drawn"
        in list(answer(Sweep(Axis("grid", (6, 12))), experiment))[-1].sentences[-1]
    )

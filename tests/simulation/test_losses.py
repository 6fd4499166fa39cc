"""Losses by cause, friendly fire and first contact, against the same games' logs."""

import csv
import io
from collections import Counter
from itertools import pairwise

import pytest

import kit
from kit.bots.studies import Case, Loss, Outcome
from kit.simulation import csv_export, reasons
from kit.simulation.findings import Run
from kit.simulation.match import Match
from kit.simulation.results import Results


def test_each_loss_has_the_cause_and_the_first_shot_has_the_turn_that_the_log_shows(barrage):
    results = barrage.simulate(4)
    for number, outcome in enumerate(results.outcomes, 1):
        game, lost, fights = results.game(number), Counter(), []
        states = pairwise([game.start, *(step.state for step in game.steps)])
        for step, (before, after) in zip(game.steps, states, strict=True):
            told = " ".join(line.text for line in step.record.log)
            cause = "Assaults" if " assaults " in told else "Shooting" if " shoots at " in told else "Meteors"
            fights += [] if cause == "Meteors" else [before.turn]
            for unit in after.units:
                lost[cause, unit.side] += len(before.unit(unit.name).models) - len(unit.models)
        assert {(loss.cause, loss.side): loss.models for loss in outcome.losses} == +lost
        assert all(loss.own == (loss[:2] == ("Meteors", "defender")) for loss in outcome.losses)
        assert outcome.contact == fights[0]


@pytest.fixture
def results(barrage):
    made = Results(Match.of(barrage), 1)
    own, shot = Loss("Meteors", "defender", True, 2), Loss("Shooting", "attacker", False, 6)
    made.add([Outcome("draw", (0, 0), 6, "=Level", 2, (own, shot)), Outcome("draw", (0, 0), 6, "=Level")])
    made.add([Outcome("attacker", (0, 2), 7, "Held", 4, (shot,))] * 2)
    return made


def test_results_say_why(results):
    assert results.losses("attacker") == {"Shooting": 4.5, "Meteors": 0}
    assert dict(results.friendly_fire("defender")) == {0: 0.75, 2: 0.25}
    assert dict(results.first_contact) == {0: 0.25, 2: 0.25, 4: 0.5} and dict(results.draws) == {"=Level": 1}
    said = " ".join(reasons.of_losses(results))
    assert (
        said.startswith("More models fall to shooting than") and "friendly fire, which strikes in 25%" in said
    )
    assert "first fight on turn 4, but in 25% of games they never do" in said
    with pytest.raises(kit.KitError, match="attacker"):
        results.losses("atacker")


def test_the_rows_and_the_sheets_say_why_and_text_stays_text(results):
    run = Run(Case("A"), results)
    first, *_ = csv.DictReader(io.StringIO(csv_export.every_game([run])))
    assert (first["first contact"], first["defender lost to friendly fire"]) == ("2", "2")
    assert (first["attacker lost to shooting"], first["ending"]) == ("6", "'=Level")
    [row] = csv.DictReader(io.StringIO(csv_export.summary([run])))
    assert (row["attacker mean lost to shooting"], row["mean first contact"]) == ("4.5", "3.3333")
    assert results.rows()._repr_html_().count("<tr") == 5

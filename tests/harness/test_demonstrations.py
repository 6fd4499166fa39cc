"""What must hold for every bundled scenario's demonstration of a turn."""

import pytest

from kit.play.demonstration import demonstration
from tests.harness.extremes import other_readings

MOST_WORDS = 300  # two minutes, read aloud


def check(scenario):
    game, frames = demonstration(scenario)
    assert 8 <= len(frames) <= 14
    assert all(frame.caption and frame.scene.shapes for frame in frames)
    assert sum(len(frame.caption.split()) for frame in frames) <= MOST_WORDS
    phases = scenario.rules.turn_order.phases(game.scenario.settings)
    shown = [frame.go.phase for frame in frames]
    assert set(shown) <= {phase.name for phase in phases}
    remaining = iter(shown)
    assert [phase.name for phase in phases if not phase.set_up and phase.name not in remaining] == []
    assert not [line for frame in frames for line in frame.lines if "allows an exception" in line.text]
    assert any(line.faces for frame in frames for line in frame.lines)


def test_it_shows_every_phase_in_order_in_two_minutes(scenario):
    check(scenario)


@pytest.mark.slow
def test_it_holds_under_every_reading_of_every_ruling(scenario):
    for reading in other_readings(scenario):
        check(scenario.variant(**reading))

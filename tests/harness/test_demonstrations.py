"""What must hold for every bundled scenario's demonstration of a turn."""

import pytest

import kit
from kit.play.demonstration import demonstration
from tests.harness.extremes import other_readings

MOST_WORDS = 300  # two minutes, read aloud
DEMONSTRATED = [name for name in kit.bundled() if kit.load(name).rules.demonstration]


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


@pytest.mark.parametrize("name", DEMONSTRATED)
def test_it_shows_every_phase_in_order_in_two_minutes(name):
    check(kit.load(name))


@pytest.mark.slow
@pytest.mark.parametrize("name", DEMONSTRATED)
def test_it_holds_under_every_reading_of_every_ruling(name):
    scenario = kit.load(name)
    for reading in other_readings(scenario):
        check(scenario.variant(**reading))

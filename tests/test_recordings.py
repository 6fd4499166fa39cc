"""Seeded games, odds and lesson answers change only on purpose."""

import pytest

import kit
from tests.recordings import FOLDER, recording


@pytest.mark.slow
@pytest.mark.parametrize("name", kit.bundled())
def test_the_recording_is_as_it_was(name):
    before = (FOLDER / f"{name}.txt").read_text(encoding="utf-8")
    assert recording(name).splitlines() == before.splitlines(), "If meant, run: python -m tests.recordings"

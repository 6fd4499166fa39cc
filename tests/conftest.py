import logging

import pytest
from hypothesis import settings

import kit
from kit.simulation import cache

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """No test touches the user's autosaved games."""
    monkeypatch.setenv("KIT_HOME", str(tmp_path / "home"))


@pytest.fixture(autouse=True)
def no_cache(monkeypatch):
    """Every game is really played, or a test that plays one twice would compare it with itself."""
    cache.PLAYED.clear()
    monkeypatch.setattr(cache, "MOST_GAMES", 0)


@pytest.fixture(autouse=True)
def no_hidden_faults(caplog):
    """Panels catch every exception in order to show it. In a test, that must still fail."""
    yield
    faults = [r for r in caplog.get_records("call") if r.name == "kit" and r.levelno >= logging.ERROR]
    assert not faults, caplog.text


@pytest.fixture
def barrage():
    return kit.load("orbital-barrage")

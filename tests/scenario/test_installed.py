"""A ruleset in a package of its own, which declares an entry point."""

import shutil
from pathlib import Path

import pytest

import kit
from kit import rulesets
from tests.harness.random_play import played

EXAMPLE = Path(__file__).parents[2] / "docs" / "example"
POINTS = "[scenario_kit.rulesets]\nbeacon = club_beacon:RULESET\nbroken = no_such_package:RULESET\nodd = json:dumps\n"


@pytest.fixture
def installed(tmp_path, monkeypatch):
    shutil.copytree(EXAMPLE / "beacon", tmp_path / "club_beacon")
    shutil.copy(EXAMPLE / "beacon.toml", tmp_path / "club_beacon")
    (record := tmp_path / "club_beacon-1.dist-info").mkdir()
    (record / "METADATA").write_text("Name: club-beacon\nVersion: 1\n")
    (record / "entry_points.txt").write_text(POINTS)
    monkeypatch.syspath_prepend(tmp_path)
    rulesets.installed.cache_clear()
    yield
    rulesets.installed.cache_clear()


def test_it_is_loaded_varied_played_and_saved_by_its_name(installed, tmp_path):
    (tmp_path / "short.toml").write_text('ruleset = "beacon"\n[settings]\nturns = 2\n')
    assert kit.load("beacon").title == "The Beacon" and "beacon" not in kit.bundled()
    game = played(kit.load(tmp_path / "short.toml"), 1)
    kit.save_game(game, tmp_path / "game.json")
    assert kit.open_game(tmp_path / "game.json").view().turn == 2


def test_one_that_is_broken_is_named_and_harms_no_other(installed):
    with pytest.raises(kit.KitError, match="'broken' could not be imported from no_such_package"):
        kit.load("broken")
    with pytest.raises(kit.KitError, match="'odd' must name a Ruleset"):
        kit.load("odd")
    assert kit.load("relief").title == "Relief"

"""A ruleset that was written for the first release runs unchanged."""

import os
import shutil
import subprocess
import sys
from dataclasses import replace
from importlib import import_module
from pathlib import Path

import pytest

from kit import authoring

ROOT = Path(__file__).parents[1]
RELEASED = ROOT / "tests" / "fixtures" / "released"
PLAY_THE_BEACON = """
import json

import kit
from kit.printing.pdf import table_pack
from tests.harness.random_play import played
from tests.panels.screen import press, text

notebook = json.load(open("tests/fixtures/released/example/beacon.ipynb", encoding="utf-8"))
for cell in notebook["cells"]:
    exec("".join(cell["source"]) if cell["cell_type"] == "code" else "")
press(page.play, "Units", "Terrain", "Start", "End the turn")
assert "Turn 2 of" in text(page.play) and "VP on average" in text(page.what_if)
game = played(kit.load("beacon"), 1)
kit.save_game(game, "game.json")
assert kit.open_game("game.json").log() == game.log()
assert kit.Game(game.scenario).act("end_turn", seat="blue") and table_pack(game.scenario, "a4").pages
"""


@pytest.mark.slow
def test_the_released_beacon_runs_unchanged(tmp_path):
    for part in ("kit", "scenarios", "tests"):
        shutil.copytree(ROOT / part, tmp_path / part)
    shutil.copytree(RELEASED / "example" / "beacon", tmp_path / "kit" / "rulesets" / "beacon")
    shutil.copy(RELEASED / "example" / "beacon.toml", tmp_path / "scenarios")
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    done = subprocess.run(
        [sys.executable, "-c", PLAY_THE_BEACON], cwd=tmp_path, env=environment, capture_output=True
    )
    assert done.returncode == 0, done.stderr.decode(errors="replace")


def test_every_released_name_is_found_where_it_was():
    lines = [line.split() for line in (RELEASED / "names.txt").read_text(encoding="utf-8").splitlines()]
    lost = [(old, name) for old, *names in lines for name in names if not hasattr(import_module(old), name)]
    assert lost == []


def test_a_scene_takes_its_handles_by_their_old_name():
    handle = authoring.Handle("flag", (1, 1), "move")
    scene = replace(authoring.Scene(2, 2), grips=(handle,))
    assert scene.handles == scene.grips == (handle,) and scene.grip("flag") is handle


def test_the_manual_lists_every_name_for_ruleset_authors():
    manual = (ROOT / "docs" / "rulesets.md").read_text(encoding="utf-8")
    assert [name for name in authoring.__all__ if f"`{name}`" not in manual] == []

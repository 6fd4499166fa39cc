import json
import os
from pathlib import Path
from random import Random

import pytest

import kit
from kit.play import opponent, saves
from tests.harness.random_play import play
from tests.rulesets.orbital_barrage.positions import in_turn

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture
def game(barrage):
    return in_turn(barrage, 2, grid=6, spare_hits="diced")


def test_a_save_keeps_the_variant_the_secret_and_what_was_undone(game, tmp_path):
    game.act("end_turn")
    game.act("declare")
    game.undo(agreed=True)
    kit.save_game(game, tmp_path / "game.json")
    opened = kit.open_game(tmp_path / "game.json")
    assert opened.scenario == game.scenario and opened.scenario.settings.spare_hits == "diced"
    assert (opened.view("umpire"), opened.log("umpire")) == (game.view("umpire"), game.log("umpire"))
    opened.redo()
    assert opened.status() == "Turn 3: meteors declared"


def test_a_save_reads_after_an_editor_has_reformatted_it(game, tmp_path):
    text = json.dumps(json.loads(saves.to_text(game)), indent=2, sort_keys=True, ensure_ascii=False)
    (tmp_path / "game.json").write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert kit.open_game(tmp_path / "game.json").log() == game.log()


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: text[:-40], "cut short"),
        (lambda text: "[" * 100_000, "nested too deeply"),
        (lambda text: "[1]", "not a game saved by this kit"),
        (lambda text: text.replace('"format":1', '"format":2', 1), "format 2.*newer kit"),
        (lambda text: text.replace("Core squad", "Best squad"), "edited or damaged"),
    ],
)
def test_a_spoilt_save_is_refused_with_its_cause(game, spoil, message):
    with pytest.raises(kit.KitError, match=message):
        saves.from_text(spoil(saves.to_text(game)))


def test_a_failed_write_leaves_the_old_save_whole(game, tmp_path, monkeypatch):
    kit.save_game(game, tmp_path / "game.json")
    game.act("end_turn")

    def full_disk(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(kit.KitError, match="No space left"):
        kit.save_game(game, tmp_path / "game.json")
    assert kit.open_game(tmp_path / "game.json").view().turn == 2
    assert [path.name for path in tmp_path.iterdir()] == ["game.json"]


@pytest.mark.parametrize("name", kit.bundled())
@pytest.mark.parametrize("folder", ["", "computer"])
def test_format_1_opens_whole_and_plays_on(name, folder):
    """These files are never written again: they stand for what users have stored."""
    path = FIXTURES / folder / f"{name}.format-1.json"
    stored, game = json.loads(path.read_text(encoding="utf-8")), kit.open_game(path)
    lines = [line["text"] for step in stored["steps"][: stored["played"]] for line in step["log"]]
    notes = [note["line"]["text"] for note in stored["notes"]]  # all are from before the first step
    assert [line.text for line in game.log("umpire")] == notes + lines
    assert game.steps[-1].state == type(game.start).model_validate(stored["position"])
    assert bool(game.opponent) == bool(folder)
    opponent.seat(game, None)
    assert list(play(game, Random(1))) and game.over


def test_a_format_1_variant_opens_whole():
    variant = kit.load(FIXTURES / "variant.format-1.toml")
    settings = variant.settings
    assert (settings.grid, settings.spare_hits, settings.cover_counts) == (12, "diced", False)
    assert variant.briefing[0] == "Meteors fall on a 12 inch grid." and "Night fighting" in variant.summaries
    view = kit.Game(variant).view()
    assert view.unit("Guards").centre == pytest.approx((36, 6)) and view.feature("Mill").cover == 3

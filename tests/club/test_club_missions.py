import json

import pytest
from click.testing import CliRunner

import kit
from kit import cli
from kit.club import menu
from kit.play.autosave import SavedGames
from kit.rulesets.custom import templates


def new(folder, *arguments):
    return CliRunner().invoke(cli.main, ["new", *arguments, "--folder", str(folder)])


def test_kit_new_writes_a_mission_and_a_notebook_that_loads_it_and_replaces_nothing(tmp_path, monkeypatch):
    assert new(tmp_path, "Bob's Höhe", "--from", "relief").exit_code == 0
    file, notebook = tmp_path / "scenarios/bob-s-höhe.toml", tmp_path / "notebooks/bob-s-höhe.ipynb"
    assert (file.parent / file.read_text("utf-8").split()[1]).is_file()  # its schema
    monkeypatch.chdir(notebook.parent)
    exec("".join(json.loads(notebook.read_bytes())["cells"][1]["source"]), names := {})
    assert (names["page"].scenario.title, names["page"].scenario.sides) == (
        "Bob's Höhe",
        ("attacker", "defender"),
    )
    written = file.read_bytes()
    refused = {"Bob's Höhe": "already", "start": "already", "Evacuation": "already", "?": "letter"}
    assert all(why in new(tmp_path, name).output for name, why in refused.items())
    assert "relief" in new(tmp_path, "x", "--from", "releif").output
    assert file.read_bytes() == written and [card.file for card in menu.variants(tmp_path)] == [file.name]


def test_each_template_has_a_card_and_only_those_can_be_asked_for(tmp_path):
    assert [card.file for card in menu.templates()] == templates.names()
    assert menu.asked_for(tmp_path, "custom", {"template": "relief"}).title == "Relief"
    for query in ({}, {"template": "../evacuation"}, {"variant": "../x.toml"}, {"game": "0" * 16}):
        with pytest.raises(kit.KitError, match="There is no"):
            menu.asked_for(tmp_path, "custom", query)


def test_a_game_still_opens_when_its_missions_file_has_gone(tmp_path):
    new(tmp_path, "Mine")
    game = kit.Game(kit.load(file := tmp_path / "scenarios/mine.toml"))
    SavedGames("custom").keep(game)
    assert (
        menu.game_link(game.scenario, game.id, tmp_path)
        == f"/scenario/custom?variant=mine.toml&game={game.id}"
    )
    file.unlink()
    assert menu.asked_for(tmp_path, "custom", {"variant": "mine.toml", "game": game.id}).title == "Mine"


def test_a_mission_with_a_problem_leads_to_the_editor(tmp_path):
    (tmp_path / "scenarios").mkdir()
    (tmp_path / "scenarios/half.toml").write_text('ruleset = "custom"')
    [card] = menu.variants(tmp_path)
    assert "cannot end" in card.trouble and card.link == "/designer?start=half.toml"

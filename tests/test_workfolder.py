import json
import shutil
from pathlib import Path

import nbformat
import pytest
from click.testing import CliRunner

import kit
from kit import cli
from kit.club import cells, menu, server
from kit.core import files
from kit.workfolder import RECORD, newer_notice, work_folder

RELEASED = Path(__file__).parent / "fixtures" / "released"  # as the first release copied them
NOTEBOOK, SCENARIO = "notebooks/evacuation.ipynb", "scenarios/evacuation.toml"


@pytest.fixture
def old(tmp_path):
    return shutil.copytree(RELEASED, tmp_path / "work")


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Installs a later kit, in which the notebook and the scenario file have changed."""
    bundled = tmp_path / "bundled"
    for part in ("notebooks", "scenarios"):
        shutil.copytree(files.BUNDLED / part, bundled / part)
    monkeypatch.setattr(files, "BUNDLED", bundled)

    def upgrade():
        edit(bundled, "A later release")
        return bundled

    return upgrade


def edit(folder, text):
    notebook = nbformat.read(folder / NOTEBOOK, as_version=4)
    notebook.cells.append(nbformat.v4.new_markdown_cell(text))
    nbformat.write(notebook, folder / NOTEBOOK)
    with (folder / SCENARIO).open("a", encoding="utf-8") as file:
        file.write(f"# {text}\n")


def contents(folder):
    return [(folder / name).read_bytes() for name in (NOTEBOOK, SCENARIO)]


def run_and_save(folder):
    notebook = nbformat.read(folder / NOTEBOOK, as_version=4)
    notebook.metadata.language_info["version"] = "3.13.1"
    notebook.cells.append(nbformat.v4.new_code_cell())
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.update(execution_count=7, outputs=[nbformat.v4.new_output("stream", text="42")])
            cell.metadata["trusted"] = True
    nbformat.write(notebook, folder / NOTEBOOK)


def save_on_windows(folder):
    for name in (NOTEBOOK, SCENARIO):
        (folder / name).write_text((folder / name).read_text("utf-8"), "utf-8-sig", newline="\r\n")


@pytest.mark.parametrize("use", [contents, run_and_save, save_on_windows])
def test_unedited_copies_follow_each_release_from_the_first(old, release, use):
    for _ in range(2):
        use(old)
        bundled = release()
        assert contents(work_folder(old)) == contents(bundled)
        assert newer_notice(old) == ""


def test_edited_copies_are_kept_and_named_until_they_are_renamed(old, release, monkeypatch):
    edit(old, "Mine")
    mine, bundled = contents(old), release()
    monkeypatch.setattr(server, "serve", lambda *options: None)
    for _ in range(2):
        said = CliRunner().invoke(cli.main, ["club", f"--folder={old}"]).output
        assert f"a newer {NOTEBOOK} and {SCENARIO}." in said and "rename yours" in said
        assert contents(old) == mine
    for name in (NOTEBOOK, SCENARIO):
        (old / name).rename((old / name).with_stem("mine"))
    assert contents(work_folder(old)) == contents(bundled) and newer_notice(old) == ""


def test_an_edit_of_the_newest_copy_brings_no_notice_until_there_is_a_newer(tmp_path, release):
    release()
    folder = work_folder(tmp_path / "work")
    edit(folder, "Mine")
    assert newer_notice(work_folder(folder)) == ""
    release()
    assert NOTEBOOK in newer_notice(work_folder(folder))


@pytest.mark.parametrize("damage", ["", "{", "[1]", '{"cells": [3]}'])
def test_a_damaged_notebook_is_kept_and_a_damaged_record_is_written_again(old, damage):
    for name in (NOTEBOOK, RECORD):
        (old / name).write_text(damage)
    assert (work_folder(old) / NOTEBOOK).read_text() == damage
    assert SCENARIO in json.loads((old / RECORD).read_text())


def test_a_copy_that_cannot_be_replaced_does_not_stop_the_kit(old, release, monkeypatch):
    def refuse(path, content):
        raise PermissionError

    before = contents(work_folder(old))
    release()
    monkeypatch.setattr(files, "write_whole", refuse)
    assert contents(work_folder(old)) == before and NOTEBOOK in newer_notice(old)


def test_a_released_scenario_file_is_a_variant_only_once_it_is_edited(old):
    assert menu.variants(old) == []
    for name in kit.bundled():
        path = old / "scenarios" / f"{name}.toml"
        path.write_text(path.read_text("utf-8").replace('title = "', 'title = "Our ', 1), "utf-8")
    cards = menu.variants(work_folder(old))
    assert [(card.title[:4], card.trouble) for card in cards] == [("Our ", "")] * 5


@pytest.mark.slow
@pytest.mark.parametrize("in_the_club", [False, True])
def test_an_edited_notebook_of_the_first_release_still_runs(old, in_the_club):
    edit(old, "Mine")
    notebook, names = nbformat.read(work_folder(old) / NOTEBOOK, as_version=4), {}
    if in_the_club:
        cells.for_players(notebook, "Evacuation!", variant=False)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            exec(cell.source, names)
    assert names["page"].game.scenario.title == "Evacuation!"
    assert in_the_club or names["results"].games == 36

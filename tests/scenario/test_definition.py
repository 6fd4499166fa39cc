import numpy as np
import pytest
from click.testing import CliRunner

import kit
from kit import cli
from kit.core import files
from kit.panels import Page

HEAD = 'ruleset = "orbital-barrage"\n'


def written(tmp_path, text, **how):
    path = tmp_path / "mine.toml"
    path.write_text(text, **{"encoding": "utf-8"} | how)
    return path


def test_a_file_states_only_what_differs(tmp_path, barrage):
    text = HEAD + 'title = "Météores"\n[settings]\ngrid = 12\n'
    mine = kit.load(written(tmp_path, text, encoding="utf-8-sig", newline="\r\n"))
    assert (mine.title, mine.settings) == ("Météores", barrage.variant(grid=12).settings)
    assert 'are 12" apart' in mine.summaries["B5"]


def test_choices_are_read_in_any_letter_case(tmp_path):
    text = 'ruleset = "Evacuation"\n[settings]\nmelee = "FORBIDDEN"\n'
    mine = kit.load(
        written(tmp_path, text + '[[example.units]]\nname = "A"\nside = "Attacker"\nslot = "Fast Attack"')
    )
    assert (mine.settings.melee, mine.example.units[0].side, mine.example.units[0].slot) == (
        "forbidden",
        "attacker",
        "fast-attack",
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("ruleset =", "mine.toml is not valid TOML.*"),
        ('ruleset = "antares"', "'ruleset' must name one of"),
        (HEAD + "format = 2", "newer kit"),
        (
            HEAD + "[settings]\ngird = 12",
            r"mine.toml, \[settings\]: 'gird' is not known. Did you mean 'grid'",
        ),
        (HEAD + "[settings]\ngrid = 0", "'grid' is 0: must be from 3 to 24"),
        (HEAD + "[settings]\ndeployment_depth = 40\ndepth = 24", "'deployment_depth' can be at most 24"),
        (HEAD + '[settings]\nwinner = "me"', "should be 'more-vp' or 'goal'"),
        (HEAD + '[[example.units]]\nname = "A"\nside = "defnder"', "Did you mean 'defender'"),
        (HEAD + '[[example.units]]\nname = "A"\nside = "defender"\nat = "here"', "units.1"),
        (HEAD + "#" * 1_000_000, "limit is 1 MB"),
    ],
    ids=range(10),
)
def test_a_bad_file_names_its_fault(tmp_path, text, message):
    with pytest.raises(kit.KitError, match=message):
        kit.load(written(tmp_path, text))


def test_a_wrong_name_or_encoding_is_explained(tmp_path):
    with pytest.raises(kit.KitError, match="Did you mean 'orbital-barrage'"):
        kit.load("orbital barage")
    with pytest.raises(kit.KitError, match="cannot be read"):
        kit.load(tmp_path / "missing.toml")
    with pytest.raises(kit.KitError, match="not UTF-8"):
        kit.load(written(tmp_path, HEAD, encoding="utf-16"))


def test_kit_check_reports_a_scenario_a_game_or_a_fault(tmp_path, barrage):
    def check(path):
        result = CliRunner().invoke(cli.main, ["check", str(path)])
        return result.exit_code, result.output

    assert "aiming grid: 12" in check(written(tmp_path, HEAD + "[settings]\ngrid = 12"))[1]
    kit.save_game(kit.Game(barrage), tmp_path / "game.json")
    assert "A game of Orbital Barrage" in check(tmp_path / "game.json")[1]
    assert check(written(tmp_path, "?"))[0] == 1


def test_the_work_folder_gets_copies_and_loses_no_edits(tmp_path):
    mine = cli.work_folder(tmp_path) / "notebooks" / "start.ipynb"
    assert mine.read_bytes() == (files.BUNDLED / "notebooks" / "start.ipynb").read_bytes()
    mine.write_text("mine")
    assert (cli.work_folder(tmp_path) / "notebooks" / "start.ipynb").read_text() == "mine"


@pytest.mark.parametrize(
    ("misuse", "cause"),
    [
        (lambda s: kit.load(3), "name or a file's path, not int"),
        (lambda s: kit.load(None), "not NoneType"),
        (lambda s: kit.load("x" * 5000), "no scenario called"),
        (lambda s: kit.load(s), "not Scenario"),
        (lambda s: kit.load("a\0.toml"), "cannot be a file's path"),
        (lambda s: kit.save_report("x", "x.html"), "must be a Game"),
        (lambda s: kit.save_report(kit.Game(s), 3), "the name of a file"),
        (lambda s: s.simulate(games="ten"), "'games'"),
        (lambda s: s.variant(self=1), "'self' is not known"),
        (lambda s: Page("orbital-barrage"), "must be a scenario"),
    ],
)
def test_a_misused_call_names_the_cause(barrage, misuse, cause):
    with pytest.raises(kit.KitError, match=cause):
        misuse(barrage)


def test_numpys_numbers_serve_as_pythons(barrage):
    wide = barrage.variant(grid=np.int64(12))
    assert wide.to_toml() == barrage.variant(grid=12).to_toml()
    assert wide.simulate(np.int64(2), np.int64(5)).outcomes == wide.simulate(2, 5).outcomes

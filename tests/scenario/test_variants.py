"""docs/variants.md and docs/rulesets.md, followed to the letter, and the slips that people make in a variant."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import tomli_w
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

import kit
from kit import cli
from kit.scenario.definition import from_text

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs" / "variants.md").read_text(encoding="utf-8")
VARIANT = re.search(r"```toml\n(.*?)```", GUIDE, re.DOTALL)[1]
HEAD = 'ruleset = "orbital-barrage"\n'
UNIT = HEAD + '[[example.units]]\nname = "Guards"\nside = "defender"\n'


def check(path, content, **runner):
    path.write_bytes(content.encode())
    result = CliRunner(**runner).invoke(cli.main, ["check", str(path)])
    return result.exit_code, result.output


def test_the_guides_variant_is_checked_and_played(tmp_path):
    code, told = check(tmp_path / "wide-grid.toml", VARIANT)
    assert code == 0 and 'Night fighting: Nobody may shoot further than 12"' in told and "Warning" not in told
    assert kit.Game(kit.load(tmp_path / "wide-grid.toml")).view().unit("Guards").size == 8


@pytest.mark.parametrize(("slip", "said"), re.findall(r"(?m)^\| `(.* = .*)` \| `(.*)` \|$", GUIDE))
def test_the_guides_mistakes_are_told_in_its_words(slip, said):
    with pytest.raises(kit.KitError, match=f"^mine.toml.*{re.escape(said)}"):
        from_text(f"{HEAD}[settings]\n{slip}\n", "mine.toml")


SLIPS = {
    'rulset = "evacuation"': "'rulset' is not known. Did you mean 'ruleset'?",
    'ruleset = "evacution"': "Did you mean 'evacuation'?",
    "# nothing": "is empty",
    HEAD + 'TITLE = "A"': "'TITLE' is not known. Did you mean 'title'?",
    HEAD + "grid = 12": "belongs under a [settings] line",
    HEAD + "[example]\ngrid = 12": "belongs under [settings], not [example]",
    HEAD + '[rules]\nB41 = "A"': "'B41' is not known. Did you mean 'B4'? To add a rule, call it B15",
    HEAD + '[rules]\nb1 = "A"': "Did you mean 'B1'?",
    HEAD + 'story = "$gird"': "'story' has $gird, which is not a setting. Did you mean $grid?",
    HEAD + "[settings]\nturns = true": "'turns' is true: should be a number",
    HEAD + "[settings]\nturns = 2.5": "should be a whole number from 1 to 12",
    HEAD + "[settings]\ngrid = 0x" + "9" * 9000: "'grid' is far too long",
    HEAD + "[settings]\nwinner = goal": "Put quotation marks round text. The line is: winner = goal",
    HEAD + "[settings]\ncover_counts = False": "in small letters",
    HEAD + '[settings]\ngrid = 6"': "with no unit",
    HEAD + "title = “A”": "not curly ones",
    HEAD + 'title\xa0= "A"': "no-break space",
    HEAD.replace("\n", "\r") + 'title = "A"': "carriage return",
    "{\\rtf1\\ansi": "rich text",
    UNIT + "pionts = 3": "'units.1.pionts' (Guards) is not known. Did you mean 'points'?",
    UNIT + "att = [1, 1]": "Did you mean 'at'?",
    UNIT.replace("name", "nmae"): "[example]: 'units.1.nmae' is not known. Did you mean 'name'?",
    UNIT + "size = 99": "'units.1.size' (Guards) is 99: must be from 1 to 30",
    UNIT + "at = [90, 1]": "Guards is off the table, at (90, 1). 'at' must be from [0, 0] to [72, 48]",
    UNIT + "size = 1\nmodels = [[1, 1], [2, 2]]": "more 'models' than its 'size'",
    UNIT + "[example.later]\nGaurds = [1, 1]": "Did you mean 'Guards'?",
    HEAD + '[[example.terrain]]\nname = "A"\nat = [1, 1]\nwidht = 3': "Did you mean 'width'?",
    'ruleset = "research-lab"\n[settings]\nlab_shift = -50': "It works with 'lab_shift' at least -32.",
    'ruleset = "agent-extraction"\n[settings]\ndepth = 24\nzone_depth = 20': (
        "'depth' at least 40 or 'zone_depth' at most 12"
    ),
}


@pytest.mark.parametrize("text", SLIPS, ids=range(len(SLIPS)))
def test_a_slip_is_named_with_its_file(text):
    with pytest.raises(kit.KitError, match=f"^mine.toml.*{re.escape(SLIPS[text])}"):
        from_text(text, "mine.toml")


def test_a_variant_may_add_rules_and_its_dollars_stay_text():
    text = 'ruleset = "Orbital Barrage"\n[rules]\nB15 = "$$x$$ costs $5"\nB16 = "${grid}in, for $cash"'
    assert list(from_text(text, "mine.toml").summaries.values())[-2:] == ["$$x$$ costs $5", "6in, for $cash"]


def test_kit_check_warns_of_a_table_that_cannot_be_set_up(tmp_path):
    text = 'ruleset = "evacuation"\n[settings]\nwidth = 36\ndepth = 24\nlead_gap = 48'
    code, told = check(tmp_path / "mine.toml", text)
    assert code == 0 and "Warning:" in told and "(E4)" in told and "'lead_gap' at most" in told
    assert "Hangar" in told.partition("Off this table")[2]


@pytest.mark.parametrize(("name", "advice"), [("army.xlsx", "as CSV first"), ("mine.toml.txt", "Notepad")])
def test_kit_check_names_the_endings_that_it_reads(tmp_path, name, advice):
    code, told = check(tmp_path / name, HEAD)
    assert code == 1 and ".rosz" in told and advice in told


def test_kit_check_prints_any_title_to_a_windows_pipe(tmp_path):
    code, told = check(tmp_path / "mine.toml", HEAD + 'title = "é流"', charset="cp1252")
    assert code == 0 and told.startswith("é\\u6d41")


def read_or_refused(text):
    try:
        scenario = from_text(text, "mine.toml")
    except kit.KitError as error:
        assert str(error).startswith("mine.toml")
    else:
        assert from_text(scenario.to_toml(), "again.toml").to_data() == scenario.to_data()


@given(
    at=st.integers(0, len(VARIANT)), cut=st.integers(0, 9), put=st.text("\"'[]{}=.,\n\r#$\\9e-é", max_size=3)
)
def test_a_damaged_variant_is_read_or_refused(at, cut, put):
    read_or_refused(VARIANT[:at] + put + VARIANT[at + cut :])


SCALARS = st.integers() | st.floats() | st.booleans() | st.dates() | st.text(max_size=3)
VALUES = SCALARS | st.lists(SCALARS, max_size=3) | st.dictionaries(st.text(max_size=2), SCALARS, max_size=2)


@pytest.mark.slow
@given(scenario=st.sampled_from([kit.load(name) for name in kit.bundled()]), data=st.data(), value=VALUES)
def test_any_value_for_any_key_is_read_or_refused(scenario, data, value):
    unit = scenario.example.units[0].model_dump(mode="json", exclude_none=True)
    example = {"units": [unit]}
    file = scenario.to_data() | {"example": example}
    holder = data.draw(st.sampled_from([file, file["settings"], file["rules"], example, unit]))
    holder[data.draw(st.sampled_from(list(holder)))] = value
    read_or_refused(tomli_w.dumps(file))


# What the guide promises of a ruleset that has no lessons, computer players or pack.
PLAIN = """
import pytest

import kit
from kit.panels import Page
from tests.panels.screen import press, sheet, text
from tests.printing.paper import Paper

def test_beacon_says_what_it_lacks():
    page = Page(kit.load("beacon"))
    assert text(page.learn) == "The Beacon has no lessons."
    assert text(page.whole_games) == "The Beacon has no computer players."
    with pytest.raises(kit.KitError, match="has no computer players"):
        page.scenario.simulate()
    page._open_variant(page.scenario.variant(turns=1))
    press(page.play, "Start", "End the turn")
    press(page.after, "Count again")
    if reading := page.after.reading:
        reading.thread.join()
    assert "This scenario has no computer players." in text(page.after)
    assert "Final score" in text(sheet(page.play, "Score")) and "1 turn scores 0.7 VP" in text(page.what_if)
    assert "rolls a D6, and scores 1 VP on 3 or more" in Paper("beacon.pdf").text
"""


@pytest.mark.slow
def test_the_guides_steps_add_a_ruleset_that_plays_everywhere(tmp_path):
    for part in ("kit", "scenarios", "notebooks", "tests", "docs"):
        shutil.copytree(ROOT / part, tmp_path / part)
    (tmp_path / "tests" / "club" / "test_plain.py").write_text(PLAIN, encoding="utf-8")
    manual = (ROOT / "docs" / "rulesets.md").read_text(encoding="utf-8")
    programs, passed = {"kit": ["-c", "from kit.cli import main; main()"], "pytest": ["-m", "pytest"]}, 0
    for line in "".join(re.findall(r"```sh\n(.*?)```", manual, re.DOTALL)).splitlines():
        match shlex.split(line):
            case ["cp", "-r", old, new]:
                shutil.copytree(tmp_path / old, tmp_path / new)
            case ["cp", old, new]:
                shutil.copyfile(tmp_path / old, tmp_path / new)
            case ["mkdir", new]:
                (tmp_path / new).mkdir()
            case [program, *arguments]:
                done = subprocess.run(
                    [sys.executable, *programs[program], *arguments],
                    cwd=tmp_path,
                    env=os.environ | {"PYTHONPATH": str(tmp_path), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
                    capture_output=True,
                )
                assert done.returncode == 0, (done.stdout + done.stderr).decode(errors="replace")
                passed += sum(map(int, re.findall(rb"(\d+) passed", done.stdout)))
    assert passed >= 20

import pytest

import kit
from kit.panels import Page
from kit.panels.widgets.download import Download
from kit.panels.widgets.upload import Upload
from tests.panels.screen import buttons, field, markup, press, text, visible

WIDE = (
    'ruleset = "orbital-barrage"\r\ntitle = "<b>Wide</b>"\r\nstory = "Ours."\r\n[settings]\r\ngrid = 12\r\n'
)


def hand_over(page, content):
    upload = next(part for part in visible(page.briefing) if isinstance(part, Upload))
    upload.heard({"name": "wide.toml", "size": len(content), "start": 0, "last": True}, [content])
    return text(page.briefing)


def test_a_variant_takes_over_the_whole_page(barrage):
    page = Page(barrage)
    assert "Ours." in hand_over(page, WIDE.encode("utf-8-sig"))
    assert "<b>Wide" not in markup(page.briefing)
    assert (page.game.scenario.title, page.game.scenario.settings.grid) == ("<b>Wide</b>", 12)
    assert "Put everything back" not in [button.description for button in buttons(page.rules)]


def test_a_game_under_way_is_left_alone(barrage):
    page = Page(barrage)
    press(page.play, "Scatter the objectives")
    assert "keeps its rules" in hand_over(page, WIDE.encode())
    assert page.game.steps and page.game.scenario.settings.grid == 6
    press(page.play, "Example")
    assert page.game.scenario.settings.grid == 12


@pytest.mark.slow
@pytest.mark.parametrize(
    ("content", "why"),
    [
        (WIDE.replace("grid", "gird").encode(), "Did you mean 'grid'"),
        (b'ruleset = "evacuation"', "is a variant of Evacuation!"),
        (b"import os", "not valid TOML"),
        (WIDE.encode("utf-16"), "not UTF-8"),
    ],
)
def test_a_bad_file_changes_nothing(barrage, content, why):
    page = Page(barrage)
    assert why in hand_over(page, content)
    assert page.scenario is barrage


def saved(panel, title=""):
    next(x for x in visible(panel) if getattr(x, "placeholder", "") == "Name your variant").value = title
    button, sent = next(x for x in visible(panel) if isinstance(x, Download)), []
    button.send = lambda message, buffers: sent.append((message["name"], buffers[0]))
    button.heard({"view": "one"}, [])
    return sent[0] if sent else None


@pytest.fixture
def club_page(barrage, tmp_path):
    page = Page(barrage)
    page.variant_folder.path = tmp_path / "scenarios"
    page.variant_folder.path.mkdir()
    press(page.rules, "Change the numbers")
    field(page.rules, "B5").value = 12
    return page


@pytest.mark.slow
def test_a_variant_is_saved_and_opened_beside_the_numbers(barrage):
    page, other = Page(barrage), Page(barrage)
    press(page.rules, "Change the numbers")
    assert saved(page.rules) is None and "Change a number first" in text(page.rules)
    field(page.rules, "B5").value = 12
    name, content = saved(page.rules, "Wide grid")
    press(other.rules, "Change the numbers")
    upload = next(part for part in visible(other.rules) if isinstance(part, Upload))
    upload.heard({"name": name, "size": len(content), "start": 0, "last": True}, [content])
    assert "Opened wide-grid.toml: Wide grid" in text(other.rules)
    assert field(other.rules, "B5").value == other.game.scenario.settings.grid == 12


@pytest.mark.slow
@pytest.mark.parametrize(
    ("title", "name"),
    [("Taken", "taken-2.toml"), ("../../notebooks/x", "notebooks-x.toml"), ("CON", "con-variant.toml")],
)
def test_the_club_lists_a_variant_and_replaces_only_the_pages_own_file(club_page, title, name):
    folder = club_page.variant_folder.path
    (folder / "taken.toml").write_text("somebody's")
    saved(club_page.rules, title)
    field(club_page.rules, "B5").value = 8
    assert saved(club_page.rules, title)[0] == name and "now on the start page" in text(club_page.rules)
    assert {path.name for path in folder.iterdir()} == {"taken.toml", name}
    assert (folder / "taken.toml").read_text() == "somebody's" and kit.load(folder / name).settings.grid == 8


def test_a_variant_that_cannot_be_listed_is_still_handed_over(club_page):
    club_page.variant_folder.path.rmdir()
    assert b"grid = 12" in saved(club_page.rules)[1]
    assert "could not be put on the start page" in text(club_page.rules)


def test_a_variants_own_rules_are_marked_and_outlast_a_change(barrage):
    page = Page(barrage)
    assert "Your variant" not in text(page.rules)
    hand_over(page, b'ruleset = "orbital-barrage"\n[rules]\nFog = "No shooting."')
    press(page.rules, "Change the numbers")
    field(page.rules, "B5").value = 12
    press(page.rules, "The rules")
    assert page.scenario.varied_rules() == ["B5", "Fog"] and text(page.rules).count("Your variant") == 2

import pytest

from kit.panels import Page
from kit.panels.upload import Upload
from tests.panels.screen import buttons, markup, press, text, visible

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

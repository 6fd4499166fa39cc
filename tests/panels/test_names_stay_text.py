"""Names that a browser, a spreadsheet or a typesetter would act on."""

import csv
import io
from random import Random

import ipywidgets as w
import pytest

import kit
from kit.armies.files import to_bytes
from kit.display.charts import Bars
from kit.panels import Page
from kit.scenario.definition import from_data
from tests.harness.random_play import attempt, pick
from tests.panels.screen import markup, press, visible


@pytest.mark.slow
@pytest.mark.parametrize("name", kit.bundled())
def test_every_unit_and_piece_of_terrain_can_have_such_a_name(name):
    data = kit.load(name).to_data()
    for number, thing in enumerate([*data["example"]["units"], *data["example"]["terrain"]]):
        thing["name"] = f"=1+{number} <img onerror=x> $$x$$"
    page, random = Page(scenario := from_data(data, "odd")), Random(1)
    what_if, settings = scenario.rules.what_if, scenario.settings
    for title, question in what_if.questions.items():
        press(page.what_if, title)
        assert "<img" not in markup(page.what_if)
        chart = question(settings, what_if.start(settings, scenario.example)).chart
        # Bokeh typesets a title and an axis. Bars draws its own, as text.
        assert (
            not chart
            or isinstance(chart, Bars)
            or "$$" not in f"{chart.title} {getattr(chart, 'across', '')}"
        )
    for _ in range(40):
        attempt(page.game, pick(page.game, random))
    shown = ""
    for side_tab in page.play.session.side_tabs():
        press(page.play, side_tab.title, "Log")
        shown += markup(page.play)
    assert "&lt;img" in shown and "<img" not in shown
    # JupyterLab typesets these two widgets, and any widget's description except a button's.
    for widget in (each for each in visible(page.play) if not isinstance(each, w.Button)):
        assert not isinstance(widget, w.Label | w.HTMLMath) and "$" not in getattr(widget, "description", "")
    cells = [cell for row in csv.reader(io.StringIO(to_bytes(kit.Game(scenario)).decode())) for cell in row]
    assert "'=1+0 <img onerror=x> $$x$$" in cells and not any(cell.startswith("=") for cell in cells)


def test_odds_are_not_typeset_in_a_notebook():
    drawn = kit.Odds([("<img> $$x$$", 1)])._repr_html_()
    assert "<img>" not in drawn and "mathjax_ignore" in drawn

"""The table widget on a page of its own, with no server: the test passes its messages to and fro."""

import json
from dataclasses import replace
from functools import cache
from random import Random

import kit
from kit.panels.widgets.bridge import bokeh_js
from kit.panels.widgets.live import script
from kit.panels.widgets.table import TableView
from kit.play.course import as_taught
from tests.harness.random_play import finished

_PAGE = """<body style="margin:0"><div class="kit"><div class="kit-whole">
<div class="kit-room" style="height:100vh"><div id="el" style="height:100%">"""
_START = """window.sent = [];
widget.render({ el, model: { get: () => [], send: (said) => sent.push(said), on: (_, hear) => (window.hear = hear) } });
window.board = document.querySelector(".kit-board");"""


class BareTable:
    """The table fills the window."""

    def __init__(self, page, sides):
        self.page, self._said, self.reported = page, [], []
        self.view = TableView(sides, *[lambda *told: self.reported.append(told)] * 2)
        page.set_content(_PAGE)
        page.add_style_tag(content=script("table.css"))
        page.add_script_tag(content=bokeh_js().decode())
        page.add_script_tag(
            content="{" + TableView._esm.replace("export default", "const widget =") + _START + "}"
        )
        self.view.send = lambda message, buffers=None: self._said.append(message)
        self.exchange()

    def exchange(self):
        for message in self.page.evaluate("sent.splice(0)"):
            self.view._receive(None, message, [])
        self.page.evaluate(
            "said => JSON.parse(said).forEach((each) => hear(each, []))", json.dumps(self._said)
        )
        self._said.clear()

    def show(self, scene, viewer=""):
        self.view.show(scene, viewer=viewer)
        self.exchange()


@cache
def scenes(name):
    """By title: a game at three moments, each lesson before and after its answer, and each what-if."""
    game, (taught, lessons) = finished(name), as_taught(kit.load(name))
    rules, settings, steps = taught.rules, taught.settings, len(game.steps)
    found = {
        f"step {at}": rules.scene(settings, game.view("umpire", at)) for at in (0, steps // 3, 2 * steps // 3)
    }
    for lesson in (*lessons, rules.syllabus.drill(settings, taught.example, Random(1))):
        answers = lesson.start | dict(lesson.solution)
        mark = lesson.mark(answers)
        found[lesson.title] = replace(lesson.scene(lesson.start), focus=lesson.focus)
        found[f"{lesson.title}, marked"] = replace(
            mark.scene or lesson.scene(answers), focus=lesson.focus
        ).plus(*mark.shapes)
    situation = rules.what_if.start(settings, taught.example)
    return found | {
        title: scene
        for title, ask in rules.what_if.questions.items()
        if (scene := ask(settings, situation).scene)
    }

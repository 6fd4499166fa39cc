"""The controls that answer a lesson."""

from dataclasses import replace
from functools import partial
from typing import Any

from kit.display.prompts import Pick, Spot
from kit.panels.widgets import parts
from kit.panels.widgets.form import Form
from kit.play.course import Course


class AnswerControls:
    """A place has none: it is given on the table."""

    def __init__(self, course: Course, do: parts.Do) -> None:
        self._course, self._do = course, do
        self._form, self._picks = Form(self._answer), parts.column()
        self._offered: list[tuple[Pick, parts.Chooser]] = []
        self.widget = parts.column(self._form.widget, self._picks)

    def _answer(self, name: str, value: Any) -> None:
        self._do(partial(self._course.answer, name, value))

    def show(self) -> None:
        answers, asks = self._course.answers, self._course.lesson.asks
        typed: list[Any] = [ask for ask in asks if not isinstance(ask, Pick | Spot)]
        self._form.show([replace(ask, value=answers[ask.name]) for ask in typed])
        picks = [ask for ask in asks if isinstance(ask, Pick)]
        if picks != [pick for pick, _ in self._offered]:
            self._offered = [(p, parts.Chooser(p.options, partial(self._answer, p.name))) for p in picks]
            rows = (parts.row(parts.label(pick.label), each.widget) for pick, each in self._offered)
            parts.refill(self._picks, rows)
            pieces = {handle.piece.partition(":")[2] for handle in self._course.lesson.scene(answers).handles}
            parts.mark(self._picks, "kit-on-table", all(pieces.issuperset(pick.options) for pick in picks))
        for pick, chooser in self._offered:
            chooser.show(answers[pick.name])
        parts.reveal(self._form.widget, bool(typed))
        parts.reveal(self._picks, bool(picks))

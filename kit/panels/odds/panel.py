"""The "What if" panel: a table to drag about, and a question's answer beside it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from kit.core.form_errors import labelled
from kit.display.scene import Handle
from kit.display.what_if import Answer
from kit.panels.widgets import markup, parts
from kit.panels.widgets.chart import ChartView
from kit.panels.widgets.form import Form
from kit.panels.widgets.live import Pane
from kit.panels.widgets.table import TableView
from kit.play.game import Game
from kit.rules.geometry import Point
from kit.scenario.definition import Scenario


class WhatIfPanel(parts.Panel):
    """`game` gives the game in progress, of which only the public view is ever used."""

    def __init__(self, scenario: Scenario, game: Callable[[], Game]) -> None:
        self._scenario, self._game, self._what_if = scenario, game, scenario.rules.what_if
        self._question = next(iter(self._what_if.questions))
        self._situation: Any = self._what_if.start(scenario.settings, scenario.example)
        self._settings, self._copied = (
            scenario.settings,
            "",
        )  # the status of the game that the situation is from
        self._answered = ""  # the question that the form belongs to
        titles = {title: title for title in self._what_if.questions}
        self._questions = parts.Chooser(
            titles, lambda title: self.do(partial(setattr, self, "_question", title))
        )
        self.table = TableView(scenario.sides, on_drag=self._dragged, follow=lambda handle: True)
        self._form, self._alert = Form(self._changed), Pane("kit-alert")
        self._answer, self._basis = Pane("kit-answer"), Pane()
        self._small, self._large = ChartView(scenario.sides, 180), ChartView(scenario.sides, 440)
        self._board, self._source = Pane(), Pane()
        position = parts.row(
            parts.button("Use my game's position", partial(self.do, self._copy_game)),
            parts.button("Back to the example", partial(self.do, self._reset)),
        )
        self._side = parts.box(
            "kit-column kit-side",
            self._alert,
            self._answer,
            self._source,
            self._form.widget,
            self._board,
            self._small.widget,
            self._basis,
            position,
        )
        super().__init__(
            self._questions.widget,
            parts.box("kit-stage", parts.column(self.table, self._large.widget), self._side),
        )
        self.do(lambda: None)

    def do(self, callback: Callable[[], object]) -> None:
        trouble = parts.trouble_with(callback) or parts.trouble_with(self._refresh)
        self._questions.show(self._question)
        self._alert.show(markup.sentence(trouble))
        parts.reveal(self._alert, bool(trouble))
        for stale in (self._answer, self._board, self._small.widget, self._basis):
            parts.reveal(stale, not trouble)
        parts.reveal(self._source, bool(self._copied) and not trouble)
        if trouble:
            parts.reveal(self.table, False)
            parts.reveal(self._large.widget, False)
            parts.mark(self._side, "kit-beside-chart", False)
            if self._answered != self._question:
                self._form.show(())

    def use(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self.do(self._reset)

    def _refresh(self) -> None:
        answer = self._what_if.questions[self._question](self._settings, self._situation)
        with self.table.in_one_parcel():
            self._show(answer)
        self._form.show(answer.asks)  # a control travels alone, and going first would cost a frame
        self._answered = self._question

    def _show(self, answer: Answer) -> None:
        if answer.scene:
            self.table.show(answer.scene)
        parts.reveal(self.table, answer.scene is not None)
        parts.reveal(self._large.widget, answer.scene is None)
        parts.mark(self._side, "kit-beside-chart", answer.scene is None)
        (self._small if answer.scene else self._large).show(answer.chart)
        (self._large if answer.scene else self._small).show(None)
        self._board.show(markup.board(answer.board))
        lead, *more = answer.sentences
        self._answer.show(markup.sentence(lead, classes="kit-lead") + "".join(map(markup.sentence, more)))
        self._basis.show(markup.sentence(answer.basis, classes="kit-quiet"))
        self._source.show(markup.sentence(self._whence(answer), classes="kit-offer") if self._copied else "")

    def _whence(self, answer: Answer) -> str:
        told = [f"From your game ({self._copied})."]
        if self._settings != self._scenario.settings:
            told.append("It uses that game's numbers and rulings, which differ from this page's.")
        if answer.leaves_out is None:
            told.append("This question may not use all of its position.")
        elif answer.leaves_out:
            told.append(f"It leaves out {answer.leaves_out}.")
        if self._scenario.rules.secrets:
            told.append("Nothing secret is used.")
        return " ".join(told)

    def _changed(self, name: str, value: object) -> None:
        def edited() -> Any:
            with labelled(self._form.labels()):
                return self._situation.edited(**{name: value})

        self._set(edited)

    def _dragged(self, handle: Handle, to: Point, model: int | None) -> None:
        self._set(lambda: self._what_if.drag(self._settings, self._situation, handle, to, model))

    def _set(self, situation: Callable[[], Any]) -> None:
        self.do(lambda: setattr(self, "_situation", situation()))

    def _copy_game(self) -> None:
        game = self._game()
        self._situation = self._what_if.from_game(self._situation, game.view())
        self._settings, self._copied = game.scenario.settings, game.status()

    def _reset(self) -> None:
        self._settings, self._copied = self._scenario.settings, ""
        self._situation = self._what_if.start(self._scenario.settings, self._scenario.example)

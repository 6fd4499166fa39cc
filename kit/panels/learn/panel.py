"""The "Learn" panel: a lesson or a drill on the table, and its marking."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import takewhile
from typing import Any

from kit.core import words
from kit.display.prompts import Number, Pick, Spot, Ticks
from kit.display.scene import Disc, Handle, Path, Scene
from kit.panels.widgets import markup, parts
from kit.panels.widgets.browser_storage import BrowserStorage
from kit.panels.widgets.chart import ChartView
from kit.panels.widgets.form import Form
from kit.panels.widgets.live import Pane
from kit.panels.widgets.table import TableView
from kit.play.course import Course
from kit.rules.geometry import Point
from kit.scenario.definition import Scenario

MOST_SEED = 9999


def _rounded(at: Point) -> Point:
    return round(at[0], 1), round(at[1], 1)


class LearnPanel(parts.Panel):
    def __init__(self, scenario: Scenario) -> None:
        self.course = course = Course(scenario, seed=1 + secrets.randbelow(MOST_SEED))
        self._scenario, self._kept, do = scenario, "", self.do
        self._steps = [
            parts.button("", partial(do, partial(course.go, n))) for n in range(len(course.lessons) + 1)
        ]
        self._progress, self._text, self._task = Pane("kit-grow"), Pane("kit-lesson"), Pane()
        self._hints, self._verdict = Pane(), Pane("kit-marking")
        self.table = TableView(
            scenario.sides, on_drag=self._dragged, on_tap=self._tapped, follow=lambda handle: not handle.fixed
        )
        self._form, self._places = (
            Form(lambda name, value: do(partial(course.answer, name, value))) for _ in range(2)
        )
        self._seed = Form(lambda _, seed: do(lambda: course.restart_drills(int(seed))), "kit-inline")
        self._picks, self._offered = parts.column(), list[tuple[Pick, parts.Chooser]]()
        self._chart, self._browser_storage = (
            ChartView(scenario.sides, 150),
            BrowserStorage(f"{scenario.ruleset}/lessons", self._recall),
        )
        self._buttons = {
            text: parts.button(text, partial(do, callback), "kit-main" * (text in ("Check", "Next")))
            for text, callback in {
                "Check": course.check,
                "Next": course.go_on,
                "Try again": course.retry,
                "Hint": course.hint,
                "Show me": course.show_me,
                "Skip": course.go_on,
            }.items()
        }
        self._start_over = parts.button("Start over", partial(do, course.start_over))
        task = (
            self._task,
            self._form.widget,
            self._picks,
            self._verdict,
            parts.row(*self._buttons.values()),
            self._hints,
            self._places.widget,
        )
        side = parts.box(
            "kit-column kit-side", self._text, parts.box("kit-column kit-now", *task), self._chart.widget
        )
        top = parts.box(
            "kit-row kit-course", *self._steps, self._progress, self._seed.widget, self._start_over
        )
        super().__init__(self._browser_storage, top, parts.box("kit-stage", self.table, side))
        do(lambda: None)

    def do(self, callback: Callable[[], object]) -> None:
        trouble = parts.trouble_with(callback)
        if trouble := parts.trouble_with(self._refresh) or trouble:
            self._verdict.show(markup.sentence(trouble, classes="kit-alert"))
            self._chart.show(None)

    def use(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self.do(partial(self.course.use, scenario))

    def _recall(self, titles: str) -> None:
        course = self.course
        if not course.done:
            course.done = {lesson.title for lesson in course.lessons if lesson.title in titles.splitlines()}
            self.do(
                partial(
                    course.go, len(list(takewhile(lambda each: each.title in course.done, course.lessons)))
                )
            )

    def _dragged(self, handle: Handle, to: Point, model: int | None) -> None:
        if name := self.course.lesson.drags.get(handle.piece):
            self.do(partial(self.course.answer, name, _rounded(to)))

    def _tapped(self, at: Point, piece: str | None) -> None:
        self.do(partial(self.course.tap, _rounded(at), piece))

    def _refresh(self) -> None:
        course, lesson, mark = self.course, self.course.lesson, self.course.mark
        self.table.show(self._scene())
        numbers = "".join(map(markup.rule, lesson.rules))
        published = "Lessons use the published numbers, not your variant's." * (
            course.scenario.settings != self._scenario.settings
        )
        self._text.show(
            markup.sentence(lesson.title, classes="kit-lead").replace("</p>", f"{numbers}</p>")
            + markup.sentence(lesson.teaches)
            + markup.sentence(published, classes="kit-quiet")
        )
        self._task.show(markup.sentence(lesson.task, classes="kit-task"))
        self._show_asks()
        right = course.passed
        hints = () if right else lesson.hints[: course.hints]
        self._hints.show("".join(markup.sentence(f"Hint: {hint}", classes="kit-quiet") for hint in hints))
        told = ""
        if mark:
            lead = "Right." if mark.right else "Now you know." if right else "Not yet."
            why = f"{'Here is an answer.' if course.shown else lead} {mark.why}"
            told = markup.sentence(why, mark.rule, "kit-right" if right else "kit-alert")
        self._verdict.show(told)
        self._chart.show(mark.chart if mark else None)
        shown = {"Check": not mark, "Next": right, "Try again": bool(mark) and (course.shown or not right)}
        shown["Hint"] = not right and course.hints < len(lesson.hints)
        for text, button in self._buttons.items():
            parts.reveal(button, shown.get(text, not right))
        self._show_progress()

    def _scene(self) -> Scene:
        lesson, answers, mark = self.course.lesson, self.course.answers, self.course.mark
        scene = (mark and mark.scene) or lesson.scene(answers)
        named = {
            ask.name: (answers[ask.name],) if isinstance(ask, Pick) else answers[ask.name]
            for ask in lesson.asks
            if isinstance(ask, Pick | Ticks)
        }
        chosen = {name for names in named.values() for name in names}
        for handle in scene.handles:
            if handle.piece in lesson.drags or handle.piece.partition(":")[2] in chosen:
                outline = [Path((*handle.outline, handle.outline[0]), "chosen")] if handle.outline else []
                scene = scene.plus(*outline, *(Disc(spot, handle.radius, "chosen") for spot in handle.spots))
        handles = tuple(
            replace(handle, fixed=handle.piece not in lesson.drags, models=False) for handle in scene.handles
        )
        return replace(scene, handles=handles, focus=lesson.focus).plus(*(mark.shapes if mark else ()))

    def _show_asks(self) -> None:
        course = self.course
        asks: list[Any] = [replace(ask, value=course.answers[ask.name]) for ask in course.lesson.asks]
        self._seed.show([Number("seed", "Drill seed", course.seed, 0, MOST_SEED)] * course.drilling)
        self._form.show([ask for ask in asks if not isinstance(ask, Pick | Spot)])
        self._places.show([ask for ask in asks if isinstance(ask, Spot)])
        picks = [ask for ask in course.lesson.asks if isinstance(ask, Pick)]
        if picks != [pick for pick, _ in self._offered]:
            old = self._picks.children
            self._offered = [
                (pick, parts.Chooser(pick.options, partial(self._picked, pick.name))) for pick in picks
            ]
            self._picks.children = [
                parts.row(parts.label(pick.label), each.widget) for pick, each in self._offered
            ]
            parts.discard(old)
        for pick, chooser in self._offered:
            chooser.show(course.answers[pick.name])

    def _picked(self, name: str, value: str) -> None:
        self.do(partial(self.course.answer, name, value))

    def _show_progress(self) -> None:
        course = self.course
        for number, (step, lesson) in enumerate(zip(self._steps, [*course.lessons, None], strict=True)):
            step.description = f"{number + 1}{' ✓' * (lesson.title in course.done)}" if lesson else "Drill"
            parts.mark(step, "kit-on", number == course.number)
        if course.drilling:
            streak = len(list(takewhile(bool, reversed(course.drilled))))
            told = f"{sum(course.drilled)} of {len(course.drilled)} right first time, and {streak} in a row."
            told *= bool(course.drilled)
        else:
            told = f"{len(course.done)} of {words.count(len(course.lessons), 'lesson')} done."
        ready = " You are ready to play: the game is below." * (len(course.done) == len(course.lessons))
        self._progress.show(markup.sentence(told + ready * (not course.drilling)))
        parts.reveal(self._start_over, bool(course.done or course.drilled))
        if (titles := "\n".join(sorted(course.done))) != self._kept:
            self._kept = titles
            self._browser_storage.write(titles)

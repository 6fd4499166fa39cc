"""The Learn screen: a turn to watch, and lessons and drills on the table, with no scrolling."""

import secrets
from collections.abc import Callable
from functools import cached_property, partial
from typing import NamedTuple

from kit.display.scene import Handle
from kit.night import progress
from kit.panels.learn import slides
from kit.panels.learn.answers import AnswerControls
from kit.panels.learn.contents import MOST_SEED, Contents, drills_done
from kit.panels.widgets import markup, parts, phase_strip
from kit.panels.widgets.chart import ChartView
from kit.panels.widgets.live import Pane
from kit.panels.widgets.on_hidden import OnHidden
from kit.panels.widgets.tab_poller import TabPoller
from kit.panels.widgets.table import TableView
from kit.play.course import Course, phases_of
from kit.play.demonstration import Demonstration, demonstration
from kit.play.projection import Presenter
from kit.rules.geometry import Point
from kit.scenario.definition import Scenario

LESSONS, GUIDED, PLAY = "Lessons", "Guided game", "Play now"
_PUBLISHED = "Lessons use the published numbers, not your variant's."


class WayBack(NamedTuple):
    label: str
    go: parts.Callback


class LearnPanel(parts.Panel):
    """`play` leads to the Play screen, with a guided game if there is a coach."""

    def __init__(self, scenario: Scenario, play: parts.Callback) -> None:
        self.course = course = Course(scenario, seed=1 + secrets.randbelow(MOST_SEED))
        self._scenario, self._play, do = scenario, play, self.do
        self.frame: int | None = None  # the demonstration's step, while it is being watched
        self._sheet = ""  # LESSONS, or the phase that was asked about
        self._rule = ""  # the card of a rule that was looked up, as HTML
        self._way_back: WayBack | None = None
        self._presenter, self._tab_poller = Presenter(), TabPoller(self._check_projector)
        self.table = TableView(
            scenario.sides, on_drag=self._dragged, on_tap=self._tapped, follow=lambda handle: not handle.fixed
        )
        self._headline, self._reading = Pane("kit-headline"), Pane("kit-reading")
        self._task, self._result, self._trouble = Pane(), Pane("kit-marking"), Pane("kit-marking")
        self._strip = Pane("kit-strip", on_tap=lambda phase: do(partial(self._open_sheet, phase)))
        self._buttons = Pane("kit-steps", on_tap=lambda label: do(self._choices()[label]))
        self._answers, self._chart = AnswerControls(course, do), ChartView(scenario.sides, 150)
        self._contents, self._phases = Contents(course, do, self.turn_to), Pane("kit-phases")
        self._menu = parts.button(LESSONS, partial(do, self._toggle_sheet))
        self._back = parts.button("", partial(do, self._go_back), "kit-way-back")
        self._project = parts.button("", partial(do, self._toggle_projector), "kit-project")
        self._now = parts.box(
            "kit-column kit-now", self._task, self._answers.widget, self._result, self._chart.widget
        )
        self._step = parts.box("kit-column kit-step", self._reading, self._now, self._buttons)
        drawer = parts.box("kit-column kit-drawer", self._contents.widget, self._phases)
        self._drawer = parts.box("kit-column kit-sheet", drawer)
        self._app = parts.box(
            "kit-app kit-course",
            parts.box("kit-bar", self._back, self._menu, self._headline, self._project),
            self._strip,
            parts.box("kit-room", self.table),
            parts.box("kit-column kit-aside", self._trouble, self._step, self._drawer),
        )
        unseen = self._contents.storage, self._tab_poller, OnHidden(partial(do, self._leave))
        super().__init__(parts.box("kit-whole", self._app, *unseen))
        do(partial(self.turn_to, None if scenario.rules.demonstration else 0))

    def do(self, callback: Callable[[], object]) -> None:
        """Every control goes through here."""
        trouble = parts.trouble_with(callback)
        if trouble := parts.trouble_with(self._refresh) or trouble:
            self._chart.show(None)
        self._trouble.show(markup.sentence(trouble, classes="kit-alert"))

    def use(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self.__dict__.pop("_demonstration", None)
        if self.frame:
            self.frame = 0
        self.do(partial(self.course.use, scenario))

    def turn_to(self, lesson: int | None) -> None:
        """Show a lesson by its number, or with None the demonstration from its start."""
        self.frame, self._sheet, self._rule = 0 if lesson is None else None, "", ""
        if lesson is not None:
            self.course.go(lesson)

    def list_lessons(self) -> None:
        self._sheet = LESSONS

    def open_rule(self, rule: str, scenario: Scenario, way_back: WayBack | None) -> None:
        """Show a rule in the words of `scenario`, over its lesson. With no `way_back`, it was tapped here."""
        course = self.course
        here = WayBack("Back", partial(self._return_to, self.frame, partial(course.return_to, course.place)))
        self._way_back = way_back or self._way_back or here
        teaching_it = self.frame is None and rule in course.lesson.rules
        if not teaching_it and (lesson := course.teaching(rule)) is not None:
            self.turn_to(lesson)
        title = markup.sentence(
            f"Rule {rule}: {scenario.rule_titles.get(rule, '')}".strip(": "), "", "kit-lead"
        )
        self._sheet = ""
        self._rule = f'<div class="kit-rule-card">{title}{markup.sentence(scenario.summaries[rule])}</div>'

    @cached_property
    def _demonstration(self) -> Demonstration:
        return demonstration(self._scenario)

    # What the controls do

    def _choices(self) -> dict[str, parts.Callback]:
        """The buttons under the text. The last is the obvious one."""
        course, play = self.course, {GUIDED if self._scenario.rules.coach else PLAY: self._play}
        if (frame := self.frame) is not None:
            back: dict[str, parts.Callback] = {"Back": partial(self._watch, frame - 1)} if frame else {}
            if frame + 1 < len(self._demonstration.frames):
                return back | {"Next": partial(self._watch, frame + 1)}
            return back | {"Try the lessons": self._begin_lessons} | play
        again: dict[str, parts.Callback] = {"Try again": course.retry}
        if course.passed:
            last = course.number == len(course.lessons) - 1
            onward = {"Drill": self._go_on} | play if last else {"Next": self._go_on}
            return (again if course.shown else {}) | onward
        helps: dict[str, parts.Callback] = {"Skip": self._go_on, "Show me": course.show_me}
        if course.hints < len(course.lesson.hints):
            helps["Hint"] = self._hint
        return helps | (again if course.mark else {"Check": self._check})

    def _watch(self, frame: int) -> None:
        self.frame, self._rule = frame, ""

    def _begin_lessons(self) -> None:
        course = self.course
        self.turn_to(next((n for n, each in enumerate(course.lessons) if each.title not in course.done), 0))

    def _check(self) -> None:
        course = self.course
        course.check()
        if course.mark and not course.passed:
            progress.note_mistake(course.scenario, course.mark.rule, in_game=False)

    def _go_on(self) -> None:
        self._rule = ""
        self.course.go_on()

    def _hint(self) -> None:
        self.course.mark = None
        self.course.hint()

    def _open_sheet(self, sheet: str) -> None:
        self._sheet = sheet or slides.WATCH  # no phase is marked

    def _toggle_sheet(self) -> None:
        self._sheet = "" if self._sheet else LESSONS

    def _go_back(self) -> None:
        way_back, self._way_back, self._rule = self._way_back, None, ""
        if way_back:
            way_back.go()

    def _return_to(self, frame: int | None, restore_lesson: parts.Callback) -> None:
        self.frame = frame
        restore_lesson()

    def _toggle_projector(self) -> None:
        if self._presenter.presenting:
            self._presenter.stop()
        else:
            self._cue()

    def _cue(self) -> None:
        self._presenter.show(slides.CUE, slides.cue(self.course, self.frame))

    def _check_projector(self) -> None:
        if self._tab_poller.watching and not self._presenter.presenting:
            self.do(self._presenter.stop)

    def _leave(self) -> None:
        self._way_back, self._rule = None, ""
        self._presenter.stop()

    def _dragged(self, handle: Handle, to: Point, model: int | None) -> None:
        if name := self.course.lesson.drags.get(handle.piece):
            self.do(partial(self.course.answer, name, _rounded(to)))

    def _tapped(self, at: Point, piece: str | None) -> None:
        if self._sheet:
            self.do(self._toggle_sheet)
        elif self.frame is None:
            self.do(partial(self.course.tap, _rounded(at), piece))

    # What is shown

    def _refresh(self) -> None:
        course, frame = self.course, self.frame
        slide = slides.of_lesson(course) if frame is None else slides.of_frame(self._demonstration, frame)
        self._headline.show(slide.headline)
        self._strip.show(slide.strip)
        self.table.show(slide.scene, viewer=course.lesson.title if frame is None else slides.WATCH)
        notes = [_PUBLISHED] if course.scenario.settings != self._scenario.settings else []
        notes += [drills_done(course)] if frame is None and course.drilling else []
        quiet = markup.sentence(" ".join(notes), classes="kit-quiet")
        self._reading.show((self._rule or slide.reading) + quiet)
        self._task.show(slide.task)
        self._answers.show()
        self._result.show(slide.result)
        self._chart.show(slide.chart)
        choices = list(self._choices())
        self._buttons.show(markup.buttons(*choices, main=choices[-1]))
        parts.reveal(self._answers.widget, frame is None)
        parts.reveal(self._now, bool(slide.task or slide.result))
        parts.mark(self._app, "kit-watching", frame is not None)
        parts.mark(self._app, "kit-marked", frame is None and course.mark is not None)
        self._show_sheet()
        self._show_bar()

    def _show_sheet(self) -> None:
        self._contents.show(watching=self.frame is not None)
        self._phases.show(phase_strip.explained(phases_of(self.course.scenario), self._sheet))
        parts.reveal(self._contents.widget, self._sheet == LESSONS)
        parts.reveal(self._phases, self._sheet != LESSONS)
        parts.reveal(self._drawer, bool(self._sheet))
        parts.reveal(self._step, not self._sheet)
        parts.mark(self._app, "kit-sheet-open", bool(self._sheet))

    def _show_bar(self) -> None:
        self._menu.description = "Close" if self._sheet else LESSONS
        self._back.description = self._way_back.label if self._way_back else ""
        self._tab_poller.watching = presenting = self._presenter.presenting
        self._project.description = "Stop projecting" if presenting else "Projector"
        parts.mark(self._project, "kit-projecting", presenting)
        parts.reveal(self._back, self._way_back is not None)
        parts.reveal(self._project, presenting or not self._way_back)
        if presenting:
            self._cue()


def _rounded(at: Point) -> Point:
    return round(at[0], 1), round(at[1], 1)

"""The Learn screen's sheet: the demonstration, the lessons by name with their ticks, and the drill."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from html import escape
from itertools import takewhile

from kit.core import words
from kit.display.prompts import Number, Spot
from kit.night import progress
from kit.panels.learn.slides import WATCH
from kit.panels.widgets import markup, parts
from kit.panels.widgets.browser_storage import BrowserStorage
from kit.panels.widgets.form import Form
from kit.panels.widgets.live import Pane
from kit.play.course import Course, phase_of, phases_of

DRILL, MOST_SEED = "Drill", 9999


class Contents:
    """`choose` is given a lesson's number, or None for the demonstration. The browser keeps the ticks."""

    def __init__(self, course: Course, do: parts.Do, choose: Callable[[int | None], None]) -> None:
        self._course, self._do, self._kept = course, do, ""
        self._list = Pane("kit-contents", on_tap=lambda title: do(partial(choose, self._numbers()[title])))
        self._progress = Pane("kit-grow")
        self._start_over = parts.button("Start over", partial(do, course.start_over))
        self._seed = Form(lambda _, seed: do(lambda: course.restart_drills(int(seed))))
        self._places = Form(lambda name, value: do(partial(course.answer, name, value)))
        self.storage = BrowserStorage(f"{course.scenario.name}/lessons", self._recall)
        self.widget = parts.column(
            self._list, parts.row(self._progress, self._start_over), self._seed.widget, self._places.widget
        )

    def _numbers(self) -> dict[str, int | None]:
        course = self._course
        numbers: dict[str, int | None] = {WATCH: None} if course.scenario.rules.demonstration else {}
        numbers |= {lesson.title: number for number, lesson in enumerate(course.lessons)}
        return numbers | {DRILL: len(course.lessons)}

    def _recall(self, titles: str) -> None:
        known = {lesson.title for lesson in self._course.lessons}
        self._do(partial(self._course.done.update, known.intersection(titles.splitlines())))

    def show(self, watching: bool) -> None:
        course = self._course
        here = None if watching else course.number
        self._list.show("".join(self._entry(title, n, n == here) for title, n in self._numbers().items()))
        self._progress.show(markup.sentence(lessons_done(course)))
        parts.reveal(self._start_over, bool(course.done or course.drilled))
        seed = Number("seed", "Drill seed", course.seed, 0, MOST_SEED)
        self._seed.show([seed] if here == len(course.lessons) else [])
        spots = [ask for ask in course.lesson.asks if isinstance(ask, Spot) and not watching]
        self._places.show([replace(ask, value=course.answers[ask.name]) for ask in spots])
        if (titles := "\n".join(sorted(course.done))) != self._kept:
            self._kept = titles
            self.storage.write(titles)
            progress.note_lessons(course.scenario, course.done)

    def _entry(self, title: str, number: int | None, here: bool) -> str:
        course = self._course
        if number is None:
            sign, about = "▶", "2 minutes"
        elif number == len(course.lessons):
            sign, about = "↻", "Practice"
        else:
            phase = phase_of(course.lessons[number], phases_of(course.scenario))
            sign, about = "✓" if title in course.done else "", phase.name if phase else ""
        return (
            f'<button data-tap="{escape(title)}" aria-current="{str(here).lower()}">'
            f'<i data-sign="{sign}">{sign}</i><b>{escape(title)}</b><small>{escape(about)}</small></button>'
        )


def lessons_done(course: Course) -> str:
    return f"{len(course.done)} of {words.count(len(course.lessons), 'lesson')} done."


def drills_done(course: Course) -> str:
    streak = len(list(takewhile(bool, reversed(course.drilled))))
    told = f"{sum(course.drilled)} of {len(course.drilled)} right first time, and {streak} in a row."
    return told if course.drilled else ""

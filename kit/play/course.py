"""One learner's way through a scenario's lessons and drills."""

from random import Random
from typing import Any

from kit.core.errors import KitError
from kit.display.prompts import Number, Pick, Spot, Ticks
from kit.lessons.lesson import Answers, Lesson, Mark, require_answered
from kit.rules.geometry import Point
from kit.rules.settings import abouts
from kit.scenario.definition import Scenario, load


def with_rulings_only(scenario: Scenario) -> Scenario:
    """The published numbers with the club's rulings, so that what is taught is the author's scenario."""
    rulings = {
        name: getattr(scenario.settings, name)
        for name, a in abouts(type(scenario.settings)).items()
        if a.readings
    }
    return load(scenario.ruleset).variant(**rulings)


def as_taught(scenario: Scenario) -> tuple[Scenario, list[Lesson]]:
    """The scenario that the lessons are set on, and its lessons."""
    ruled = with_rulings_only(scenario)
    if not (syllabus := ruled.rules.syllabus):
        raise KitError(f"{scenario.title} has no lessons.")
    lessons = [lesson(ruled.settings, ruled.example) for lesson in syllabus.lessons]
    return ruled, lessons


class Course:
    def __init__(self, scenario: Scenario, seed: int) -> None:
        self.done: set[str] = set()  # lessons that were answered rightly, by title
        self.seed, self.drilled = seed, list[bool]()  # whether each drill was right first time
        self.number = 0  # of the lesson. One past the last is the drill
        self.use(scenario)

    def use(self, scenario: Scenario) -> None:
        self.scenario, self.lessons = as_taught(scenario)
        self.go(self.number)

    @property
    def drilling(self) -> bool:
        return self.number == len(self.lessons)

    @property
    def passed(self) -> bool:
        """Any guess at the odds will do, since seeing them is the lesson."""
        return bool(self.mark and (self.mark.right or self.lesson.is_a_guess))

    def go(self, number: int) -> None:
        self.number, syllabus = number, self.scenario.rules.syllabus
        if self.drilling and syllabus:
            fresh = Random(f"{self.seed}/{len(self.drilled)}")
            self.lesson = syllabus.drill(self.scenario.settings, self.scenario.example, fresh)
        else:
            self.lesson = self.lessons[number]
        self.hints, self.shown, self._counted = 0, False, False
        self.retry()

    def go_on(self) -> None:
        """To the next lesson, or a fresh drill. A drill that is skipped counts as missed."""
        self._count(False)
        self.go(min(self.number + 1, len(self.lessons)))

    def restart_drills(self, seed: int) -> None:
        self.seed, self.drilled = seed, []
        self.go(self.number)

    def start_over(self) -> None:
        self.done, self.drilled = set(), []
        self.go(0)

    def retry(self) -> None:
        self.answers: Answers = self.lesson.start
        self.mark: Mark | None = None
        self.shown = False

    def answer(self, name: str, value: Any) -> None:
        self.answers, self.mark, self.shown = {**self.answers, name: value}, None, False

    def tap(self, at: Point, piece: str | None) -> None:
        """A tap ticks or picks a piece. Otherwise, if there is one thing to place, it goes there."""
        name, spots = (
            (piece or "").partition(":")[2],
            [ask for ask in self.lesson.asks if isinstance(ask, Spot)],
        )
        for ask in self.lesson.asks:
            if isinstance(ask, Ticks) and name in ask.options:
                ticked = self.answers[ask.name]
                self.answer(
                    ask.name, tuple(n for n in ticked if n != name) if name in ticked else (*ticked, name)
                )
                return
            if isinstance(ask, Pick) and name in ask.options:
                self.answer(ask.name, name)
                return
        if len(spots) == 1 and piece not in self.lesson.drags:
            self.answer(spots[0].name, at)

    def check(self) -> None:
        require_answered(self.lesson, self.answers)
        whole = {
            ask.name: int(self.answers[ask.name])
            for ask in self.lesson.asks
            if isinstance(ask, Number) and ask.whole
        }
        self.mark = self.lesson.mark({**self.answers, **whole})
        self._count(self.mark.right)
        if self.passed and not self.drilling:
            self.done.add(self.lesson.title)

    def hint(self) -> None:
        self.hints = min(self.hints + 1, len(self.lesson.hints))

    def show_me(self) -> None:
        """An answer that was shown earns no tick."""
        self._count(False)
        self.answers = {**self.lesson.start, **self.lesson.solution}
        self.mark, self.shown = self.lesson.mark(self.answers), True

    def _count(self, right: bool) -> None:
        if self.drilling and not self._counted:
            self._counted = True
            self.drilled.append(right)

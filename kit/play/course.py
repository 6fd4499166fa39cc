"""One learner's way through a scenario's lessons and drills."""

from collections.abc import Sequence
from random import Random
from typing import Any

from kit.core.errors import KitError
from kit.core.frozen import Frozen
from kit.display.prompts import Number, Pick, Spot, Ticks
from kit.display.turn_order import Phase
from kit.lessons.lesson import Answers, Lesson, Mark, require_answered
from kit.rules.geometry import Point
from kit.rules.settings import abouts
from kit.scenario.definition import Scenario


def with_rulings_only(scenario: Scenario) -> Scenario:
    """The published numbers with the club's rulings, so that what is taught is the author's scenario."""
    rulings = {
        name: getattr(scenario.settings, name)
        for name, a in abouts(type(scenario.settings)).items()
        if a.readings
    }
    return scenario.original.variant(**rulings)


def as_taught(scenario: Scenario) -> tuple[Scenario, list[Lesson]]:
    """The scenario that the lessons are set on, and its lessons."""
    ruled = with_rulings_only(scenario)
    if not (syllabus := ruled.rules.syllabus):
        raise KitError(f"{scenario.title} has no lessons.")
    lessons = [lesson(ruled.settings, ruled.example) for lesson in syllabus.lessons]
    return ruled, in_turn_order(lessons, phases_of(ruled))


def phases_of(scenario: Scenario) -> Sequence[Phase]:
    order = scenario.rules.turn_order
    return order.phases(scenario.settings) if order else ()


def phase_of(lesson: Lesson, phases: Sequence[Phase]) -> Phase | None:
    """The first phase that holds the lesson's first rule, or failing that its second, and so on."""
    return next((phase for rule in lesson.rules for phase in phases if rule in phase.rules), None)


def in_turn_order(lessons: Sequence[Lesson], phases: Sequence[Phase]) -> list[Lesson]:
    """A lesson that belongs to no phase stays behind the one before it."""
    places, place = {}, 0
    for lesson in lessons:
        phase = phase_of(lesson, phases)
        places[lesson.title] = place = phases.index(phase) if phase else place
    return sorted(lessons, key=lambda lesson: places[lesson.title])


class Place(Frozen):
    """Where a learner is in a course, with their answers."""

    number: int
    drill: str  # the seed of the drill's position
    answers: dict[str, Any]
    marked: bool
    shown: bool
    hints: int


class Course:
    answers: Answers
    mark: Mark | None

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

    def go(self, number: int, drill: str = "") -> None:
        self.number, syllabus = number, self.scenario.rules.syllabus
        self._drill = drill or f"{self.seed}/{len(self.drilled)}"
        if self.drilling and syllabus:
            self.lesson = syllabus.drill(self.scenario.settings, self.scenario.example, Random(self._drill))
        else:
            self.lesson = self.lessons[number]
        self.hints, self.shown, self._counted = 0, False, False
        self.retry()

    def teaching(self, rule: str) -> int | None:
        """The number of the lesson that puts this rule highest among its own, if any has it."""
        found = [(each.rules.index(rule), n) for n, each in enumerate(self.lessons) if rule in each.rules]
        return min(found)[1] if found else None

    @property
    def place(self) -> Place:
        return Place(
            number=self.number,
            drill=self._drill,
            answers=dict(self.answers),
            marked=self.mark is not None,
            shown=self.shown,
            hints=self.hints,
        )

    def return_to(self, place: Place) -> None:
        """Nothing is ticked or counted again."""
        self.go(place.number, place.drill)
        given = place.answers.items()
        self.answers = {name: tuple(value) if isinstance(value, list) else value for name, value in given}
        self.mark = self._marked() if place.marked else None
        self.shown, self.hints, self._counted = place.shown, place.hints, place.marked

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
        self.answers, self.mark = self.lesson.start, None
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
        self.mark = self._marked()
        self._count(self.mark.right)
        if self.passed and not self.drilling:
            self.done.add(self.lesson.title)

    def _marked(self) -> Mark:
        whole = {
            ask.name: int(self.answers[ask.name])
            for ask in self.lesson.asks
            if isinstance(ask, Number) and ask.whole
        }
        return self.lesson.mark({**self.answers, **whole})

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

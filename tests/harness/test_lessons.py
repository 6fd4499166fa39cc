"""What must hold for every bundled scenario's lessons and drills."""

from random import Random

import pytest

from kit.display.prompts import Spot
from kit.play.course import Course, as_taught
from tests.harness.extremes import other_readings
from tests.harness.random_play import answer


def check(lesson, scenario):
    """Its solution is right, and an answer that was left alone is not."""
    mark = lesson.mark({**lesson.start, **lesson.solution})
    assert mark.right and mark.why and mark.rule, (lesson.title, mark.why)
    assert lesson.teaches and lesson.task and lesson.hints
    assert "" in lesson.start.values() or not lesson.mark(lesson.start).right, lesson.title
    spots = {ask.name for ask in lesson.asks if isinstance(ask, Spot)}
    assert all(
        lesson.scene(lesson.start).handle(piece) and name in spots for piece, name in lesson.drags.items()
    )
    assert set(lesson.rules) <= scenario.summaries.keys()


def test_five_to_eight_lessons_cover_every_numbered_rule(scenario):
    _, lessons = as_taught(scenario)
    assert 5 <= len(lessons) == len({lesson.title for lesson in lessons}) <= 8
    assert {rule for lesson in lessons for rule in lesson.rules} == scenario.summaries.keys()


@pytest.mark.slow
def test_every_lesson_can_be_passed_under_every_reading_of_every_ruling(scenario):
    for reading in [{}, *other_readings(scenario)]:
        for lesson in as_taught(scenario.variant(**reading))[1]:
            check(lesson, scenario)


@pytest.mark.slow
def test_any_answer_is_marked_with_a_reason_and_a_rule(scenario):
    course, random = Course(scenario, seed=1), Random(1)
    for number in range(len(course.lessons) + 1):
        course.go(number)
        marks = []
        for _ in range(12):
            for ask in course.lesson.asks:
                course.answer(ask.name, answer(ask, course.lesson.scene(course.answers), random))
            course.check()
            marks.append(course.mark)
            assert course.mark.why and course.mark.rule, course.lesson.title
        assert not all(mark.right for mark in marks), course.lesson.title
        for name in course.lesson.drags.values():
            course.answer(name, (-30, 5000))
            course.check()
            assert not course.mark.right and course.lesson.scene(course.answers).shapes


@pytest.mark.slow
def test_drills_are_fresh_and_follow_their_seed(scenario):
    def drills(seed, count):
        course = Course(scenario, seed)
        course.go(len(course.lessons))
        for _ in range(count):
            check(course.lesson, scenario)
            yield course.lesson.task, course.lesson.scene(course.answers).shapes
            course.go_on()

    first = list(drills(1, 8))
    assert len(set(first)) == 8 and first[:2] == list(drills(1, 2)) != list(drills(2, 2))

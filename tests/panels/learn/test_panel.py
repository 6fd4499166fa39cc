import pytest

import kit
from kit import KitError
from kit.panels import Page
from tests.panels.screen import buttons, drag, field, press, tap, text, visible


@pytest.mark.slow
@pytest.mark.parametrize("name", kit.bundled())
def test_every_lesson_and_a_drill_can_be_shown(name):
    learn = Page(kit.load(name)).learn
    for lesson in [*learn.course.lessons, None]:
        assert (lesson or learn.course.lesson).title in text(learn)
        press(learn, "Hint", "Show me")
        assert "Here is an answer" in text(learn)
        press(learn, "Next")
    assert not learn.course.done and "0 of 1 right" in text(learn)


def test_a_wrong_answer_is_shown_why_and_a_right_one_is_ticked(page):
    learn = page.learn
    drag(learn, "unit:Watch squad", (12, 20))
    plain = len(learn.table.scene.shapes)
    press(learn, "Check")
    assert 'must deploy wholly within 10" of its edge. rule B3' in text(learn)
    assert len(learn.table.scene.shapes) > plain
    press(learn, "Try again")
    drag(learn, "unit:Watch squad", (14, 8.4))
    press(learn, "Check")
    assert "Right." in text(learn) and "1 of 7 lessons done" in text(learn)
    press(learn, "Next", "Skip")
    for unit in learn.course.lesson.solution["struck"]:
        tap(learn, (0, 0), f"unit:{unit}")
    press(learn, "Check")
    assert {"1 ✓", "2", "3 ✓"} <= {button.description for button in buttons(learn)}
    press(learn, "4")
    field(learn, "Hits").value = 2.5
    press(learn, "Check")
    assert "give a whole number" in text(learn)
    press(learn, "Start over")
    assert "0 of 7" in text(learn) and not page.game.steps


def test_a_drill_counts_only_the_first_answer(page):
    learn = page.learn
    press(learn, "Drill", "Check")
    tap(learn, learn.course.lesson.solution["aim"])
    press(learn, "Check", "Next")
    tap(learn, learn.course.lesson.solution["aim"])
    press(learn, "Check")
    assert "1 of 2 right first time, and 1 in a row" in text(learn)


def test_any_guess_at_the_odds_shows_them_and_will_do(page):
    press(page.learn, "2", "Check")
    assert "Now you know. It is 20%" in text(page.learn) and "1 of 7" in text(page.learn)


def test_a_lessons_chart_does_not_stay_beside_an_error():
    learn = Page(kit.load("evacuation")).learn
    while not any(each.children for each in visible(learn) if "kit-charts" in each._dom_classes):
        press(learn, *(["Next"] if learn.course.passed else ["Show me"]))
        assert not learn.course.drilling

    def fails():
        raise KitError("That cannot be done.")

    learn.do(fails)
    assert "That cannot be done." in text(learn)
    assert not any(each.children for each in visible(learn) if "kit-charts" in each._dom_classes)

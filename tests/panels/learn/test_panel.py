import json

import pytest

import kit
from kit import KitError
from kit.display.prompts import Spot
from kit.panels import Page
from kit.panels.learn import slides
from kit.panels.widgets.browser_storage import BrowserStorage
from kit.panels.widgets.lookups import Lookups
from kit.play.course import phase_of, phases_of
from kit.play.demonstration import demonstration
from tests.panels.screen import drag, field, labels, press, tap, text, visible


def lesson(page, rule):
    learn = page.learn
    press(learn, "Lessons", learn.course.lessons[learn.course.teaching(rule)].title)
    return learn


def tap_rule(panel, rule):
    """The screens that the page is sent to, from now on."""
    lookups, gone = next(each for each in visible(panel) if isinstance(each, Lookups)), []
    lookups.go = gone.append
    lookups.heard({"rule": rule}, [])
    return gone


@pytest.mark.slow
@pytest.mark.parametrize("name", kit.bundled())
def test_every_lesson_and_a_drill_can_be_shown_here_and_on_the_projector(name):
    learn = Page(kit.load(name)).learn
    course = learn.course
    press(learn, "Lessons", course.lessons[0].title)
    for _ in range(len(course.lessons) + 1):
        assert course.lesson.title in text(learn)
        spots = {ask.name for ask in course.lesson.asks if isinstance(ask, Spot)}
        assert len(spots) <= 1 or spots == set(course.lesson.drags.values())  # so that no key is needed
        press(learn, "Hint", "Show me")
        assert "Here is an answer" in text(learn)
        _, projected = slides.of_cue(json.loads(json.dumps(slides.cue(course, None))))
        assert projected.scene.shapes == learn.table.scene.shapes and "Here is an" in projected.result
        press(learn, "Drill" if "Drill" in labels(learn) else "Next")
    assert not course.done and "0 of 1 right" in text(learn)
    phases = list(phases_of(course.scenario))
    order = [phases.index(phase) for each in course.lessons if (phase := phase_of(each, phases))]
    assert order == sorted(order)


def test_it_opens_on_a_turn_to_watch_which_leads_to_a_guided_game(page):
    learn, frames = page.learn, demonstration(page.scenario).frames
    assert frames[0].caption in text(learn) and "Back" not in labels(learn)
    press(learn, "Next", "Next", "Back")
    assert frames[1].caption in text(learn) and learn.table.scene.shapes == frames[1].scene.shapes
    press(learn, *["Next"] * (len(frames) - 2), "Guided game")
    assert page.game.opponent.coached


def test_the_briefing_leads_to_the_lessons_or_the_turn(page):
    press(page.briefing, "Lessons")
    assert {each.title for each in page.learn.course.lessons} <= set(labels(page.learn))
    press(page.briefing, "Watch a turn")
    assert page.learn.frame == 0 and "Next" in labels(page.learn)


def test_a_rule_tag_opens_its_lesson_with_a_way_back(page):
    gone, learn = tap_rule(page.play, "B8, B9"), page.learn
    assert "B8" in learn.course.lesson.rules and learn.frame is None
    assert f"Rule B8: {page.scenario.rule_titles['B8']} {page.scenario.summaries['B8']}" in text(learn)
    press(learn, "Back to Play")
    assert gone == ["learn", "play"] and "Back to Play" not in labels(learn)
    assert tap_rule(page.play, "Z99") == ["rules"]


def test_a_rule_tag_in_a_lesson_leads_back_to_the_same_answer(page):
    learn = lesson(page, "B3")
    drag(learn, "unit:Watch squad", (12, 20))
    press(learn, "Check")
    before = text(learn)
    tap_rule(learn, "B13")
    assert "B13" in learn.course.lesson.rules
    press(learn, "Back")
    assert text(learn) == before


def test_a_wrong_answer_is_shown_why_and_a_right_one_is_ticked(page):
    learn = lesson(page, "B3")
    drag(learn, "unit:Watch squad", (12, 20))
    plain = len(learn.table.scene.shapes)
    press(learn, "Check")
    assert 'must deploy wholly within 10" of its edge. rule B3' in text(learn)
    assert len(learn.table.scene.shapes) > plain
    press(learn, "Try again")
    drag(learn, "unit:Watch squad", (14, 8.4))
    press(learn, "Check")
    assert "Right." in text(learn)
    press(learn, "Lessons")
    assert f"✓ {learn.course.lesson.title}" in text(learn) and "1 of 7 lessons done" in text(learn)
    press(learn, "Start over")
    assert "0 of 7" in text(learn) and not page.game.steps


def test_a_number_that_cannot_be_right_is_explained(page):
    learn = page.learn
    counting = next(each for each in learn.course.lessons if "Hits" in [ask.label for ask in each.asks])
    press(learn, "Lessons", counting.title)
    field(learn, "Hits").value = 2.5
    press(learn, "Check")
    assert "give a whole number" in text(learn)


def test_stored_ticks_come_back_without_moving_the_learner(page):
    learn = lesson(page, "B8")
    here, first = learn.course.number, learn.course.lessons[0].title
    next(each for each in visible(learn) if isinstance(each, BrowserStorage)).greet(
        {"text": f"{first}\nGone"}
    )
    assert learn.course.done == {first} and learn.course.number == here


def test_a_drill_counts_only_the_first_answer(page):
    learn = page.learn
    press(learn, "Lessons", "Drill", "Check")
    tap(learn, learn.course.lesson.solution["aim"])
    press(learn, "Check", "Next")
    tap(learn, learn.course.lesson.solution["aim"])
    press(learn, "Check")
    assert "1 of 2 right first time, and 1 in a row" in text(learn)


def test_any_guess_at_the_odds_shows_them_and_will_do(page):
    learn = page.learn
    press(learn, "Lessons", next(each for each in learn.course.lessons if each.is_a_guess).title, "Check")
    assert "Now you know. It is " in text(learn) and len(learn.course.done) == 1


def test_a_lessons_chart_does_not_stay_beside_an_error():
    learn = Page(kit.load("evacuation")).learn
    press(learn, "Lessons", learn.course.lessons[0].title)
    while not any(each.children for each in visible(learn) if "kit-charts" in each._dom_classes):
        press(learn, *(["Next"] if learn.course.passed else ["Show me"]))
        assert not learn.course.drilling

    def fails():
        raise KitError("That cannot be done.")

    learn.do(fails)
    assert "That cannot be done." in text(learn)
    assert not any(each.children for each in visible(learn) if "kit-charts" in each._dom_classes)

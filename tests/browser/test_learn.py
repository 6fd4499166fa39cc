"""Teaching from a phone, with a projector."""

import pytest
from playwright.sync_api import expect

import kit
from tests.browser.lab import PHONE
from tests.browser.layout import check_every_size, check_fit


def test_a_turn_and_a_lesson_fit_every_size_and_the_projector_follows_until_the_page_is_closed(visitor):
    teacher = visitor(PHONE).choose("Orbital Barrage")
    screen, learn = visitor({"viewport": {"width": 1280, "height": 720}}), teacher.learn
    screen.page.goto(f"{screen.address}/projector")
    shown = screen.ready().page.locator(".kit-projector")
    teacher.press("Watch a turn", teacher.page)
    teacher.press("Projector", learn)
    teacher.press("Next", learn)
    expect(shown.locator(".kit-headline")).to_contain_text("2 of")
    check_every_size(teacher, learn)

    learn.locator(".kit-said [data-rule]").first.click()
    expect(learn.locator(".kit-rule-card")).to_be_in_viewport()
    check_every_size(teacher, learn)
    teacher.press("Show me", learn)
    expect(shown).to_contain_text("Here is an answer")
    teacher.press("Back", learn)
    expect(shown.locator(".kit-headline")).to_contain_text("Watch a turn")

    teacher.page.goto("about:blank")
    expect(shown).to_contain_text("No game yet", timeout=30_000)


@pytest.mark.parametrize("name", kit.bundled())
def test_every_lesson_fits_a_phone_either_way_up(visitor, name):
    learner = visitor(PHONE).visit(name, "learn").without_pauses()
    learn = learner.learn
    learner.press("Lessons", learn)
    lessons = learner.caught_up().learn.locator(".kit-contents b").all_text_contents()[1:-1]
    learn.locator(".kit-contents button").nth(1).tap()
    assert len(lessons) > 4
    for title in lessons:
        expect(learn.locator(".kit-headline")).to_contain_text(title)
        check_fit(learner, learn)
        size = learner.page.viewport_size
        learner.resize(size["height"], size["width"])
        check_fit(learner, learn)
        learner.press("Skip", learn)

"""Teaching from a phone, with a projector."""

from playwright.sync_api import expect

SIZES = (1366, 768), (820, 1180), (844, 390), (390, 844)
_FAULTS = """learn => {
    const faults = document.scrollingElement.scrollHeight > innerHeight ? ["the page scrolls"] : [];
    for (const button of learn.querySelectorAll(".kit-bar button, .kit-steps button, .kit-strip button")) {
        const { width, height, bottom, right } = button.getBoundingClientRect();
        const outside = bottom > innerHeight || right > innerWidth + 1;
        if (width && (outside || Math.min(width, height) < 44)) faults.push(button.textContent);
    }
    return faults;
}"""


def fits_every_size(teacher):
    for width, height in SIZES:
        teacher.page.set_viewport_size({"width": width, "height": height})
        expect(teacher.learn.locator(".kit-board")).to_be_in_viewport(ratio=0.99)
        assert teacher.learn.evaluate(_FAULTS) == [], (width, height)


def test_a_turn_and_a_lesson_fit_every_size_and_the_projector_follows_until_the_page_is_closed(visitor):
    teacher = visitor({"viewport": {"width": 390, "height": 844}, "has_touch": True}).choose(
        "Orbital Barrage"
    )
    screen, learn = visitor({"viewport": {"width": 1280, "height": 720}}), teacher.learn
    screen.page.goto(f"{screen.address}/projector")
    shown = screen.ready().page.locator(".kit-projector")
    teacher.press("Watch a turn", teacher.page)
    teacher.press("Projector", learn)
    teacher.press("Next", learn)
    expect(shown.locator(".kit-headline")).to_contain_text("2 of")
    fits_every_size(teacher)

    learn.locator(".kit-said [data-rule]").first.click()
    expect(learn.locator(".kit-rule-card")).to_be_in_viewport()
    fits_every_size(teacher)
    teacher.press("Show me", learn)
    expect(shown).to_contain_text("Here is an answer")
    teacher.press("Back", learn)
    expect(shown.locator(".kit-headline")).to_contain_text("Watch a turn")

    teacher.page.goto("about:blank")
    expect(shown).to_contain_text("No game yet", timeout=30_000)

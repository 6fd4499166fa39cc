"""A mission is made on screen in club mode, tried, saved and opened."""

from playwright.sync_api import expect


class Editor:
    def __init__(self, visitor):
        self.visitor, self.page = visitor, visitor.page
        self.words, self.notice = (
            self.page.locator(".kit-words"),
            self.page.locator(".kit-tabbed [role=status]"),
        )

    def press(self, name, within=None):
        (within or self.page).get_by_role("button", name=name, exact=True).click()
        self.visitor.caught_up()

    def start_from(self, title):
        self.page.locator(".kit-starts button", has_text=title).first.click()
        expect(self.page.locator(".kit-paper > div > svg")).to_be_visible()

    def block(self, heading):
        return self.words.locator(".kit-block", has=self.page.locator("small", has_text=heading))

    def type(self, label, text, within=None):
        box = (within or self.page).get_by_label(label, exact=True)
        box.fill(text)
        box.press("Enter")
        self.visitor.caught_up()

    def pixel(self, point):
        return self.page.locator(".kit-overlay").evaluate(
            "(el, at) => { const box = el.getBoundingClientRect(), [x, y] = el.pixelOf(at); return [box.x + x, box.y + y]; }",
            point,
        )

    def tap(self, point):
        self.page.mouse.click(*self.pixel(point))
        self.visitor.caught_up()

    def drag(self, start, end):
        self.page.mouse.move(*self.pixel(start))
        self.page.mouse.down()
        self.page.mouse.move(*self.pixel(end), steps=3)
        self.page.mouse.up()
        self.visitor.caught_up()

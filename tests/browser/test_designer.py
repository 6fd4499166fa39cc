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
            "(el, at) => el.pixelOf(at).map((px, axis) => px + el.getBoundingClientRect()[axis ? 'y' : 'x'])",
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


def test_a_mission_is_drawn_worded_tried_saved_and_opened_from_the_start_page(visitor):
    organiser = visitor()
    page, editor = organiser.page, Editor(organiser)
    page.goto(organiser.address)
    page.get_by_role("link", name="New scenario").click()
    organiser.ready()
    editor.start_from("Breakout")
    editor.press("Objective")
    editor.press("New")
    editor.start_from("Blank table")
    expect(page.get_by_text("Choose Zone, Terrain or Objective")).to_be_visible()

    editor.press("Zone")
    editor.drag((71.8, 47.7), (42.2, 34.3))
    expect(page.get_by_label("Corners")).to_have_value("(30, 14) (0, 0)")
    editor.press("Deploy in it")
    editor.press("Objective")
    editor.tap((18.2, 30.1))
    editor.drag((54, 18), (60.2, 24.3))
    expect(page.get_by_label("At", exact=True)).to_have_value("(12, 24) (60, 24)")
    editor.press("Score each turn")
    editor.type("Title", "Hill <b>40</b>")
    editor.type("Turns", "99")
    expect(editor.block("Game length")).to_contain_text("from 1 to 30")
    editor.type("Turns", "5")

    editor.press("Remove", editor.block("Game length"))
    expect(editor.words.locator(".kit-problem")).to_contain_text("The game cannot end")
    page.keyboard.press("Control+z")
    expect(page.get_by_label("Turns", exact=True)).to_have_value("5")

    page.reload()
    organiser.ready()
    editor.block("Score").last.get_by_label("Who", exact=True).select_option("red")
    editor.press("Brief and print")
    expect(editor.words).to_contain_text("At the end of each turn, Red scores 1 for each objective it holds.")
    editor.press("Try it")
    expect(organiser.now).to_contain_text("Two players")
    editor.press("Back to the editor")

    with page.expect_download() as download:
        editor.press("Save")
    assert (
        download.value.path().read_bytes() == (organiser.folder / "scenarios/hill-b-40-b.toml").read_bytes()
    )
    organiser.choose("Hill <b>40</b>")
    expect(page.locator(".kit-briefing")).to_contain_text("The game lasts 5 turns.")

"""A night of six players and two rounds, from a laptop, with two phones and a projector."""

import csv
import re
from itertools import count

import pypdfium2
import pytest
from playwright.sync_api import expect

from kit.night import nights
from tests.browser.club import Visitor
from tests.browser.lab import LAPTOP
from tests.browser.layout import PROJECTOR
from tests.browser.phones import Laptop, Phone
from tests.night.evening import play_out

ODD = "=<img src=x onerror=a>"
_FAULTS = """desk => {
    const main = desk.querySelector("main"), faults = main.scrollWidth > main.clientWidth ? ["it is too wide"] : [];
    for (const each of desk.querySelectorAll("button, a, select, input, textarea")) {
        const { width, height, right } = each.getBoundingClientRect();
        if (width && (Math.min(width, height) < 44 || right > innerWidth + 1)) faults.push(each.outerHTML);
    }
    return faults;
}"""


class Organiser(Visitor):
    def __init__(self, browser, laptop):
        super().__init__(browser.new_context(**LAPTOP), laptop.address, laptop.folder)
        self.desk, self._shots = self.page.locator(".kit-desk"), count()

    def tap(self, *labels, within=None):
        for label in labels:
            self.press(label, within or self.desk)
            self.caught_up()

    def table(self, number):
        return self.desk.locator("article", has_text=f"Table {number}").first

    def download(self, label):
        with self.page.expect_download() as got:
            self.tap(label)
        return got.value.path()

    def fits(self):
        for size in ((390, 844), (1366, 768)):
            self.resize(*size)
            self.page.screenshot(
                path=self.folder / f"desk-{next(self._shots)}.png"
            )  # to look at after a failure
            assert self.desk.evaluate(_FAULTS) == []


@pytest.fixture
def laptop(tmp_path, monkeypatch):
    monkeypatch.setenv("KIT_HOME", str(tmp_path / "KIT_HOME"))
    running = Laptop(tmp_path)
    yield running
    running.stop()


def test_six_players_play_two_rounds_to_the_standings(browser, laptop):
    organiser, ann, bob = Organiser(browser, laptop), Phone(browser, laptop), Phone(browser, laptop)
    hall = Visitor(browser.new_context(), laptop.address, laptop.folder)
    hall.page.set_viewport_size(dict(zip(("width", "height"), PROJECTOR, strict=True)))
    desk, shown = organiser.desk, hall.page.locator(".kit-projector")

    organiser.page.goto(laptop.address)
    organiser.page.get_by_role("link", name="Run a night").click()
    organiser.ready().desk.get_by_role("button", name="The Research Lab").click()
    organiser.tap("Start the night")
    hall.page.goto(f"{laptop.address}/projector")
    code = desk.locator(".kit-join b").last.inner_text().replace(" ", "")
    desk.get_by_label("Names").fill(f"Cy, Di\n{ODD}, Flo")
    for phone, name in ((ann, "Ann"), (bob, "Bob")):
        phone.page.goto(f"{phone.address}/night?token={code}")
        phone.page.get_by_label("Your name").fill(name)
        phone.page.get_by_role("button", name="Join").tap()
        expect(desk.locator("li", has_text=name)).to_be_visible()
    organiser.tap("Add")  # what was typed has outlasted two redraws
    expect(hall.ready().page.locator(".kit-hall li")).to_have_text(["Ann", "Bob", "Cy", "Di", ODD, "Flo"])
    organiser.fits()
    bob.page.goto(f"{bob.address}/desk")
    expect(bob.page).to_have_url(re.compile("/door"))
    bob.page.goto(f"{bob.address}/night")

    # By hand, Ann and Bob go to the first table.
    organiser.tap("Pair round 1")
    for place, name in enumerate(("Ann", "Bob")):
        desk.locator(".kit-seat").nth(place).click()
        organiser.caught_up().desk.locator(".kit-seat", has_text=name).click()
        expect(desk.locator(".kit-seat.kit-on")).to_have_count(0)
    organiser.fits()
    organiser.tap("Start round 1")
    first = nights.tonight().current
    cards = pypdfium2.PdfDocument(organiser.download("Table cards"))
    printed = "".join(page.get_textpage().get_text_range() for page in cards)
    assert ODD in printed and first[0].game.seating().code[:4] in printed

    expect(bob.page.locator("main")).to_contain_text("Go to table 1")
    ann.page.get_by_role("button", name="Take my seat").tap()
    with ann.seated().sheet("Game"):
        ann.press("Call the organiser")
    expect(desk.locator(".kit-call")).to_contain_text("Table 1 wants a ruling. Ann and Bob")
    expect(shown.locator(".kit-calling")).to_contain_text("Ann")
    expect(shown.locator("figure > svg")).to_have_count(3)
    with organiser.page.expect_popup() as opened:
        organiser.table(1).get_by_role("link", name="Umpire").click()
    expect(opened.value.locator(".kit-seat-bar")).to_contain_text("You are the umpire", timeout=90_000)
    opened.value.close()
    organiser.tap("Rulings")
    desk.get_by_label("Ruling", exact=True).fill("Cocked dice are rolled again.")
    organiser.tap("Tell every table", "Answered")
    expect(ann.seat_bar).to_contain_text("Cocked dice are rolled again.")
    expect(desk.locator(".kit-call")).to_have_count(0)

    def play_the_round(tables):
        """Blue wins every game. The last is played on paper."""
        organiser.tap("Tables")
        organiser.tap("Result", within=organiser.table(3))
        for box, score in zip(organiser.table(3).locator("input").all(), ("9", "1"), strict=True):
            box.fill(score)
        for table in tables[:2]:
            play_out(table, "blue")
        expect(desk).to_contain_text("2 of 3 finished")
        organiser.fits()
        organiser.tap(f"{tables[2].seats['blue']} won")
        expect(shown.locator(".kit-done")).to_have_count(3)

    play_the_round(first)
    organiser.tap("Pair round 2", "Start round 2")
    second = nights.tonight().current
    assert len({frozenset(table.players) for table in first + second}) == 6
    assert {table.seats["blue"] for table in first} == {table.seats["orange"] for table in second}
    ann.up_to_date().seat_bar.get_by_role("link", name="Go").tap()
    expect(ann.page.locator("main")).to_contain_text("Ann, you are the orange")
    play_the_round(second)

    organiser.tap("Night", "End the night")
    expect(desk.locator(".kit-standings td:nth-child(3)")).to_have_text(["1"] * 6)
    organiser.fits()
    with organiser.download("CSV").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    names = [row["Player"].removeprefix("'") for row in rows]
    assert {(row["Won"], row["Lost"], row["Pairs"], row["Allowance"]) for row in rows} == {
        ("1", "1", "1", "0")
    }
    assert f"'{ODD}" in [row["Player"] for row in rows]
    for page in (desk, shown):
        expect(page.locator(".kit-standings td:nth-child(2)")).to_have_text(names)
    expect(shown.locator(".kit-standings")).to_be_in_viewport(ratio=1)
    expect(bob.page.locator("td:nth-child(2)")).to_have_text(names)
    posted = bob.page.context.new_page()
    posted.set_content(organiser.download("Page to post").read_text(encoding="utf-8"))
    expect(posted.locator(".kit-standings td:nth-child(2)")).to_have_text(names)

    for each in (organiser, hall, ann, bob):
        assert (each.page.locator("img").count(), each.errors + each.outside) == (0, [])
        each.page.context.close()

"""Two phones at one table of `kit club --tablets`. What is secret is looked for in all that each browser receives."""

import json
import re
from html import escape
from pathlib import Path

import pytest
from playwright.sync_api import expect

import kit
from kit.display.scene import Label
from kit.play import seated_games
from tests.browser.club import Visitor
from tests.browser.lab import LAPTOP
from tests.browser.phones import Laptop, Phone
from tests.harness.short_games import SETTINGS, short

MOST_ROUNDS = 200
NAMES = "Ann", "<b>Bob</b>"


@pytest.fixture(scope="module")
def laptop(browser, tmp_path_factory):
    laptop = Laptop(tmp_path_factory.mktemp("seats"))
    yield laptop
    laptop.stop()


@pytest.fixture
def phones(browser, laptop, monkeypatch, tmp_path):
    monkeypatch.setenv("KIT_HOME", str(laptop.folder / "KIT_HOME"))
    both = Phone(browser, laptop), Phone(browser, laptop)
    yield both
    for number, phone in enumerate(both):
        phone.page.screenshot(path=tmp_path / f"phone-{number}.png")  # to look at after a failure
        phone.page.goto("about:blank")
        phone.page.context.close()
    assert [phone.outside + phone.errors for phone in both] == [[], []]


def sit_down(phones, scenario):
    table = seated_games.create(scenario, seed=1)
    for phone, side, name in zip(phones, scenario.sides, NAMES, strict=True):
        phone.sit(table.path, side, name)
    phones[1].seated()
    phones[0].seated().up_to_date().begin("On the phones")
    phones[1].up_to_date()
    return table


def told_to(game, side):
    """The words of a side's log, of its table and of its next step."""
    rules, settings, view = game.scenario.rules, game.scenario.settings, game.view(side)
    labels = (shape.text for shape in rules.scene(settings, view).shapes if isinstance(shape, Label))
    prompts = (prompt.text for prompt in rules.prompts(settings, view) if prompt.secret_to in (None, side))
    return {*(line.text for line in game.log(side)), *labels, *prompts}


class Eavesdropper:
    """Reads all that one phone receives, for what only the other side knows."""

    def __init__(self, phone, side):
        self.phone, self.side, self.known, self.own_secrets_seen = phone, side, set(), set()

    def check(self, game):
        mine, theirs = told_to(game, self.side), told_to(game, game.scenario.other_side(self.side))
        self.known |= mine
        known, received = " ".join(self.known), self.phone.received()

        def found(texts):
            forms = {text: (text, escape(text), json.dumps(text)[1:-1]) for text in texts}
            return {text for text in forms if any(form in received for form in forms[text])}

        assert not found(text for text in theirs if text not in known)
        assert not re.search(r'\\*"seed\\*"', received)
        self.own_secrets_seen |= found(mine - theirs)


def take_a_step(phone):
    """Tap the table until no slot is empty, then press the green button, if there is one."""
    if phone.now.get_by_text("Tap an asteroid to hide").count():  # it has no slot, and could be passed by
        phone.tap((10, 40))
    empty = phone.caught_up().now.locator(".kit-slots b:visible", has_text="?")
    for left in reversed(range(empty.count())):
        phone.tap((10 + 25 * left, 40))
        expect(empty).to_have_count(left)
    if (green := phone.caught_up().now.locator("button.kit-main:visible")).count():
        green.first.tap()
    phone.caught_up()


def restart(laptop, phones):
    def kill_and_start():
        laptop.kill()
        laptop.start()

    phones[0].by_itself(lambda: phones[1].by_itself(kill_and_start))


def test_no_way_round_gives_a_phone_the_plot(browser, laptop, phones, barrage):
    table, (defender, attacker) = sit_down(phones, barrage), phones
    while not table.game().view().turn:
        take_a_step(defender)
    game, listener = table.game(), Eavesdropper(attacker, "attacker")
    owner = Eavesdropper(defender, "defender")
    owner.check(game)
    assert owner.own_secrets_seen

    attacker.up_to_date().read_log()
    with attacker.sheet("Game") as sheet:
        expect(sheet.get_by_role("button", name=re.compile("^(Save|Defender|The umpire)$"))).to_have_count(0)
        for key in ("Home", *["ArrowRight"] * len(game.steps)):
            sheet.locator(".kit-replay input").press(key)
            attacker.caught_up()
    attacker.go_to("What if").press("Use my game's position", attacker.what_if)
    expect(attacker.what_if).to_contain_text("From your game")
    for path in (
        "/",
        table.path,
        f"/scenario/{table.ruleset}?watch={table.id}&umpire=1&seat=defender#play",
        f"/projector?game={table.id}",
    ):
        attacker.heard.append(attacker.page.goto(attacker.address + path).text())
        if path != "/":
            attacker.ready()
    listener.check(game)

    organiser = Visitor(browser.new_context(**LAPTOP), laptop.address, laptop.folder)
    organiser.page.goto(f"{laptop.address}/scenario/{table.ruleset}?game={table.id}#play")
    sheet = organiser.ready().open_sheet("Game")
    with organiser.page.expect_download() as download:
        organiser.press("Save", sheet)
    assert "Secret plot" in Path(download.value.path()).read_text()
    organiser.press("Free the defender’s seat", sheet)
    expect(defender.seat_bar).to_contain_text("You are watching")
    assert "Secret plot" not in defender.read_log()
    organiser.page.goto("about:blank")
    organiser.page.context.close()


@pytest.mark.parametrize("name", SETTINGS)
def test_two_phones_play_to_the_end_through_a_reload_and_a_restart(laptop, phones, name):
    table = sit_down(phones, short(name))
    sides, game = table.game().scenario.sides, table.game()
    listeners = [Eavesdropper(phone, side) for phone, side in zip(phones, sides, strict=True)]
    mishaps = [phones[0].reload, lambda: restart(laptop, phones)]
    for listener in listeners * MOST_ROUNDS:
        take_a_step(listener.phone.up_to_date())
        if (game := table.game()).over:
            break
        for each in listeners:
            each.check(game)
        if mishaps and game.view().turn:
            shown = [phone.up_to_date().status.inner_text() for phone in phones]
            mishaps.pop(0)()
            assert [phone.status.inner_text() for phone in phones] == shown
    assert game.over and not mishaps, game.status()
    assert any(each.own_secrets_seen for each in listeners) or not game.scenario.rules.secrets
    for phone in phones:
        expect(phone.up_to_date().now).to_contain_text(game.score().verdict)
        expect(phone.notice).to_have_count(0)


def test_a_phone_hosts_a_game_and_dice_outlast_a_reload_a_lost_network_and_a_dropped_line(laptop, phones):
    host, guest = phones
    host.page.goto(f"{host.address}{seated_games.create(kit.load('evacuation')).path}")  # which lets it in
    host.visit("orbital-barrage").begin("A phone each")
    host.now.locator("input:visible").fill(NAMES[0])
    host.press("Play the attacker")
    expect(host.play.locator(".kit-invitation")).to_contain_text("Scan to play the defender")
    code = host.play.locator(".kit-invitation b").last.inner_text()
    guest.page.goto(guest.address)
    guest.page.get_by_label("Type the code").fill(code)
    guest.page.keyboard.press("Enter")
    guest.page.get_by_label("Your name").fill(NAMES[1])
    guest.page.keyboard.press("Enter")
    expect(host.seat_bar).to_contain_text("<b>Bob</b> is the defender")
    guest.seated().begin("On the phones").choose_in_game_tab("We roll")
    host.press("Agree")
    expect(guest.seat_bar).not_to_contain_text("to agree")

    guest.press("Scatter the objectives")
    guest.caught_up().now.locator('.kit-faces [data-tap="3"]').tap()
    expect(host.seat_bar).to_contain_text("Waiting for <b>Bob</b> to enter dice")
    tray = guest.caught_up().now.locator(".kit-tray")
    asked = tray.inner_text()
    assert guest.reload().now.locator(".kit-compass").is_visible() and tray.inner_text() == asked

    guest.page.context.set_offline(True)
    expect(guest.page.get_by_role("dialog")).to_contain_text("The kit is not answering")
    guest.by_itself(lambda: guest.page.context.set_offline(False))
    assert tray.inner_text() == asked

    guest.kernel_process().suspend()
    guest.by_itself(
        lambda: guest.page.evaluate(
            "() => { dispatchEvent(new Event('focus')); setTimeout(() => kitLine.close(), 200); }"
        )
    )
    assert tray.inner_text() == asked


def test_an_old_action_is_refused_with_its_typing_kept_and_an_undo_needs_consent(phones, barrage):
    table, (defender, attacker) = sit_down(phones, barrage), phones
    for phone, name in zip(phones, ("Old mill", "Chapel"), strict=True):
        phone.press("Add terrain", sheet := phone.open_sheet("Terrain"))
        phone.caught_up().play.locator(".kit-drawer input[type=text]:visible").last.fill(name)
        phone.caught_up()
    slow = defender.kernel_process()
    slow.suspend()
    defender.press("Place it")
    attacker.press("Place it", sheet)
    attacker.caught_up()
    slow.resume()
    expect(defender.alert).to_contain_text("The game moved on")
    expect(defender.play.locator(".kit-drawer input[type=text]:visible").last).to_have_value("Old mill")
    assert [step.record.args["name"] for step in table.game().steps] == ["Chapel"]

    defender.press("Undo")
    expect(attacker.seat_bar).to_contain_text("Ann asks to undo this: Chapel is placed")
    assert table.game().steps
    attacker.press("Agree")
    expect(defender.play.get_by_role("button", name="Undo")).to_be_disabled()
    assert not table.game().steps

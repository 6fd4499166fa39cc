"""A phone for each side: acting at once, consent, coming back, and changing the way of playing."""

import errno
from concurrent.futures import ThreadPoolExecutor

import pytest

import kit
from kit.play import autosave, seated_games
from kit.play.game import Opponent
from kit.play.seated_session import SeatedSession
from kit.play.visitors import VARIABLE, Visitor
from tests.panels import screen
from tests.panels.play.phones import ADDRESS, club  # noqa: F401

STALE = "The game moved on"


@pytest.fixture
def table(club, barrage):  # noqa: F811
    """The defender's phone and the attacker's, in a turn 1 with no secret and every unit on the table."""
    phones = club.table(barrage.variant(light_meteors=0, heavy_meteors=0))
    defender, attacker = phones["defender"], phones["attacker"]
    defender.act("scatter_objectives").act("start_battle"), attacker.look()
    for number, unit in enumerate(attacker.session.view().force("attacker"), 1):
        attacker.act("move", unit=unit.name, to=(12 * number, 45))
    return defender.look(), attacker


def nudge(phone, by=0.5):
    """Drag this side's first unit a little way."""
    unit = phone.session.view().force(phone.session.side)[0].name
    x, y = phone.play.table.scene.handle(f"unit:{unit}").at
    with phone.in_hand():
        screen.drag(phone.play, f"unit:{unit}", (x + by, y))
    return phone


def steps(phone):
    return len(phone.session.shared.game().steps)


def name(phone):
    return phone.visitor.name


def test_a_phone_each_is_offered_only_with_tablets_and_shows_the_code(club, barrage):  # noqa: F811
    assert "A phone each" not in screen.labels(kit.panels.Page(barrage).play)
    host = club.open("ann", barrage).press("A phone each")
    code = host.session.seating.code
    assert seated_games.by_code(code).id == host.session.game.id
    assert (
        "QR code" in screen.markup(host.play) and f"{ADDRESS[7:]} and type {code[:4]} {code[4:]}" in host.text
    )
    assert "Give a name" in host.press("Play the attacker").text
    screen.field(host.play, "Your name").value = "<i>Ann</i>"
    assert "Scan to play the defender" in host.press("Play the attacker").text

    guest = club.open("bob", host.session.game)
    assert "Attacker: <i>Ann</i>." in guest.text and "<i>Ann" not in screen.markup(guest.play)
    assert "Play the attacker" not in guest.labels
    guest.do(guest.session.take_seat, "defender", "Bob").press("Real table")
    assert (
        "Scan" not in host.look().text and "Real table" not in host.labels and host.session.view().real_table
    )


def test_moves_of_their_own_units_do_not_refuse_each_other(table):
    defender, attacker = table
    done = steps(defender)
    nudge(defender), nudge(attacker), nudge(defender)
    assert steps(defender) == done + 3 and not (defender.session.message or attacker.session.message)
    assert attacker.look().session.game.log() == defender.session.game.log()
    assert name(defender) in screen.markup(attacker.play)


def test_a_seat_can_take_only_its_own_sides_actions(table):
    defender, attacker = table
    done, unit = steps(defender), defender.session.view().force("defender")[0].name
    assert "for the defender to do" in attacker.act("move", unit=unit, to=(30, 5)).text
    assert "for the umpire to do" in attacker.act("set_strength", unit=unit, models=1).text
    attacker.do(attacker.session.act, "move", {"unit": unit, "to": (30, 5)}, True)
    assert "Only the organiser" in attacker.text and "Umpire" not in attacker.tab("Log").labels
    assert steps(defender) == done


@pytest.mark.parametrize("nudged", [False, True])
def test_the_same_step_from_both_phones_is_taken_once(club, barrage, nudged):  # noqa: F811
    """A tap is old even if it crosses the redraw on its way to the laptop."""
    first, second = club.table(barrage).values()
    first.act("scatter_objectives")
    if nudged:
        second.look(drawn=False)
    assert STALE in second.act("scatter_objectives").text and steps(first) == 1


def test_what_was_typed_stays_when_an_action_is_refused_as_old(club, barrage):  # noqa: F811
    defender, attacker = club.table(barrage).values()
    defender.tab("Terrain").press("Add terrain")
    with defender.in_hand():
        screen.field(defender.play, "Name").value = "Old mill"
    assert steps(attacker.act("add_terrain", name="Chapel")) == 1
    assert STALE in defender.press("Place it").text
    assert "Old mill" in [getattr(widget, "value", "") for widget in screen.visible(defender.play)]


def test_a_button_for_both_waits_for_the_other_seat(table):
    defender, attacker = table
    label = next(c.label for p in defender.session.prompts() for c in p.choices if c.together)
    assert f"Waiting for {name(attacker)}" in defender.press(label).text and label not in defender.labels
    assert label in defender.press("Not yet").labels
    defender.press(label)
    assert f"{name(defender)} has pressed" in nudge(attacker).text
    nudge(defender)  # which takes the press back
    attacker.look().press(label)
    assert attacker.session.view().turn == 1
    assert defender.press(label).session.view().turn == 2


def test_undoing_ones_own_move_needs_nobody(table):
    defender, _ = table
    done = steps(defender)
    assert steps(nudge(defender).press("Undo")) == done
    assert steps(defender.tab("Game").press("Redo")) == done + 1


def test_undoing_dice_or_the_others_move_needs_their_consent_or_the_organisers(club, table):  # noqa: F811
    defender, attacker = table
    done = steps(nudge(attacker))
    assert "to agree" in defender.look().press("Undo").text and "Agree" not in defender.labels
    assert f"{name(defender)} asks to undo this:" in attacker.look().text
    attacker.press("No")
    assert "not agreed" in defender.look().text and steps(defender) == done
    defender.press("Undo"), attacker.look().press("Agree")
    assert steps(defender.look()) == done - 1 and "Agree" not in attacker.look().labels

    defender.do(defender.session.undo, True)  # the move before it
    watcher = club.open("cy", defender.session.game)
    assert "Agree" not in watcher.labels
    watcher.do(watcher.session.answer, True)
    assert steps(defender.look()) == done - 1
    club.open("laptop", defender.session.game, organiser=True).press("Agree")
    assert steps(defender.look()) == done - 2


def test_undoing_ones_own_dice_needs_consent_and_stays_in_the_log(club, barrage):  # noqa: F811
    roller, other = club.table(barrage).values()
    assert steps(roller.act("scatter_objectives").press("Undo")) == 1
    other.look().press("Agree")
    assert steps(roller.look()) == 0 and "Undone, though" in str(roller.session.game.log())


def test_a_request_lapses_when_the_game_moves_on(table):
    defender, attacker = table
    defender.press("Undo"), nudge(attacker.look())
    assert "lapsed" in defender.look().text and "Agree" not in attacker.labels


def test_a_rule_is_set_aside_only_by_consent(club, barrage):  # noqa: F811
    phones = club.table(barrage)
    defender, attacker = phones["defender"].act("scatter_objectives"), phones["attacker"]
    unit, done = defender.session.view().force("defender")[0].name, steps(defender)
    assert "Umpire: allow it" not in defender.act("move", unit=unit, to=(36, 24)).labels
    defender.press("Ask to allow it")
    assert "for an exception to this" in attacker.look().text and steps(defender) == done
    attacker.press("Agree")
    assert defender.look().session.game.steps[done].record.umpire


def test_half_entered_dice_come_back_and_the_other_seat_cannot_lose_them(club, barrage):  # noqa: F811
    roller, other = club.table(barrage).values()
    roller.do(roller.session.choose_dice, True), other.look().press("Agree")
    roller.look().act("scatter_objectives").press("3")
    half = roller.session.game.half_rolled
    assert f"Waiting for {name(roller)} to enter dice" in other.look().text and "3" not in other.labels
    for deed in (other.session.undo, other.session.cancel, lambda: other.session.give_dice("4")):
        other.do(deed)
    assert "Wait for" in other.act("add_terrain").text
    again = roller.reloaded()
    assert again.session.game.half_rolled == half and str(again.session.needed) == str(roller.session.needed)
    assert not other.reloaded().session.needed

    again.press("Roll it for me", "Undo")
    assert "take back a throw" in other.look().text


def test_nothing_is_shown_that_could_not_be_saved(table, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    defender, _ = table
    log = defender.session.game.log()
    monkeypatch.setattr(autosave, "write_whole", full)
    assert "was not done: No space left" in nudge(defender).text and defender.session.game.log() == log


def test_many_actions_at_once_are_each_taken_once(table, monkeypatch):
    done, sessions = steps(table[0]), []
    for phone in table:
        monkeypatch.setenv(VARIABLE, phone.visitor.model_dump_json())
        sessions.append(SeatedSession(kit.Game(phone.session.game.scenario)))
        sessions[-1].resume(phone.session.game.id)

    def shuffle(session):
        unit = session.view().force(session.side)[0].name
        x, y = session.scene().handle(f"unit:{unit}").at
        for step in range(10):
            session.act("move", {"unit": unit, "to": (x + step / 20, y)})

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(shuffle, sessions))
    assert steps(table[0]) == done + 20


def test_seats_become_one_screen_by_consent_and_then_seats_again(table):
    defender, attacker = table
    seed, code = defender.session.game.seed, defender.session.seating.code
    assert defender.choose("Two people at this screen").session.seated
    attacker.look().press("Agree")
    assert defender.look().session.can_act and defender.session.sees_all and not defender.session.seated
    assert "played on another device" in attacker.look().text and not attacker.session.sees_all
    defender.choose("A phone each")
    assert (defender.session.side, attacker.look().session.side) == ("defender", "attacker")
    assert attacker.session.game.seed != seed and attacker.session.seating.code == code


def test_a_seat_hands_its_own_side_to_the_computer_and_takes_it_back(table, barrage):
    defender, attacker = table
    attacker.choose(f"Computer attacker: {next(iter(barrage.styles['attacker']))}")
    assert not attacker.session.can_act and defender.look().session.game.opponent.side == "attacker"
    assert attacker.choose("A phone each").session.can_act and not defender.look().session.game.opponent


def test_a_game_against_the_computer_gets_a_seat_for_a_friend(club, barrage):  # noqa: F811
    phone = club.open("ann", barrage).press("Against the computer", "Attacker").look()
    assert phone.choose("A phone each").session.side == "attacker"
    assert phone.session.shared.free_sides(Visitor(device="bob")) == ["defender"]


def test_an_odd_player_sits_against_the_computer(club, barrage):  # noqa: F811
    computer = Opponent(side="defender", style=next(iter(barrage.styles["defender"])))
    shared = seated_games.create(barrage, {"attacker": "Ann"}, computer, "Table 1", seed=1)
    phone = club.open("ann", shared.game()).press("I am Ann: play the attacker")
    assert phone.session.can_act and "Scan" not in phone.text and not phone.session.has_the_file
    phone.tab("Game").press("Call the organiser", "Close")
    assert shared.seating().called and shared.status().computer == "defender"
    shared.change(called=None, notice="<b>Time</b>", notice_link="/night")
    assert "<b>Time</b>" in phone.look().text and "called" not in phone.text


def test_the_organiser_frees_a_seat_and_steps_in(club, table):  # noqa: F811
    defender, attacker = table
    laptop = club.open("laptop", defender.session.game, organiser=True)
    assert "Only the organiser" in attacker.do(attacker.session.free_seat, "defender").text
    laptop.tab("Game").press("Free the defender’s seat")
    assert "only watching" in nudge(defender).text
    laptop = club.open("laptop", defender.session.game, "game={}&umpire=1", organiser=True)
    laptop.do(
        laptop.session.act, "set_strength", {"unit": laptop.session.view().units[0].name, "models": 1}, True
    )
    assert attacker.look().session.game.steps[-1].record.umpire and "steps in" in attacker.tab("Log").text


def test_seats_follow_their_fleets_when_the_sides_swap_and_when_that_is_undone(club):  # noqa: F811
    blue, orange = club.table(kit.load("agent-extraction")).values()
    fleet, shared = [ship.name for ship in blue.session.view().force("defender")], blue.session.shared
    before = shared.seating()
    with shared.editing() as game:
        game.act("roll_initiative", dice=["6 6", "1 1"])
    blue.look().press("Attack, and swap seats"), orange.look()
    assert (blue.session.side, blue.session.viewer, orange.session.viewer) == (
        "attacker",
        "attacker",
        "defender",
    )
    assert [ship.name for ship in blue.session.view().force("attacker")] == fleet
    assert shared.seating().seat("attacker").name == name(blue) and "Waiting for Ann" in orange.text

    shared.change(**dict(before))  # as if the laptop had stopped between its two files
    assert blue.reloaded().session.side == "attacker"
    assert "to agree" in orange.look().press("Undo").text and steps(blue) == 2
    blue.look().press("Agree"), orange.look(), blue.look()
    assert (blue.session.side, blue.session.viewer, orange.session.viewer) == (
        "defender",
        "defender",
        "attacker",
    )


def test_its_file_is_an_ordinary_save(table, tmp_path):
    defender, attacker = table
    text = defender.session.saved_games.text(defender.session.game.id)
    (tmp_path / "game.json").write_text(text)
    assert kit.open_game(tmp_path / "game.json").log() == attacker.session.game.log()
    assert not any(word in text for word in ("Ann", "Bob", defender.session.seating.code))

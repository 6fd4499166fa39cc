"""No way round gives a device another's secret. Each test reads all that the page's kernel has sent."""

import json
import re
from html import escape
from random import Random

import pytest

import kit
from kit.panels.widgets.download import Download
from kit.play.game import Opponent
from kit.play.visitors import Visitor
from tests.harness.random_play import answer
from tests.harness.short_games import SETTINGS, short
from tests.panels import screen
from tests.panels.play.phones import club  # noqa: F401


def secrets(game, side):
    """The seed, and each line that is kept from `side`, but for words that it may have read elsewhere."""
    known = " ".join(line.text for line in game.log(side))
    hidden = {line.text for line in game.log("umpire")} - {line.text for line in game.log(side)}
    return [f'"seed":{game.seed}', *(text for text in hidden if text not in known)]


def leaks(phone, game, side="table"):
    forms = [(text, escape(text), json.dumps(text)[1:-1]) for text in secrets(game, side)]
    heard = phone.heard
    return [each[0] for each in forms if any(form in heard for form in each)]


def plot(session):
    [prompt] = [prompt for prompt in session.prompts() if prompt.secret_to and prompt.asks]
    answers = {ask.name: answer(ask, session.scene(), Random(1)) for ask in prompt.asks}
    session.act(prompt.choices[0].action, {**prompt.choices[0].args, **answers})


@pytest.fixture
def table(club, barrage):  # noqa: F811
    """The defender has plotted."""
    phones = club.table(barrage)
    defender, attacker = phones["defender"], phones["attacker"]
    defender.act("scatter_objectives").act("start_battle"), attacker.look().act("start_battle")
    defender.look().do(plot, defender.session), attacker.look()
    assert leaks(defender.tab("Log"), defender.session.game), "The test could not see a leak"
    return defender.press("Close"), attacker


def rummage(phone):
    """Every view, tab, download and moment of the replay, whether or not its button is shown."""
    session = phone.session
    for viewer in session.game.viewers:
        phone.do(session.hand_to, viewer).do(session.uncover)
        phone.tab("Log")
    phone.do(session.hand_to, session.resting).tab("Log")
    for title in [label for label in phone.labels if f'data-tap="{label}"' in phone.play._sheet._tabs.html]:
        phone.tab(title)
    phone.tab("Log")
    for at in range(len(session.game.steps) + 1):
        phone.do(session.replay, at)
    with phone.in_hand():
        for download in (widget for widget in everything(phone.play) if isinstance(widget, Download)):
            download.heard({"view": 1}, [])
    return phone


def everything(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from everything(child)


def test_a_seat_with_no_button_says_whom_it_waits_for(table):
    defender, attacker = table
    assert f"Waiting for {attacker.visitor.name}" in defender.text and "Waiting" not in attacker.text


def test_nothing_on_a_seats_page_gives_it_away(table):
    defender, attacker = table
    with rummage(attacker).in_hand():
        attacker.page.what_if.do(attacker.page.what_if._copy_game)
    assert not leaks(attacker, defender.session.game, "attacker") and "game report" in attacker.heard
    assert "Save" not in [getattr(x, "description", "") for x in screen.visible(attacker.tab("Game").play)]


@pytest.mark.parametrize("query", ["game={}", "watch={}", "game={}&umpire=1&organiser=1&seat=defender"])
@pytest.mark.parametrize("device", ["bob", "stranger"])
def test_no_address_gives_it_away(club, table, device, query):  # noqa: F811
    defender, attacker = table
    device = attacker.visitor.device if device == "bob" else device
    phone = club.open(device, defender.session.game, query)
    phone.do(phone.session.umpire, True).do(phone.session.resume, defender.session.game.id)
    assert not leaks(rummage(phone), defender.session.game, "attacker")
    assert defender.look().session.can_act


def test_the_computer_and_one_screen_need_the_secrets_owner_even_when_their_seat_is_empty(table, barrage):
    defender, attacker = table
    session, computer = (
        attacker.session,
        Opponent(side="defender", style=next(iter(barrage.styles["defender"]))),
    )
    session.shared.free("defender")
    attacker.look().do(session.use_one_screen).do(session.answer, True).do(
        session.play_against, computer
    ).look()
    assert session.seated and not session.game.opponent and "Waiting for the organiser" in attacker.text
    assert not leaks(rummage(attacker), defender.session.game, "attacker")


def test_a_side_that_was_handed_to_the_computer_keeps_its_secrets(table, barrage):
    defender, attacker = table
    defender.choose(f"Computer defender: {next(iter(barrage.styles['defender']))}")
    attacker.look().do(attacker.session.use_one_screen).do(attacker.session.play_against, None)
    attacker.do(attacker.session.take_seat, "defender")
    assert not leaks(rummage(attacker), attacker.session.game, "attacker")


def test_nobody_has_both_seats_and_the_log_says_when_one_with_secrets_is_taken(table):
    defender, attacker = table
    shared = defender.session.shared
    assert "only the organiser" in defender.do(defender.session.free_seat, "defender").text
    shared.free("defender")
    assert "cannot have the defender’s too" in attacker.do(attacker.session.take_seat, "defender").text
    assert defender.look().session.viewer == "table" and "Secret plot" not in defender.tab("Log").text
    shared.sit(Visitor(device="spare"), "defender", "Cy")
    assert "seat was taken" in attacker.look().tab("Log").text
    shared.free("attacker")
    assert shared.free_sides(defender.visitor) == []


def test_another_devices_shared_screen_can_only_be_watched(club, barrage):  # noqa: F811
    tablet = club.open("tablet", barrage).act("scatter_objectives").act("start_battle")
    tablet.do(tablet.session.hand_to, "defender").do(tablet.session.uncover).do(plot, tablet.session)
    game = tablet.session.game
    phone = club.open("phone", barrage)
    assert "Resume" not in phone.tab("Game").labels
    phone.press("Watch").do(phone.session.resume, game.id).do(phone.session.open_seats)
    assert not leaks(rummage(phone), game) and not leaks(rummage(club.open("phone", game)), game)
    assert not tablet.session.is_behind()
    assert leaks(rummage(tablet.reloaded()), game) == secrets(game, "table")
    assert club.open("laptop", game, organiser=True).session.can_act


def test_a_game_from_before_there_were_seats_is_the_organisers(club, barrage):  # noqa: F811
    game = kit.Game(barrage)
    game.act("scatter_objectives")
    kit.panels.Page(barrage).session.saved_games.keep(game)
    assert not club.open("phone", game).session.has_the_file


def take_a_turn(phone, random):
    """Press a green button if there is one, and else any."""
    session = phone.session
    offered = [(p, c) for p in session.prompts() for c in p.choices if not p.folded]
    if offered and (not session.waiting_for or random.random() < 0.1):
        green = [pair for pair in offered if pair[1].main and random.random() < 0.9]
        prompt, choice = random.choice(green or offered)
        answers = {ask.name: answer(ask, session.scene(), random) for ask in prompt.asks}
        phone.act(choice.action, **{**choice.args, **(answers if choice.answers else {})})


def secret_choices(session):
    return [p for p in session.prompts() if p.secret_to and p.asks and p.choices and not p.folded]


def sent_to_the_other_seat(club, name, choosing):  # noqa: F811
    """Up to the first secret choice, a game is always the same. `choosing` makes that choice."""
    phones, random = list(club.table(short(name)).values()), Random(1)
    for phone in phones * 20:
        if secret_choices(phone.look().session):
            break
        take_a_turn(phone, random)
    [other] = [each for each in phones if each is not phone]
    other.look().sent.clear()
    session, before, prompt = phone.session, len(phone.session.game.steps), secret_choices(phone.session)[0]
    answers = {ask.name: answer(ask, session.scene(), choosing) for ask in prompt.asks}
    phone.act(prompt.choices[0].action, **{**prompt.choices[0].args, **answers})
    assert len(session.game.steps) > before, session.message
    other.look().tab("Log").tab("Score").press("Close")
    ids = r"[0-9a-f-]{32,36}|p\d{4,}|\b[0-9a-f]{12}\b"
    return session.game.steps[before].record.args, re.sub(ids, "id", other.heard)


@pytest.mark.parametrize("name", [name for name in SETTINGS if kit.load(name).rules.secrets])
def test_the_other_seat_is_sent_the_very_same_whatever_is_chosen(club, name):  # noqa: F811
    (one, sent), (another, sent_instead) = (sent_to_the_other_seat(club, name, Random(n)) for n in (1, 5))
    assert one != another and sent == sent_instead and "kit-log" in sent


@pytest.mark.slow
@pytest.mark.parametrize("name", SETTINGS)
def test_two_phones_reach_a_result_and_neither_is_sent_the_others_secret(club, name):  # noqa: F811
    phones, random = club.table(short(name)), Random(1)
    for _ in range(400):
        for side, phone in phones.items():
            game = phone.look().session.game
            if game.over:
                assert phone.session.has_the_file and "Waiting" not in phone.text
                return
            take_a_turn(phone, random)
            assert "fault" not in phone.session.message
            assert game.over or not leaks(phone, game, side)
            phone.sent.clear()
        assert not all(phone.look().session.waiting_for for phone in phones.values()), game.status()
    pytest.fail(f"No result, at: {game.status()}")

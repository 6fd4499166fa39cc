"""The club's plain pages, served in this process, to the laptop and to phones."""

import asyncio
import re
import threading
from http.cookiejar import CookieJar
from types import SimpleNamespace
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, HTTPRedirectHandler, ProxyHandler, build_opener

import pytest
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application

from kit.club import codes, door, pages, table_page
from kit.play import seated_games
from kit.play.visitors import LONGEST_NAME, spaced
from kit.workfolder import work_folder


class _StopAtAGame(HTTPRedirectHandler):
    def redirect_request(self, request, file, code, message, headers, to):
        return (
            None
            if "/scenario/" in to
            else super().redirect_request(request, file, code, message, headers, to)
        )


class Device:
    def __init__(self, club, agent="A phone"):
        self._club, self._page = club, ""
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()), _StopAtAGame)
        self._opener.addheaders = [("User-Agent", agent)]

    def get(self, path, form=None):
        """The page's text, or else the game's address that it leads to."""
        try:
            answer = self._opener.open(f"http://127.0.0.1:{self._club.port}{path}", form)
        except HTTPError as error:
            answer = error
        with answer:
            self.status, self._page = answer.status, answer.headers.get("Location") or answer.read().decode()
        return self._page

    def post(self, path, **fields):
        token = re.search(r'name="_xsrf" value="([^"]*)"', self._page)
        return self.get(path, urlencode({"_xsrf": token[1] if token else "", **fields}).encode())


@pytest.fixture
def club(tmp_path, monkeypatch):
    real = door.at_the_laptop
    monkeypatch.setattr(door, "at_the_laptop", lambda r: real(r) and r.headers["User-Agent"] != "A phone")
    [socket], loop = bind_sockets(0, "127.0.0.1"), asyncio.new_event_loop()
    port = socket.getsockname()[1]
    routes = [
        ("/", pages.Start),
        ("/door", pages.Door),
        ("/new-codes", pages.NewCodes),
        ("/table/(?P<code>[^/]+)", table_page.TablePage),
    ]
    files = SimpleNamespace(root_dir=work_folder(tmp_path / "work"))
    app = Application(routes, contents_manager=files, port=port, login_url="/door", allow_remote_access=True)

    def restart():
        app.settings["identity_provider"] = door.Doorkeeper(token=codes.kept().join)

    restart()
    server = HTTPServer(app)
    loop.call_soon(server.add_socket, socket)
    (thread := threading.Thread(target=loop.run_forever)).start()
    yield SimpleNamespace(port=port, restart=restart)
    loop.call_soon_threadsafe(server.stop)
    loop.call_soon_threadsafe(loop.stop)
    thread.join()
    loop.close()


def test_only_the_laptop_and_a_device_that_gave_it_are_shown_the_organisers_code(club, barrage):
    laptop, phone, kept = Device(club, "A laptop"), Device(club), codes.kept()
    assert spaced(kept.organiser) in laptop.get("/")
    assert "Type the code" in phone.get("/")
    page = phone.get(f"/?token={kept.join}")
    assert spaced(kept.join) in page and spaced(kept.organiser) not in page
    phone.get(f"/table/{seated_games.create(barrage).seating().code}")
    phone.post("/new-codes")
    assert phone.status == 403 and codes.kept() == kept
    assert "not the organiser" in phone.get(f"/door?organiser=1&token={kept.join}")
    typed = urlencode({"organiser": 1, "token": spaced(kept.organiser).upper()})
    assert spaced(kept.organiser) in phone.get(f"/door?{typed}")
    club.restart()
    assert spaced(kept.organiser) in phone.get("/")

    laptop.post("/new-codes")
    assert codes.kept().join != kept.join
    assert "I am the organiser" in phone.get("/")
    assert "not the code" in Device(club).get(f"/door?token={kept.join}")


def test_another_sites_name_for_this_computer_is_not_the_laptop():
    asks = [("127.0.0.1", "localhost"), ("127.0.0.1", "example.test"), ("192.168.1.9", "localhost")]
    found = [door.at_the_laptop(SimpleNamespace(remote_ip=ip, host_name=host)) for ip, host in asks]
    assert found == [True, False, False]


def test_after_five_wrong_codes_even_the_right_one_waits_and_those_inside_play_on(club):
    inside, guesser, join = Device(club), Device(club), codes.kept().join
    inside.get(f"/?token={join}")
    for path in ["/door?token=wrong", "/door?token=%C3%A9", "/table/aaaaaaaa", "/table/..", "/table/x"]:
        assert "not the code" in guesser.get(path)
    assert "Wait a minute" in guesser.get(f"/door?token={join}") and guesser.status == 429
    assert "Tap a scenario" in inside.get("/")


def test_wrong_codes_are_forgotten_in_a_minute_and_count_against_one_address():
    now = [0.0]
    guesses = codes.Guesses(lambda: now[0])
    for _ in range(codes.MOST_WRONG):
        guesses.note("a")
    assert guesses.too_many("a") and not guesses.too_many("b")
    now[0] = codes.WINDOW_SECONDS
    assert not guesses.too_many("a")


def test_a_tables_code_asks_a_name_once_and_offers_the_free_seats(club, barrage):
    game, ann, bob, name = seated_games.create(barrage), Device(club), Device(club), "<b>Ann</b> & é"
    assert "Play the attacker" in ann.get(game.path)
    assert "Give a name" in ann.post(game.path, side="attacker", name=" ")
    assert f"limit is {LONGEST_NAME}" in ann.post(game.path, side="attacker", name="x" * 5000)
    seat = f"/scenario/orbital-barrage?game={game.id}#play"
    assert ann.post(game.path, side="attacker", name=name) == seat

    page = bob.get(f"/door?{urlencode({'token': spaced(game.seating().code)})}")
    assert "&lt;b&gt;Ann&lt;/b&gt; &amp; é plays the attacker" in page and "Play the attacker" not in page
    assert "has that seat" in bob.post(game.path, side="attacker", name="Bob")
    assert "Give another name" in bob.post(game.path, side="defender", name=name.upper())
    club.restart()
    assert ann.get(game.path) == seat and "Back to your seat" in ann.get("/")
    assert "Back to your seat" not in bob.get("/") and name not in bob.get("/")
    assert 'value="&lt;b&gt;Ann' in ann.get(seated_games.create(barrage).path)


def test_a_booked_seat_needs_no_typing_and_a_name_can_be_removed(club, barrage):
    game, phone = (
        seated_games.create(barrage, {"defender": "Cy", "attacker": "Di"}, title="Table 2"),
        Device(club),
    )
    page = phone.get(game.path)
    assert "I am Cy: play the defender" in page and "Your name" not in page and "Table 2" in page
    phone.post(game.path, side="defender")
    assert "Cy" in phone.get("/")
    seated_games.forget_name("cy")
    assert "Cy" not in phone.get("/") + phone.get(seated_games.create(barrage).path).partition("<body")[2]
    assert game.seating().seat("defender").device

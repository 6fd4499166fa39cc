"""What a game with seats adds to the screen: whom it waits for, what is asked, and the table's QR code."""

from collections.abc import Callable
from functools import partial
from html import escape

from kit.core import words
from kit.panels.widgets import markup, parts
from kit.panels.widgets.live import Pane
from kit.panels.widgets.qr_code import qr_code
from kit.play.seated_session import SeatedSession
from kit.play.visitors import spaced

AGREE, REFUSE, WITHDRAW, NOT_YET, HIDE = "Agree", "No", "Never mind", "Not yet", "Show the table"
GOT_IT = "Got it"


class SeatBar:
    def __init__(self, session: SeatedSession, do: parts.Do) -> None:
        self._session = session
        taps: dict[str, Callable[[], None]] = {
            AGREE: partial(session.answer, True),
            REFUSE: partial(session.answer, False),
            WITHDRAW: session.withdraw,
            NOT_YET: session.not_ready,
            GOT_IT: lambda: setattr(self, "_read", session.seating.notice),
        }
        self._read = ""  # the notice that was put away
        self.widget = Pane("kit-seat-bar", on_tap=lambda label: do(taps[label]))

    def show(self, with_the_step: bool) -> None:
        """A request is shown even over the sheet."""
        session, html = self._session, ""
        if session.seated:
            html = self._request() or (self._notice() + self._state() if with_the_step else "")
        self.widget.show(html)
        parts.reveal(self.widget, bool(html))

    def _notice(self) -> str:
        seating = self._session.seating
        link = f'<a class="kit-button kit-main" href="{escape(seating.notice_link)}">Go</a>'
        unread = seating.notice if seating.notice != self._read else ""
        return _line(unread, link if seating.notice_link else markup.buttons(GOT_IT), "kit-asked")

    def _request(self) -> str:
        session, seating = self._session, self._session.seating
        if request := session.request_to_answer:
            asks = f"{_first(seating.seat(request.side).name, request.side)} asks {request.text}"
            return _line(asks, markup.buttons(AGREE, REFUSE, main=AGREE), "kit-asked")
        if session.my_request:
            there = seating.seat(session.other_side).device and not session.game.opponent
            whom = f"{seating.player(session.other_side)} or the organiser" if there else "the organiser"
            return _line(f"Waiting for {whom} to agree.", markup.buttons(WITHDRAW), "kit-asked")
        return ""

    def _state(self) -> str:
        session, seating, ready = self._session, self._session.seating, self._session.ready
        if not session.side:
            players = (f"{side.title()}: {seat.name}." for side, seat in seating.seats.items() if seat.name)
            return _line(" ".join([f"You are {'the umpire' if session.umpiring else 'watching'}.", *players]))
        other = session.other_side
        name, told, buttons, classes = seating.seat(other).name, "", "", ""
        if session.their_dice:
            told, classes = f"Waiting for {session.roller} to enter dice.", "kit-waiting"
        elif ready and ready.side == other:
            told = f"{_first(name, other)} has pressed “{ready.label}”."
        elif session.waiting_for:
            whom = seating.player(other) if seating.seat(other).device or name else "another player"
            told, classes = f"Waiting for {whom}.", "kit-waiting"
            buttons = markup.buttons(NOT_YET) if ready else ""
        elif name and not (session.game.steps or session.game.opponent):
            told = f"{name} is {words.the(other)}."
        if seating.called:
            told += " The organiser has been called."
        article = words.the(session.side).removesuffix(session.side)
        you = article + markup.side(session.side, session.game.scenario.sides)
        return f'<div class="{classes}"><p>You are {you}. {escape(told)}</p>{buttons}</div>'


def _first(name: str, side: str) -> str:
    """Who begins a sentence."""
    return name or words.capital(words.the(side))


def _line(text: str, buttons: str = "", classes: str = "") -> str:
    return f'<div class="{classes}">{markup.sentence(text)}{buttons}</div>' if text else ""


class Invitation:
    """The table's QR code. It lies over the table while a seat is free, or on request."""

    def __init__(self, session: SeatedSession, do: parts.Do) -> None:
        self._session = session
        self._for: object = None  # the free seats when it was last drawn
        self._shown = False
        self.widget = Pane("kit-invitation", on_tap=lambda _: do(partial(self.set, False)))

    def set(self, shown: bool) -> None:
        self._shown = shown

    def show(self) -> None:
        session, seating, game = self._session, self._session.seating, self._session.game
        sides = game.scenario.sides if session.seated and not game.over else ()
        computer = game.opponent.side if game.opponent else None
        free = [side for side in sides if side != computer and not seating.seat(side).device]
        if self._for != (game.id, free):
            self._for, self._shown = (game.id, free), bool(free)
        shown = self._shown and session.seated and bool(session.visitor.address)
        self.widget.show(self._html(free) if shown else "")
        parts.reveal(self.widget, shown)

    def _html(self, free: list[str]) -> str:
        address, code = self._session.visitor.address, self._session.seating.code
        lead = f"Scan to play {' or '.join(map(words.the, free))}" if free else "Scan to watch"
        typed = (
            f"<p>Or go to <b>{escape(address.removeprefix('http://'))}</b> and type <b>{spaced(code)}</b></p>"
        )
        told = markup.sentence(lead, classes="kit-lead") + typed + markup.buttons(HIDE)
        return f"{qr_code(f'{address}/table/{code}')}<div>{told}</div>"

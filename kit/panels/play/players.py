"""Who plays, in the Game tab: two people at one screen, a phone each, or the computer. And who has each seat."""

from collections.abc import Callable
from functools import partial

from kit.display.prompts import Pick
from kit.panels.play.ways import PHONES
from kit.panels.widgets import markup, parts
from kit.panels.widgets.form import Form
from kit.panels.widgets.live import Pane
from kit.play.game import Opponent
from kit.play.seated_session import SeatedSession

_PEOPLE, _ONE_SCREEN = "Two people", "Two people at this screen"
Deeds = dict[str, Callable[[], object]]


class Players:
    """`invite` shows the table's QR code."""

    def __init__(self, session: SeatedSession, do: parts.Do, invite: parts.Callback) -> None:
        self._session, self._invite = session, invite
        self._form = Form(lambda _, text: do(lambda: self._ways()[text]()), "kit-seats")
        self._seats = Pane("kit-seating", on_tap=lambda label: do(lambda: self._deeds()[label]()))
        self.widget = parts.column(self._form.widget, self._seats)

    def show(self) -> None:
        session, against, ways = self._session, self._session.game.opponent, self._ways()
        now = f"Computer {against.side}: {against.style}" if against else ""
        now = now if now in ways else PHONES if session.seated else _PEOPLE
        self._form.show([Pick("players", "Players", now, {text: text for text in ways})])
        parts.reveal(self._form.widget, len(ways) > 1 and bool(session.side or not session.following))
        seats = (
            f"{side.title()}: {session.seating.seat(side).name or 'nobody'}."
            for side in session.game.scenario.sides
            if not (against and against.side == side)
        )
        self._seats.show(
            markup.sentence(" ".join(seats)) + markup.buttons(*self._deeds()) if session.seated else ""
        )
        parts.reveal(self._seats, session.seated)

    def _ways(self) -> Deeds:
        session, scenario = self._session, self._session.game.scenario
        ways: Deeds = {_ONE_SCREEN if session.seated else _PEOPLE: session.use_one_screen}
        if session.seated or session.visitor.address:
            ways[PHONES] = session.open_seats
        for side, styles in scenario.styles.items() if scenario.rules.whole_game else ():
            for style in styles:
                ways[f"Computer {side}: {style}"] = partial(
                    session.play_against, Opponent(side=side, style=style)
                )
        return ways

    def _deeds(self) -> Deeds:
        session, seating, deeds = self._session, self._session.seating, Deeds()
        if session.side and seating.title:
            label = "Cancel the call" if seating.called else "Call the organiser"
            deeds[label] = partial(session.call_the_organiser, not seating.called)
        if session.visitor.address:
            deeds["Show the code"] = self._invite
        if session.visitor.organiser:
            label = "Stop umpiring" if session.umpiring else "Step in as umpire"
            deeds[label] = partial(session.umpire, not session.umpiring)
        for side, seat in seating.seats.items():
            if seat.device and (side == session.side or session.visitor.organiser):
                label = "Leave my seat" if side == session.side else f"Free the {side}’s seat"
                deeds[label] = partial(session.free_seat, side)
        return deeds

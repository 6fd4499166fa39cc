"""What the club's server knows and the desk needs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape
from typing import NamedTuple

from kit.night.rounds import PLAYERS_PAGE
from kit.panels.widgets.qr_code import qr_code
from kit.play.visitors import spaced
from kit.scenario.definition import Scenario


class Offer(NamedTuple):
    key: str
    scenario: Scenario
    about: str


@dataclass(frozen=True)
class Venue:
    offers: Callable[[], Sequence[Offer]]
    game_link: Callable[[Scenario, str], str]  # given a game's id
    address: str  # at which phones reach the laptop, if they are let in
    join_code: Callable[[], str]

    def invitation(self) -> str:
        """As HTML. Empty if phones are not let in."""
        if not self.address:
            return ""
        code, typed = self.join_code(), escape(self.address.removeprefix("http://"))
        return (
            f'<div class="kit-join">{qr_code(f"{self.address}{PLAYERS_PAGE}?token={code}")}'
            f"<p><strong>Scan to join</strong> or go to <b>{typed}</b> and type <b>{spaced(code)}</b></p></div>"
        )

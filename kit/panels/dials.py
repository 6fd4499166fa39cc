"""Manoeuvre dials, drawn. The picks are secret, so they are in no widget's state."""

from collections.abc import Callable
from html import escape
from typing import Any

from kit.panels.live import Pane, script
from kit.rules.prompts import Dials, Notch

_ARROWS = {  # drawn for the right, and mirrored for the left
    "straight": "M12 21V5m-4 4 4-4 4 4",
    "bank": "M8 21v-5q0-5 9-11m-5.5-1L17 5l-1 5.5",
    "turn": "M7 21v-7q0-5 5-5h8m-4-4 4 4-4 4",
    "K-turn": "M7 21V9a5 5 0 0 1 10 0v7m-4-4 4 4 4-4",
}
_COLUMNS = ("turn left", "bank left", "straight", "bank right", "turn right", "K-turn")


class DialsControl(Pane):
    _esm = script("live.js", "dials.js")

    def __init__(self, ask: Dials, on_change: Callable[[], None]) -> None:
        super().__init__("kit-dials", "kit-wide")
        self._ask, self._on_change = ask, on_change
        self.picks, self._ships = dict(ask.value), list(ask.dials)
        self._ship = self._ships[0]
        self._draw()

    def heard(self, message: dict[str, Any], buffers: list[Any]) -> None:
        if "ship" in message:
            self._ship = self._ships[int(message["ship"])]
        else:
            self.picks[self._ship] = message["notch"]
            self._on_change()
        self._draw()

    def _draw(self) -> None:
        tabs = "".join(
            f'<button data-ship="{i}" class="{"kit-on" * (ship == self._ship)}">'
            f"<b>{escape(ship)}</b> {escape(self.picks[ship])}</button>"
            for i, ship in enumerate(self._ships)
        )
        notches = {(notch.speed, notch.way): notch for notch in self._ask.dials[self._ship]}
        rows = "".join(
            f"<b>{speed}</b>" + "".join(self._cell(notches.get((speed, way))) for way in _COLUMNS)
            for speed in range(max(speed for speed, _ in notches), 0, -1)
        )
        self.show(f'<div class="kit-ships">{tabs}</div><div class="kit-dial">{rows}</div>')

    def _cell(self, notch: Notch | None) -> str:
        if not notch:
            return "<span></span>"
        mirror = 'transform="matrix(-1 0 0 1 24 0)"' * notch.way.endswith("left")
        arrow = f'<svg viewBox="0 0 24 24"><path d="{_ARROWS[notch.way.split()[0]]}" {mirror}/></svg>'
        letter = f"<small>{notch.colour[0].upper()}</small>" * (
            notch.colour != "white"
        )  # not by colour alone
        classes = f"kit-{notch.colour}" + " kit-on" * (self.picks[self._ship] == notch.name)
        name, lost = escape(notch.name), "disabled" * notch.lost
        return f'<button data-notch="{name}" aria-label="{name}" class="{classes}" {lost}>{arrow}{letter}</button>'

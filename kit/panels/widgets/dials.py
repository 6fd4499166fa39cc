"""Manoeuvre dials, drawn. The picks are secret, so they are in no widget's state."""

from collections.abc import Callable
from html import escape
from itertools import zip_longest
from typing import Any

from kit.display.prompts import Dials, Notch
from kit.panels.widgets.live import Pane, script

_ARROWS = {  # drawn for the right, and mirrored for the left
    "straight": "M12 21V5m-4 4 4-4 4 4",
    "bank": "M8 21v-5q0-5 9-11m-5.5-1L17 5l-1 5.5",
    "turn": "M7 21v-7q0-5 5-5h8m-4-4 4 4-4 4",
    "K-turn": "M7 21V9a5 5 0 0 1 10 0v7m-4-4 4 4 4-4",
    "Segnor's": "M5 21v-5q0-6 7-11a4.5 4.5 0 0 1 6 6l-4 5m0-5.5V16h5.5",
    "Tallon": "M5 21V11q0-6 6-6h7v10m-4-4 4 4 4-4",
    "stop": "M7 7h10v10H7z",
}
_COLUMNS = ("turn left", "bank left", "straight", "bank right", "turn right")


def _column(notch: Notch) -> str:
    return "straight" if notch.way == "stop" else notch.way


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
            f'<button data-ship="{i}" class="{"kit-on" if ship == self._ship else ""}">'
            f"<b>{escape(ship)}</b> {escape(self.picks[ship])}</button>"
            for i, ship in enumerate(self._ships)
        )
        notches = {(notch.speed, _column(notch)): notch for notch in self._ask.dials[self._ship]}
        # The other manoeuvres share the columns at the right, so that a dial stays narrow enough for a phone.
        speeds = range(max(notches)[0], min(notches)[0] - 1, -1)
        others = {
            s: [n for (at, way), n in notches.items() if at == s and way not in _COLUMNS] for s in speeds
        }
        spare = max(1, *map(len, others.values()))
        rows = "".join(
            f"<b>{speed}</b>"
            + "".join(self._cell(notches.get((speed, way))) for way in _COLUMNS)
            + "".join(self._cell(notch) for notch, _ in zip_longest(others[speed], range(spare)))
            for speed in speeds
        )
        columns = f"14px repeat({len(_COLUMNS) + spare}, minmax(0, calc(var(--kit-tall) + 4px)))"
        dial = f'<div class="kit-dial" style="grid-template-columns: {columns}">{rows}</div>'
        self.show(f'<div class="kit-ships" style="min-width: 64px">{tabs}</div>{dial}')

    def _cell(self, notch: Notch | None) -> str:
        if not notch:
            return "<span></span>"
        mirror = 'transform="matrix(-1 0 0 1 24 0)"' if notch.way.endswith("left") else ""
        arrow = f'<svg viewBox="0 0 24 24"><path d="{_ARROWS[notch.way.split()[0]]}" {mirror}/></svg>'
        # The colour is also told by a letter.
        letter = "" if notch.colour == "white" else f"<small>{notch.colour[0].upper()}</small>"
        classes = f"kit-{notch.colour}{' kit-on' if self.picks[self._ship] == notch.name else ''}"
        name, lost = escape(notch.name), "disabled" if notch.lost else ""
        labels = f'data-notch="{name}" aria-label="{name}" title="{name}"'
        return f'<button {labels} class="{classes}" {lost}>{arrow}{letter}</button>'

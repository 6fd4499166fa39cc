"""A manoeuvre dial, as a row of speeds over a row of shapes. The picks are secret, so they are in no widget's state."""

from collections.abc import Callable
from html import escape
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
_EFFECTS = {"red": "Red: adds stress", "green": "Green: removes stress"}


def _column(notch: Notch) -> int:
    """A shape's place in its row. The loops and rolls come after the five plain ones."""
    way = "straight" if notch.way == "stop" else notch.way
    return _COLUMNS.index(way) if way in _COLUMNS else len(_COLUMNS)


class DialsControl(Pane):
    """It shows one ship's dial. If it is asked about several, a row of tabs chooses which."""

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
        elif notch := self._meant(message):
            self.picks[self._ship] = notch.name
            self._on_change()
        self._draw()

    def _picked(self) -> Notch:
        return next(notch for notch in self._ask.dials[self._ship] if notch.name == self.picks[self._ship])

    def _meant(self, message: dict[str, Any]) -> Notch | None:
        """The manoeuvre that was tapped. A new speed keeps the shape, or takes the nearest that it has."""
        left, now = [notch for notch in self._ask.dials[self._ship] if not notch.lost], self._picked()
        if "notch" in message:
            return next((notch for notch in left if notch.name == message["notch"]), None)
        same_speed = (notch for notch in left if str(notch.speed) == message["speed"])
        return min(same_speed, key=lambda n: (n.way != now.way, abs(_column(n) - _column(now))), default=None)

    def _draw(self) -> None:
        dial, picked = self._ask.dials[self._ship], self._picked()
        tabs = "".join(
            _button(f'data-ship="{i}"', escape(ship), ship == self._ship)
            for i, ship in enumerate(self._ships)
        )
        speeds = "".join(
            _button(
                f'data-speed="{speed}" aria-label="Speed {speed}"', str(speed), speed == picked.speed, lost
            )
            for speed, lost in sorted({notch.speed: notch.lost for notch in dial}.items())
        )
        told = f"<output><b>{escape(picked.name)}</b>{_EFFECTS.get(picked.colour, '')}</output>"
        row = [notch for notch in dial if notch.speed == picked.speed]
        shapes = "".join(
            "".join(_shape(notch, notch is picked) for notch in row if _column(notch) == column)
            or "<span></span>"
            for column in range(len(_COLUMNS) + 1)
        )
        rows = [tabs] if len(self._ships) > 1 else []
        self.show("".join(f'<div class="kit-dial">{row}</div>' for row in (*rows, speeds + told, shapes)))


def _button(attributes: str, face: str, on: bool, lost: bool = False) -> str:
    return (
        f'<button {attributes} aria-pressed="{str(on).lower()}" {"disabled" if lost else ""}>{face}</button>'
    )


def _shape(notch: Notch, on: bool) -> str:
    mirror = 'transform="matrix(-1 0 0 1 24 0)"' if notch.way.endswith("left") else ""
    arrow = f'<svg viewBox="0 0 24 24"><path d="{_ARROWS[notch.way.split()[0]]}" {mirror}/></svg>'
    # The colour is also told by a letter.
    letter = "" if notch.colour == "white" else f"<small>{notch.colour[0].upper()}</small>"
    name = escape(notch.name)
    return _button(f'data-notch="{name}" aria-label="{name}" class="kit-{notch.colour}"', arrow + letter, on)

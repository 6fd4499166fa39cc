"""Entering real dice: a button for each face, a compass for a direction, or the keyboard."""

from functools import partial
from html import escape

import ipywidgets as w

from kit.panels.widgets import markup, parts, symbols
from kit.panels.widgets.live import Pane
from kit.play.session import Session
from kit.rules.dice import Die
from kit.rules.table_dice import ROLL, DiceNeeded

_COMPASS = {"NW": 315, "N": 0, "NE": 45, "W": 270, "E": 90, "SW": 225, "S": 180, "SE": 135}
_ARROW = '<svg viewBox="0 0 24 24" style="rotate:{}deg"><path d="M12 21V4m-6 6 6-6 6 6"/></svg>'


class DicePad:
    def __init__(self, session: Session, do: parts.Do) -> None:
        self._session, self._do = session, do
        self._asked: DiceNeeded | None = None
        self._request = Pane()
        self._faces = Pane("kit-pad", on_tap=lambda face: do(partial(session.give_face, face)))
        self._typed = w.Text(placeholder="or type", _dom_classes=["kit-typed"])
        parts.on_enter(self._typed, lambda: do(lambda: session.give_dice(self._typed.value)))
        self._others = parts.row(self._typed)
        self.widget = parts.box("kit-column kit-tray", self._request, self._faces, self._others)

    def show(self, needed: DiceNeeded | None) -> None:
        parts.reveal(self.widget, needed is not None)
        attempt = self._session.game.half_rolled
        self._request.show(_request(needed, attempt.faces) if needed and attempt else "")
        if needed is self._asked:
            return
        self._asked, self._typed.value = needed, ""
        # Each throw has its own buttons, so that a double tap cannot answer the next.
        self._faces.show("")
        if needed:
            self._faces.show(_faces(needed.die) if needed.die else _compass())
            session, do, old = self._session, self._do, self._others.children[1:]
            self._others.children = (
                self._typed,
                parts.button("Roll it for me", lambda: do(lambda: session.give_dice(ROLL))),
                parts.button("Cancel", lambda: do(session.cancel)),
            )
            parts.discard(old)


def _request(needed: DiceNeeded, faces: tuple[str, ...]) -> str:
    """What to roll, and for a pool, the faces so far."""
    told = markup.sentence(str(needed), classes="kit-task")
    if not needed.die or needed.count == 1:
        return told
    so_far = "".join(symbols.face(_written(needed.die, face), die=needed.die.name) for face in faces)
    return f'{told}<div class="kit-so-far">{so_far}<small>{needed.count - len(faces)} to go</small></div>'


def _written(die: Die, face: str) -> str:
    return f"{die.name}:{face}" if die.symbols else face


def _faces(die: Die) -> str:
    faces = list(dict.fromkeys(die.symbols)) or [str(face) for face in range(1, die.sides + 1)]
    buttons = (
        f'<button data-tap="{escape(face)}">'
        f"{symbols.face(_written(die, face), captioned=True) if die.symbols else face}</button>"
        for face in faces
    )
    return f'<div class="kit-faces" style="--across:{len(faces) if len(faces) <= 6 else 5}">{"".join(buttons)}</div>'


def _compass() -> str:
    buttons = [
        f'<button data-tap="{point}">{_ARROW.format(degrees)}{point}</button>'
        for point, degrees in _COMPASS.items()
    ]
    buttons.insert(4, "<small>North is up the map</small>")
    return f'<div class="kit-faces kit-compass" style="--across:3">{"".join(buttons)}</div>'

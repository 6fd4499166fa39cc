"""A set of controls that is redrawn as its asks change."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from kit.display.prompts import Ask, Pick
from kit.panels.widgets import controls, parts


class Form:
    """`on_change` is given an ask's name and its new value."""

    def __init__(self, on_change: Callable[[str, Any], None], classes: str = "") -> None:
        self._on_change = on_change
        self._controls: list[tuple[Ask, controls.Control]] = []
        self.widget = parts.box(f"kit-fields {classes}")

    def show(self, wanted: Sequence[Ask]) -> None:
        """A control that already shows the right thing is kept, so a slider can be dragged."""
        spare, self._controls = self._controls, []
        for ask in wanted:
            kept = next((control for old, control in spare if _serves(control, old, ask)), None)
            self._controls.append((ask, kept or controls.control(ask, partial(self._changed, ask.name))))
        self.widget.children = [control.widget for _, control in self._controls]
        parts.discard(control.widget for _, control in spare if control.widget not in self.widget.children)

    def values(self) -> dict[str, Any]:
        return {ask.name: control.value() for ask, control in self._controls}

    def labels(self) -> dict[str, str]:
        return {ask.name: ask.label for ask, _ in self._controls}

    def _changed(self, name: str) -> None:
        self._on_change(name, self.values()[name])


def _serves(control: controls.Control, old: Any, ask: Ask) -> bool:
    """Whether the control made for `old` shows `ask`. A list whose wording alone differs is reworded."""
    shown = replace(old, value=control.value())
    if control.relabel and isinstance(ask, Pick) and shown != ask:
        if list(shown.options) != list(ask.options) or replace(shown, options=ask.options) != ask:
            return False
        control.relabel(ask)
        return True
    return bool(shown == ask)

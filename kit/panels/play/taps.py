"""Choosing named points by tapping the table."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from itertools import zip_longest

import ipywidgets as w

from kit.core.errors import KitError
from kit.display.prompts import Taps
from kit.display.scene import Disc, Label, Shape
from kit.panels.widgets import markup, parts
from kit.panels.widgets.live import Pane
from kit.rules.geometry import Point


def _squeezed(name: str) -> str:
    return "".join(name.replace("-", " ").split()).casefold()


class TapsControl:
    """Points tapped on the table or typed. They may be secret, so no widget's value keeps them."""

    def __init__(
        self, asks: list[Taps], do: parts.Do, tapped: Mapping[str, Sequence[str]], on_full: parts.Callback
    ) -> None:
        self._on_full = on_full
        self._slots = [ask for ask in asks for _ in range(ask.count)]
        self._names: list[str] = []
        self._shown = Pane("kit-slots", on_tap=lambda _: do(lambda: self._set([])))
        example = list(asks[0].points)[len(asks[0].points) // 3]
        self._typed = w.Text(placeholder=f"or type, like {example}", continuous_update=False)
        self._typed.observe(lambda change: do(self._read) if change["new"] else None, "value")
        self._typed.add_class("kit-typed")
        self.widget = parts.box("kit-column kit-wide", self._shown, parts.row(self._typed))
        self._set([name for ask in asks for name in tapped.get(ask.name, ())])

    @property
    def full(self) -> bool:
        return len(self._names) == len(self._slots)

    def tap(self, at: Point) -> None:
        points = self._slots[min(len(self._names), len(self._slots) - 1)].points
        self._add([min(points, key=lambda name: math.dist(points[name], at))])

    def values(self) -> dict[str, tuple[str, ...]]:
        taken = list(zip(self._slots, self._names, strict=False))
        return {ask.name: tuple(name for slot, name in taken if slot is ask) for ask in self._slots}

    def shapes(self) -> Iterator[Shape]:
        for slot, name in zip(self._slots, self._names, strict=False):
            yield Disc(slot.points[name], slot.radius, "template")
            yield Label(slot.points[name], f"{slot.label}: {name}", "aim", None, "below", (slot.radius,) * 2)

    def _read(self) -> None:
        text, self._typed.value = self._typed.value, ""
        points = {_squeezed(name): name for name in self._slots[0].points}
        typed = [text] if _squeezed(text) in points else re.findall(r"[^\W\d]+[\s-]*\d+|[^\s,;]+", text[:200])
        for name in typed:
            if _squeezed(name) not in points:
                known = list(points.values())
                raise KitError(
                    f"'{name[:40]}' is not a point on the table. They run from {known[0]} to {known[-1]}."
                )
        names = [points[_squeezed(name)] for name in typed]
        if len(names) > len(self._slots):
            raise KitError(f"That is {len(names)} points, and this takes {len(self._slots)}.")
        self._add(names)

    def _add(self, names: list[str]) -> None:
        """Once every slot is full, new points replace the last ones."""
        self._set(self._names[: len(self._slots) - len(names)] + names)
        if self.full:
            self._on_full()

    def _set(self, names: list[str]) -> None:
        self._names = names
        slots = (
            f'<span class="{"kit-next" if i == len(names) else ""}">'
            f"{escape(slot.label)} <b>{escape(name or '?')}</b></span>"
            for i, (slot, name) in enumerate(zip_longest(self._slots, names))
        )
        self._shown.show("".join(slots) + (markup.buttons("Clear") if names else ""))

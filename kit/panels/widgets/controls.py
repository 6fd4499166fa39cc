"""A control for each kind of thing that a ruleset can ask for."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import ipywidgets as w

from kit.display.prompts import Ask, Dials, Number, Pick, Spot, Switch, Ticks, Words
from kit.panels.widgets import parts
from kit.panels.widgets.dials import DialsControl
from kit.rules.geometry import Point


@dataclass(frozen=True)
class Control:
    widget: Any
    value: Callable[[], Any]
    put: Callable[[Point], None] | None = None
    relabel: Callable[[Pick], None] | None = None


def control(ask: Ask, on_change: Callable[[], None]) -> Control:
    if isinstance(ask, Ticks):
        return _ticks(ask, on_change)
    if isinstance(ask, Dials):
        dials = DialsControl(ask, on_change)
        return Control(dials, lambda: dict(dials.picks))
    if isinstance(ask, Spot):
        return _spot(ask, on_change)
    if isinstance(ask, Pick):
        return _pick(ask, on_change)
    field = _field(ask)
    field.observe(lambda _: on_change(), "value")
    return Control(_labelled(ask, field, _classes(ask)), lambda: field.value)


def _classes(ask: Ask) -> str:
    if isinstance(ask, Switch):
        return "kit-tile kit-tick"
    return "kit-tile" if isinstance(ask, Number) and not ask.slider else "kit-wide"


def _labelled(ask: Ask, field: Any, classes: str) -> Any:
    return parts.box(f"kit-field {classes}", parts.label(ask.label), field)


def _field(ask: Ask) -> Any:
    if isinstance(ask, Switch):
        return w.Checkbox(ask.value, indent=False)
    if isinstance(ask, Words):
        return w.Text(ask.value)
    assert isinstance(ask, Number)
    if ask.slider and ask.whole:
        return w.IntSlider(ask.value, min=ask.low, max=ask.high)
    if ask.slider:
        return w.FloatSlider(ask.value, min=ask.low, max=ask.high, step=0.1, readout_format=".1f")
    # Not bounded: a value out of range gets an explanation, where a bounded box would silently change it.
    return w.FloatText(ask.value, step=1 if ask.whole else None)


def _pick(ask: Pick, on_change: Callable[[], None]) -> Control:
    def options(pick: Pick) -> tuple[tuple[str, str], ...]:
        return tuple((text, option) for option, text in pick.options.items())

    def picked(_: object) -> None:
        on_change()

    def relabel(pick: Pick) -> None:
        field.unobserve(picked, "value")  # new options reset the choice
        with field.hold_sync():
            field.options = options(pick)
            field.value = pick.value
        field.observe(picked, "value")

    field = w.Dropdown(options=options(ask), value=ask.value)
    field.observe(picked, "value")
    return Control(_labelled(ask, field, "kit-wide"), lambda: field.value, relabel=relabel)


def _spot(ask: Spot, on_change: Callable[[], None]) -> Control:
    at = list(ask.value)
    boxes = [w.FloatText(round(value, 2), step=0.1) for value in at]

    def typed(axis: int, change: dict[str, Any]) -> None:
        if change["new"] != at[axis]:
            at[axis] = change["new"]
            on_change()

    def put(to: Point) -> None:
        at[:] = to
        boxes[0].value, boxes[1].value = to

    for axis, box in enumerate(boxes):
        box.observe(partial(typed, axis), "value")
    pair = parts.row(parts.label("across"), boxes[0], parts.label("up"), boxes[1])
    return Control(
        _labelled(ask, pair, "kit-wide kit-dragged" if ask.dragged else "kit-wide"), lambda: tuple(at), put
    )


def _ticks(ask: Ticks, on_change: Callable[[], None]) -> Control:
    ticked = list(ask.value)

    def show() -> None:
        for option, chip in chips.items():
            chip.description = (
                f"{ticked.index(option) + 1}. {option}" if option in ticked and ask.ordered else option
            )
            parts.mark(chip, "kit-on", option in ticked)

    def toggle(option: str) -> None:
        (ticked.remove if option in ticked else ticked.append)(option)
        show()
        on_change()

    chips = {option: parts.button(option, partial(toggle, option), "kit-chip") for option in ask.options}
    show()
    return Control(parts.box("kit-row kit-wide", *chips.values()), lambda: tuple(ticked))

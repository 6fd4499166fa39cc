"""A control for each kind of thing that a ruleset can ask for."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import ipywidgets as w

from kit.panels import parts
from kit.rules.prompts import Ask, Number, Pick, Spot, Switch, Ticks, Words


@dataclass(frozen=True)
class Control:
    widget: Any
    value: Callable[[], Any]


def control(ask: Ask, on_change: Callable[[], None]) -> Control:
    if isinstance(ask, Ticks):
        return _ticks(ask)
    if isinstance(ask, Spot):
        x, y = (w.FloatText(round(value, 1), step=0.1) for value in ask.value)
        pair = parts.row(parts.label("across"), x, parts.label("up"), y)
        return Control(_labelled(ask, pair, "kit-wide"), lambda: (x.value, y.value))
    field = _field(ask)
    field.observe(lambda _: on_change(), "value")
    return Control(_labelled(ask, field, "kit-wide" * isinstance(ask, Words | Pick)), lambda: field.value)


def _labelled(ask: Ask, field: Any, classes: str) -> Any:
    return parts.box(f"kit-field {classes}", parts.label(ask.label), field)


def _field(ask: Ask) -> Any:
    if isinstance(ask, Pick):
        return w.Dropdown(options=[(text, option) for option, text in ask.options.items()], value=ask.value)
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


def _ticks(ask: Ticks) -> Control:
    ticked = list(ask.value)

    def show() -> None:
        for option, chip in chips.items():
            chip.description = f"{ticked.index(option) + 1}. {option}" if option in ticked else option
            parts.mark(chip, "kit-on", option in ticked)

    def toggle(option: str) -> None:
        (ticked.remove if option in ticked else ticked.append)(option)
        show()

    chips = {option: parts.button(option, partial(toggle, option), "kit-chip") for option in ask.options}
    show()
    return Control(parts.box("kit-row kit-wide", *chips.values()), lambda: tuple(ticked))

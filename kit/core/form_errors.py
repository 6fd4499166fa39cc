"""Validation errors for somebody who filled in controls: by each control's label, and never by a field's name."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from kit.core import words
from kit.core.errors import KitError
from kit.core.validation_errors import MOST_TOLD, holder_of, range_of, shown

_NUMBERS = {
    **dict.fromkeys(("float_type", "float_parsing", "finite_number"), "a number"),
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float", "int_parsing_size"), "a whole number"),
}
_LIMITS = {
    "greater_than_equal": ("ge", "at least"),
    "greater_than": ("gt", "more than"),
    "less_than_equal": ("le", "at most"),
    "less_than": ("lt", "less than"),
}


class Fault(NamedTuple):
    key: str  # empty if the fault is in no one field
    label: str  # the field's own, for when no control gives it another
    problem: str  # what follows the label


class BadValues(KitError):
    """A failed validation. Its message names fields, for Python's callers, and `on_screen` names controls."""

    def __init__(self, text: str, faults: tuple[Fault, ...] = ()) -> None:
        super().__init__(text)
        self._faults = faults

    def on_screen(self, labels: Mapping[str, str] | None = None) -> str:
        def told(fault: Fault) -> str:
            label = (labels or {}).get(fault.key) or fault.label
            return f"“{label}” {fault.problem}." if fault.key else f"{fault.problem}."

        return " ".join(dict.fromkeys(map(told, self._faults)))


@contextmanager
def labelled(labels: Mapping[str, str]) -> Iterator[None]:
    """Reword any BadValues raised inside with these controls' labels, keyed by argument name."""
    try:
        yield
    except BadValues as error:
        raise KitError(error.on_screen(labels)) from None


def screen_faults(kind: type[BaseModel], error: ValidationError) -> tuple[Fault, ...]:
    return tuple(_fault(kind, fault) for fault in error.errors(include_url=False)[:MOST_TOLD])


def _fault(kind: type[BaseModel], fault: ErrorDetails) -> Fault:
    path = fault["loc"]
    # A path may go on past its last field, into a list or one arm of a union.
    fields = (
        (path[:end], holder)
        for end in range(len(path), 0, -1)
        if (holder := holder_of(kind, path[:end])) and path[end - 1] in holder.model_fields
    )
    path, holder = next(fields, (path[:1], kind))
    key = str(path[-1])[:60] if path else ""
    if fault["type"] != "value_error":
        return Fault(key, _label(holder, key), _problem(fault, range_of(holder, path)))
    why = fault["msg"].removeprefix("Value error, ").rstrip(".")
    if not isinstance(fault["input"], Mapping | BaseModel):
        return Fault(key, _label(holder, key), why)
    named = re.match(r"'(\w+)' (.*)", why)
    return Fault(named[1], _label(holder, named[1]), named[2]) if named else Fault("", "", why)


def _label(holder: type[BaseModel], key: str) -> str:
    field = holder.model_fields.get(key)
    labels = (each.label for each in (field.metadata if field else ()) if hasattr(each, "label"))
    return next(labels, words.capital(key.replace("_", " ")))


def _problem(fault: ErrorDetails, ends: str) -> str:
    what, limits, given = fault["type"], fault.get("ctx", {}), shown(fault["input"])
    if what in _LIMITS:
        limit, way = _LIMITS[what]
        return f"must be {ends or f'{way} {limits[limit]:,.16g}'}, not {given}"
    if what in _NUMBERS:
        return f"must be {f'{_NUMBERS[what]} {ends}'.strip()}, not {given}"
    if what in ("missing", "string_too_short"):
        return "cannot be empty"
    if what == "string_too_long":
        return f"can have at most {words.count(limits['max_length'], 'letter')}"
    if what == "too_short":
        return f"needs at least {limits['min_length']} to be chosen"
    if what == "too_long":
        return f"can hold at most {limits['max_length']}"
    return f"cannot be {given}"

"""Validation errors in plain words: the key, what it holds, and what it may hold."""

import reprlib
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from kit.core.errors import hint, nearest

MOST_TOLD = 3
Path = Sequence[str | int]
_SHOULD_BE = {
    **dict.fromkeys(("float_type", "float_parsing"), "a number"),
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float", "int_parsing_size"), "a whole number"),
    **dict.fromkeys(("bool_type", "bool_parsing"), "true or false"),
    **dict.fromkeys(("tuple_type", "list_type"), "a list in square brackets"),
    **dict.fromkeys(("dict_type", "model_type"), "keys with their values"),
    "string_type": "text in quotation marks",
}


def in_words(kind: type[BaseModel], data: object, error: ValidationError) -> str:
    faults = error.errors(include_url=False)[:50]
    meant = {
        (*path[:-1], nearest(path[-1], _keys(holder_of(kind, path))))
        for path in (fault["loc"] for fault in faults if fault["type"] == "extra_forbidden")
    }
    # A misspelt key is one fault, though the right one is missing as well.
    faults = [fault for fault in faults if fault["type"] != "missing" or fault["loc"] not in meant]
    return " ".join(_fault(kind, data, fault) for fault in faults[:MOST_TOLD])


def _fault(kind: type[BaseModel], data: object, fault: ErrorDetails) -> str:
    path, what, holder = fault["loc"], fault["type"], holder_of(kind, fault["loc"])
    key = ".".join(str(part + 1 if isinstance(part, int) else part)[:60] for part in path)
    name = f"'{key}'{_whose(data, path)}"
    if what == "extra_forbidden":
        return f"{name} is not known. {hint(path[-1], _keys(holder))}" if holder else f"{name} is not known."
    if what == "missing":
        return f"{name} is missing."
    if what == "string_too_short":
        return f"{name} cannot be empty."
    if what == "too_long" and path:
        return f"{name} can hold at most {fault['ctx']['max_length']}."
    if what == "too_short" and path:
        return f"{name} must hold at least {fault['ctx']['min_length']}."
    why = fault["msg"].removeprefix("Value error, ").removeprefix("Input ").rstrip(".")
    why = f"should be {_SHOULD_BE[what]}" if what in _SHOULD_BE else why
    if ends := range_of(holder, path):
        if what in ("greater_than_equal", "less_than_equal"):
            why = f"must be {ends}"
        elif what in _SHOULD_BE:
            why += f" {ends}"
    if not path or isinstance(fault["input"], Mapping | BaseModel):
        return f"{name}: {why}." if path else f"{why}."
    stop = "" if why.endswith("?") else "."
    return f"{name} is {shown(fault['input'])}: {why[:1].lower()}{why[1:]}{stop}"


def _records(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for inner in get_args(annotation):
        yield from _records(inner)


def holder_of(kind: type[BaseModel], path: Path) -> type[BaseModel] | None:
    """The record that the last key of a path is in."""
    holder: type[BaseModel] | None = kind
    for part in path[:-1]:
        if holder and (field := holder.model_fields.get(str(part))):
            holder = next(_records(field.annotation), None)
    return holder


def _keys(holder: type[BaseModel] | None) -> list[str]:
    return [*holder.model_fields, *getattr(holder, "also_takes", ())] if holder else []


def range_of(holder: type[BaseModel] | None, path: Path) -> str:
    field = holder.model_fields.get(str(path[-1])) if holder and path else None
    limits = field.metadata if field else ()
    ends = [getattr(limit, end) for end in ("ge", "le") for limit in limits if hasattr(limit, end)]
    return f"from {ends[0]:,.16g} to {ends[1]:,.16g}" if len(ends) == 2 else ""


def _whose(data: Any, path: Path) -> str:
    """The name of the unit or piece that a path leads into, which is easier to find than its number."""
    name = None
    for part in path[:-1]:
        try:
            data = data[part]
        except (LookupError, TypeError):
            break
        name = data.get("name", name) if isinstance(data, dict) else name
    return f" ({name})" if isinstance(name, str) and name.isprintable() and 0 < len(name) <= 40 else ""


def shown(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.16g}"  # a number box gives 99.0 for 99
    brief = reprlib.Repr()
    brief.maxstring = brief.maxother = 60
    try:
        return brief.repr(value)[:60]
    except ValueError:  # Python will not write out thousands of digits
        return "far too long"

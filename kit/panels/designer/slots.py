"""A slot as an HTML control, and what was typed into one as a value."""

import re
import unicodedata
from html import escape
from typing import Any

from kit.core.errors import KitError
from kit.rulesets.custom.parts.slots import Slot, Spec

_NUMBER = r"-?(?:\d{1,6}(?:\.\d{0,6})?|\.\d{1,6})"
_UNIT = r"""\s*(?:"|”|''|in|inch|inches|cm|mm|%|\+|°)?"""
_EXAMPLES = {"point": "such as 36, 24", "points": "such as (12, 6) (36, 24)", "turns": "such as 2, 4"}


def control(slot: Slot, address: str, unit: str, typed: str | None = None, wrong: bool = False) -> str:
    """`unit` is the mission's measure. `typed` is text that was refused, which stays for mending."""
    spec = slot.spec
    names = f'data-set="{address}" aria-label="{escape(spec.label)}" title="{escape(spec.label)}"'
    classes = "kit-slot kit-wrong" if wrong or typed is not None else "kit-slot"
    if spec.type == "switch":
        return f'<input type="checkbox" {names}{" checked" if slot.value else ""}>'
    if spec.type in ("choice", "reference"):
        listed = (
            {slot.value: slot.shown} | dict(slot.options) if slot.value not in slot.options else slot.options
        )
        options = "".join(
            f'<option value="{escape(value)}"{" selected" if value == slot.value else ""}>{escape(told)}</option>'
            for value, told in listed.items()
        )
        box = f"<select {names}>{options}</select>"
        return f'<span class="{classes} kit-pick"><span>{escape(slot.shown)}</span>{box}</span>'
    text = escape(as_typed(slot) if typed is None else typed)
    if spec.type in ("whole", "number"):
        after = escape(unit if spec.unit == "length" else spec.unit)
        keys = ' inputmode="decimal"' if spec.low >= 0 else ""
        box = f'<input size="1" value="{text}" {names}{keys} autocomplete="off">'
        return (
            f'<label class="{classes}"><span class="kit-sized" data-text="{text}">{box}</span>{after}</label>'
        )
    hint = escape(_EXAMPLES.get(spec.type, spec.label.lower()))
    box = f'<textarea rows="1" cols="1" placeholder="{hint}" spellcheck="false" {names}>{text}</textarea>'
    return f'<label class="{classes}"><span class="kit-sized" data-text="{text or hint}">{box}</span></label>'


def as_typed(slot: Slot) -> str:
    match slot.spec.type:
        case "whole" | "number":
            return f"{slot.value:g}"
        case "point" | "points":
            points = [slot.value] if slot.spec.type == "point" else slot.value
            return " ".join(f"({x:g}, {y:g})" for x, y in points)
        case "turns":
            return ", ".join(map(str, slot.value))
    return str(slot.value)


def value_of(spec: Spec, typed: Any) -> Any:
    """What a control's content means. The block itself checks the value."""
    if spec.type in ("switch", "choice", "reference", "text"):
        return typed
    text = unicodedata.normalize("NFKC", str(typed)[:1000]).replace("\u2212", "-").strip()
    if spec.type in ("whole", "number"):
        return _number(spec, text)
    rest = re.sub(rf"{_NUMBER}{_UNIT}|and|[\s,;()\[\]&]", "", text)
    numbers = [float(each) for each in re.findall(_NUMBER, text)]
    if spec.type == "turns":
        if rest or not all(n.is_integer() and spec.low <= n <= spec.high for n in numbers):
            raise KitError(f"“{spec.label}” needs turns from 1 to {spec.high:g}, {_EXAMPLES['turns']}.")
        return tuple(sorted(set(map(int, numbers))))
    if rest or len(numbers) % 2 or (spec.type == "point" and len(numbers) != 2):
        raise KitError(f"“{spec.label}” needs a distance east and then north, {_EXAMPLES[spec.type]}.")
    points = tuple(zip(numbers[::2], numbers[1::2], strict=True))
    return points[0] if spec.type == "point" else points


def _number(spec: Spec, text: str) -> float:
    found = re.fullmatch(rf"({_NUMBER}){_UNIT}", re.sub(r",(\d\d?)(?!\d)", r".\1", text) or "0")
    number = float(found[1]) if found else None
    if number is None or not spec.low <= number <= spec.high or (spec.type == "whole" and number % 1):
        kind = "a whole number" if spec.type == "whole" else "a number"
        raise KitError(f"“{spec.label}” must be {kind} from {spec.low:g} to {spec.high:g}.")
    return int(number) if spec.type == "whole" else number

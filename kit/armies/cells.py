"""A unit's described fields as a spreadsheet's columns, and each value as the text of a cell."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache
from typing import Any

from kit.core import words
from kit.core.errors import KitError
from kit.core.text import as_cell, from_cell, plain, tidy
from kit.display.prompts import Ask, Number, Pick, Switch, asks_for
from kit.rules.position import Unit
from kit.rules.settings import abouts

_YES, _NO = ("yes", "y", "true", "t", "1", "x", "on", "✓", "✔"), ("no", "n", "false", "f", "0", "-", "off")
_ALSO = {
    "points": ("pts", "cost"),
    "move": ("mv", "speed"),
    "crew": ("cp",),
    "assault": ("ap",),
    "point_defence": ("pd", "point defense"),
}


@dataclass(frozen=True)
class Column:
    ask: Ask  # its control, which knows the field's name, label, type and range
    default: Any  # None if a unit must state it
    spellings: frozenset[str]

    @property
    def label(self) -> str:
        return self.ask.label

    def shown(self, value: Any) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(self.ask, Pick):
            return self.ask.options.get(value, str(value))
        return str(value).removesuffix(".0") if isinstance(value, float) else str(value)

    def told(self, value: Any) -> str:
        """The label with a value, such as "Scout", "Base 40 mm" or "Bought as: HQ"."""
        if value is True:
            return self.label
        if not isinstance(self.ask, Number):
            return f"{self.label}: {self.shown(value)}"
        label, _, unit = self.label.removesuffix(")").partition(" (")
        return f"{label} {self.shown(value)} {unit}".replace(" inches", '"').strip()

    def written(self, value: Any) -> str:
        text = self.shown(value)
        return as_cell(text) if isinstance(value, str) else text

    def read(self, text: str, decimal_mark: str = "") -> Any:
        """A cell's value. `decimal_mark` is the one that the file is known to use."""
        if not (text := text.strip()) and self.default != "":
            raise KitError(f"{self.label} is empty.")
        if isinstance(self.ask, Number):
            return self._number(self.ask, text, decimal_mark)
        if isinstance(self.ask, Switch):
            if text.casefold() not in _YES + _NO:
                raise self._wrong(text, "it must be yes or no")
            return text.casefold() in _YES
        if isinstance(self.ask, Pick):
            # Its own spelling first, in case two options differ only in their marks.
            for option, name in sorted(self.ask.options.items(), key=lambda each: text not in each):
                if plain(text).removesuffix("s") in (
                    plain(each).removesuffix("s") for each in (option, name)
                ):
                    return option
            raise self._wrong(text, f"it must be {words.listed(self.ask.options.values(), 'or')}")
        return from_cell(text)

    def _number(self, ask: Number, text: str, decimal_mark: str) -> float:
        bare = unicodedata.normalize("NFKC", text[:100].replace("″", '"')).casefold().replace("−", "-")
        bare = re.sub(r'^[x×]\s*|\s*(mm|"|”|in|inches|pts?\.?|points?|models?|[x×])$', "", bare)
        if re.fullmatch(r"[1-9]\d{0,2}(\s\d{3}|,\d{3}(?=\.)|\.\d{3}(?=,))([.,]\d+)?", bare):
            bare = re.sub(r"\D", "", bare, count=1)  # its thousands are marked, beyond doubt
        elif (either := re.fullmatch(r"[1-9]\d{0,2}([.,])\d{3}", bare)) and either[1] != decimal_mark:
            whole, part = bare.replace(either[1], ""), float(bare.replace(",", "."))
            raise self._wrong(text, f"that could be {whole} or {part:g}. Write it with no mark for thousands")
        if not re.fullmatch(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d{1,3})?", bare):
            raise self._wrong(text, "it must be a number")
        number = float(bare.replace(",", "."))
        if not ask.low <= number <= ask.high or (ask.whole and not number.is_integer()):
            span = f"from {ask.low:g} to {ask.high:g}"
            raise self._wrong(
                text, f"it must be a whole number {span}" if ask.whole else f"it must be {span}"
            )
        return int(number) if ask.whole else number

    def _wrong(self, text: str, why: str) -> KitError:
        return KitError(f"{self.label} is '{tidy(text, 40)}': {why}.")


@cache
def columns(kind: type[Unit], sides: tuple[str, ...]) -> dict[str, Column]:
    """A unit's columns, by field: the name, the side, and then whatever else the unit describes."""
    fields = kind.model_fields
    required = {name: fields[name].annotation for name in abouts(kind) if fields[name].is_required()}
    blanks = {
        name: False if held is bool else 0 if held in (int, float) else "" for name, held in required.items()
    }
    first, *rest = asks_for(kind, blanks)
    found = {}
    for ask in (first, Pick("side", "Side", sides[0], {side: side.title() for side in sides}), *rest):
        names = (ask.name, ask.label, ask.label.partition("(")[0], *_ALSO.get(ask.name, ()))
        default = None if fields[ask.name].is_required() else fields[ask.name].default
        found[ask.name] = Column(ask, default, frozenset(map(plain, names)))
    return found

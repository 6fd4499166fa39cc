"""Fields that describe themselves, so that one definition gives the checks, the editor's controls and the schema."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, StringConstraints, ValidationInfo, field_validator

from kit.core.errors import hint
from kit.core.frozen import Frozen
from kit.core.text import plain

MOST_TURNS, LONGEST, MOST_POINTS = 30, 400, 1000
SINGLE_DICE = {"D6": 6, "D3": 3, "D8": 8, "D10": 10, "D12": 12, "D20": 20}
Type = Literal["whole", "number", "choice", "reference", "switch", "text", "point", "points", "turns"]
Unit = Literal["", "length", "%", "+", "mm", "°"]  # "length" is the mission's own measure; "+" is a roll
# What a reference names. A "landmark" is any place but a zone.
Refers = Literal["", "side", "place", "landmark", "tag", "objectives", "map", "event"]


def one_paragraph(text: str) -> str:
    text = unicodedata.normalize("NFC", text)
    return " ".join("".join(c if c.isprintable() or c in "\u200c\u200d" else " " for c in text).split())


Text = Annotated[str, StringConstraints(max_length=300), AfterValidator(one_paragraph)]
Paragraph = Annotated[str, StringConstraints(max_length=2000), AfterValidator(one_paragraph)]
Word = Annotated[str, StringConstraints(max_length=60), AfterValidator(one_paragraph)]
Title = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=30), AfterValidator(one_paragraph)
]
Turns = tuple[Annotated[int, Field(ge=1, le=MOST_TURNS)], ...]


@dataclass(frozen=True)
class Spec:
    """What a field may hold, in any mission."""

    type: Type
    label: str
    low: float = 0
    high: float = 0
    unit: Unit = ""
    choices: Mapping[str, str] = field(default_factory=dict, hash=False)  # for a reference, those it adds
    refers: Refers = ""
    setting: bool = False  # variants and sweeps may change it


@dataclass(frozen=True)
class Slot:
    """A field of one block of one mission."""

    name: str
    spec: Spec
    value: Any
    shown: str  # the value as the sentence reads it
    options: Mapping[str, str] = field(default_factory=dict, hash=False)  # each value, as it would read


def _field(spec: Spec, default: object, **limits: Any) -> Any:
    info = Field(default, title=spec.label, **limits)
    info.metadata.append(spec)
    return info


def whole(label: str, low: int, high: int, default: int, unit: Unit = "", setting: bool = True) -> Any:
    return _field(Spec("whole", label, low, high, unit, setting=setting), default, ge=low, le=high)


def amount(label: str, low: float, high: float, default: float, unit: Unit = "", setting: bool = True) -> Any:
    return _field(Spec("number", label, low, high, unit, setting=setting), default, ge=low, le=high)


def length(label: str, default: float = 0) -> Any:
    return amount(label, 0, LONGEST, default, "length")


def choice(label: str, choices: Mapping[str, str], default: str = "") -> Any:
    """One of a few words, each with how it reads. The default is the first, unless one is given."""
    spec = Spec("choice", label, choices=choices)
    return _field(spec, default or next(iter(choices)), json_schema_extra={"enum": list(choices)})


def reference(label: str, refers: Refers, default: str, also: Mapping[str, str] | None = None) -> Any:
    """The name of something else in the mission, or one of `also`."""
    return _field(Spec("reference", label, choices=also or {}, refers=refers), default)


def flag(label: str, default: bool = False, setting: bool = False) -> Any:
    return _field(Spec("switch", label, setting=setting), default)


def text(label: str, default: str = "") -> Any:
    return _field(Spec("text", label), default)


def point(label: str, default: tuple[float, float]) -> Any:
    return _field(Spec("point", label), default)


def points(label: str, most: int) -> Any:
    return _field(Spec("points", label, high=most), (), max_length=most)


def turn_list(label: str) -> Any:
    return _field(Spec("turns", label, 1, MOST_TURNS), (), max_length=MOST_TURNS)


def same_word(typed: str, known: Mapping[str, str]) -> str | None:
    """The known word that `typed` is, whatever its capitals, spaces and hyphens."""
    if typed in known:
        return typed
    return next((word for word in known if plain(word) == plain(typed) != ""), None)


class Slotted(Frozen):
    """A record whose fields each have a Spec."""

    @classmethod
    def specs(cls) -> dict[str, Spec]:
        return _specs(cls)

    @field_validator("*", mode="before")
    @classmethod
    def _as_people_type_it(cls, value: Any, info: ValidationInfo) -> Any:
        if not (spec := cls.specs().get(info.field_name or "")):
            return value
        if spec.type == "choice":
            if not (isinstance(value, str) and (word := same_word(value, spec.choices))):
                raise ValueError(f"that is not known. {hint(value, spec.choices)}")
            return word
        if spec.type in ("whole", "number") and isinstance(value, bool):
            raise ValueError("should be a number")
        if spec.unit in ("+", "%") and isinstance(value, str):
            return value.strip().removesuffix(spec.unit)
        if spec.type == "turns" and isinstance(value, int):
            return (value,)
        listed = isinstance(value, list | tuple)
        if spec.type == "points" and listed and value and isinstance(value[0], int | float):
            return (value,)
        if spec.type == "text" and listed and all(isinstance(each, str) for each in value):
            return ", ".join(value)
        return value


@cache
def _specs(kind: type[Slotted]) -> dict[str, Spec]:
    fields = kind.model_fields.items()
    return {name: spec for name, info in fields for spec in info.metadata if isinstance(spec, Spec)}

"""The top of a mission's file: its words, its two sides and its table."""

import unicodedata
from typing import Annotated, Self

from pydantic import AfterValidator, Field, StringConstraints, model_validator

from kit.rules.geometry import MM_PER_INCH
from kit.rulesets.custom.parts.slots import (
    LONGEST,
    Paragraph,
    Slotted,
    Text,
    amount,
    choice,
    one_paragraph,
    text,
)

EDGES = {edge: edge for edge in ("south", "west", "north", "east")}
OPPOSITE = {"south": "north", "north": "south", "west": "east", "east": "west"}
_RESERVED = "both either nobody table umpire draw own enemy example width depth measured"
_Side = Annotated[
    str,
    StringConstraints(strip_whitespace=True, to_lower=True, min_length=1, max_length=16),
    AfterValidator(lambda side: unicodedata.normalize("NFC", side)),
]
_Title = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=80), AfterValidator(one_paragraph)
]


class Header(Slotted):
    title: _Title = text("Title", "My mission")
    game: Text = text("Game", "any wargame")
    credit: Text = text("Credit")
    story: Paragraph = text("Story")
    goal: Paragraph = text("How to win, if not in the rules' own words")
    sides: tuple[_Side, _Side] = Field(default=("blue", "red"), title="Sides")
    width: float = amount("Width", 12, LONGEST, 72, "length", setting=False)
    depth: float = amount("Depth", 12, LONGEST, 48, "length", setting=False)
    measure: str = choice("Lengths are in", {"inches": "inches", "centimetres": "centimetres"})
    edge: str = choice("The first side's edge", EDGES)

    @model_validator(mode="before")
    @classmethod
    def _short_measures(cls, data: object) -> object:
        short = {"cm": "centimetres", "centimeters": "centimetres", "in": "inches", "inch": "inches"}
        if isinstance(data, dict) and (meant := short.get(str(data.get("measure")).lower())):
            return data | {"measure": meant}
        return data

    @model_validator(mode="after")
    def _sides_can_be_told_apart(self) -> Self:
        if self.sides[0] == self.sides[1]:
            raise ValueError("'sides' must be two different names")
        for side in self.sides:
            if side in _RESERVED.split():
                raise ValueError(
                    f"'sides' has '{side}', which the kit uses for something else. Choose another"
                )
            if not all(letter in " -" or unicodedata.category(letter)[0] in "LMN" for letter in side):
                raise ValueError(f"'sides' has {side!r}: use only letters, digits, spaces and hyphens")
        return self

    @property
    def per_inch(self) -> float:
        return 1 if self.measure == "inches" else MM_PER_INCH / 10

    @property
    def unit(self) -> str:
        return '"' if self.measure == "inches" else "cm"

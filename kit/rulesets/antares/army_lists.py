"""How an Antares spreadsheet writes a unit's profile, where a cell is more than one number."""

import re

from kit.core.text import tidy
from kit.rules.army_lists import Armies
from kit.rules.settings import abouts
from kit.rulesets.antares.rules.squad import Squad

_FOR_THE_MODEL = (
    "acc",
    "gun_range",
    "shots",
    "sv",
)  # only computer games use these, so they never stop a list
_FIGURE = re.compile(r"(?<![\d.,+−-])\d{1,3}(?![\d+]|[.,]\d)")
_DICED = re.compile(r"(?i)d\d")


def figure(field: str, cell: str) -> tuple[int, str] | None:
    """The figure in a cell such as "5(7)", "20/30/50" or "RF 2", and a sentence that says so."""
    about, figures = abouts(Squad).get(field), [int(each) for each in _FIGURE.findall(cell)]
    if not about or re.fullmatch(r"[-+−\d.,]+(?<!\+)", cell):  # one plain number is the sheet's to judge
        return None
    given = f"{about.label} is '{tidy(cell, 40)}'"
    if field == "res" and re.fullmatch(r"\d+\s*\(\d+\)", cell) and len(figures) == 2:
        return figures[1], f"{given}, which is taken as {figures[1]} with armour."
    if field not in _FOR_THE_MODEL:
        return None
    if figures and figures[0] <= about.high and not _DICED.search(cell):
        return figures[0], f"{given}, so its first figure is taken: {figures[0]}."
    usual = Squad.model_fields[field].default
    return usual, f"{given}, which the kit cannot use, so it is {usual}."


ARMIES = Armies(
    figure=figure, also_called={"move": "m", "gun_range": "effective effectiverange", "sv": "strikevalue"}
)

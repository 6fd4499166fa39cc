"""Reading an army from a file in any format that its scenario knows, and saving one."""

import codecs
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from kit.armies import sheet
from kit.armies.draft import A_GAME, Draft
from kit.core import words
from kit.core.arguments import file_path, instance
from kit.core.errors import KitError
from kit.core.files import as_text, save_file, start_of, too_large
from kit.play.game import Game
from kit.rules.army_lists import Format
from kit.scenario.definition import Scenario

TEXT = ".txt"  # never read, but let through to be told which export to use
_POINTS = re.compile(rb"\d ?(pts?|points)\b|\w [(\[]\d{1,4}[)\]]|total ?: ?\d|^\+\+", re.I)


def endings(scenario: Scenario) -> list[str]:
    return [*(ending for each in scenario.rules.armies.formats for ending in each.endings), *sheet.ENDINGS]


def most_bytes(scenario: Scenario) -> int:
    return max([sheet.MOST_BYTES, *(each.most_bytes for each in scenario.rules.armies.formats)])


def format_of(scenario: Scenario, name: str) -> Format | None:
    """The ruleset's own format for a file name, or None for CSV."""
    return next((each for each in scenario.rules.armies.formats if name.lower().endswith(each.endings)), None)


@contextmanager
def naming_file(name: str) -> Iterator[None]:
    """Name the file in whatever goes wrong."""
    try:
        yield
    except KitError as error:
        raise KitError(f"{name}: {error}") from None


def sheet_text(content: bytes, name: str) -> str:
    if len(content) > sheet.MOST_BYTES:
        raise too_large(name, sheet.MOST_BYTES)
    try:
        return as_text(content, name)
    except KitError:
        raise KitError(
            f'{name} is not UTF-8 text. In your spreadsheet, save it again as "CSV UTF-8".'
        ) from None


def is_pasted(content: bytes) -> bool:
    """Whether it looks like a list builder's text: points in brackets or after a figure, and no XML or JSON."""
    start = content[:20_000].removeprefix(codecs.BOM_UTF8).lstrip()
    return not re.match(rb'PK|<(?!!doctype html|html)|\{|\[\s*[{"]', start, re.I) and bool(
        _POINTS.search(start)
    )


def which_export(scenarios: Iterable[Scenario]) -> str:
    """What to do with a list that is only text."""
    exports = [each.export for scenario in scenarios for each in scenario.rules.armies.formats if each.export]
    sheet_too = (
        f"{'Or put' if exports else 'Put'} it in a spreadsheet, with Unit, Role, Qty and Pts as headings,"
    )
    told = ["The kit cannot read a list that was copied as text.", *exports, sheet_too]
    return " ".join([*told, 'and save that as "CSV UTF-8".'])


def _wrong_ending(scenario: Scenario, name: str, content: bytes) -> KitError:
    if name.lower().endswith(TEXT) or is_pasted(content):
        return KitError(f"{name}: {which_export([scenario])}")
    known = words.listed(endings(scenario), "or")
    told = f"{name} is not a list for {scenario.title}, which reads {known} files."
    is_workbook = name.lower().endswith((".xlsx", ".xls", ".ods", ".numbers"))
    return KitError(f"{told} Save a spreadsheet as CSV first." if is_workbook else told)


def from_bytes(scenario: Scenario, name: str, content: bytes) -> Draft:
    if not name.lower().endswith(tuple(endings(scenario))):
        raise _wrong_ending(scenario, name, content)
    own = format_of(scenario, name)
    if own and len(content) > own.most_bytes:
        raise too_large(name, own.most_bytes)
    text = "" if own else sheet_text(content, name)
    with naming_file(name):
        if not content.strip():
            raise KitError("It is empty.")
        try:
            reading = own.read(content) if own else sheet.read(text, scenario)
        except KitError as error:
            if (own.export if own else isinstance(error, sheet.NoHeader)) and is_pasted(content):
                raise KitError(which_export([scenario])) from None
            raise
        if not reading.entries:
            raise KitError(" ".join(["It lists no units.", *reading.left_out]))
    return Draft(scenario, name, reading)


def _side(scenario: Scenario, side: object) -> str:
    named = instance("side", side, str, words.listed(map(repr, scenario.sides), "or"))
    return str(sheet.columns_of(scenario)["side"].read(named))


def read_army(scenario: Scenario, path: str | os.PathLike[str], side: str | None = None) -> Draft:
    """A roster, squad or CSV list, ready to print or to `join` a game. `side` takes all of its units."""
    instance("scenario", scenario, Scenario, 'a scenario, such as kit.load("evacuation")')
    file = file_path(path)
    draft = from_bytes(scenario, file.name, start_of(file, most_bytes(scenario)))
    if side is not None:
        draft.give_to(_side(scenario, side))
    return draft


def to_bytes(game: Game, side: str | None = None) -> bytes:
    """A side's units as CSV, from the public view, so that it holds no secret."""
    view = game.view()
    return sheet.written(
        game.scenario, view.units if side is None else view.force(_side(game.scenario, side))
    )


def save_army(game: Game, path: str | os.PathLike[str], side: str | None = None) -> None:
    """Write one side's units, or both sides', as CSV."""
    save_file(path, to_bytes(instance("game", game, Game, A_GAME), side), "list")

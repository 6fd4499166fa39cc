"""Any scenario's forces as CSV: a row for each unit, and a column for each of its described fields."""

import csv
import io
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any

from kit.armies.cells import Column, columns
from kit.rules import words
from kit.rules.armies import Entry, Reading, check_count, plain, some, tidy
from kit.rules.errors import KitError, unknown
from kit.rules.position import Unit
from kit.scenario import Scenario, bundled, load

ENDINGS, MOST_BYTES, MOST_COLUMNS, LAST_HEADER_LINE = (".csv", ".tsv"), 1_000_000, 100, 50
SCENARIO = "Scenario"
_DECIMAL_MARKS = {",": ".", ";": ",", "\t": ""}  # by what separates the cells
Row = dict[int, str]  # its filled cells, by their place


def columns_of(scenario: Scenario) -> dict[str, Column]:
    return columns(scenario.rules.listed, scenario.sides)


def written(scenario: Scenario, units: Iterable[Unit]) -> bytes:
    """With a byte-order mark, without which Excel garbles accents."""
    text, fields = io.StringIO(newline=""), columns_of(scenario)
    writer = csv.writer(text)
    writer.writerow([*(column.label for column in fields.values()), SCENARIO])
    for unit in units:
        writer.writerow([*(c.written(getattr(unit, name)) for name, c in fields.items()), scenario.ruleset])
    return text.getvalue().encode("utf-8-sig")


def _rows(text: str, separator: str, strict: bool = True) -> Iterator[tuple[int, Row]]:
    """Each row that is not empty, with the line that it starts on."""
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict
    )
    line = 1
    try:
        for cells in reader:
            if any(cells) and (row := {at: cell.strip() for at, cell in enumerate(cells) if cell.strip()}):
                if len(row) > MOST_COLUMNS:
                    raise KitError(f"Line {line} has too many columns: the limit is {MOST_COLUMNS}.")
                yield line, row
            line = reader.line_num + 1
    except csv.Error as error:
        raise KitError(f"Line {line} cannot be read as CSV. Check its quotation marks: {error}.") from None


@dataclass(frozen=True)
class _Header:
    separator: str
    line: int
    cells: Row
    fields: dict[int, str]  # the field in each column that the scenario knows


def _header(text: str, scenario: Scenario) -> _Header:
    """Of the first rows, cut at each kind of separator, the one that names the most columns."""
    known = {spelling: name for name, column in columns_of(scenario).items() for spelling in column.spellings}
    known[plain(SCENARIO)] = SCENARIO
    if not text.strip():
        raise KitError("It is empty.")
    top, found = "".join(islice(io.StringIO(text, newline=""), LAST_HEADER_LINE)), []
    for separator in _DECIMAL_MARKS:
        for line, row in _rows(top, separator, strict=False):
            fields = {at: known[plain(cell)] for at, cell in row.items() if plain(cell) in known}
            if "name" in fields.values():
                found.append(_Header(separator, line, row, fields))
    if not found:
        raise KitError(
            f"It has no header with a Name column in its first {LAST_HEADER_LINE} lines. "
            "A row must name the columns, such as Name, Side, Models and Points."
        )
    return max(found, key=lambda header: len(set(header.fields.values())))


def _body(text: str, header: _Header) -> list[tuple[int, Row]]:
    rows = []
    for line, row in _rows(text, header.separator):
        if line > header.line and row != header.cells:
            rows.append((line, row))
            check_count(len(rows))
    return rows


def _cells_under(field: str, header: _Header, rows: list[tuple[int, Row]]) -> list[str]:
    return [row[at] for at, name in header.fields.items() if name == field for _, row in rows if at in row]


def _stated(header: _Header, rows: list[tuple[int, Row]]) -> Scenario | None:
    """The scenario that its Scenario column names."""
    said = {plain(cell): cell for cell in _cells_under(SCENARIO, header, rows)}
    if len(said) > 1:
        raise KitError(f"Its Scenario column names more than one: {some(map(tidy, said.values()))}.")
    for spelling, cell in said.items():
        for name in bundled():
            if spelling.removeprefix("the") == plain(name):
                return load(name)
        raise unknown("scenario", tidy(cell), bundled())
    return None


def scenarios_for(text: str) -> list[Scenario]:
    """The scenario that a file states, or else those that know most of its columns, and then of its sides."""
    fits, rows = [], None
    for scenario in map(load, bundled()):
        header = _header(text, scenario)
        rows = _body(text, header) if rows is None else rows
        if stated := _stated(header, rows):
            return [stated]
        sides = {plain(side).removesuffix("s") for side in scenario.sides}
        told = sum(plain(cell).removesuffix("s") in sides for cell in _cells_under("side", header, rows))
        fits.append(((not _lacking(scenario, header), len(header.fields), told), scenario))
    best = max(fit for fit, _ in fits)
    return [scenario for fit, scenario in fits if fit == best]


def _lacking(scenario: Scenario, header: _Header) -> list[str]:
    absent = (c for name, c in columns_of(scenario).items() if name not in (*header.fields.values(), "side"))
    return [column.label for column in absent if column.default is None]


def read(text: str, scenario: Scenario) -> Reading:
    header, fields = _header(text, scenario), columns_of(scenario)
    rows, present = _body(text, header), list(header.fields.values())
    stated, guessed, sides = _stated(header, rows), [], {}
    if stated and stated.ruleset != scenario.ruleset:
        if stated.game != load(scenario.ruleset).game:
            raise KitError(f"It is a list for {stated.title}, so open it in that scenario's notebook.")
        sides = dict(zip(stated.sides, scenario.sides, strict=True))
        swaps = words.listed(f"its {old} is taken as {new}" for old, new in sides.items())
        guessed.append(f"It was saved from {stated.title}: {swaps}.")
    if twice := [tidy(header.cells[at]) for at, name in header.fields.items() if present.count(name) > 1]:
        raise KitError(f"On line {header.line}, two columns mean the same: {words.listed(twice[:2])}.")
    if lacking := _lacking(scenario, header):
        raise KitError(f"It has no column for {words.listed(lacking, 'or')}, which {scenario.title} needs.")
    if usual := [
        f"{c.label}: {c.shown(c.default)}" for n, c in fields.items() if n not in (*present, "side")
    ]:
        guessed.append(f"Where it has no column, every unit has the usual value. {'; '.join(usual)}.")
    above = [tidy(" ".join(row.values())) for line, row in _above(text, header)]
    others = [tidy(cell) for at, cell in header.cells.items() if at not in header.fields]
    left_out = [f"Above the header: {some(above)}."] * bool(above)
    left_out += [f"Columns that {scenario.title} has no use for: {some(others)}."] * bool(others)
    entries = [_entry(fields, header, line, row, sides) for line, row in rows]
    return Reading("a CSV list", entries, guessed, left_out)


def _above(text: str, header: _Header) -> Iterator[tuple[int, Row]]:
    for line, row in _rows(text, header.separator):
        if line >= header.line:
            return
        if not row[min(row)].lower().startswith("sep="):  # Excel's own hint
            yield line, row


def _entry(fields: dict[str, Column], header: _Header, line: int, row: Row, sides: dict[str, str]) -> Entry:
    if stray := [cell for at, cell in row.items() if at > max(header.cells)]:
        raise KitError(
            f"Line {line} has more cells than the header: '{tidy(stray[0], 40)}' is in no column. "
            f"Name its column, or put quotation marks round any cell that holds {header.separator!r}."
        )
    details: dict[str, Any] = {}
    guesses = {}
    for at, name in header.fields.items():
        if column := fields.get(name):
            cell = "" if column.default is not None and row.get(at) in ("-", "–") else row.get(at, "")
            details[name] = cell = sides.get(plain(cell), cell) if name == "side" else cell
            with suppress(KitError):  # a cell that cannot be read stays as it is, to be corrected
                details[name] = column.read(cell, _DECIMAL_MARKS[header.separator])
            if not cell and column.default is not None:
                details[name] = column.default
                if column.default is not False:
                    guesses[name] = f"{column.label} is empty, so it is {column.shown(column.default)}."
    left_out = ""
    if plain(row[min(row)]) in ("total", "totals", "subtotal", "sum") and not details.get("side"):
        left_out = "It looks like a row of totals."
    elif not details["name"] and not details.get("side"):
        left_out = f"Line {line} has no name, so it does not look like a unit."
    elif len(row) == 1 and len(header.fields) > 2:
        left_out = "It has one cell, so it looks like a note."
    if left_out:
        details["name"], guesses = details["name"] or row[min(row)], {}
    unused = tuple(tidy(cell) for at, cell in row.items() if at not in header.cells)
    return Entry(details, guesses, unused, left_out, line)

"""Any scenario's forces as CSV: a row for each unit, and a column for each of its described fields."""

import csv
import io
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from kit.armies.cells import Column, columns
from kit.armies.sheet_rows import COPIES, DECIMAL_MARKS, EACH, ROLE, SCENARIO, TOTAL, Header, Row, RowReader
from kit.core import words
from kit.core.errors import KitError, unknown
from kit.core.text import plain, tidy
from kit.rules.army_lists import Entry, Reading, check_count, some
from kit.rules.position import Unit
from kit.rulesets.custom import templates
from kit.rulesets.custom.mission_file import CUSTOM
from kit.scenario.definition import Scenario, bundled, from_mission, load, ruleset_names

ENDINGS, MOST_BYTES, MOST_COLUMNS, LAST_HEADER_LINE = (".csv", ".tsv"), 1_000_000, 100, 50
# What people call a column in their own sheets. The kit's own name for it wins, and then the first of these.
_ALSO = {
    "name": "unitname unit units squad ship pilot",
    "size": "modelcount numberofmodels noofmodels unitsize squadsize figures qty quantity count",
    "points": "pointscost pointcost ptscost point pt",
    ROLE: "role battlefieldrole forceorg foc category class type unittype",
    EACH: "ptseach pointseach costeach each ptspermodel pointspermodel costpermodel ptsmodel pointsmodel ppm",
    TOTAL: "totalpoints totalpts totalcost total linetotal subtotal",
}


class NoHeader(KitError):
    """The text may not be a spreadsheet at all."""


def columns_of(scenario: Scenario) -> dict[str, Column]:
    return columns(scenario.rules.listed, scenario.sides)


def written(scenario: Scenario, units: Iterable[Unit]) -> bytes:
    """The units as CSV, with a byte-order mark, without which Excel garbles accents."""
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


def _fields(row: Row, scenario: Scenario) -> dict[int, str]:
    """The field in each column, if this row is the header."""
    own = columns_of(scenario)
    known = {spelling: name for name, column in own.items() for spelling in column.spellings}
    known[plain(SCENARIO)] = SCENARIO
    cells = {at: plain(cell) for at, cell in row.items()}
    fields = {at: known[cell] for at, cell in cells.items() if cell in known}
    for name, spellings in {**_ALSO, **scenario.rules.armies.also_called}.items():
        if name in ("points", EACH, TOTAL) and "points" not in own:
            continue
        free = (at for also in spellings.split() for at in cells if cells[at] == also and at not in fields)
        if name not in fields.values() and (at := next(free, None)) is not None:
            fields[at] = COPIES if name == "size" and name not in own else name
    return fields


def _header(text: str, scenario: Scenario) -> Header:
    """Of the first rows, cut at each kind of separator, the one that names the most columns."""
    if not text.strip():
        raise KitError("It is empty.")
    top, found = "".join(islice(io.StringIO(text, newline=""), LAST_HEADER_LINE)), []
    for separator in DECIMAL_MARKS:
        for line, row in _rows(top, separator, strict=False):
            if "name" in (fields := _fields(row, scenario)).values():
                found.append(Header(separator, line, row, fields))
    if not found:
        raise NoHeader(
            f"It has no header with a Name or Unit column in its first {LAST_HEADER_LINE} lines. "
            "A row must name the columns, such as Unit, Role, Qty and Pts."
        )
    return max(found, key=lambda header: len(set(header.fields.values())))


def _body(text: str, header: Header) -> list[tuple[int, Row]]:
    rows = []
    for line, row in _rows(text, header.separator):
        if line > header.line and row != header.cells:
            rows.append((line, row))
            check_count(len(rows))
    return rows


def _cells_under(field: str, header: Header, rows: list[tuple[int, Row]]) -> list[str]:
    return [row[at] for at, name in header.fields.items() if name == field for _, row in rows if at in row]


def _any_mission(header: Header, rows: list[tuple[int, Row]]) -> Scenario:
    """A list for a custom mission suits any, so it is checked against a blank one with the list's own sides."""
    blank = templates.blank()
    named = dict.fromkeys(cell.strip().lower() for cell in _cells_under("side", header, rows))
    with suppress(KitError):
        blank = blank.headed(sides=[*dict.fromkeys([*named, *blank.sides])][:2])
    return from_mission(blank.headed(title="a custom mission"))


def _stated(header: Header, rows: list[tuple[int, Row]]) -> Scenario | None:
    """The scenario that its Scenario column names."""
    said = {plain(cell): cell for cell in _cells_under(SCENARIO, header, rows)}
    if len(said) > 1:
        raise KitError(f"Its Scenario column names more than one: {some(map(tidy, said.values()))}.")
    for spelling, cell in said.items():
        for name in bundled():
            if spelling.removeprefix("the") == plain(name):
                return load(name)
        for name in ruleset_names():
            if spelling == plain(name):
                return _any_mission(header, rows) if name == CUSTOM else load(name)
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
        named = [header.named(row) for _, row in rows]
        inferred = [scenario.rules.armies.infer(cells["name"], cells.get(ROLE, "")) for cells in named]
        needs, lacking = _lacking(scenario, header, []), _lacking(scenario, header, inferred)
        # Names and roles that it recognises count for more than a column.
        knows = bool(needs) or any(each.details and not each.guesses for each in inferred)
        fits.append(((not lacking, len(header.fields) + 2 * knows, told), scenario))
    best = max(fit for fit, _ in fits)
    return [scenario for fit, scenario in fits if fit == best]


def _lacking(scenario: Scenario, header: Header, entries: list[Entry]) -> list[str]:
    """The columns that a unit must have, and that neither the header nor any unit's name or Role gives."""
    given = {*header.fields.values(), "side", *(name for entry in entries for name in entry.details)}
    return [c.label for name, c in columns_of(scenario).items() if name not in given and c.default is None]


def read(text: str, scenario: Scenario) -> Reading:
    header, fields = _header(text, scenario), columns_of(scenario)
    rows, present = _body(text, header), list(header.fields.values())
    stated, guessed, sides = _stated(header, rows), [], {}
    if stated and stated.ruleset != scenario.ruleset:
        if stated.game != scenario.original.game:
            raise KitError(f"It is a list for {stated.title}, so open it in that scenario's notebook.")
        sides = dict(zip(stated.sides, scenario.sides, strict=True))
        swaps = words.listed(f"its {old} is taken as {new}" for old, new in sides.items())
        guessed.append(f"It was saved from {stated.title}: {swaps}.")
    if twice := [tidy(header.cells[at]) for at, name in header.fields.items() if present.count(name) > 1]:
        raise KitError(f"On line {header.line}, two columns mean the same: {words.listed(twice[:2])}.")
    reader = RowReader(scenario, fields, header, sides)
    entries = [_with_usual(entry, fields, reader.inferred) for entry in reader.entries(rows)]
    if lacking := _lacking(scenario, header, entries):
        raise KitError(
            f"It has no column for {words.listed(lacking, 'or')}, which {scenario.title} needs. "
            "Save as CSV, under Armies, writes a sheet to copy."
        )
    absent = [c for name, c in fields.items() if name not in (*present, *reader.inferred, "side")]
    if usual := "; ".join(f"{column.label}: {column.shown(column.default)}" for column in absent):
        guessed.append(f"Where it has no column, every unit has the usual value. {usual}.")
    left_out = []
    if above := [tidy(" ".join(row.values())) for _, row in _above(text, header)]:
        left_out.append(f"Above the header: {some(above)}.")
    used = {at for at, name in header.fields.items() if name != ROLE or reader.uses_role}
    if others := [tidy(cell) for at, cell in header.cells.items() if at not in used]:
        left_out.append(f"Columns that {scenario.title} has no use for: {some(others)}.")
    return Reading("a CSV list", entries, guessed, left_out)


def _with_usual(entry: Entry, fields: dict[str, Column], inferred: set[str]) -> Entry:
    """The entry, with a note for each default that it took where other rows' names or roles gave a value."""
    usual = {
        name: f"{column.label} is not given, so it is {column.shown(column.default)}."
        for name, column in fields.items()
        if name in inferred and name not in entry.details and column.default not in (None, False)
    }
    return replace(entry, guesses={**entry.guesses, **usual})


def _above(text: str, header: Header) -> Iterator[tuple[int, Row]]:
    for line, row in _rows(text, header.separator):
        if line >= header.line:
            return
        if not row[min(row)].lower().startswith("sep="):  # Excel's own hint
            yield line, row

"""A spreadsheet's rows as units. People's own sheets also hold headings, notes and totals."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from kit.armies.cells import Column
from kit.core import words
from kit.core.errors import KitError
from kit.core.text import plain, spaced, tidy
from kit.display.prompts import Number, Pick
from kit.rules.army_lists import MOST_LISTED, Entry, check_count
from kit.scenario.definition import Scenario

# Columns that are no field of a unit.
SCENARIO, ROLE, COPIES, EACH, TOTAL = "Scenario", "Role", "Qty", "Points each", "Total"
DECIMAL_MARKS = {",": ".", ";": ",", "\t": ""}  # by what separates the cells
Row = dict[int, str]  # its filled cells, by their place
_COPIES = Column(Number(COPIES, COPIES, 1, 0, MOST_LISTED), 1, frozenset())
_TOTAL = re.compile(r"(sub|grand)?totals?|sum|remaining|limit")
_BESIDE_TOTAL = re.compile(
    r"\d+|sub|grand|running|overall|army|list|force|fleet|squad|of|for|all|the|points?|pts?|costs?|spent|used"
    r"|models?|units?|ships?|qty"
)


@dataclass(frozen=True)
class Header:
    separator: str
    line: int
    cells: Row
    fields: dict[int, str]  # the field in each column that the scenario knows

    def named(self, row: Row) -> dict[str, str]:
        return {name: row.get(at, "") for at, name in self.fields.items()}


class RowReader:
    """Reads rows in order, as a total or a heading is known by those around it."""

    def __init__(
        self, scenario: Scenario, fields: Mapping[str, Column], header: Header, sides: Mapping[str, str]
    ) -> None:
        self._infer, self._fields, self._header = scenario.rules.armies.infer, fields, header
        self._figure = scenario.rules.armies.figure
        self._sides = {side.removesuffix("s"): side for side in map(plain, scenario.sides)}
        self._renamed = sides
        self._heading = ""
        self._groups = set(map(spaced, scenario.sides))  # what a subtotal may be of
        self._spent = [0.0]  # the points so far, after each unit
        self.inferred: set[str] = set()  # the fields that a name or a Role has given
        self.uses_role = False

    def entries(self, rows: list[tuple[int, Row]]) -> list[Entry]:
        found: list[Entry] = []
        for line, row in rows:
            found += self._read(line, row)
            check_count(len(found))
        return found

    def _read(self, line: int, row: Row) -> Iterator[Entry]:
        header, cells = self._header, self._header.named(row)
        if stray := [cell for at, cell in row.items() if at > max(header.cells)]:
            raise KitError(
                f"Line {line} has more cells than the header: '{tidy(stray[0], 40)}' is in no column. "
                f"Name its column, or put quotation marks round any cell that holds {header.separator!r}."
            )
        entry = self._stated(cells)
        entry = replace(entry, unused=tuple(tidy(row[at]) for at in row if at not in header.cells), line=line)
        if why := self._why_not_a_unit(line, row, entry.details.get("points")):
            details = {**entry.details, "name": entry.details["name"] or row[min(row)]}
            yield replace(entry, details=details, guesses={}, left_out=why)
            return
        self._groups.add(spaced(cells.get(ROLE) or cells.get("slot", "")))
        if isinstance(points := entry.details.get("points"), int | float):
            self._spent.append(self._spent[-1] + points)
        yield from self._copies(self._with_role(entry, cells), cells.get(COPIES, ""))

    def _value(self, column: Column, cell: str) -> Any:
        """A cell's value, or its text if it cannot be read, to be corrected."""
        with suppress(KitError):
            return column.read(cell, DECIMAL_MARKS[self._header.separator])
        return cell

    def _stated(self, cells: dict[str, str]) -> Entry:
        details: dict[str, Any] = {}
        guesses = {}
        for name, column in self._fields.items():
            if (cell := cells.get(name)) is None:
                continue
            if column.default is not None and cell in ("", "-", "–"):
                details[name] = column.default
                if column.default is not False and column.default != "":
                    guesses[name] = f"{column.label} is empty, so it is {column.shown(column.default)}."
            else:
                details[name] = self._value(
                    column, self._renamed.get(plain(cell), cell) if name == "side" else cell
                )
                if isinstance(details[name], str) and (found := self._figure(name, cell)):
                    details[name], guesses[name] = found
        if "points" in self._fields and (points := self._whole_cost(cells, details)):
            details["points"], guesses["points"] = points
        return Entry(details, {name: why for name, why in guesses.items() if why})

    def _whole_cost(self, cells: dict[str, str], details: dict[str, Any]) -> tuple[Any, str] | None:
        """The row's points and why, where the sheet gives a total or the cost of one model."""
        column = self._fields["points"]
        total, each = (self._value(column, cells.get(name, "")) for name in (TOTAL, EACH))
        many = details["size"] if cells.get("size") else self._value(_COPIES, cells.get(COPIES, ""))
        if not cells.get("points") and total != "":
            return total, ""
        cost = details["points"] if cells.get("points") else each
        if not (isinstance(cost, int | float) and isinstance(many, int)):
            return None
        if not cells.get("points") or (many > 1 and total == round(cost * many, 6)):
            return round(cost * many, 6), f"Its points are taken as {many} at {cost:g} each."
        return None

    def _why_not_a_unit(self, line: int, row: Row, points: Any) -> str:
        cells = self._header.named(row)
        # The kit writes the scenario in every row, so a unit that it saved may have any name.
        labels = [] if cells.get(SCENARIO) else [cells["name"]] if cells["name"] else list(row.values())
        if any(self._is_total(label, points) for label in labels):
            return "It looks like a row of totals." + self._mismatch(labels, points)
        if len(row) == 1 and len(self._header.fields) > 2:
            self._heading = row[min(row)]
            self._groups.add(spaced(self._heading))
            return "It has one cell, so it looks like a heading or a note."
        if not cells["name"] and not cells.get("side"):
            return f"Line {line} has no name, so it does not look like a unit."
        return ""

    def _adds_up(self, points: Any, least: int = 1) -> bool:
        """Whether it is the sum of the last few units, and of `least` or more."""
        sums = (self._spent[-1] - before for before in self._spent[:-least])
        return isinstance(points, int | float) and any(abs(points - each) < 0.01 for each in sums)

    def _is_total(self, label: str, points: Any) -> bool:
        """Whether a row is a total, as "Troops subtotal" is. "Total Carnage" is a unit unless it adds up."""
        said = spaced(label).split()
        rest = " ".join(
            word for word in said if not (_TOTAL.fullmatch(word) or _BESIDE_TOTAL.fullmatch(word))
        )
        if not any(map(_TOTAL.fullmatch, said)):
            return not rest and bool({"points", "pts"}.intersection(said))
        groups = {group.removesuffix("s") for group in self._groups}
        is_group = not rest or rest.removesuffix("s").strip() in groups
        says_so = said[-1].endswith(("total", "totals")) or "subtotal" in said
        return is_group or says_so or self._adds_up(points, 2)

    def _mismatch(self, labels: list[str], points: Any) -> str:
        whole = any(re.fullmatch(r"(grand |army )?total( points| pts)?", spaced(label)) for label in labels)
        comparable = isinstance(points, int | float) and points and self._spent[-1]
        if whole and comparable and not self._adds_up(points):
            return f" The units above it add up to {words.points(self._spent[-1])}."
        return ""

    def _with_role(self, entry: Entry, cells: dict[str, str]) -> Entry:
        """The entry with whatever its name and its Role say, where the row has no cell."""
        name, role = str(entry.details["name"]), tidy(cells.get(ROLE, ""))
        if side := self._sides.get(plain(role).removesuffix("s")):
            found = Entry({**self._infer(name, "").details, "side": side}, self._infer(name, "").guesses)
        else:
            found = self._infer(name, role)
        under = self._infer(name, self._heading) if self._heading and not role else found
        if under.details != found.details and not (under.guesses or under.left_out):
            why = f"It is listed under {tidy(self._heading)}, which is taken as its role."
            found = Entry(under.details, dict.fromkeys(under.details, why))
        stated = (
            field for field in found.details if cells.get(field) and isinstance(self._fields[field].ask, Pick)
        )
        if any(entry.details[field] != found.details[field] for field in stated):
            return entry  # the name is a coincidence
        new = {field: value for field, value in found.details.items() if not cells.get(field)}
        self.inferred.update(new)
        self.uses_role |= bool(new and role) and found != self._infer(name, "")
        guesses = {field: why for field, why in entry.guesses.items() if field not in new}
        guesses |= {field: why for field, why in found.guesses.items() if field in new}
        left_out = found.left_out if new else ""
        return replace(entry, details={**entry.details, **new}, guesses=guesses, left_out=left_out)

    def _copies(self, entry: Entry, cell: str) -> list[Entry]:
        """The entry repeated Qty times, for scenarios in which a unit is one model."""
        try:
            many = _COPIES.read(cell, DECIMAL_MARKS[self._header.separator]) if cell else 1
        except KitError as error:
            raise KitError(f"Line {entry.line}: {error}") from None
        if many < 2:
            return [entry if many else replace(entry, left_out=f"Its {COPIES} is 0.")]
        details, guesses = dict(entry.details), dict(entry.guesses)
        if isinstance(points := details.get("points"), int | float) and points:
            details["points"] = round(points / many, 6)
            guesses["points"] = f"The row's {words.points(points)} are shared among its {many} units."
        return [
            replace(entry, details=details | {"name": f"{details['name']} {number}"}, guesses=guesses)
            for number in range(1, many + 1)
        ]

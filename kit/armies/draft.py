"""A list that has been read, and can be corrected before it touches a game."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from kit.armies.sheet import columns_of
from kit.core import words
from kit.core.arguments import flag, instance
from kit.core.errors import KitError
from kit.core.text import tidy
from kit.display.prompts import Words
from kit.play.game import Game
from kit.rules.army_lists import Entry, Reading, profile, recruit, some, strength
from kit.rules.position import Unit
from kit.rules.referee import Line, Referee
from kit.rules.table_dice import TableDice
from kit.scenario.definition import Scenario

ACTION, LONGEST_NAME = "import_army", 40
A_GAME = "a game, such as kit.Game(scenario)"


@dataclass(frozen=True)
class Verdict:
    """What would become of one entry."""

    name: str
    unit: Unit | None  # None if it is left out, or has a fault
    summary: tuple[str, ...]
    guesses: tuple[str, ...]
    fault: str
    left_out: str
    unused: str


class Draft:
    """A list as `kit.read_army` returns it. It prints as what was understood, guessed and left out."""

    def __init__(self, scenario: Scenario, source: str, reading: Reading) -> None:
        self.scenario, self.source, self.reading = scenario, tidy(source), reading
        self.columns = columns_of(scenario)
        self.replace = True  # whether it takes the place of its sides' present units
        self.side_guessed = not any("side" in entry.details for entry in reading.entries)
        usual = {name: "" if c.default is None else c.default for name, c in self.columns.items()}
        usual |= {"side": scenario.sides[0]} if self.side_guessed else {}
        self.entries = [replace(entry, details=usual | dict(entry.details)) for entry in reading.entries]

    def __repr__(self) -> str:
        return "\n".join(self._report())

    def join(self, game: Game, *, replace: bool = True, umpire: bool = False) -> list[Line]:
        """Bring it into a game, as one action. With `replace`, its sides' other units are taken off."""
        instance("game", game, Game, A_GAME)
        if not game.scenario.is_like(self.scenario):
            raise KitError(f"{self.source} was read for {self.scenario.title}, which is not this game.")
        self.replace, umpire = flag("replace", replace), flag("umpire", umpire)
        return game.act(ACTION, umpire=umpire, **self.arguments(game.view()))

    # Corrections

    def correct(self, index: int, name: str, value: object) -> None:
        """Set one field of an entry, and drop the guess about it."""
        entry = self.entries[index]
        guesses = {field: why for field, why in entry.guesses.items() if field != name}
        self.entries[index] = replace(entry, details={**entry.details, name: value}, guesses=guesses)

    def leave_out(self, index: int, out: bool = True) -> None:
        self.entries[index] = replace(self.entries[index], left_out="Your choice." if out else "")

    def give_to(self, side: str) -> None:
        side, self.side_guessed = self.columns["side"].read(side), False
        for index in range(len(self.entries)):
            self.correct(index, "side", side)

    @property
    def sides(self) -> list[str]:
        """The sides that it has units for."""
        listed = {entry.details["side"] for entry in self.entries if not entry.left_out}
        return [side for side in self.scenario.sides if side in listed]

    @property
    def may_change_side(self) -> bool:
        """Whether it is one army, which would suit another side at least as well."""
        kept = [entry for entry in self.entries if not entry.left_out]

        def faults(side: str) -> int:
            return sum(
                bool(self._unit_or_fault({**entry.details, "side": side, "name": "A"})[1]) for entry in kept
            )

        if len(self.sides) != 1:
            return not self.sides
        return any(
            faults(side) <= faults(self.sides[0]) for side in self.scenario.sides if side not in self.sides
        )

    # What would happen

    @property
    def guessed(self) -> list[str]:
        side = f"The file names no side, so it is the {self.scenario.sides[0]}'s."
        return [side, *self.reading.guessed] if self.side_guessed else list(self.reading.guessed)

    def verdicts(self, view: Any = None) -> list[Verdict]:
        """A verdict on each entry. No two get one name, nor that of a unit which stays in the game's `view`."""
        fixed, going = self.scenario.rules.armies.fixed, self.sides if self.replace else []
        staying = [unit for unit in (view.units if view else ()) if fixed(unit) or unit.side not in going]
        wanted = {str(entry.details["name"]) for entry in self.entries}
        taken: set[str] = set()
        found = []
        for entry in self.entries:
            whole = re.sub(r"[\x00-\x1f\x7f-\x9f]+", " ", str(entry.details["name"])).strip()
            name = words.cut(whole, LONGEST_NAME)
            guesses = [f"Its name is shortened from {tidy(whole)}."] if name != whole else []
            unit, fault = self._unit_or_fault({**entry.details, "name": name})
            if unit and not entry.left_out:
                used = taken | {other.name for other in staying if not (fixed(other) and fixed(unit))}
                if unit.name in used:
                    guesses.append(f"Another unit is called {unit.name}, so this one is numbered.")
                    unit = unit.but(name=_numbered(unit.name, used | wanted))
                taken.add(name := unit.name)
            found.append(self._verdict(entry, name, unit, fault, guesses))
        return found

    def arguments(self, view: Any) -> dict[str, Any]:
        """The arguments of the action that brings it in."""
        verdicts = self.verdicts(view)
        for verdict in verdicts:
            if verdict.fault:
                raise KitError(f"{verdict.name} must be corrected or left out. {verdict.fault}")
        units = [{"side": v.unit.side, **profile(type(v.unit), v.unit)} for v in verdicts if v.unit]
        return {"units": units, "replace": self.replace, "source": self.source}

    def dry_run(self, scenario: Scenario, view: Any) -> tuple[list[str], list[str]]:
        """The units that it would take off, and what would be left to mend. It raises whatever the game would."""
        rules, settings = scenario.rules, scenario.settings
        ref = Referee(settings, TableDice("", []), stand_in=rules.stand_in_for(view))
        after = rules.import_army(view, ref, **self.arguments(view))
        kept = {(unit.side, unit.name) for unit in after.units}
        off = [u.name for u in view.units if (u.side, u.name) not in kept and not rules.armies.fixed(u)]
        return off, list(rules.armies.faults(settings, after))

    def _unit_or_fault(self, details: dict[str, Any]) -> tuple[Unit | None, str]:
        values, faults = {}, []
        for name, column in self.columns.items():
            value = details[name]
            if isinstance(column.ask, Words) and value:
                values[name] = value
                continue
            try:
                values[name] = column.read(column.shown(value), "" if isinstance(value, str) else ".")
            except KitError as error:
                faults.append(str(error))
        try:
            unit = None if faults else recruit(self.scenario.rules.listed, self.scenario.sides, values)
        except KitError as error:
            return None, error.on_screen()
        return unit, " ".join(faults)

    def _verdict(self, entry: Entry, name: str, unit: Unit | None, fault: str, guesses: list[str]) -> Verdict:
        where, name = f"Line {entry.line}: " if entry.line else "", name or "A unit with no name"
        if entry.left_out:
            points = (words.points(unit.points),) if unit and unit.points else ()
            return Verdict(name, None, points, (), "", entry.left_out, "")
        unused = f"{some(entry.unused)}." if entry.unused else ""
        summary = tuple(self._summary(unit)) if unit else ()
        guessed = tuple(dict.fromkeys((*entry.guesses.values(), *guesses)))
        return Verdict(name, unit, summary, guessed, where + fault if fault else "", "", unused)

    def _summary(self, unit: Unit) -> Iterator[str]:
        for name, column in self.columns.items():
            value = getattr(unit, name)
            if name == "size":
                yield words.count(value, "model")
            elif name == "points":
                yield words.points(value)
            elif name == "side":
                yield column.shown(value)
            elif name != "name" and not (value == column.default and value in (0, 1, "none", "unknown")):
                yield column.told(value)

    def totals(self, verdicts: list[Verdict]) -> str:
        units, out = [v.unit for v in verdicts if v.unit], sum(bool(v.left_out) for v in verdicts)
        wrong = sum(bool(verdict.fault) for verdict in verdicts)
        counts = [f"{many} {how}" for many, how in ((wrong, "to correct"), (out, "left out")) if many]
        return "; ".join([strength(units), *counts])

    def _report(self) -> Iterator[str]:
        verdicts = self.verdicts()
        yield f"Read for {self.scenario.title} as {self.reading.what}: {self.totals(verdicts)}."
        for verdict in verdicts:
            if not verdict.left_out:
                yield "  " + ": ".join(filter(None, (verdict.name, ", ".join(verdict.summary))))
                if verdict.fault:
                    yield f"    Wrong: {verdict.fault}"
                yield from (f"    Guessed: {guess}" for guess in verdict.guesses)
                if verdict.unused:
                    yield f"    Left out: {verdict.unused}"
        out = [
            f"{v.name}{''.join(f' ({each})' for each in v.summary)}. {v.left_out}"
            for v in verdicts
            if v.left_out
        ]
        for title, lines in (("Guessed:", self.guessed), ("Left out:", [*out, *self.reading.left_out])):
            if lines:
                yield "\n  ".join([title, *lines])
        yield from self._over_the_limit([verdict.unit for verdict in verdicts if verdict.unit])

    def _over_the_limit(self, units: list[Unit]) -> Iterator[str]:
        settings, limit = self.scenario.settings, self.scenario.rules.armies.limit
        for side in self.sides:
            spent = sum(unit.points for unit in units if unit.side == side)
            if limit and spent > (most := limit.points(settings, side)) + 1e-9:
                yield (
                    f"The {side}'s limit is {words.points(most)}, and this is {spent - most:g} over. "
                    f"Change it under Armies, or with the setting '{limit.setting[side]}' in a variant."
                )


def _numbered(name: str, taken: set[str]) -> str:
    return next(new for n in count(2) if (new := f"{name[: LONGEST_NAME - 4].rstrip()} {n}") not in taken)

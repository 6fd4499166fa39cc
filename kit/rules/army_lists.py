"""Army lists: what a reader makes of a file, and how a whole list joins a game in one action."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from kit.core import words
from kit.core.errors import KitError, unknown
from kit.core.frozen import checked
from kit.core.text import tidy
from kit.rules.actions import EITHER, Action, P, named_side
from kit.rules.forces import only_described
from kit.rules.position import Position, Unit
from kit.rules.referee import UMPIRE, Referee
from kit.rules.settings import Settings, abouts

MOST_LISTED, DEEPEST = 120, 60  # units in a file, and levels of nesting


@dataclass(frozen=True)
class Entry:
    """One unit as a file has it. Its details are not checked yet, so that they can be corrected."""

    details: Mapping[str, Any]  # described fields, and `side` if the file tells
    guesses: Mapping[str, str] = field(default_factory=dict)  # for each field that was guessed, why
    unused: tuple[str, ...] = ()  # its wargear and rules that the scenario has no use for
    left_out: str = ""  # why the whole unit is
    line: int = 0


@dataclass(frozen=True)
class Reading:
    what: str  # such as "a first-edition XWS squad"
    entries: Sequence[Entry]
    guessed: Sequence[str] = ()  # sentences about the whole file
    left_out: Sequence[str] = ()


@dataclass(frozen=True)
class Format:
    name: str
    endings: tuple[str, ...]
    most_bytes: int
    read: Callable[[bytes], Reading]
    export: str = ""  # a sentence on how to get such a file from a list builder
    mark: bytes = b""  # what its files hold, where other formats have the same ending


@dataclass(frozen=True)
class Limit:
    """The most points that each side may spend."""

    points: Callable[[Any, str], float]  # from the settings and a side
    setting: Mapping[str, str]  # for each side, the setting that its limit is in proportion to

    def changed(self, settings: Any, side: str, points: float) -> dict[str, float]:
        """The setting that gives a side this limit."""
        name = self.setting[side]
        return {name: round(getattr(settings, name) * points / self.points(settings, side), 10)}


@dataclass(frozen=True)
class Armies:
    """How a ruleset takes lists. The defaults suit one whose `add_unit` takes a side and a unit's details."""

    formats: tuple[Format, ...] = ()  # besides CSV
    unit: type[Unit] | None = None  # if a list must describe more than a unit's card does
    add: Action | None = None  # in place of `add_unit`
    fixed: Callable[[Any], bool] = lambda unit: False  # a unit that every game has: a list can only edit it
    faults: Callable[[Any, Any], Iterable[str]] = lambda settings, state: ()  # to mend before the battle
    limit: Limit | None = None
    # What a spreadsheet's name and Role say of a unit. The row's own cells win.
    infer: Callable[[str, str], Entry] = lambda name, role: Entry({})
    also_called: Mapping[str, str] = field(
        default_factory=dict
    )  # by field, other headings, with spaces between
    # A field's value and why, from a cell that its column cannot read. None leaves it to be corrected.
    figure: Callable[[str, str], tuple[Any, str] | None] = lambda field, cell: None


def check_count(units: int) -> None:
    if units > MOST_LISTED:
        raise KitError(f"It lists too many units: the limit is {MOST_LISTED}.")


def too_deep() -> KitError:
    return KitError(f"It is nested too deeply: the limit is {DEEPEST} levels.")


def some(names: Iterable[str], most: int = 40) -> str:
    """Names as they read in a sentence, each once."""
    each = [f"“{name}”" if "," in name else name for name in dict.fromkeys(names)]
    return words.listed(each if len(each) <= most else [*each[:most], f"{len(each) - most} more"])


def profile(kind: type[Unit], unit: Unit) -> dict[str, Any]:
    """What a list says of a unit, besides its side."""
    return {name: getattr(unit, name) for name in abouts(kind)}


def recruit(kind: type[Unit], sides: Sequence[str], details: Mapping[str, Any]) -> Unit:
    only_described(kind, {name: value for name, value in details.items() if name != "side"})
    unit = checked(kind, dict(details))
    if unit.side not in sides:
        raise unknown("side", unit.side, sides)
    return unit


def amended(edit: Action, state: P, ref: Referee[Any], unit: Unit, details: Mapping[str, Any]) -> P:
    """The state after `edit` has changed those details that differ, if any do."""
    changes = {name: value for name, value in details.items() if getattr(unit, name) != value}
    after: P = edit(state, ref, unit.name, **changes) if changes else state
    return after


def list_owner(settings: Settings, state: Position[Any], args: Mapping[str, Any]) -> str:
    """A list of one side's units is that side's to bring in. One of both sides' is the umpire's."""
    sides = {named_side(settings, state, unit) for unit in args.get("units", ())} or {EITHER}
    return sides.pop() if len(sides) == 1 else UMPIRE


def muster(
    armies: Armies,
    action: Callable[[str], Action],
    state: P,
    ref: Referee[Any],
    units: Sequence[Unit],
    replace: bool,
    source: str,
) -> P:
    """Remove, edit and add units by the ruleset's own actions. A unit that is listed again keeps its place."""
    if not units:
        raise KitError("No unit is left to bring in.")
    names, before = [unit.name for unit in units], state
    if twice := [name for name in names if names.count(name) > 1]:
        raise KitError(f"Two units are called '{twice[0]}'. Give each its own name.")
    sides = list(dict.fromkeys(unit.side for unit in units))
    same: dict[str, Unit] = {}  # for a listed name, the unit in the game that it stands for
    for old in before.units:
        again = (new for new in units if _stands_for(armies, new, old, replace))
        if listed := next(again, None):
            same[listed.name] = old
        elif replace and old.side in sides and not armies.fixed(old):
            state = action("remove_unit")(state, ref, old.name)
    gone = [old for old in before.units if old not in state.units]
    for unit in sorted(units, key=lambda unit: unit.name not in same):
        details = profile(type(unit), unit)
        if unit.name in same:
            state = amended(action("edit_unit"), state, ref, same[unit.name], details)
        else:
            state = (armies.add or action("add_unit"))(state, ref, unit.side, **details)
    # One line for each side tells it better than one for each unit. Lines that cite a rule still matter.
    cited, ref.lines = [line for line in dict.fromkeys(ref.lines) if line.rule], []
    for side in sides:
        force = [unit for unit in units if unit.side == side]
        off = [old.name for old in gone if old.side == side]
        told = f"From {tidy(source)}, for the {side}: {strength(force)}. {some(unit.name for unit in force)}."
        ref.say(f"{told} Taken off the list: {some(off)}." if off else told)
    ref.lines += cited
    ref.side = sides[0] if len(sides) == 1 else None
    return state


def _stands_for(armies: Armies, new: Unit, old: Unit, replace: bool) -> bool:
    if armies.fixed(new) or armies.fixed(old):
        return armies.fixed(new) and armies.fixed(old)
    lasting = {"name", "side", *abouts(type(new)).keys() - abouts(type(old)).keys()}
    return replace and all(getattr(new, name) == getattr(old, name) for name in lasting)


def strength(units: Sequence[Unit]) -> str:
    points = sum(unit.points for unit in units)
    many = words.count(len(units), "unit")
    return f"{many}, {words.points(points)}" if points else many

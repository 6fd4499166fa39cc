"""What players may do next, described as data. The panels are built from these."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel

from kit.display.scene import Shape
from kit.rules.geometry import Point
from kit.rules.ledger import Ledger
from kit.rules.settings import abouts


@dataclass(frozen=True)
class Asked:
    name: str  # the argument that it fills
    label: str


@dataclass(frozen=True)
class Number(Asked):
    value: float
    low: float
    high: float
    whole: bool = True
    slider: bool = False


@dataclass(frozen=True)
class Words(Asked):
    value: str


@dataclass(frozen=True)
class Switch(Asked):
    value: bool


@dataclass(frozen=True)
class Pick(Asked):
    value: str
    options: Mapping[str, str]  # value to label


@dataclass(frozen=True)
class Ticks(Asked):
    """Any of the options, in the order that they were ticked."""

    value: tuple[str, ...]
    options: tuple[str, ...]
    ordered: bool = True  # whether the order matters, and so is shown


@dataclass(frozen=True)
class Spot(Asked):
    value: Point
    dragged: bool = False  # it also has a handle on the table


@dataclass(frozen=True)
class Taps(Asked):
    """Named points, tapped on the table or typed. Each is marked with a ring of `radius`."""

    count: int
    points: Mapping[str, Point]
    radius: float


@dataclass(frozen=True)
class Notch:
    """One manoeuvre on a dial."""

    name: str
    speed: int
    way: str
    colour: str
    lost: bool = False


@dataclass(frozen=True)
class Dials(Asked):
    """A manoeuvre for each of some ships."""

    value: Mapping[str, str]
    dials: Mapping[str, tuple[Notch, ...]]


Ask = Number | Words | Switch | Pick | Ticks | Spot | Taps | Dials


@dataclass(frozen=True)
class Choice:
    """A button. It calls `action` with `args` and the answers to its prompt's asks."""

    label: str
    action: str
    args: Mapping[str, object] = field(default_factory=dict)
    main: bool = False
    answers: bool = True  # False: it takes no notice of the asks
    together: bool = False  # it ends what both sides are doing, so two seats must both press it


@dataclass(frozen=True)
class Board:
    """A small table of text."""

    heads: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Preview:
    """What a choice would do, shown before it is made."""

    text: str = ""
    shapes: tuple[Shape, ...] = ()


@dataclass(frozen=True)
class Prompt:
    text: str = ""
    rule: str = ""
    choices: tuple[Choice, ...] = ()
    asks: tuple[Ask, ...] = ()
    secret_to: str | None = None  # answered behind the hand-over cover
    meanwhile: str = ""  # for a secret choice that can wait: what everybody else is told
    instant: bool = False  # no button: its one choice is made when an answer changes, or its taps are all in
    folded: str = ""  # tucked away in the sheet, under this title
    beside: bool = False  # its button comes first, with the text beside it
    board: Board | None = None
    faces: tuple[str, ...] = ()  # dice that lie on the table, as in a log line
    preview: Callable[[Mapping[str, Any]], Preview] | None = field(default=None, compare=False)
    automatic: bool = False  # it follows the last action with no tap: its one choice is nobody's to make
    for_side: str | None = None  # it tells this side alone what to do, so the other's seat is not shown it


@dataclass(frozen=True)
class Card:
    """One piece of the table, and what can be done to it."""

    piece: str
    title: str
    prompts: tuple[Prompt, ...]


@dataclass(frozen=True)
class SideTab:
    """A tab beside the table."""

    title: str
    cards: tuple[Card, ...] = ()
    prompts: tuple[Prompt, ...] = ()
    umpire: bool = False  # its actions are the umpire's edits


def asks_for(kind: type[BaseModel], values: Mapping[str, object]) -> tuple[Ask, ...]:
    """An ask for each described field of a record, starting from `values` or the field's default."""
    asks: list[Ask] = []
    for name, about in abouts(kind).items():
        info = kind.model_fields[name]
        value = values.get(name, info.default)
        label = about.label + (
            f" ({'inches' if about.unit == chr(34) else about.unit})" if about.unit else ""
        )
        if get_origin(info.annotation) is Literal:
            options = about.readings or {option: option.capitalize() for option in get_args(info.annotation)}
            asks.append(Pick(name, label, str(value), options))
        elif isinstance(value, bool):
            asks.append(Switch(name, label, value))
        elif isinstance(value, int | float):
            asks.append(Number(name, label, value, about.low, about.high, whole=info.annotation is int))
        else:
            asks.append(Words(name, label, str(value)))
    return tuple(asks)


def pick_name(name: str, label: str, names: Iterable[str], value: str | None = None) -> Pick:
    """A Pick whose options are their own labels. It starts on `value`, or else on the first."""
    options = {each: each for each in names}
    return Pick(name, label, next(iter(options)) if value is None else value, options)


def pick_side(label: str, sides: Sequence[str], value: str = "") -> Pick:
    return Pick("side", label, value or sides[0], {side: side.title() for side in sides})


def instant(action: str, ask: Ask, args: Mapping[str, object] | None = None, folded: str = "") -> Prompt:
    """One control, which calls its action as soon as it changes."""
    return Prompt(choices=(Choice("Set", action, args or {}),), asks=(ask,), instant=True, folded=folded)


def correction(title: str, action: str, *asks: Ask, **args: object) -> Prompt:
    """A folded form for one of the umpire's edits."""
    return Prompt(asks=asks, choices=(Choice("Set", action, args),), folded=title)


def turn_prompts(turn: int, last: int) -> list[Prompt]:
    """The umpire's form for the turn, once there is one."""
    return [correction("Change the turn", "set_turn", Number("turn", "Turn", turn, 1, last))] if turn else []


def verdict_prompts(ledger: Ledger) -> list[Prompt]:
    return [Prompt(text) for text in (ledger.verdict, *ledger.notes)]

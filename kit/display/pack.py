"""A scenario's table pack described as data. Rulesets say what is on each sheet; kit/printing draws it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from kit.display.scene import Shape
from kit.rules.dice import Die
from kit.rules.game_length import GameLength
from kit.rules.geometry import Point

Rim = Literal["left", "right", "bottom", "top"]
OPEN_TURNS = 4  # boxes past the last certain turn, for a game that has no last turn


class Dimension(NamedTuple):
    """The distance between two points, measured along one rim and written outside it."""

    rim: Rim
    start: Point
    end: Point
    text: str


@dataclass(frozen=True)
class Map:
    width: float
    depth: float
    shapes: tuple[Shape, ...] = ()
    dimensions: tuple[Dimension, ...] = ()
    rims: Mapping[Rim, str] = field(default_factory=dict)  # words along a rim
    columns: Mapping[str, float] = field(default_factory=dict)  # named grid lines
    rows: Mapping[str, float] = field(default_factory=dict)
    note: str = ""


@dataclass(frozen=True)
class Table:
    """A row with an empty cell is tall enough to write in."""

    title: str
    heads: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    note: str = ""
    widths: tuple[float, ...] = ()  # of the first columns, as multiples of the others'


class Box(NamedTuple):
    text: str
    above: str = ""
    below: str = ""
    bold: bool = False  # something happens here


@dataclass(frozen=True)
class Track:
    """Boxes to tick, or to move a counter along."""

    title: str
    boxes: tuple[Box, ...]
    note: str = ""


@dataclass(frozen=True)
class Blank:
    """A line to write on."""

    label: str


Piece = Table | Track | Blank | str


@dataclass(frozen=True)
class Sheet:
    title: str
    pieces: tuple[Piece, ...]
    large: bool = False  # so that a counter fits in a box


@dataclass(frozen=True)
class Slip:
    title: str
    pieces: tuple[Piece, ...]
    map: Map | None = None  # beside the pieces


@dataclass(frozen=True)
class Slips:
    """Forms to cut apart, so many across and down a page."""

    slips: tuple[Slip, ...]
    across: int
    down: int


@dataclass(frozen=True)
class Cutout:
    """Printed at true size, in inches. With no `depth`, it is a circle `width` across."""

    name: str
    width: float
    depth: float = 0
    notes: tuple[str, ...] = ()
    copies: int = 1
    size: str = ""  # its size in words, if not in inches


Icon = (
    Literal["dice", "bag", "secret", "reveal", "move", "arrive", "leave", "shoot", "blast", "scatter"]
    | Literal["measure", "shield", "search", "flag", "score", "clock", "dial", "ship", "carry", "radio"]
)
PICTURE = 30, 20  # the width and depth of a picture that is made of shapes


class Pictured(NamedTuple):
    """One phase of the turn on the handout. Its name is printed over it."""

    phase: str
    caption: str
    picture: Icon | tuple[Shape, ...]


@dataclass(frozen=True)
class Handout:
    """The newcomer's page. It has room for about 200 words, counting the map's."""

    win: tuple[str, ...]  # a few short lines
    turn: tuple[Pictured, ...]  # one for each phase of the turn, in order
    mistakes: tuple[str, str, str]  # each starts with a short sentence, which is printed in bold
    map: Map | None = None  # if the brief's has too many words


@dataclass(frozen=True)
class Pack:
    # On the brief:
    map: Map | None = None
    set_up: tuple[str, ...] = ()  # these two are for a ruleset that has no `turn_order`
    each_turn: tuple[str, ...] = ()
    scoring: tuple[Piece, ...] = ()
    joint_rulings: Mapping[tuple[str, ...], str] = field(default_factory=dict)  # settings told in one line
    # After the numbered rules:
    reference: tuple[Piece, ...] = ()
    sheets: tuple[Sheet | Slips, ...] = ()
    cutouts: tuple[Cutout, ...] = ()
    # On a page of its own:
    handout: Handout | None = None


def inches(length: float) -> str:
    """Unrounded, since people measure from it."""
    return f'{length:g}"'


def across(rim: Rim, start: Point, end: Point) -> Dimension:
    """A dimension in inches."""
    axis = rim in ("left", "right")
    return Dimension(rim, start, end, inches(round(abs(end[axis] - start[axis]), 6)))


def table_size(width: float, depth: float) -> tuple[Dimension, Dimension]:
    return across("top", (0, depth), (width, depth)), across("right", (width, 0), (width, depth))


def blank_rows(names: tuple[str, ...], blanks: int) -> tuple[tuple[str, ...], ...]:
    return tuple((name, *[""] * blanks) for name in names)


def span(low: int, high: int) -> str:
    return f"{low}–{high}" if high > low else str(low)


class _Showing(NamedTuple):
    """Dice that always show one face."""

    face: int

    def roll(self, die: Die, count: int, why: str, kind: str = "", by: str = "", good: str = "") -> int:
        return die.values[self.face - 1] * count

    def bearing(self, why: str, origin: Point) -> float:
        return 0


def turn_track(length: GameLength, rule: str, assumed: bool = False) -> Track:
    """A box for each turn, with the rolls that end the game after it. `assumed`: they are not the author's."""
    boxes, die = [], length.die
    for turn in range(1, (length.last or length.turns + OPEN_TURNS) + 1):
        faces = [face for face in range(1, die.sides + 1) if length.ends(turn, _Showing(face))]
        if len(faces) == die.sides:
            boxes.append(Box(str(turn), below="last turn", bold=True))
            break
        ends = f"ends on {span(faces[0], faces[-1])}" if faces else ""
        boxes.append(Box(str(turn), below=ends, bold=bool(faces)))
    else:
        boxes[-1] = boxes[-1]._replace(text=f"{boxes[-1].text}+")
    rolled = any(box.below.startswith("ends") for box in boxes)
    title = f"Turns, and the {die.name} roll that ends the game" if rolled else "Turns"
    note = "This roll is assumed. Check it against your rulebook." if assumed and rolled else ""
    return Track(f"{title} ({rule})", tuple(boxes), note)

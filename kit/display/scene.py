"""A table described as shapes. Rulesets say what each thing is; the plots decide how it looks."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from kit.display.figures import Figure
from kit.rules.geometry import Point
from kit.rules.position import Ground
from kit.rules.scatter import Floats

Role = (
    Literal["zone", "grid", "range", "ring", "measure", "note", "caption", "number", "name"]
    | Literal["base", "ghost", "marker", "aim", "template", "scorch", "struck", "chosen", "gain", "loss"]
    | Literal["field", "forbidden", "clear", "blocked", "arc", "hull", "lost", "red", "handle", "pad"]
    | Literal["share"]
    | Ground
)


@dataclass(frozen=True)
class Disc:
    """With the role "base" it is a model, and with "marker" an objective. Only those use the last four fields."""

    at: Point
    radius: float
    role: Role
    side: str | None = None
    figure: Figure | None = None
    piece: str = ""  # what it is part of, so that it can glide to its next place
    facing: float = 0
    square: bool = False


@dataclass(frozen=True)
class Area:
    outline: tuple[Point, ...]
    role: Role
    side: str | None = None


@dataclass(frozen=True)
class Path:
    points: tuple[Point, ...]
    role: Role
    side: str | None = None
    arrow: bool = False
    burst: float | None = None  # something is thrown along it, and lands with a blast of this radius


@dataclass(frozen=True)
class Label:
    """One that has no room is moved or shortened. A "caption" is left out sooner than moved."""

    at: Point
    text: str
    role: Role = "note"
    side: str | None = None
    sits: Literal["above", "on", "below", "right"] = "on"  # if there is room
    clear: tuple[float, float] = (0, 0)  # half the width and height of the thing that it names
    short: tuple[str, ...] = ()  # what will do instead, from the longest
    piece: str = ""  # the piece that it names


Shape = Disc | Area | Path | Label


@dataclass(frozen=True)
class Handle:
    """Something to tap or drag. A drag calls `action` with `args`, and `to` for where `at` ends up."""

    piece: str
    at: Point
    action: str  # with none, it can only be tapped
    args: Mapping[str, object] = field(default_factory=dict)
    spots: tuple[Point, ...] = ()  # its discs, or else
    outline: tuple[Point, ...] = ()
    radius: float = 0
    models: bool = False  # one spot may be dragged alone, which adds `model` to the arguments
    fixed: bool = False  # only the umpire's hand moves it


@dataclass(frozen=True, eq=False)
class Heat:
    """A value for each cell of the table, in rows from y = 0."""

    values: Floats
    top: float
    legend: tuple[str, str]  # what the faintest and the strongest colour mean


@dataclass(frozen=True)
class Scene:
    width: float
    depth: float
    shapes: tuple[Shape, ...] = ()
    handles: tuple[Handle, ...] = ()
    templates: Mapping[str, float] = field(default_factory=dict)  # radii, to lay on the table by hand
    tray: float = 0  # the depth of a strip above the table, for units that are not on it yet
    band: float = 0  # if set, lengths are millimetres, and this many make a range band
    space: bool = False  # stars, not grass
    heat: Heat | None = None
    focus: tuple[Point, float] | None = None  # a point to open zoomed in on, and how many times
    ground: Literal["field", "jungle", "dust"] = "field"  # unless it is space
    centimetres: bool = False  # lengths are in those, not in inches

    def plus(self, *things: Shape | Handle) -> Self:
        return replace(
            self,
            shapes=(*self.shapes, *(thing for thing in things if not isinstance(thing, Handle))),
            handles=(*self.handles, *(thing for thing in things if isinstance(thing, Handle))),
        )

    def handle(self, piece: str) -> Handle | None:
        return next((handle for handle in self.handles if handle.piece == piece), None)

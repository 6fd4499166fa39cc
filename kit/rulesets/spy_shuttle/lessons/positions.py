"""Positions for the lessons, and the marks that are drawn on them."""

from collections.abc import Iterable, Iterator

import shapely

from kit.display.scene import Label, Path, Shape
from kit.lessons.lesson import tried
from kit.rules import geometry
from kit.rules.actions import Move
from kit.rules.geometry import Point
from kit.rules.plane import outline
from kit.rulesets.spy_shuttle.rules import ranges
from kit.rulesets.spy_shuttle.rules.asteroids import Asteroid
from kit.rulesets.spy_shuttle.rules.damage import Harm
from kit.rulesets.spy_shuttle.rules.ships import Kind
from kit.rulesets.spy_shuttle.rules.templates import Base
from kit.rulesets.spy_shuttle.settings import EMPIRE, REBELS, ShuttleSettings
from kit.rulesets.spy_shuttle.state import Ambush, Phase, Ship

SHUTTLE, TIE, RED = "Shuttle", "TIE 1", "Red 1"


def rebel(name: str, kind: Kind, at: Point, facing: float, **details: object) -> Ship:
    return Ship(name=name, side=REBELS, kind=kind, skill=4).on(Base(at, facing, 0)).but(**details)


def hidden(name: str) -> Ship:
    return Ship(name=name, side=REBELS, kind="xwing", skill=4, hidden=True)


def escort(settings: ShuttleSettings, at: Point, facing: float, damage: int = 0) -> Ship:
    ship = Ship(name=TIE, side=EMPIRE, kind="tiefighter", skill=settings.escort_skill, harm=Harm(damage))
    return ship.on(Base(at, facing, 0))


def shuttle(settings: ShuttleSettings, at: Point, facing: float = 90, damage: int = 0) -> Ship:
    ship = Ship(name=SHUTTLE, side=EMPIRE, kind="shuttle", skill=settings.shuttle_skill, harm=Harm(damage))
    return ship.on(Base(at, facing, 0))


def position(phase: Phase, *ships: Ship, field: Iterable[Asteroid] = (), **fields: object) -> Ambush:
    return Ambush(turn=4, phase=phase, units=ships, asteroids=tuple(field)).but(**fields)


def after(settings: ShuttleSettings, state: Ambush, *moves: Move) -> Ambush:
    """These actions in turn, with a blank for each asteroid that is hit."""
    for move in moves:
        state = tried(settings, state, move, ["blank"] * len(state.asteroids)).state
    return state


def within(settings: ShuttleSettings, bands: int) -> str:
    wholly = "wholly " if settings.within_range == "wholly" else ""
    ruled = ", by the ruling in force" if wholly else ""
    return f"{wholly}within range {bands} ({bands * ranges.BAND:g} mm{ruled})"


def measure(settings: ShuttleSettings, thing: shapely.Polygon, origin: shapely.Geometry) -> Iterator[Shape]:
    """The line that "within range" goes by, with its length."""
    part: shapely.Geometry = thing
    if settings.within_range == "wholly":
        part = max(map(shapely.Point, thing.exterior.coords), key=lambda corner: corner.distance(origin))
    line = shapely.shortest_line(part, origin)
    yield Path(outline(line), "measure")
    yield Label(geometry.centre(outline(line)), f"{line.length:.0f} mm", "measure", sits="above")

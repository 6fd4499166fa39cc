"""Overlapping bases: refusing a move onto another unit, and finding a free spot."""

import math
from collections.abc import Iterable
from itertools import product, starmap
from typing import Any

from kit.rules import forces
from kit.rules.geometry import MM_PER_INCH, Point
from kit.rules.plane import circle
from kit.rules.position import Layout, Position, U, Unit
from kit.rules.referee import BASE_GAME, Referee
from kit.rules.settings import Settings

TOUCHING = 1e-3  # bases that overlap by less than this only touch


def _overlap(unit: Unit, other: Unit) -> bool:
    room = unit.radius + other.radius - TOUCHING
    return min(starmap(math.dist, product(unit.models, other.models))) < room


def stood_on(layout: Layout[Any], moved: Unit) -> Unit | None:
    """A unit that `moved` would newly stand on. Two that overlap already may be drawn apart bit by bit."""
    (here, spread), name = circle(moved.models), moved.name
    spread += moved.radius
    for other in layout.units:
        if not (other.placed and (models := other.models)):
            continue
        there, reach = circle(models)
        apart = math.dist(here, there) - spread - reach
        if apart < other.base_mm / MM_PER_INCH and other.name != name and _overlap(moved, other):
            before = layout.unit(moved.name)
            if not (before.on_table and _overlap(before, other)):
                found: Unit = other
                return found
    return None


def check_room(state: Position[Any], ref: Referee[Any], moved: Unit) -> None:
    """Refuse to put a unit down on another. People's later moves are not refereed, so they only get a warning."""
    if not (other := stood_on(state, moved)):
        return
    if state.turn and state.unit(moved.name).placed and not ref.stand_in:
        ref.say(
            f"{moved.name} stands on top of {other.name}. Bases should not overlap: move one aside.",
            BASE_GAME,
        )
        return
    why = f"That would put {moved.name} on top of {other.name}. Bases may touch, but not overlap."
    ref.require(False, why, BASE_GAME)


def first_clear(layout: Layout[Any], unit: Unit, places: Iterable[Point]) -> Point | None:
    return next((at for at in places if not stood_on(layout, unit.moved(at))), None)


def nearest_clear(settings: Settings, layout: Layout[Any], unit: U, along_edge: bool = False) -> U:
    """A unit that the kit puts down, moved aside if its place is taken. With no room at all, it stays.

    `along_edge` keeps it as far from the long edges as it is.
    """
    if not stood_on(layout, unit):
        return unit
    (x, y), reach = unit.centre, math.ceil(settings.width)
    steps = product(range(-reach, reach + 1), (0,) if along_edge else range(-12, 13))
    places = (
        forces.room_for(settings, unit, (x + across, y + up))
        for across, up in sorted(steps, key=lambda step: math.hypot(*step))
    )
    at = first_clear(layout, unit, places)
    return unit.moved(at) if at else unit

"""How many turns it takes to fetch a generator and carry it off, in straight lines (L4, L7)."""

import math
from typing import NamedTuple

from kit.rules.geometry import HAIR, Point
from kit.rulesets.research_lab.rules import corners, generators
from kit.rulesets.research_lab.settings import LabSettings
from kit.rulesets.research_lab.state import Bearer, Generator, Race


class Trip(NamedTuple):
    """One unit's way to a generator, and home with it. Picking up ends a move."""

    start: Point
    goal: Point
    stride: float  # inches a turn
    moves: int  # from `start` to `goal`
    reached: int | None  # the turn. None: it has the generator already
    home: int


def _moves(length: float, stride: float) -> int:
    return max(1, math.ceil(length / stride - HAIR))


def from_corner(settings: LabSettings, own: corners.Edges, at: Point, stride: float, enters: int) -> Trip:
    """The trip of a model that comes on by these edges on turn `enters`."""
    moves = _moves(corners.from_gate(own, at) - settings.contact, stride)
    return Trip(corners.gate(own, at), at, stride, moves, enters - 1 + moves, enters - 1 + 2 * moves)


def _of_unit(settings: LabSettings, table: Race, unit: Bearer, prize: Generator, paces: int) -> Trip:
    own, stride = corners.edges(settings, table, unit.side), unit.move * paces
    first = table.turn + (table.modelled and unit.order == "used")
    if prize.name in unit.carrying:
        edge = generators.way_out(settings, table, unit)
        moves = _moves(unit.gap(edge), stride)
        return Trip(unit.centre, edge, stride, moves, None, first - 1 + moves)
    trip = from_corner(
        settings, own, prize.at, stride, first if corners.may_enter(settings, table, unit) else 2
    )
    if not unit.placed:
        return trip
    there = _moves(unit.gap(prize.at) - settings.contact, stride)
    return Trip(unit.centre, prize.at, stride, there, first - 1 + there, first - 1 + there + trip.moves)


def quickest(settings: LabSettings, table: Race, prize: Generator, side: str, paces: int) -> Trip | None:
    """The trip of the side's unit that has the generator, or would reach it first at `paces` moves a turn."""
    able = [unit for unit in table.force(side) if unit.move and (unit.on_table or unit.waiting)]
    if prize in table.loose():
        able = [unit for unit in able if not generators.why_unable(settings, unit)]
    else:
        able = [unit for unit in able if prize.name in unit.carrying]
    trips = (_of_unit(settings, table, unit, prize, paces) for unit in able)
    return min(trips, key=lambda trip: (trip.reached or 0, trip.home), default=None)

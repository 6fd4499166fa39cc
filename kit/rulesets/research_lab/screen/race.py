"""The what-if question of who gets each generator home in time."""

import math
from typing import NamedTuple

from kit.analysis.odds import Odds
from kit.analysis.questions import last_turn
from kit.core import words
from kit.core.errors import KitError
from kit.display.prompts import Ask, Board, Number, Pick
from kit.display.scene import Disc, Label, Path, Shape
from kit.display.what_if import Answer
from kit.rules import geometry
from kit.rules.game_length import chance_played
from kit.rules.geometry import HAIR, Point
from kit.rulesets.antares.rules.squad import PACES
from kit.rulesets.research_lab.odds import questions
from kit.rulesets.research_lab.rules import battle, corners, generators
from kit.rulesets.research_lab.screen.what_if_state import WhatIfState, draw
from kit.rulesets.research_lab.settings import SIDES, LabSettings, Side
from kit.rulesets.research_lab.state import Bearer, Generator, Race

_NOBODY = "–"


class Trip(NamedTuple):
    """One runner's way to a generator, and home with it."""

    start: Point
    goal: Point
    stride: float
    moves: int  # from `start` to `goal`
    reached: int | None  # the turn. None: it has the generator already
    home: int


def _moves(length: float, stride: float) -> int:
    return max(1, math.ceil(length / stride - HAIR))


def _from_corner(settings: LabSettings, own: corners.Edges, at: Point, stride: float, enters: int) -> Trip:
    run = questions.quickest(settings, own, at, stride, enters)
    return Trip(run.gate, at, stride, run.reached - enters + 1, run.reached, run.carried_off)


def _trip(settings: LabSettings, table: Race, unit: Bearer, prize: Generator, paces: int) -> Trip:
    """A game's own unit, from where it is and with its own Move."""
    own, stride = corners.edges(settings, table, unit.side), unit.move * paces
    first = table.turn + (table.modelled and unit.order == "used")
    if prize.name in unit.carrying:
        edge = generators.way_out(settings, table, unit)
        moves = _moves(unit.gap(edge), stride)
        return Trip(unit.centre, edge, stride, moves, None, first - 1 + moves)
    if not unit.placed:
        late = table.turn == 1 and not battle.may_enter(settings, table, unit)
        return _from_corner(settings, own, prize.at, stride, 2 if late else first)
    there = _moves(unit.gap(prize.at) - settings.contact, stride)
    back = _moves(corners.from_gate(own, prize.at) - settings.contact, stride)
    return Trip(unit.centre, prize.at, stride, there, first - 1 + there, first - 1 + there + back)


def _free(settings: LabSettings, unit: Bearer) -> bool:
    """Whether it could pick a generator up, once it got to one."""
    return unit.scores and not (unit.carrying and settings.unit_carries == "one")


def _quickest(
    settings: LabSettings, situation: WhatIfState, table: Race, prize: Generator, side: str
) -> Trip | None:
    paces = PACES.index(situation.pace) + 1
    if not situation.game:
        own = corners.edges(settings, table, side)
        return _from_corner(settings, own, prize.at, situation.move * paces, situation.enters)
    if carrier := table.carrier(prize):
        runners = [carrier]
    elif prize.claim == "nobody":
        runners = [u for u in table.units if (u.on_table or u.waiting) and _free(settings, u)]
    else:
        runners = []
    trips = (
        _trip(settings, table, unit, prize, paces) for unit in runners if unit.side == side and unit.move
    )
    return min(trips, key=lambda trip: (trip.reached or 0, trip.home), default=None)


def _table(situation: WhatIfState) -> Race:
    """As dragged about, with a game's units that are not on it."""
    if not situation.game:
        return situation.table
    if situation.game.over:
        raise KitError("That game is over, and so is its race. Go back to the example position.")
    off = (unit for unit in situation.game.units if not unit.on_table)
    return situation.table.but(units=(*situation.table.units, *off), modelled=situation.game.modelled)


def race(settings: LabSettings, situation: WhatIfState) -> Answer:
    table = _table(situation)
    trips = {
        each: {
            side: trip
            for side in SIDES
            if not each.off and (trip := _quickest(settings, situation, table, each, side))
        }
        for each in table.generators
    }
    by, lengths = max(settings.turns, table.turn), last_turn(settings.length.from_turn(table.turn))
    blue, orange = (sum(side in each and each[side].home <= by for each in trips.values()) for side in SIDES)
    pace = f"a {situation.pace}"
    if not situation.game:
        pace += f" of {words.inches(situation.move * (PACES.index(situation.pace) + 1))}"
    sentences = [
        f"At {pace}, blue has time to carry off {blue} of the generators by turn {by}, and orange {orange}.",
        "The figures are turns, and each dot ends a move. A percentage is the chance that the game lasts "
        "that long. Drag a generator.",
    ]
    if gone := [f"{each.name} by {each.claim.removesuffix('-off')}" for each in trips if each.off]:
        sentences.insert(1, f"Already carried off: {words.listed(gone)}.")
    rows = tuple(
        (
            each.name.split()[-1],
            *(cell for side in SIDES for cell in _cells(each, side, ways.get(side), lengths)),
        )
        for each, ways in trips.items()
        if not each.off
    )
    heads = ("Generator", *(f"{side.title()} {does}" for side in SIDES for does in ("there", "home")))
    shapes = [
        shape for each, ways in trips.items() for shape in _shapes(settings, table.place_of(each), ways)
    ]
    asks: tuple[Ask, ...] = (Pick("pace", "Pace", situation.pace, {"run": "Run", "sprint": "Sprint"}),)
    if situation.game:
        who = f"From turn {table.turn}, each side's quickest free unit for each generator, with its own Move,"
    else:
        who = "One model for each generator,"
        asks += (
            Number("move", "Move (inches)", situation.move, 1, 15, slider=True),
            Number("enters", "Enters on turn", situation.enters, 1, 4, slider=True),
        )
    basis = (
        f"{who} in a straight line with nothing in the way. Picking up ends a move. "
        "The paces and the extra turn are assumed."
    )
    left_out = (
        "shooting, pins, the way round the lab, and that one unit can fetch only one generator at a time"
    )
    if not table.modelled:
        left_out += ". Every unit is taken to have this turn's move still to make"
    scene = draw(settings, situation.but(arc=False)).plus(*shapes)
    return Answer(scene, tuple(sentences), None, basis, asks, Board(heads, rows), left_out)


def _cells(prize: Generator, side: str, trip: Trip | None, lengths: Odds[int]) -> tuple[str, str]:
    def when(turn: int) -> str:
        played = chance_played(lengths, turn)
        return str(turn) if turn <= min(lengths) else f"{turn} ({played:.0%})" if played else f"{turn} (late)"

    if not trip:
        return "has it" if prize.claim == side else _NOBODY, _NOBODY
    return "has it" if trip.reached is None else when(trip.reached), when(trip.home)


def _shapes(settings: LabSettings, at: Point, ways: dict[Side, Trip]) -> list[Shape]:
    shapes: list[Shape] = []
    for side, trip in ways.items():
        bearing = geometry.bearing_of(trip.start, trip.goal)
        dots = (geometry.towards(trip.start, bearing, trip.stride * move) for move in range(1, trip.moves))
        shapes += [
            Path((trip.start, trip.goal), "range", side),
            *(Disc(dot, 0.4, "ghost", side) for dot in dots),
        ]
    if reached := {side: trip.reached for side, trip in ways.items() if trip.reached}:
        soonest = min(reached.values())
        first, *tied = (side for side, turn in reached.items() if turn == soonest)
        text = f"{'Both' if tied else first.title()}\nturn {soonest}"
        shapes.append(Label(at, text, "name", None if tied else first, "above", (settings.field_radius,) * 2))
    return shapes

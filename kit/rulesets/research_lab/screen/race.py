"""The what-if question of who gets each generator home in time."""

from kit.analysis.odds import Odds
from kit.analysis.questions import last_turn
from kit.core import words
from kit.core.errors import KitError
from kit.display.prompts import Ask, Board, Number, Pick
from kit.display.scene import Disc, Label, Path, Shape
from kit.display.what_if import Answer
from kit.rules import geometry
from kit.rules.game_length import chance_played
from kit.rules.geometry import Point
from kit.rulesets.antares.rules.squad import PACES
from kit.rulesets.research_lab.odds import trips
from kit.rulesets.research_lab.odds.trips import Trip
from kit.rulesets.research_lab.rules import corners
from kit.rulesets.research_lab.screen.what_if_state import WhatIfState, draw
from kit.rulesets.research_lab.settings import SIDES, LabSettings, Side
from kit.rulesets.research_lab.state import Generator, Race

_NOBODY = "–"


def _table(situation: WhatIfState) -> Race:
    """The what-if table, plus the game's units that are off it."""
    if not situation.game:
        return situation.table
    if situation.game.over:
        raise KitError("That game is over, and so is its race. Go back to the example position.")
    off = (unit for unit in situation.game.units if not unit.on_table)
    return situation.table.but(units=(*situation.table.units, *off), modelled=situation.game.modelled)


def _trips(settings: LabSettings, situation: WhatIfState, table: Race, prize: Generator) -> dict[Side, Trip]:
    """Each side's quickest trip: by a game's own units, or else by one model from its corner."""
    paces = PACES.index(situation.pace) + 1
    if situation.game:
        return {side: trip for side in SIDES if (trip := trips.quickest(settings, table, prize, side, paces))}
    stride, edges = situation.move * paces, {side: corners.edges(settings, table, side) for side in SIDES}
    return {s: trips.from_corner(settings, edges[s], prize.at, stride, situation.enters) for s in SIDES}


def race(settings: LabSettings, situation: WhatIfState) -> Answer:
    table, pace = _table(situation), f"a {situation.pace}"
    ways = {each: _trips(settings, situation, table, each) for each in table.generators if not each.off}
    asks: tuple[Ask, ...] = (Pick("pace", "Pace", situation.pace, {"run": "Run", "sprint": "Sprint"}),)
    if situation.game:
        who = f"From turn {table.turn}, each side's quickest free unit for each generator, with its own Move,"
    else:
        who = "One model for each generator,"
        pace += f" of {words.inches(situation.move * (PACES.index(situation.pace) + 1))}"
        asks += (
            Number("move", "Move (inches)", situation.move, 1, 15, slider=True),
            Number("enters", "Enters on turn", situation.enters, 1, 4, slider=True),
        )
    by, lengths = max(settings.turns, table.turn), last_turn(settings.length.from_turn(table.turn))
    blue, orange = (sum(side in each and each[side].home <= by for each in ways.values()) for side in SIDES)
    sentences = [
        f"At {pace}, blue has time to carry off {blue} of the generators by turn {by}, and orange {orange}.",
        "The figures are turns, and each dot ends a move. A percentage is the chance that the game lasts "
        "that long. Drag a generator.",
    ]
    if gone := [f"{each.name} by {each.claim.removesuffix('-off')}" for each in table.generators if each.off]:
        sentences.insert(1, f"Already carried off: {words.listed(gone)}.")
    heads = ("Generator", *(f"{side.title()} {does}" for side in SIDES for does in ("there", "home")))
    scene, rows = draw(settings, situation.but(arc=False)), []
    for each, by_side in ways.items():
        cells = (cell for side in SIDES for cell in _cells(each, side, by_side.get(side), lengths))
        rows.append((each.name.split()[-1], *cells))
        scene = scene.plus(*_shapes(settings, table.place_of(each), by_side))
    basis = (
        f"{who} in a straight line with nothing in the way. Picking up ends a move. "
        "The paces and the extra turn are assumed."
    )
    omits = "shooting, pins, the way round the lab, and that one unit can fetch only one generator at a time"
    if not table.modelled:
        omits += ". Every unit is taken to have this turn's move still to make"
    return Answer(scene, tuple(sentences), None, basis, asks, Board(heads, tuple(rows)), omits)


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
        shapes.append(Path((trip.start, trip.goal), "range", side))
        shapes += (Disc(dot, 0.4, "ghost", side) for dot in dots)
    if reached := {side: trip.reached for side, trip in ways.items() if trip.reached}:
        soonest = min(reached.values())
        first, *tied = (side for side, turn in reached.items() if turn == soonest)
        text = f"{'Both' if tied else first.title()}\nturn {soonest}"
        shapes.append(Label(at, text, "name", None if tied else first, "above", (settings.field_radius,) * 2))
    return shapes

"""The positions that Evacuation's lessons are set on, and how they are drawn."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from math import ceil, dist

from kit.display import drawing
from kit.display.prompts import Spot
from kit.display.scene import Disc, Label, Scene, Shape
from kit.lessons.lesson import Answers
from kit.rules.geometry import Point
from kit.rules.position import Unit
from kit.rulesets.evacuation import state
from kit.rulesets.evacuation.screen.scene import figure, scene
from kit.rulesets.evacuation.settings import ATTACKER, DEFENDER, SLOTS, EvacuationSettings
from kit.rulesets.evacuation.state import Evacuation, Example, Squad

ROW = 2  # units in a row: a phone has room for no more captions
ABOVE = 12  # inches past the far edge, within which a unit is back in reserve


def table_of(
    settings: EvacuationSettings, example: Example, attackers: Iterable[Squad] = (), turn: int = 0
) -> Evacuation:
    """The example's defenders against just these attackers: in the set-up, or in the attacker's turn."""
    table = state.start(settings, example).but(units=(*example.force(DEFENDER), *attackers))
    return table.but(turn=turn, phase="battle", first=ATTACKER, playing=ATTACKER) if turn else table


def traits(unit: Squad) -> list[str]:
    """The slot and rules that a unit's reserve roll depends on."""
    rules = {"Transport": unit.transport, "Scout": unit.scout, "Move Through Cover": unit.move_through_cover}
    return [SLOTS[unit.slot], *(name for name, has in rules.items() if has)]


def _ring(centre: Point, models: Iterable[Point], radius: float) -> float:
    return max(dist(centre, model) for model in models) + radius + 0.3


def captioned(drawn: Scene, captions: Mapping[str, str], beside: bool = False) -> Scene:
    """The scene with a caption under some units' names. A tap between a unit's models counts too."""
    rings = {
        handle.piece: replace(
            handle, spots=(handle.at,), radius=_ring(handle.at, handle.spots, handle.radius)
        )
        for name in captions
        if (handle := drawn.handle(drawing.unit_piece(name)))
    }

    def longer(shape: Shape) -> Shape:
        if isinstance(shape, Label) and shape.role == "name" and shape.text in captions:
            ring = rings[drawing.unit_piece(shape.text)]
            text = f"{shape.text}\n{captions[shape.text]}"
            clear = ring.radius, ring.radius + 0.5
            return replace(
                shape, at=ring.at, text=text, clear=clear, sits="right" if beside else shape.sits, short=()
            )
        return shape

    handles = tuple(rings.get(handle.piece, handle) for handle in drawn.handles)
    return replace(drawn, shapes=tuple(map(longer, drawn.shapes)), handles=handles)


def in_rows(settings: EvacuationSettings, units: list[Squad]) -> list[Squad]:
    """The units laid out in rows, with room for a caption beside each."""
    rows, placed = ceil(len(units) / ROW), []
    for place, unit in enumerate(units):
        row, column = divmod(place, ROW)
        at = settings.width * (column + 0.17) / ROW, settings.depth * (1 - (row + 0.5) / rows)
        placed.append(unit.moved(at))
    return placed


def draw_line_up(settings: EvacuationSettings, units: Iterable[Squad], captions: Mapping[str, str]) -> Scene:
    """Units on a bare table: they are not in the battle."""
    drawn = drawing.draw_layout(settings, Evacuation(units=tuple(units)), True, False, figure)
    return captioned(drawn, captions, beside=len(captions) > 1)


def red_rings(*units: Unit) -> tuple[Shape, ...]:
    """A red ring round each unit that an answer got wrong."""
    return tuple(Disc(u.centre, _ring(u.centre, u.models, u.radius) + 0.5, "red") for u in units)


def wrongly_ticked(units: list[Squad], answers: Answers, right: list[str]) -> list[Squad]:
    """The first two units that were ticked and should not be, or the reverse."""
    return [unit for unit in units if (unit.name in answers["units"]) != (unit.name in right)][:2]


def tray_spots(settings: EvacuationSettings, table: Evacuation) -> tuple[Spot, ...]:
    """A place for each unit in reserve, starting above the table."""
    places: dict[str, Point] = {handle.piece: handle.at for handle in scene(settings, table).handles}
    return tuple(Spot(unit.name, unit.name, places[drawing.unit_piece(unit.name)]) for unit in table.reserves)


def tray_drags(table: Evacuation) -> dict[str, str]:
    return {drawing.unit_piece(unit.name): unit.name for unit in table.reserves}


def brought_on(settings: EvacuationSettings, table: Evacuation, answers: Answers) -> list[Squad]:
    """The reserves that were dragged down from above the table, where they were put."""
    places = ((unit, answers[unit.name]) for unit in table.reserves)
    return [unit.moved(at) for unit, at in places if not 0 < at[1] - settings.depth <= ABOVE]


def drawn_with(settings: EvacuationSettings, table: Evacuation, units: Iterable[Squad]) -> Scene:
    for unit in units:
        table = table.with_unit(unit)
    return scene(settings, table, tray=bool(table.force(ATTACKER)))

"""Setting out a lesson's table, and moving on it."""

from collections.abc import Mapping, Sequence

from kit.core import words
from kit.display import drawing
from kit.display.scene import Scene
from kit.lessons.lesson import Mark, Tried, tried
from kit.rules import forces
from kit.rules.actions import Move
from kit.rules.geometry import Point, within
from kit.rules.referee import BASE_GAME
from kit.rulesets.research_lab import state
from kit.rulesets.research_lab.rules import battle
from kit.rulesets.research_lab.rules.combat import LabCombat
from kit.rulesets.research_lab.screen.scene import scene
from kit.rulesets.research_lab.settings import BLUE, ORANGE, LabSettings
from kit.rulesets.research_lab.state import Bearer, Example, Race

YOU, ENEMY = "Your trooper", "Enemy"


def set_out(settings: LabSettings, example: Example, places: Mapping[str, Point], turn: int = 3) -> Race:
    """Just these of the example's units, at these places."""
    table = state.start(settings, example)
    units = tuple(table.unit(name).moved(at) for name, at in places.items())
    return table.but(units=units, turn=turn, corners_settled=True)


def open_ground(
    settings: LabSettings, example: Example, spots: Sequence[Point], enemy: Point, you: Point | None = None
) -> Race:
    """Open ground, with the generators at these spots, and a lone trooper for each side that has a place."""
    table = set_out(settings, example, {})
    troopers = tuple(
        Bearer(name=name, side=side, size=1, models=(at,), placed=True)
        for name, side, at in ((ENEMY, ORANGE, enemy), (YOU, BLUE, you))
        if at
    )
    moved = tuple(each.but(at=at) for each, at in zip(table.generators, spots, strict=True))
    return table.but(units=troopers, generators=moved, terrain=())


def drawn(settings: LabSettings, table: Race, dragged: Mapping[str, Point] | None = None) -> Scene:
    """The table, with units shown where they have been dragged."""
    return scene(settings, forces.stood_at(table, dragged or {}), tray=False)


def walked(settings: LabSettings, table: Race, name: str, to: Point) -> Tried[Race]:
    """Try a move, held to the limit that the referee puts on entering and leaving."""
    unit, result = table.unit(name), tried(settings, table, Move(battle.move, unit=name, to=to))
    if result.refusal or result.state.unit(name).gone:
        return result
    length, sprint = unit.moved(to).furthest(unit.models), LabCombat().furthest_move(settings, unit)
    if within(length, sprint):
        return result
    why = f"That is {words.inches(length)}, and a sprint is {words.inches(sprint)} (assumed)."
    return Tried(table, "", Mark(False, why, BASE_GAME, tuple(drawing.measure(unit.centre, to, "blocked"))))

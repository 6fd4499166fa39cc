"""What the table shows of a go against the computer."""

from collections.abc import Iterator
from typing import Any

from kit.bots import ground
from kit.display import drawing
from kit.display.scene import Disc, Label, Path, Role, Shape
from kit.rules import geometry
from kit.rulesets.antares.bots import fighting
from kit.rulesets.antares.rules.squad import Squad
from kit.rulesets.antares.screen.prompts import next_unit
from kit.rulesets.antares.settings import AntaresSettings
from kit.rulesets.antares.state import Engagement


def draw_reach(
    settings: AntaresSettings, view: Engagement[Any], unit: Squad, allowance: float, role: Role
) -> Shape:
    """How far so much of a move takes a unit's centre: a ring, which rough ground dents."""
    ring = ground.ring(view.ground(settings), unit.centre, allowance, settings.rough_going)
    return drawing.move_ring(unit.centre, allowance, ring, role)


def draw_hidden(unit: Squad, enemy: Squad) -> Iterator[Shape]:
    yield Path((unit.centre, enemy.centre), "blocked")
    yield Label(geometry.centre((unit.centre, enemy.centre)), "Out of sight", "measure")


def go_rings(settings: AntaresSettings, view: Engagement[Any]) -> Iterator[Shape]:
    """Rings on the units that may go. For the one that is asked about, its move and run, and who is hidden."""
    units = [unit for unit in view.to_order() if unit.on_table] if view.modelled and not view.over else []
    for unit in units:
        yield from (Disc(model, unit.radius, "chosen") for model in unit.models)
    if units and (unit := next_unit(settings, view)) and unit.on_table:
        for moves in (1, settings.run_moves) if unit.name != view.acting else ():
            yield draw_reach(settings, view, unit, unit.move * moves, "ring")
        for enemy, _ in fighting.hidden(settings, view, unit):
            yield from draw_hidden(unit, enemy)

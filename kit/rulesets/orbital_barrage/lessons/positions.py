"""Setting out a lesson's table, and drawing it."""

from collections.abc import Mapping

from kit.display.scene import Scene
from kit.rules import forces
from kit.rules.geometry import Point
from kit.rulesets.orbital_barrage import state
from kit.rulesets.orbital_barrage.screen.scene import scene
from kit.rulesets.orbital_barrage.settings import BarrageSettings
from kit.rulesets.orbital_barrage.state import Barrage, Example

WATCH, CORE, STRIKE, LANCE, BLADE = "Watch squad", "Core squad", "Strike squad", "Lance squad", "Blade squad"


def set_out(
    settings: BarrageSettings, example: Example, places: Mapping[str, Point], **fields: object
) -> Barrage:
    """A table with just these of the example's units, at these places."""
    table = state.start(settings, example)
    units = tuple(table.unit(name).moved(at).but(dug_in=False, order="in bag") for name, at in places.items())
    return table.but(units=units, **fields)


def shown(settings: BarrageSettings, table: Barrage, dragged: Mapping[str, Point] | None = None) -> Scene:
    return scene(settings, forces.stood_at(table, dragged or {}), tray=False)

"""What the table shows of a go against the computer."""

from collections.abc import Iterator
from typing import Any

from kit.display.scene import Disc, Shape
from kit.rulesets.antares.screen.prompts import next_unit
from kit.rulesets.antares.settings import AntaresSettings
from kit.rulesets.antares.state import Engagement


def go_rings(settings: AntaresSettings, view: Engagement[Any]) -> Iterator[Shape]:
    """Rings on the units that may go, and how far the one that is asked about can move and run."""
    for unit in view.to_order() if view.modelled and not view.over else ():
        if unit.on_table:
            yield from (Disc(model, unit.radius, "chosen") for model in unit.models)
            if unit.name != view.acting and unit == next_unit(settings, view):
                yield from (Disc(unit.centre, unit.move * moves, "ring") for moves in (1, settings.run_moves))

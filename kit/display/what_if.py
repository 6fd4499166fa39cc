"""What-if questions, described as data: a position to drag about, controls, charts and sentences."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from kit.core.frozen import Frozen
from kit.display.charts import Chart
from kit.display.prompts import Ask, Board
from kit.display.scene import Handle, Scene
from kit.rules.forces import L, kept_on_table
from kit.rules.geometry import Point
from kit.rules.settings import Settings

WhatIfState = TypeVar("WhatIfState", bound=Frozen)


@dataclass(frozen=True)
class Answer:
    scene: Scene | None  # with none, the chart takes the table's place
    sentences: tuple[str, ...]  # the first is the headline
    chart: Chart | None
    basis: str  # how sure it is, and what it takes for granted
    asks: tuple[Ask, ...] = ()  # each sets the situation's field of the same name
    board: Board | None = None
    # What it does not use of a game's position, to follow "It leaves out". Empty: nothing. None: it does not say.
    leaves_out: str | None = None


@dataclass(frozen=True)
class WhatIf(Generic[WhatIfState]):
    """A ruleset's questions. They share one situation: a position that is nobody's game."""

    start: Callable[[Any, Any], WhatIfState]  # from the settings and the example
    from_game: Callable[[WhatIfState, Any], WhatIfState]  # with a game's public view put on it
    drag: Callable[[Any, WhatIfState, Handle, Point, int | None], WhatIfState]
    questions: Mapping[str, Callable[[Any, WhatIfState], Answer]]


def later_on(settings: Settings, table: L, places: Mapping[str, Point]) -> L:
    """The example's table, with any of its units that have a later place moved there."""
    for unit in table.units:
        moved = unit.moved(places[unit.name]) if unit.name in places and unit.models else unit
        table = table.with_unit(kept_on_table(settings, moved))
    return table


def unit_dragged(settings: Settings, table: L, grip: Handle, to: Point, model: int | None = None) -> L:
    """A what-if has no referee, so a unit goes wherever it fits. `grip` keeps its released name."""
    return table.with_unit(kept_on_table(settings, table.unit(str(grip.args["unit"])).moved(to, model)))


def without_fixed_handles(scene: Scene) -> Scene:
    return replace(scene, handles=tuple(handle for handle in scene.handles if not handle.fixed))

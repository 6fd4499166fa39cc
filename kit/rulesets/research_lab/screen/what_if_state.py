"""The position that The Research Lab's what-if questions are asked about."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from kit.core.frozen import Frozen
from kit.display import drawing
from kit.display.scene import Handle, Scene
from kit.display.what_if import unit_dragged
from kit.rules import bounds, geometry
from kit.rules.geometry import Point
from kit.rulesets.research_lab import state
from kit.rulesets.research_lab.rules.fields import Count
from kit.rulesets.research_lab.screen import previews
from kit.rulesets.research_lab.screen.scene import LAB, scene
from kit.rulesets.research_lab.settings import LabSettings
from kit.rulesets.research_lab.state import Bearer, Example, Marker, Race

SPARE_ARC = "Arc"


class WhatIfState(Frozen):
    table: Race
    game: Race | None = None  # the game that it is from, with the units that are yet to enter
    firer: Point
    target: Point
    landing: Point
    arc_at: Point
    arc: bool = False  # whether the spare Arc field is on the table
    shots: Count = 5
    hits: Count = 5
    falling: Literal["blast", "net", "munition"] = "blast"
    pace: Literal["run", "sprint"] = "run"
    move: float = Field(default=Bearer.model_fields["move"].default, ge=1, le=30)
    enters: int = Field(default=1, ge=1, le=12)

    @property
    def position(self) -> Race:
        """The table, with the spare Arc field if it is switched on."""
        spare = [Marker(name=SPARE_ARC, at=self.arc_at)] if self.arc else []
        return self.table.but(arcs=(*self.table.arcs, *spare))


def start(settings: LabSettings, example: Example) -> WhatIfState:
    firer, target = previews.example_line(settings)
    table = state.start(settings, example)
    situation = WhatIfState(
        table=table,
        firer=firer,
        target=target,
        landing=previews.example_landing(settings),
        arc_at=geometry.centre((firer, target)),
    )
    return from_game(situation, table).but(game=None)


def from_game(situation: WhatIfState, view: Race) -> WhatIfState:
    table = view.but(units=tuple(view.standing()), turn=max(1, view.turn), corners_settled=True)
    return situation.but(game=view, table=table.but(modelled=False))


def drag(
    settings: LabSettings, situation: WhatIfState, handle: Handle, to: Point, model: int | None
) -> WhatIfState:
    to, table = bounds.nearest_on_table(settings, to), situation.table
    if handle.action == "move":
        return situation.but(table=unit_dragged(settings, table, handle, to, model))
    if handle.action == "move_generator":
        generator = table.generator(str(handle.args["generator"]))
        return situation.but(table=table.with_generator(generator.but(at=to)))
    if handle.action != "move_arc":
        return situation.but(**{handle.piece: to})
    if handle.args["arc"] == SPARE_ARC:
        return situation.but(arc_at=to)
    arcs = tuple(arc.but(at=to) if arc.name == handle.args["arc"] else arc for arc in table.arcs)
    return situation.but(table=table.but(arcs=arcs))


def draw(settings: LabSettings, situation: WhatIfState, *handles: str) -> Scene:
    """The table with its generators free to drag, and a handle for each named point."""
    table = scene(settings, situation.position, tray=False)
    loose = (handle for handle in table.handles if handle.piece != LAB and handle.action != "move_terrain")
    table = replace(table, handles=tuple(replace(handle, fixed=False) for handle in loose))
    for name in handles:
        table = table.plus(*drawing.drag_ring(name, getattr(situation, name), "point", previews.HANDLE))
    return table

"""The position that The Research Lab's what-if questions are asked about."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from kit.rules import bounds, drawing, geometry
from kit.rules.frozen import Frozen
from kit.rules.geometry import Point
from kit.rules.scene import Grip, Scene
from kit.rules.what_if import unit_dragged
from kit.rulesets.research_lab import previews, state
from kit.rulesets.research_lab.fields import Count
from kit.rulesets.research_lab.scene import LAB, scene
from kit.rulesets.research_lab.settings import LabSettings
from kit.rulesets.research_lab.state import Bearer, Example, Marker, Race

SPARE_ARC = "Arc"


class Trial(Frozen):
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
        spare = [Marker(name=SPARE_ARC, at=self.arc_at)] * self.arc
        return self.table.but(arcs=(*self.table.arcs, *spare))


def start(settings: LabSettings, example: Example) -> Trial:
    firer, target = previews.example_line(settings)
    table = state.start(settings, example)
    trial = Trial(
        table=table,
        firer=firer,
        target=target,
        landing=previews.example_landing(settings),
        arc_at=geometry.centre((firer, target)),
    )
    return from_game(trial, table).but(game=None)


def from_game(trial: Trial, view: Race) -> Trial:
    return trial.but(
        game=view,
        table=view.but(
            units=tuple(view.standing()), turn=max(1, view.turn), corners_settled=True, modelled=False
        ),
    )


def drag(settings: LabSettings, trial: Trial, grip: Grip, to: Point, model: int | None) -> Trial:
    to, table = bounds.nearest_on_table(settings, to), trial.table
    if grip.action == "move":
        return trial.but(table=unit_dragged(settings, table, grip, to, model))
    if grip.action == "move_generator":
        return trial.but(table=table.with_generator(table.generator(str(grip.args["generator"])).but(at=to)))
    if grip.action != "move_arc":
        return trial.but(**{grip.piece: to})
    if grip.args["arc"] == SPARE_ARC:
        return trial.but(arc_at=to)
    arcs = tuple(arc.but(at=to) if arc.name == grip.args["arc"] else arc for arc in table.arcs)
    return trial.but(table=table.but(arcs=arcs))


def draw(settings: LabSettings, trial: Trial, *handles: str) -> Scene:
    """The table with its generators free to drag, and a handle for each named point of the trial."""
    table = scene(settings, trial.position, tray=False)
    loose = (grip for grip in table.grips if grip.piece != LAB and grip.action != "move_terrain")
    table = replace(table, grips=tuple(replace(grip, fixed=False) for grip in loose))
    for name in handles:
        table = table.plus(*drawing.handle(name, getattr(trial, name), "point", previews.HANDLE))
    return table

"""A game of Orbital Barrage at one moment, and what each side knows of it."""

from typing import Literal

from pydantic import Field

from kit.core.errors import unknown
from kit.core.frozen import Frozen
from kit.rules.geometry import Point
from kit.rules.position import Layout
from kit.rules.referee import may_see
from kit.rulesets.antares.rules.squad import Squad
from kit.rulesets.antares.state import Engagement
from kit.rulesets.orbital_barrage.settings import DEFENDER, BarrageSettings, Side, Weight

Phase = Literal["objectives", "deploy", "plot", "battle", "declare", "dash", "damage"]
Holder = Literal["measured", "defender", "attacker", "nobody"]


class Trooper(Squad):
    """A squad, with its part in this turn's barrage."""

    reacted: bool = False  # has tried to dash, or chosen to stay
    dash_from: tuple[Point, ...] = ()  # set while it is dashing
    struck_by: tuple[int, ...] = ()  # which meteors landed on it


class Meteor(Frozen):
    weight: Weight
    aim: Point
    landing: Point | None = None  # stays None if it was scattered on a real table
    resolved: bool = False


class Objective(Frozen):
    name: str
    at: Point
    ticked: Holder = "measured"  # overrules the models on screen
    tagged: Side | None = None


class Barrage(Engagement[Trooper]):
    phase: Phase = "objectives"
    objectives: tuple[Objective, ...] = ()
    meteors: tuple[Meteor, ...] = ()  # declared this turn
    plot: tuple[Meteor, ...] = ()  # secret: next turn's
    plotted: bool = False
    broken: bool | None = None  # on a real table, the players' word on whether the attacker is

    def objective(self, name: str) -> Objective:
        for objective in self.objectives:
            if objective.name == name:
                return objective
        raise unknown("objective", name, (objective.name for objective in self.objectives))

    def with_objective(self, new: Objective) -> "Barrage":
        return self.but(objectives=tuple(new if old.name == new.name else old for old in self.objectives))

    def next_barrage(self, settings: BarrageSettings) -> int:
        """The turn that a plot made now is for (B4, B11)."""
        return max(self.turn + 1, settings.first_barrage)

    @property
    def setting_up(self) -> bool:
        return self.phase in ("objectives", "deploy")

    @property
    def falling(self) -> int | None:
        """The meteor whose damage comes next."""
        waiting = (i for i, meteor in enumerate(self.meteors) if not meteor.resolved)
        return next(waiting, None) if self.phase == "damage" else None


class Example(Layout[Trooper]):
    later: dict[str, Point] = Field(default_factory=dict)  # where units stand for "What if"
    aims: tuple[Point, ...] = ()  # and where its meteors are aimed, heavy first


def start(settings: BarrageSettings, example: Example) -> Barrage:
    objectives = tuple(Objective(name=name, at=at) for name, at in settings.objective_spots.items())
    return Barrage(units=example.units, terrain=example.terrain, objectives=objectives)


def view(state: Barrage, viewer: str) -> Barrage:
    return Barrage.of(
        modelled=state.modelled,
        real_table=state.real_table,
        broken=state.broken,
        drawn=state.drawn,
        acting=state.acting,
        turn=state.turn,
        over=state.over,
        phase=state.phase,
        units=state.units,
        terrain=state.terrain,
        objectives=state.objectives,
        meteors=state.meteors,
        plotted=state.plotted,
        plot=state.plot if may_see(viewer, DEFENDER) else (),
    )

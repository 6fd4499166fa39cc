"""The position that Orbital Barrage's what-if questions are asked about."""

from itertools import chain, repeat

from kit.core.errors import KitError
from kit.core.frozen import Frozen
from kit.display.scene import Disc, Handle, Scene
from kit.display.what_if import later_on, unit_dragged, without_fixed_handles
from kit.rules.geometry import Point
from kit.rulesets.orbital_barrage import state
from kit.rulesets.orbital_barrage.rules import grid, meteors
from kit.rulesets.orbital_barrage.screen.scene import draw_aim, scene
from kit.rulesets.orbital_barrage.settings import ATTACKER, BarrageSettings, Weight
from kit.rulesets.orbital_barrage.state import Barrage, Example, Meteor, Trooper


class WhatIfState(Frozen):
    table: Barrage
    aimed: tuple[Meteor, ...]
    unit: str = ""
    meteor: str = "0"  # which of `aimed`, or "all"
    weight: Weight = "heavy"
    dash_to: Point | None = None  # None: the safest place in reach
    dasher: str = ""  # the unit that `dash_to` is for
    gap: float = 1
    declared: bool = False  # whether the aim points are a game's own

    @property
    def chosen(self) -> Trooper:
        standing = self.table.standing()
        if not standing:
            raise KitError("This question needs a unit on the table. Go back to the example position.")
        attackers = [unit for unit in standing if unit.side == ATTACKER]
        return next((unit for unit in standing if unit.name == self.unit), (attackers or standing)[0])

    @property
    def falling(self) -> tuple[Meteor, ...]:
        return self.aimed if self.meteor == "all" else (self.aimed[int(self.meteor)],)


def start(settings: BarrageSettings, example: Example) -> WhatIfState:
    table = state.start(settings, example).but(turn=settings.first_barrage, phase="declare")
    table = later_on(settings, table, example.later)
    weights = meteors.weights(settings) or ["heavy"]
    aims = chain(example.aims, repeat((settings.width / 2, settings.depth / 2)))
    aimed = tuple(
        Meteor(weight=w, aim=grid.snap(settings, aim)) for w, aim in zip(weights, aims, strict=False)
    )
    return WhatIfState(table=table, aimed=aimed, unit=next(iter(example.later), ""))


def from_game(situation: WhatIfState, view: Barrage) -> WhatIfState:
    aimed = tuple(Meteor(weight=meteor.weight, aim=meteor.aim) for meteor in view.meteors)
    units = tuple(unit.but(dash_from=()) for unit in view.units)
    table = view.but(phase="declare", meteors=(), units=units, turn=max(1, view.turn))
    return situation.but(
        table=table, aimed=aimed or situation.aimed, declared=bool(aimed), meteor="0", dash_to=None
    )


def drag(
    settings: BarrageSettings, situation: WhatIfState, handle: Handle, to: Point, model: int | None
) -> WhatIfState:
    if handle.action == "aim":
        number = int(str(handle.args["meteor"]))
        aimed = list(situation.aimed)
        aimed[number] = aimed[number].but(aim=grid.snap(settings, to))
        return situation.but(aimed=tuple(aimed), meteor="all" if situation.meteor == "all" else str(number))
    if handle.action == "dash":
        return situation.but(dash_to=to, dasher=situation.chosen.name)
    table = unit_dragged(settings, situation.table, handle, to, model)
    return situation.but(table=table, unit=handle.args["unit"], dash_to=None)


def draw(settings: BarrageSettings, situation: WhatIfState, aims: bool = True) -> Scene:
    """The table, with the chosen unit marked and the aim points ready to drag."""
    waiting_hidden = situation.table.but(units=tuple(situation.table.standing()))
    table = without_fixed_handles(scene(settings, waiting_hidden, tray=False))
    if not aims:
        return table
    table = table.plus(*(Disc(model, situation.chosen.radius, "chosen") for model in situation.chosen.models))
    for number, meteor in enumerate(situation.aimed):
        handle = Handle(f"aim:{number}", meteor.aim, "aim", {"meteor": number}, (meteor.aim,), radius=0.8)
        table = table.plus(*draw_aim(settings, meteor), handle)
    return table

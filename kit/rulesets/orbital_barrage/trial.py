"""The position that Orbital Barrage's what-if questions are asked about."""

from itertools import chain, repeat

from kit.rules.errors import KitError
from kit.rules.frozen import Frozen
from kit.rules.geometry import Point
from kit.rules.scene import Disc, Grip, Scene
from kit.rules.what_if import later_on, unit_dragged, without_fixed_grips
from kit.rulesets.orbital_barrage import grid, meteors, state
from kit.rulesets.orbital_barrage.scene import draw_aim, scene
from kit.rulesets.orbital_barrage.settings import ATTACKER, BarrageSettings, Weight
from kit.rulesets.orbital_barrage.state import Barrage, Example, Meteor, Trooper


class Trial(Frozen):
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


def start(settings: BarrageSettings, example: Example) -> Trial:
    table = state.start(settings, example).but(turn=settings.first_barrage, phase="declare")
    table = later_on(settings, table, example.later)
    weights = meteors.weights(settings) or ["heavy"]
    aims = chain(example.aims, repeat((settings.width / 2, settings.depth / 2)))
    aimed = tuple(
        Meteor(weight=w, aim=grid.snap(settings, aim)) for w, aim in zip(weights, aims, strict=False)
    )
    return Trial(table=table, aimed=aimed, unit=next(iter(example.later), ""))


def from_game(trial: Trial, view: Barrage) -> Trial:
    aimed = tuple(Meteor(weight=meteor.weight, aim=meteor.aim) for meteor in view.meteors)
    units = tuple(unit.but(dash_from=()) for unit in view.units)
    table = view.but(phase="declare", meteors=(), units=units, turn=max(1, view.turn))
    return trial.but(table=table, aimed=aimed or trial.aimed, declared=bool(aimed), meteor="0", dash_to=None)


def drag(settings: BarrageSettings, trial: Trial, grip: Grip, to: Point, model: int | None) -> Trial:
    if grip.action == "aim":
        number = int(str(grip.args["meteor"]))
        aimed = list(trial.aimed)
        aimed[number] = aimed[number].but(aim=grid.snap(settings, to))
        return trial.but(aimed=tuple(aimed), meteor="all" if trial.meteor == "all" else str(number))
    if grip.action == "dash":
        return trial.but(dash_to=to, dasher=trial.chosen.name)
    table = unit_dragged(settings, trial.table, grip, to, model)
    return trial.but(table=table, unit=grip.args["unit"], dash_to=None)


def draw(settings: BarrageSettings, trial: Trial, aims: bool = True) -> Scene:
    """The table, with the chosen unit marked and the aim points ready to drag."""
    waiting_hidden = trial.table.but(units=tuple(trial.table.standing()))
    table = without_fixed_grips(scene(settings, waiting_hidden, tray=False))
    if not aims:
        return table
    table = table.plus(*(Disc(model, trial.chosen.radius, "chosen") for model in trial.chosen.models))
    for number, meteor in enumerate(trial.aimed):
        grip = Grip(f"aim:{number}", meteor.aim, "aim", {"meteor": number}, (meteor.aim,), radius=0.8)
        table = table.plus(*draw_aim(settings, meteor), grip)
    return table

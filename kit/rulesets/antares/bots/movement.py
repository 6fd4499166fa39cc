"""What every Antares computer player knows: when to run, when to walk and shoot, and at whom."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any

from kit.bots import firefight, steering
from kit.rules import geometry
from kit.rules.actions import Move
from kit.rules.geometry import Point
from kit.rulesets.antares.bots import stand_in
from kit.rulesets.antares.rules.squad import Squad
from kit.rulesets.antares.settings import AntaresSettings
from kit.rulesets.antares.state import Engagement

NEAR_ENOUGH = 0.5  # inches from its goal, at which a unit has arrived


def _in_the_open(
    settings: AntaresSettings, view: Engagement[Any], unit: Squad, enemies: list[Squad]
) -> Squad:
    """An enemy in the open before one that is dug in, and then the nearest."""
    return min(enemies, key=lambda enemy: enemy.dug_in)


@dataclass(frozen=True)
class Tactics:
    """Chooses a unit's move or shot, from the scenario's own actions."""

    move: Callable[..., Any]
    open_fire: Callable[..., Any]
    hold_fire: Callable[..., Any] = stand_in.hold_fire
    pick: Callable[[Any, Any, Any, list[Any]], Squad] = _in_the_open  # a target, from those in range

    def shoot(self, settings: AntaresSettings, view: Engagement[Any], unit: Squad) -> Move:
        if enemies := firefight.targets(settings, view, unit.side, unit.centre):
            return Move(self.open_fire, unit=unit.name, target=self.pick(settings, view, unit, enemies).name)
        return Move(self.hold_fire, unit=unit.name)

    def make_for(
        self, settings: AntaresSettings, view: Engagement[Any], unit: Squad, goal: Point, by: int
    ) -> Move:
        """Walk and shoot if there is a target, and still time to arrive on turn `by`. Otherwise run."""
        walk, run = steering.stride(settings, unit, goal, unit.move), unit.move * settings.run_moves
        if unit.name == view.acting or math.dist(unit.centre, walk) < NEAR_ENOUGH:
            return self.shoot(settings, view, unit)
        in_time = math.dist(walk, goal) <= max(0, by - view.turn) * run + NEAR_ENOUGH
        if in_time and firefight.targets(settings, view, unit.side, walk):
            return Move(self.move, unit=unit.name, to=walk)
        return Move(self.move, unit=unit.name, to=steering.stride(settings, unit, goal, run))

    def at_random(self, settings: AntaresSettings, view: Engagement[Any], unit: Squad, rng: Random) -> Move:
        """Any order, for a unit that is on the table."""
        if unit.name != view.acting and rng.random() < 2 / 3:
            length = unit.move * rng.choice((1, settings.run_moves))
            goal = geometry.towards(unit.centre, 360 * rng.random(), length)
            return Move(self.move, unit=unit.name, to=steering.stride(settings, unit, goal, length))
        if enemies := firefight.targets(settings, view, unit.side, unit.centre):
            return Move(self.open_fire, unit=unit.name, target=rng.choice(enemies).name)
        return Move(self.hold_fire, unit=unit.name)

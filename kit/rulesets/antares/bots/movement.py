"""What every Antares computer player knows: when to run, when to walk and fight, and whom."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any

from kit.rules import geometry
from kit.rules.actions import Move
from kit.rules.geometry import Point
from kit.rulesets.antares.bots import fighting, stand_in
from kit.rulesets.antares.rules.squad import Squad
from kit.rulesets.antares.settings import AntaresSettings
from kit.rulesets.antares.state import Engagement

NEAR_ENOUGH = 0.5  # inches from its goal, at which a unit has arrived


@dataclass(frozen=True)
class Tactics:
    """Chooses a unit's move, shot or assault, from the scenario's own actions."""

    move: Callable[..., Any]
    open_fire: Callable[..., Any]
    assault: Callable[..., Any]
    hold_fire: Callable[..., Any] = stand_in.hold_fire

    def shoot(self, settings: AntaresSettings, view: Engagement[Any], unit: Squad) -> Move:
        """The shot or assault that gains most models, if there is one."""
        for attack in fighting.attacks(settings, view, unit):
            if attack.gain > 0:
                action = self.assault if attack.assaults else self.open_fire
                return Move(action, unit=unit.name, target=attack.target.name)
        return Move(self.hold_fire, unit=unit.name)

    def make_for(
        self, settings: AntaresSettings, view: Engagement[Any], unit: Squad, goal: Point, by: int
    ) -> Move:
        """Walk and shoot if there is a target, and still time to arrive on turn `by`. Otherwise run."""
        walk, run = fighting.stride(settings, view, unit, goal, unit.move), unit.move * settings.run_moves
        if unit.name == view.acting or math.dist(unit.centre, walk) < NEAR_ENOUGH:
            return self.shoot(settings, view, unit)
        in_time = fighting.going(settings, view, walk, goal) <= max(0, by - view.turn) * run + NEAR_ENOUGH
        if in_time and fighting.targets(settings, view, unit, walk):
            return Move(self.move, unit=unit.name, to=walk)
        return Move(self.move, unit=unit.name, to=fighting.stride(settings, view, unit, goal, run))

    def at_random(self, settings: AntaresSettings, view: Engagement[Any], unit: Squad, rng: Random) -> Move:
        """Any order, for a unit that is on the table."""
        if unit.name != view.acting and rng.random() < 2 / 3:
            length = unit.move * rng.choice((1, settings.run_moves))
            goal = geometry.towards(unit.centre, 360 * rng.random(), length)
            return Move(self.move, unit=unit.name, to=fighting.stride(settings, view, unit, goal, length))
        shots = [(self.open_fire, enemy) for enemy in fighting.targets(settings, view, unit)]
        assaults = [(self.assault, enemy) for enemy in fighting.assault_targets(settings, view, unit)]
        if not (shots or assaults):
            return Move(self.hold_fire, unit=unit.name)
        action, enemy = rng.choice(shots + assaults)
        return Move(action, unit=unit.name, target=enemy.name)

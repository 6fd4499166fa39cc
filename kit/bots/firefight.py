"""The kit's own small model of moving and shooting, for computer games of scenarios that leave those to the table.

It is a stand-in, and no game's rules. docs/whole-games.md describes it.
"""

import math
from collections.abc import Sequence
from itertools import cycle
from typing import Any, Generic, TypeVar

from kit.core import words
from kit.rules import forces, geometry
from kit.rules.actions import Move, owned_by
from kit.rules.dice import at_most
from kit.rules.geometry import Point
from kit.rules.position import MOST_UNITS, Position, U, Unit
from kit.rules.referee import UMPIRE, Referee
from kit.rules.settings import Settings, number

MODEL = "simple rules"  # cited in place of a rule's number
BASIS = "Moving and shooting follow the kit's own small model, not the rulebook."


class FirefightSettings(Settings):
    run_moves: float = number("A run, as a multiple of a move", 1, 3, source="model")
    gun_range: float = number("Range of a unit's guns", 1, 72, source="model", unit='"')
    shots_each: int = number("Shots from each model", 1, 4, source="model")
    hits_on: int = number("Highest D10 roll that hits", 1, 9, source="model")


class Skirmish(Position[U], Generic[U]):
    modelled: bool = False  # whether the model is in force


K = TypeVar("K", bound=Skirmish[Any])


@owned_by(UMPIRE)
def use_model(state: K, ref: Referee[Any], on: bool = True) -> K:
    told = "the kit's own small model stands in for the rulebook" if on else "the players use their rulebook"
    ref.say(f"From now on, {told}.", MODEL)
    return state.but(modelled=on)


def in_force(state: Position[Any]) -> bool:
    return isinstance(state, Skirmish) and state.modelled


def switch(state: Position[Any], on: bool) -> Move | None:
    """The move that puts the model in force or out of it, if one is needed."""
    return Move(use_model, on=on) if isinstance(state, Skirmish) and state.modelled != on else None


def require_model(state: Skirmish[Any], ref: Referee[Any]) -> None:
    ref.require(state.modelled, "The kit's model of shooting is only for games against the computer.", MODEL)


def targets(settings: FirefightSettings, view: Position[U], side: str, at: Point) -> list[U]:
    """The enemy units that a unit centred on `at` could shoot, nearest first."""
    reach = settings.gun_range + geometry.HAIR
    enemies = [
        (math.dist(at, u.centre), n, u) for n, u in enumerate(view.units) if u.side != side and u.on_table
    ]
    return [unit for away, _, unit in sorted(enemies) if away <= reach]


def require_target(ref: Referee[FirefightSettings], firer: Unit, target: Unit) -> None:
    ref.require(target.side != firer.side, f"{target.name} is on {firer.name}'s own side.", MODEL)
    away = math.dist(firer.centre, target.centre)
    if not geometry.within(away, ref.settings.gun_range):
        reach = words.inches(ref.settings.gun_range)
        ref.require(False, f"{target.name} is {words.inches(away)} away, and guns reach {reach}.", MODEL)


def volley(
    ref: Referee[Any], firer: Unit, target: Unit, shots: int, hits_on: int, saves_on: int
) -> tuple[int, int]:
    """The hits, and the saves that failed. Whatever the numbers, a 1 passes and a 10 fails."""
    hits_on, saves_on = min(9, max(1, hits_on)), min(9, max(1, saves_on))
    why = f"{firer.name} hits on {hits_on} or less"
    hits = ref.dice.roll(at_most(hits_on), shots, why, kind="Shots that hit", by=firer.side, good="high")
    ref.say(f"{firer.name} shoots at {target.name}: {hits} of {shots} hit, on {hits_on} or less.", MODEL)
    if not hits:
        return 0, 0
    why = f"{target.name} saves on {saves_on} or less"
    saved = ref.dice.roll(at_most(saves_on), hits, why, kind="Saves made", by=target.side, good="high")
    ref.say(f"{target.name} saves {saved} of {hits}, on {saves_on} or less.", MODEL)
    return hits, hits - saved


def mustered(units: Sequence[U], points: float) -> list[U]:
    """A force of `points`, made of these units in turn. The last one takes as many models as are paid for."""
    if not units or not all(unit.points for unit in units):
        return list(units)
    force: list[U] = []
    for unit in cycle(units):
        size = min(unit.size, int(points / unit.points * unit.size + 1e-9))
        if (not size and force) or len(force) == MOST_UNITS // 2:
            break
        size = max(1, size)
        cost = min(points, unit.points * size / unit.size)
        if len(force) >= len(units):
            unit = unit.but(
                name=forces.spare_name(unit.name[:36], (each.name for each in force)), placed=False
            )
        force.append(unit.but(size=size, points=cost, models=unit.formed_up(size, unit.centre)))
        points -= cost
        if size < unit.size:
            break
    return force

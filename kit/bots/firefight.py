"""The kit's own small model of moving and shooting, for computer games of scenarios that leave those to the table.

It is a stand-in, and no game's rules. docs/whole-games.md describes it.
"""

import math
from collections.abc import Sequence
from itertools import cycle
from typing import Any, Generic, TypeVar

from kit.bots import ground
from kit.core import words
from kit.rules import forces, geometry
from kit.rules.actions import Move, owned_by
from kit.rules.dice import at_most
from kit.rules.geometry import Point
from kit.rules.position import MOST_UNITS, Position, Terrain, U, Unit
from kit.rules.referee import ASSAULTS, SHOOTING, UMPIRE, Referee
from kit.rules.settings import Settings, number
from kit.rules.settings import switch as on_or_off

MODEL = "simple rules"  # cited in place of a rule's number
BASIS = "Moving and shooting follow the kit's own small model, not the rulebook."


class FirefightSettings(Settings):
    run_moves: float = number("A run, as a multiple of a move", 1, 3, source="model")
    gun_range: float = number("Range of a unit's guns", 1, 72, source="model", unit='"')
    shots_each: int = number("Shots from each model", 1, 4, source="model")
    hits_on: int = number("Highest D10 roll that hits", 1, 9, source="model")
    terrain_blocks: bool = on_or_off("Terrain blocks sight", source="model", default=True)
    rough_going: float = number("Rough ground, as a multiple of its length", 1, 3, source="model", default=2)
    assault_range: float = number(
        "Reach of an assault, or 0 for none", 0, 12, source="model", unit='"', default=5
    )
    blows_each: int = number("Blows from each model in an assault", 1, 4, source="model", default=1)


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


def screen(
    settings: FirefightSettings, terrain: tuple[Terrain, ...], start: Point, end: Point
) -> Terrain | None:
    """The piece that hides one point from another, if terrain blocks sight."""
    return ground.screen(terrain, start, end) if settings.terrain_blocks else None


def targets(
    settings: FirefightSettings, view: Position[U], side: str, at: Point, gun_range: float | None = None
) -> list[U]:
    """The enemy units that a unit centred on `at` could shoot, nearest first. It may have its own range."""
    reach, seen = (settings.gun_range if gun_range is None else gun_range) + geometry.HAIR, []
    for place, unit in enumerate(view.units):
        if unit.side != side and unit.placed and unit.models:
            away = math.dist(at, centre := unit.centre)
            if away <= reach and not screen(settings, view.terrain, at, centre):
                seen.append((away, place, unit))
    return [unit for _, _, unit in sorted(seen)]


def require_enemy(ref: Referee[Any], unit: Unit, target: Unit) -> None:
    if target.side == unit.side:
        ref.require(False, f"{target.name} is on {unit.name}'s own side.", MODEL)


def require_target(
    ref: Referee[FirefightSettings],
    firer: Unit,
    target: Unit,
    terrain: tuple[Terrain, ...] = (),
    gun_range: float | None = None,
) -> None:
    require_enemy(ref, firer, target)
    start, end, reach = (
        firer.centre,
        target.centre,
        ref.settings.gun_range if gun_range is None else gun_range,
    )
    if not geometry.within(away := math.dist(start, end), reach):
        why = f"{target.name} is {words.inches(away)} away, and guns reach {words.inches(reach)}."
        ref.require(False, why, MODEL)
    if piece := screen(ref.settings, terrain, start, end):
        ref.require(False, f"{words.capital(piece.name)} hides {target.name} from {firer.name}.", MODEL)


def needs(figure: int) -> int:
    """The highest D10 roll that passes. Whatever the figure, a 1 passes and a 10 fails."""
    return 1 if figure < 1 else 9 if figure > 9 else figure


def roll_to_hit(
    ref: Referee[Any], firer: Unit, target: Unit | Terrain, shots: int, hits_on: int, blows: bool = False
) -> int:
    """The hits from some shots, or from `blows` in an assault."""
    hits_on, (kind, does) = (
        needs(hits_on),
        ("Blows that hit", "strikes") if blows else ("Shots that hit", "shoots"),
    )
    why = f"{firer.name} hits on {hits_on} or less"
    ref.blame(ASSAULTS if blows else SHOOTING)
    hits = ref.dice.roll(at_most(hits_on), shots, why, kind=kind, by=firer.side, good="high")
    if ref.logs:
        ref.say(f"{firer.name} {does} at {target.name}: {hits} of {shots} hit, on {hits_on} or less.", MODEL)
    return hits


def volley(
    ref: Referee[Any], firer: Unit, target: Unit, shots: int, hits_on: int, saves_on: int, blows: bool = False
) -> tuple[int, int]:
    """The hits, and the saves that failed."""
    if not (hits := roll_to_hit(ref, firer, target, shots, hits_on, blows)):
        return 0, 0
    saves_on = needs(saves_on)
    why = f"{target.name} saves on {saves_on} or less"
    saved = ref.dice.roll(at_most(saves_on), hits, why, kind="Saves made", by=target.side, good="high")
    if ref.logs:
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

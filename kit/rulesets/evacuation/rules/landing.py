"""Deep Strike: its scatter and its mishaps (E9, and the base game)."""

import math
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kit.core import words
from kit.core.errors import KitError
from kit.rules import bounds, crowding, forces, geometry
from kit.rules.actions import owned_by
from kit.rules.dice import D6, Dice
from kit.rules.geometry import HAIR, SLACK, Point
from kit.rules.plane import circle
from kit.rules.position import Layout
from kit.rules.table_dice import Scattered
from kit.rulesets.evacuation.rules import measuring, pad
from kit.rulesets.evacuation.rules.combat import EvacuationCombat
from kit.rulesets.evacuation.settings import ATTACKER, DEFENDER, EvacuationSettings, Ref
from kit.rulesets.evacuation.state import Evacuation, Squad

Fate = Literal["destroyed", "misplaced", "delayed"]
MISHAPS: tuple[Fate, ...] = ("destroyed", "misplaced", "misplaced", "delayed", "delayed", "delayed")
ENOUGH_ROOM = 5


def base_to_base(unit: Squad, at: Point) -> Squad:
    """The unit as it lands at a point, with its bases touching."""
    return unit.but(models=geometry.formation(len(unit.models), 2 * unit.radius, at), placed=True)


def mishap_gap(settings: EvacuationSettings, unit: Squad, other: Squad) -> float:
    """The distance from another unit's bases within which landing is a mishap."""
    return settings.mishap_range if other.side != unit.side else 0


def mishap_causes(
    settings: EvacuationSettings, layout: Layout[Squad], unit: Squad, centres: ArrayLike
) -> dict[str, NDArray[np.bool_]]:
    """Each cause of a mishap, and at which of these centres it applies."""
    unit, at = base_to_base(unit, (0, 0)), np.asarray(centres, dtype=float)
    low, high = measuring.centre_limits(settings, unit)
    found = {"off the table": np.maximum(low - at, at - high).max(axis=-1) > SLACK}
    for other in layout.standing():
        gap = mishap_gap(settings, unit, other)
        where = f"within {words.inches(gap)} of {other.name}" if gap else f"on {other.name}"
        found[where] = measuring.clearance(unit, at, [other]) <= gap + HAIR
    return found


def mishap_cause(settings: EvacuationSettings, layout: Layout[Squad], unit: Squad, at: Point) -> str:
    """Why landing here is a mishap, if it is."""
    reach = circle(base_to_base(unit, at).models)[1] + unit.radius + settings.mishap_range + 1
    near = tuple(other for other in layout.standing() if other.gap(at) <= reach)
    causes = mishap_causes(settings, layout.but(units=near), unit, [at])
    return next((why for why, bad in causes.items() if bad[0]), "")


def roll_mishap(dice: Dice, who: str = "") -> Fate:
    return MISHAPS[dice.roll(D6, 1, f"{who}, mishap", kind="Mishap rolls") - 1]


def suggested_spot(settings: EvacuationSettings, layout: Layout[Squad], unit: Squad, near_pad: bool) -> Point:
    """A clear landing place to offer a player: near the pad, or far from it."""
    unit = base_to_base(unit, (0, 0))
    centres = measuring.places(settings, unit)
    inward = np.minimum(centres, (settings.width, settings.depth) - centres).min(axis=-1)
    room = np.minimum(measuring.clearance(unit, centres, layout.standing()), inward).clip(max=ENOUGH_ROOM)
    x, y = measuring.best(centres, 100 * room + measuring.from_pad(settings, centres) * (-1) ** near_pad)
    return round(x, 1), round(y, 1)


def _landed(state: Evacuation, ref: Ref, unit: Squad, at: Point) -> Evacuation:
    unit = crowding.nearest_clear(
        ref.settings, state, forces.kept_on_table(ref.settings, base_to_base(unit, at))
    )
    return state.with_unit(unit.but(drop=None, arrived=state.turn, has_moved=True))


@owned_by(ATTACKER)
def deep_strike(
    state: Evacuation, ref: Ref, unit: str, to: Point, real_table: Literal["safe", "mishap"] | None = None
) -> Evacuation:
    """Aim at `to` and scatter. On a real table, say how the scatter went instead."""
    squad, settings = forces.living(state.unit(unit)), ref.settings
    if squad.side != ATTACKER or not squad.waiting or not state.turn:
        raise KitError(f"{squad.name} is not waiting to Deep Strike.")
    ref.side = ATTACKER
    ref.require(squad.drop == "due", f"{squad.name} has not arrived by Deep Strike this turn.", "E9")
    ref.require(bounds.on_table(settings, to), "A Deep Strike is aimed at a point on the table.", "E9")
    if real_table:
        EvacuationCombat.of(ref).accept_report(ref)
        at, why = to, "badly" if real_table == "mishap" else ""
        ref.say(f"{squad.name} scatters on the real table.", "E9")
    else:
        at = pad.scatter(settings, to, ref.dice, squad.name)
        if at != to:
            ref.sketch.append(Scattered(to, at))
        why = mishap_cause(settings, state, squad, at)
        drift = "does not scatter" if at == to else f"scatters {words.inches(math.dist(to, at))}"
        ref.say(f"{squad.name} aims at {words.place(to)} and {drift}.", "E9")
    if not why:
        ref.say(f"{squad.name} lands at {words.place(at)}.", "E9")
        return _landed(state, ref, squad, at)
    ref.say(f"{squad.name} would land {why}: a mishap.", "E9")
    fate = roll_mishap(ref.dice, squad.name)
    ref.blame("Deep Strike mishaps")
    then = {"misplaced": ": the defender places it", "delayed": " until the attacker's next turn"}
    ref.say(f"{squad.name} is {fate}{then.get(fate, '')}.", "E9")
    return state.with_unit(squad.but(models=(), drop=None) if fate == "destroyed" else squad.but(drop=fate))


@owned_by(DEFENDER)
def misplace(state: Evacuation, ref: Ref, unit: str, to: Point) -> Evacuation:
    """The defender puts a misplaced unit anywhere that it could safely land."""
    squad = state.unit(unit)
    if not squad.landing or squad.drop != "misplaced":
        raise KitError(f"{squad.name} has not been misplaced.")
    ref.side = DEFENDER
    why = mishap_cause(ref.settings, state, squad, to)
    ref.require(not why, f"{squad.name} cannot be put {why}.", "E9")
    ref.say(f"The defender puts {squad.name} at {words.place(to)}.", "E9")
    return _landed(state, ref, squad, to)

"""Deep Strike: its scatter and its mishaps (E9, and the base game)."""

import math
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kit.core import words
from kit.core.errors import KitError
from kit.rules import bounds, crowding, forces, geometry
from kit.rules.dice import D6, Dice
from kit.rules.geometry import HAIR, Point
from kit.rules.position import Layout
from kit.rulesets.evacuation.bots import stand_in
from kit.rulesets.evacuation.rules import measuring, pad
from kit.rulesets.evacuation.settings import ATTACKER, DEFENDER, EvacuationSettings, Ref
from kit.rulesets.evacuation.state import Evacuation, Squad

Fate = Literal["destroyed", "misplaced", "delayed"]
MISHAPS: tuple[Fate, ...] = ("destroyed", "misplaced", "misplaced", "delayed", "delayed", "delayed")
ELBOW_ROOM = 5


def huddled(unit: Squad, at: Point) -> Squad:
    """As it lands: base to base."""
    return unit.but(models=geometry.formation(len(unit.models), 2 * unit.radius, at), placed=True)


def keep_off(settings: EvacuationSettings, unit: Squad, other: Squad) -> float:
    """How near to another unit's bases is too near."""
    return settings.mishap_range * (other.side != unit.side)


def hazards(
    settings: EvacuationSettings, layout: Layout[Squad], unit: Squad, centres: ArrayLike
) -> dict[str, NDArray[np.bool_]]:
    """Each cause of a mishap, and at which of these centres it applies."""
    unit, at = huddled(unit, (0, 0)), np.asarray(centres, dtype=float)
    low, high = measuring.table_for(settings, unit)
    found = {"off the table": np.maximum(low - at, at - high).max(axis=-1) > 1e-5}
    for other in layout.standing():
        gap = keep_off(settings, unit, other)
        where = f"within {words.inches(gap)} of {other.name}" if gap else f"on {other.name}"
        found[where] = measuring.clearance(unit, at, [other]) <= gap + HAIR
    return found


def trouble(settings: EvacuationSettings, layout: Layout[Squad], unit: Squad, at: Point) -> str:
    """Why landing here is a mishap, if it is."""
    return next((why for why, bad in hazards(settings, layout, unit, [at]).items() if bad[0]), "")


def roll_mishap(dice: Dice, who: str = "") -> Fate:
    return MISHAPS[dice.roll(D6, 1, f"{who}, mishap", kind="Mishap rolls") - 1]


def suggestion(settings: EvacuationSettings, layout: Layout[Squad], unit: Squad, near_pad: bool) -> Point:
    """A clear place to start from: near the pad, or far from it."""
    unit = huddled(unit, (0, 0))
    centres = measuring.places(settings, unit)
    inward = np.minimum(centres, (settings.width, settings.depth) - centres).min(axis=-1)
    room = np.minimum(measuring.clearance(unit, centres, layout.standing()), inward).clip(max=ELBOW_ROOM)
    x, y = measuring.best(centres, 100 * room + measuring.from_pad(settings, centres) * (-1) ** near_pad)
    return round(x, 1), round(y, 1)


def far_off(settings: EvacuationSettings, layout: Layout[Squad], unit: Squad) -> Point:
    """A safe place for a misplaced unit, as far from the pad as there is."""
    (left, near), (right, far) = (
        side.tolist() for side in measuring.table_for(settings, huddled(unit, (0, 0)))
    )
    corners = ((left, far), (right, far), (left, near), (right, near))
    safe = (at for at in corners if not trouble(settings, layout, unit, at))
    return next(safe, None) or suggestion(settings, layout, unit, near_pad=False)


def _landed(state: Evacuation, ref: Ref, unit: Squad, at: Point) -> Evacuation:
    unit = crowding.nearest_clear(ref.settings, state, forces.kept_on_table(ref.settings, huddled(unit, at)))
    return state.with_unit(unit.but(drop=None, arrived=state.turn, has_moved=True))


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
        stand_in.require_on_screen(state, ref)
        at, why = to, "badly" * (real_table == "mishap")
        ref.say(f"{squad.name} scatters on the real table.", "E9")
    else:
        at = pad.scatter(settings, to, ref.dice, squad.name)
        why = trouble(settings, state, squad, at)
        drift = "does not scatter" if at == to else f"scatters {words.inches(math.dist(to, at))}"
        ref.say(f"{squad.name} aims at {words.place(to)} and {drift}.", "E9")
    if not why:
        ref.say(f"{squad.name} lands at {words.place(at)}.", "E9")
        return _landed(state, ref, squad, at)
    ref.say(f"{squad.name} would land {why}: a mishap.", "E9")
    fate = roll_mishap(ref.dice, squad.name)
    then = {"misplaced": ": the defender places it", "delayed": " until the attacker's next turn"}
    ref.say(f"{squad.name} is {fate}{then.get(fate, '')}.", "E9")
    return state.with_unit(squad.but(models=(), drop=None) if fate == "destroyed" else squad.but(drop=fate))


def misplace(state: Evacuation, ref: Ref, unit: str, to: Point) -> Evacuation:
    """The defender puts a misplaced unit anywhere that it could safely land."""
    squad = state.unit(unit)
    if not squad.landing or squad.drop != "misplaced":
        raise KitError(f"{squad.name} has not been misplaced.")
    ref.side = DEFENDER
    why = trouble(ref.settings, state, squad, to)
    ref.require(not why, f"{squad.name} cannot be put {why}.", "E9")
    ref.say(f"The defender puts {squad.name} at {words.place(to)}.", "E9")
    return _landed(state, ref, squad, to)

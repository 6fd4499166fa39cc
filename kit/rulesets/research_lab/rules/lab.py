"""The building: who is in it, who controls it (L7), and its damage (L13)."""

import math
from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from kit.core import words
from kit.core.errors import KitError
from kit.rules import geometry
from kit.rules.geometry import Point
from kit.rulesets.antares.rules import base_game
from kit.rulesets.antares.rules.base_game import Control
from kit.rulesets.research_lab.settings import LabSettings, Ref
from kit.rulesets.research_lab.state import Bearer, Holder, Race

MOST_DAMAGE = 500
SLACK = 1e-6  # so that a model on a wall is inside, whatever the rounding


def destroyed(settings: LabSettings, state: Race) -> bool:
    return state.lab_damage >= settings.damage_value


def _models_inside(settings: LabSettings, unit: Bearer) -> int:
    left, bottom, right, top = settings.lab
    return len(
        [
            x
            for x, y in unit.models
            if bottom - SLACK <= y <= top + SLACK and left - SLACK <= x <= right + SLACK
        ]
    )


def inside(settings: LabSettings, unit: Bearer) -> bool:
    """Whether any model has its centre within the walls."""
    return _models_inside(settings, unit) > 0


def shelters(settings: LabSettings, state: Race, unit: Bearer) -> bool:
    """Whether the lab is cover for the unit, in the kit's own model."""
    return base_game.mostly(_models_inside(settings, unit), unit) and not destroyed(settings, state)


def cover(settings: LabSettings, state: Race, unit: Bearer) -> int:
    return settings.lab_cover * shelters(settings, state, unit)


def in_the_way(settings: LabSettings, state: Race, starts: Iterable[Point], ends: Iterable[Point]) -> bool:
    """L12: whether any model that goes straight from its start to its end would pass through the lab."""
    walls = settings.lab
    paths = zip(starts, ends, strict=True)
    return not destroyed(settings, state) and any(_cuts(walls, start, end) for start, end in paths)


def _cuts(walls: tuple[float, float, float, float], start: Point, end: Point) -> bool:
    (left, bottom, right, top), (x, y), (u, v) = walls, start, end
    if (
        (y < bottom and v < bottom)
        or (x < left and u < left)
        or (x > right and u > right)
        or (y > top and v > top)
    ):
        return False
    turns = [(u - x) * (b - y) - (v - y) * (a - x) for a, b in geometry.rectangle(*walls)]
    return min(turns) <= 0 <= max(turns)  # there are corners on both sides of the line


def require_way_round(state: Race, ref: Ref, carrier: Bearer, ends: Iterable[Point]) -> None:
    """The kit's own model moves units in straight lines."""
    if state.modelled and carrier.placed and in_the_way(ref.settings, state, carrier.models, ends):
        why = f"{carrier.name} cannot take {words.listed(carrier.carrying)} through the lab. Go round it."
        ref.require(False, why, "L12")


def repels(settings: LabSettings, state: Race, unit: Bearer) -> bool:
    """L12: whether the unit stands where it cannot have a generator."""
    return inside(settings, unit) and not destroyed(settings, state)


def door(settings: LabSettings, point: Point) -> Point:
    """The nearest point of the lab."""
    left, bottom, right, top = settings.lab
    return min(max(point[0], left), right), min(max(point[1], bottom), top)


def _gap(settings: LabSettings, unit: Bearer) -> float:
    """From the walls to the nearest base."""
    return min(math.dist(model, door(settings, model)) for model in unit.models) - unit.radius


def measured_face(settings: LabSettings) -> float:
    """L1: the y of the wall that the lab's distance from the far edge is measured to."""
    _, bottom, _, top = settings.lab
    return top if settings.lab_face == "back" else bottom


def control(settings: LabSettings, state: Race) -> Control:
    if destroyed(settings, state):
        return Control(None, "destroyed")
    if state.lab_ticked != "measured":
        return base_game.as_ticked(state.lab_ticked)
    present = [unit for unit in state.standing() if inside(settings, unit)]
    held = base_game.control(present)
    if held.side and settings.lab_control == "clear":
        near = [u for u in state.standing() if geometry.within(_gap(settings, u), settings.control_range)]
        return base_game.control([*present, *near])
    return held


def tell_control(before: Race, after: Race, ref: Ref) -> Race:
    """Log any change in who has the lab."""
    if ref.logs and (now := control(ref.settings, after)) != control(ref.settings, before):
        ref.say(f"The lab is now {now.why}.", "L7")
    return after


def hold_lab(state: Race, ref: Ref, holder: Holder) -> Race:
    """The players' word on who controls the lab, until they change it."""
    ref.require(state.turn > 0, "Nobody is in the lab before the first turn.", "L4")
    if destroyed(ref.settings, state):
        raise KitError("The lab has been destroyed, and nobody scores it (L13).")
    how = "goes by the models on screen" if holder == "measured" else f"is ticked as held by {holder}"
    ref.say(f"The lab {how}.", "L7")
    return state.but(lab_ticked=holder)


def damage_lab(state: Race, ref: Ref, damage: Annotated[int, Field(ge=1, le=MOST_DAMAGE)]) -> Race:
    """`damage` is what the players' rulebook says was done, with the threshold allowed for."""
    ref.require(state.turn > 0, "Nobody shoots before the first turn.", "L4")
    if destroyed(ref.settings, state):
        raise KitError("The lab has already been destroyed (L13).")
    state = state.but(lab_damage=state.lab_damage + damage)
    ref.say(f"The lab takes {damage} damage: {state.lab_damage} of {ref.settings.damage_value}.", "L13")
    if destroyed(ref.settings, state):
        ref.say("The lab is destroyed, and nobody can score it.", "L13")
        if caught := [unit.name for unit in state.standing() if inside(ref.settings, unit)]:
            ref.say(f"See your rulebook for what happens to {words.listed(caught)}, inside it.", "L13")
    return state


def set_lab_damage(state: Race, ref: Ref, damage: Annotated[int, Field(ge=0, le=MOST_DAMAGE)]) -> Race:
    ref.umpire_edits(f"the lab has taken {damage} damage in all.")
    return state.but(lab_damage=damage)

"""The building: who is in it, who controls it (L7), and its damage (L13)."""

import math
from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from pydantic import Field

from kit.core import words
from kit.core.errors import KitError
from kit.rules import geometry, holding
from kit.rules.actions import owned_by
from kit.rules.geometry import SLACK, Point
from kit.rules.holding import Control
from kit.rules.referee import UMPIRE
from kit.rulesets.antares.rules import base_game
from kit.rulesets.antares.state import real_table_owner
from kit.rulesets.research_lab.rules.combat import LabCombat
from kit.rulesets.research_lab.rules.owners import side_concerned
from kit.rulesets.research_lab.settings import LabSettings, Ref
from kit.rulesets.research_lab.state import Bearer, Holder, Race

MOST_DAMAGE = 500


def destroyed(settings: LabSettings, state: Race) -> bool:
    return state.lab_damage >= settings.damage_value


def models_inside(settings: LabSettings, unit: Bearer) -> int:
    left, bottom, right, top = settings.lab
    left, bottom, right, top = left - SLACK, bottom - SLACK, right + SLACK, top + SLACK
    return len([x for x, y in unit.models if bottom <= y <= top and left <= x <= right])


def inside(settings: LabSettings, unit: Bearer) -> bool:
    """Whether any model has its centre within the walls."""
    return models_inside(settings, unit) > 0


def require_way_round(state: Race, ref: Ref, carrier: Bearer, ends: Iterable[Point]) -> None:
    """L12: refuse a carrier's move that goes through the lab."""
    if carrier.placed and LabCombat.of(ref).cuts_through_lab(ref.settings, state, carrier, ends):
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
    """The distance from the walls to the nearest base."""
    return min(math.dist(model, door(settings, model)) for model in unit.models) - unit.radius


def measured_face(settings: LabSettings) -> float:
    """L1: the y of the wall that the lab's distance from the far edge is measured to."""
    _, bottom, _, top = settings.lab
    return top if settings.lab_face == "back" else bottom


def control(settings: LabSettings, state: Race) -> Control:
    if destroyed(settings, state):
        return Control(None, "destroyed")
    if state.lab_ticked != "measured":
        return holding.as_ticked(state.lab_ticked)
    present = [unit for unit in state.standing() if inside(settings, unit)]
    held = base_game.control(present)
    if held.side and settings.lab_control == "clear":
        near = [u for u in state.standing() if geometry.within(_gap(settings, u), settings.control_range)]
        return base_game.control([*present, *near])
    return held


def log_control(before: Race, after: Race, ref: Ref) -> Race:
    """Log any change in who has the lab."""
    if ref.logs and (now := control(ref.settings, after)) != control(ref.settings, before):
        ref.say(f"The lab is now {now.why}.", "L7")
    return after


def _tick_owner(settings: LabSettings, state: Race, args: Mapping[str, Any]) -> str:
    """A side may claim the lab or give it up, but not take it from the other."""
    return side_concerned(
        real_table_owner(settings, state, args), control(settings, state).side, args.get("holder")
    )


@owned_by(_tick_owner)
def hold_lab(state: Race, ref: Ref, holder: Holder) -> Race:
    """Tick who controls the lab. It overrides the models on screen until it is changed."""
    ref.require(state.turn > 0, "Nobody is in the lab before the first turn.", "L4")
    if destroyed(ref.settings, state):
        raise KitError("The lab has been destroyed, and nobody scores it (L13).")
    how = "goes by the models on screen" if holder == "measured" else f"is ticked as held by {holder}"
    ref.say(f"The lab {how}.", "L7")
    return state.but(lab_ticked=holder)


@owned_by(real_table_owner)
def damage_lab(state: Race, ref: Ref, damage: Annotated[int, Field(ge=1, le=MOST_DAMAGE)]) -> Race:
    """Record damage to the lab, as worked out from the rulebook with the threshold allowed for."""
    ref.require(state.turn > 0, "Nobody shoots before the first turn.", "L4")
    if destroyed(ref.settings, state):
        raise KitError("The lab has already been destroyed (L13).")
    return damaged(state, ref, damage)


def damaged(state: Race, ref: Ref, damage: int) -> Race:
    state = state.but(lab_damage=state.lab_damage + damage)
    ref.say(f"The lab takes {damage} damage: {state.lab_damage} of {ref.settings.damage_value}.", "L13")
    if destroyed(ref.settings, state):
        ref.say("The lab is destroyed, and nobody can score it.", "L13")
        if caught := [unit.name for unit in state.standing() if inside(ref.settings, unit)]:
            told = (
                "The kit's model does no harm to"
                if state.modelled
                else "See your rulebook for what happens to"
            )
            ref.say(f"{told} {words.listed(caught)}, inside it.", "L13")
    return state


@owned_by(UMPIRE)
def set_lab_damage(state: Race, ref: Ref, damage: Annotated[int, Field(ge=0, le=MOST_DAMAGE)]) -> Race:
    ref.umpire_edits(f"the lab has taken {damage} damage in all.")
    return state.but(lab_damage=damage)

"""Setting up: the forces, the objectives and deployment (B1 to B3)."""

import math
from collections.abc import Iterator

from kit.core import words
from kit.core.errors import KitError
from kit.rules import forces, geometry
from kit.rules.actions import EITHER, named_side, owned_by, unit_owner
from kit.rules.table_dice import Scattered
from kit.rulesets.antares.rules.set_up import mustering
from kit.rulesets.orbital_barrage.rules import meteors, real_table, turns
from kit.rulesets.orbital_barrage.settings import DEFENDER, SIDES, BarrageSettings, Ref, Side
from kit.rulesets.orbital_barrage.state import Barrage, Trooper


@owned_by(mustering(named_side))
def add_unit(state: Barrage, ref: Ref, side: Side, **details: object) -> Barrage:
    ref.require(state.setting_up, "Forces are chosen before the battle.", "B1")
    return forces.enlist(state, ref, Trooper, side, details)


@owned_by(mustering(unit_owner()))
def remove_unit(state: Barrage, ref: Ref, unit: str) -> Barrage:
    ref.require(state.setting_up, "Forces are fixed once the battle starts. Record a loss instead.", "B1")
    return forces.dismiss(state, ref, unit)


def points_faults(settings: BarrageSettings, state: Barrage) -> Iterator[str]:
    """A sentence for each side that has spent more than its points (B1)."""
    for side in SIDES:
        if forces.overspent(state, side, settings.points(side)):
            spent = words.points(forces.spent(state, side))
            yield f"The {side} has {spent}, and may have {settings.points(side):g}."


@owned_by(EITHER)
def scatter_objectives(state: Barrage, ref: Ref) -> Barrage:
    """Each objective moves the way its die points (B2)."""
    ref.require(state.phase == "objectives", "The objectives are scattered once, before deployment.", "B2")
    die = ref.settings.objective_scatter
    for name, spot in ref.settings.objective_spots.items():
        at = meteors.scattered(spot, die, ref.dice, name, kind="Inches of objective scatter", by="nobody")
        length = words.inches(math.dist(spot, at)) + meteors.halving_note(die)
        told = f"{name} moves {length} to {words.place(at)}."
        ref.say(f"Move {name} {real_table.way(spot, at)}." if state.real_table else told, "B2")
        ref.sketch.append(Scattered(spot, at))
        state = state.with_objective(state.objective(name).but(at=at))
    return state.but(phase="deploy") if state.phase == "objectives" else state


def require_deployed(ref: Ref, unit: Trooper) -> None:
    zone = ref.settings.deployment_depth
    inside = all(geometry.within(y + unit.radius, zone + 1e-6) for _, y in unit.models)
    ref.require(inside, f"{unit.name} must deploy wholly within {words.inches(zone)} of its edge.", "B3")


@owned_by(DEFENDER)
def start_battle(state: Barrage, ref: Ref) -> Barrage:
    """Deployment is done: check the forces (B1) and where they stand (B3)."""
    if state.turn or state.phase == "plot":
        raise KitError("The battle has already started.")
    turns.require_phase(state, ref, "deploy")
    state = state if state.real_table else _deployed(state, ref)
    ref.side = DEFENDER
    ref.say("The defender has deployed.", "B3")
    return state.but(phase="plot") if turns.needs_plot(ref.settings, state) else turns.begin_turn(state, ref)


def _deployed(state: Barrage, ref: Ref) -> Barrage:
    """The state with every defender on the table, if the forces and their places are legal."""
    for side in SIDES:
        ref.require(bool(state.force(side)), f"The {side} has no units. Add some under Units.", "B1")
    for fault in points_faults(ref.settings, state):
        ref.require(False, f"{fault} Change the force under Units, or the limit under Armies.", "B1")
    state = turns.place_waiting(state, ref, DEFENDER, "deploys on its own edge")
    for unit in state.standing():
        if unit.side == DEFENDER:
            require_deployed(ref, unit)
        else:
            ref.require(False, f"{unit.name} is on the table, but the attacker enters on turn 1.", "B3")
    return state

"""Setting up, and going from one turn to the next (B1 to B3, B12)."""

import math

from kit.core import words
from kit.core.errors import KitError
from kit.rules import crowding, forces, geometry
from kit.rules.geometry import Point
from kit.rules.referee import Referee
from kit.rules.table_dice import Scattered
from kit.rulesets.antares.rules.combat import AntaresCombat
from kit.rulesets.antares.rules.turns import game_ends, next_turn
from kit.rulesets.orbital_barrage import army_lists
from kit.rulesets.orbital_barrage.rules import meteors, scoring
from kit.rulesets.orbital_barrage.settings import ATTACKER, DEFENDER, SIDES, BarrageSettings
from kit.rulesets.orbital_barrage.state import Barrage, Phase, Trooper

Ref = Referee[BarrageSettings]

# What has to happen before anything else, in each phase.
DUE: dict[Phase, tuple[str, str]] = {
    "objectives": ("The objectives must be scattered first.", "B2"),
    "deploy": ("Deployment must be finished first.", "B3"),
    "plot": ("The defender must plot the next barrage first.", "B11"),
    "declare": ("The barrage must be declared first.", "B6"),
    "dash": ("The meteors must be scattered first.", "B8"),
    "damage": ("The meteors' damage must be done first.", "B10"),
    "battle": ("That is not done in the middle of a turn.", "B6"),
}


def require_phase(state: Barrage, ref: Ref, *phases: Phase) -> None:
    why, rule = DUE[state.phase]
    ref.require(state.phase in phases, why, "B4" if state.phase == "plot" and not state.turn else rule)


def scatter_objectives(state: Barrage, ref: Ref) -> Barrage:
    """B2."""
    ref.require(state.phase == "objectives", "The objectives are scattered once, before deployment.", "B2")
    for name, spot in ref.settings.objective_spots.items():
        at = meteors.scattered(
            spot,
            ref.settings.objective_scatter,
            ref.dice,
            name,
            kind="Inches of objective scatter",
            by="nobody",
        )
        length = words.inches(math.dist(spot, at)) + meteors.halving(ref.settings.objective_scatter)
        ref.say(f"{name} moves {length} to {words.place(at)}.", "B2")
        ref.sketch.append(Scattered(spot, at))
        state = state.with_objective(state.objective(name).but(at=at))
    return state.but(phase="deploy") if state.phase == "objectives" else state


def require_deployed(ref: Ref, unit: Trooper) -> None:
    zone = ref.settings.deployment_depth
    inside = all(geometry.within(y + unit.radius, zone + 1e-6) for _, y in unit.models)
    ref.require(inside, f"{unit.name} must deploy wholly within {words.inches(zone)} of its edge.", "B3")


def start_battle(state: Barrage, ref: Ref) -> Barrage:
    """Deployment is done: check the forces (B1) and where they stand (B3)."""
    if state.turn or state.phase == "plot":
        raise KitError("The battle has already started.")
    require_phase(state, ref, "deploy")
    for side in SIDES:
        ref.require(bool(state.force(side)), f"The {side} has no units. Add some under Units.", "B1")
    for fault in army_lists.faults(ref.settings, state):
        ref.require(False, f"{fault} Change the force under Units, or the limit under Armies.", "B1")
    state = _walk_on(state, ref, DEFENDER, "deploys on its own edge")
    for unit in state.standing():
        if unit.side == DEFENDER:
            require_deployed(ref, unit)
        else:
            ref.require(False, f"{unit.name} is on the table, but the attacker enters on turn 1.", "B3")
    ref.side = DEFENDER
    ref.say("The defender has deployed.", "B3")
    return state.but(phase="plot") if needs_plot(ref.settings, state) else begin_turn(state, ref)


def _walk_on(state: Barrage, ref: Ref, side: str, does: str) -> Barrage:
    """Put a side's waiting units along its edge, so that nobody has to mirror a real table."""
    waiting = [unit for unit in state.force(side) if unit.waiting]
    for slot, unit in enumerate(waiting):
        at: Point = (
            (slot + 0.5) * ref.settings.width / len(waiting),
            ref.settings.depth * (side == ATTACKER),
        )
        placed = forces.kept_on_table(ref.settings, unit.moved(at))
        state = state.with_unit(crowding.nearest_clear(ref.settings, state, placed, along_edge=True))
        ref.say(f"{unit.name} was not placed, so it {does}.", "B3")
    return state


def needs_plot(settings: BarrageSettings, state: Barrage) -> bool:
    """Whether a barrage may yet fall that has not been plotted."""
    return any(settings.meteors.values()) and not state.plotted and not settings.length.is_last(state.turn)


def after_barrage(settings: BarrageSettings, state: Barrage) -> Barrage:
    return state.but(phase="plot" if needs_plot(settings, state) else "battle")


def begin_turn(state: Barrage, ref: Ref) -> Barrage:
    units = [
        unit.but(reacted=False, dash_from=(), struck_by=()) if unit.reacted or unit.struck_by else unit
        for unit in state.units
    ]
    state = next_turn(state.but(units=tuple(units), meteors=()))
    ref.say(f"Turn {state.turn} begins.")
    if state.plotted and state.turn >= ref.settings.first_barrage:
        return state.but(phase="declare")
    return after_barrage(ref.settings, state)


def end_turn(state: Barrage, ref: Ref) -> Barrage:
    """From the last certain turn on, objectives are tagged and the game may end (B12)."""
    if state.over or not state.turn:
        raise KitError("The game is over." if state.over else "The first turn has not begun.")
    require_phase(state, ref, "battle")
    AntaresCombat.of(ref).require_bag_empty(state, ref)
    settings = ref.settings
    state = _walk_on(state, ref, ATTACKER, "enters at the far edge")
    if state.turn >= settings.turns:
        state = _tag_objectives(state, ref)
    if not game_ends(state.turn, ref, "B12"):
        return begin_turn(state, ref)
    state = state.but(over=True, phase="battle")
    ledger = scoring.score(settings, state)
    ref.say(f"The game is over. {ledger.verdict} {ledger.notes[0]}")
    return state


def _tag_objectives(state: Barrage, ref: Ref) -> Barrage:
    for objective in state.objectives:
        side = scoring.control(ref.settings, state, objective).side
        if side and not objective.tagged:
            ref.say(f"The {side} tags {objective.name}, which leaves the table.", "B12")
            state = state.with_objective(objective.but(tagged=side))
    return state

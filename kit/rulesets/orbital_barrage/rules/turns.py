"""The phases of a turn, and going from one turn to the next (B6, B12)."""

from collections.abc import Mapping

from kit.core.errors import KitError
from kit.rules import crowding, forces
from kit.rules.actions import EITHER, owned_by
from kit.rulesets.antares.rules.combat import AntaresCombat
from kit.rulesets.antares.rules.turns import game_ends, next_turn
from kit.rulesets.orbital_barrage.rules import real_table, scoring
from kit.rulesets.orbital_barrage.settings import ATTACKER, BarrageSettings, Ref
from kit.rulesets.orbital_barrage.state import Barrage, Phase, Trooper

# For each phase: the refusal of an action from any other, and its rule.
_MUST_COME_FIRST: dict[Phase, tuple[str, str]] = {
    "objectives": ("The objectives must be scattered first.", "B2"),
    "deploy": ("Deployment must be finished first.", "B3"),
    "plot": ("The defender must plot the next barrage first.", "B11"),
    "declare": ("The barrage must be declared first.", "B6"),
    "dash": ("The meteors must be scattered first.", "B8"),
    "damage": ("The meteors' damage must be done first.", "B10"),
    "battle": ("That is not done in the middle of a turn.", "B6"),
}


def require_phase(state: Barrage, ref: Ref, *phases: Phase) -> None:
    if state.phase not in phases:
        why, rule = _MUST_COME_FIRST[state.phase]
        ref.require(False, why, "B4" if state.phase == "plot" and not state.turn else rule)


def on_own_edge(settings: BarrageSettings, state: Barrage, unit: Trooper, slot: int, slots: int) -> Barrage:
    """The state with a unit in one of some evenly spaced slots along its side's edge."""
    at = (slot + 0.5) * settings.width / slots, settings.depth if unit.side == ATTACKER else 0
    placed = forces.kept_on_table(settings, unit.moved(at))
    return state.with_unit(crowding.nearest_clear(settings, state, placed, along_edge=True))


def place_waiting(state: Barrage, ref: Ref, side: str, does: str) -> Barrage:
    """Put a side's waiting units along its edge, so that nobody has to mirror a real table."""
    waiting = [unit for unit in state.force(side) if unit.waiting]
    for slot, unit in enumerate(waiting):
        state = on_own_edge(ref.settings, state, unit, slot, len(waiting))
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
    state = real_table.asks_afresh(state) if state.real_table else state
    ref.say(f"Turn {state.turn} begins.")
    if state.plotted and state.turn >= ref.settings.first_barrage:
        return state.but(phase="declare")
    return after_barrage(ref.settings, state)


def still_to_enter(state: Barrage) -> bool:
    """Whether the attacker has units to bring on, as far as the kit knows."""
    return not state.real_table and any(unit.waiting for unit in state.ready() if unit.side == ATTACKER)


def _end_turn_owner(settings: BarrageSettings, state: Barrage, args: Mapping[str, object]) -> str:
    """The attacker while it has units to bring on, as ending the turn places them for it."""
    return ATTACKER if still_to_enter(state) else EITHER


@owned_by(_end_turn_owner)
def end_turn(state: Barrage, ref: Ref) -> Barrage:
    """From the last certain turn on, objectives are tagged and the game may end (B12)."""
    if state.over or not state.turn:
        raise KitError("The game is over." if state.over else "The first turn has not begun.")
    require_phase(state, ref, "battle")
    AntaresCombat.of(ref).require_bag_empty(state, ref)
    settings = ref.settings
    for objective in real_table.to_report(settings, state):
        ref.require(False, f"Say who holds {objective.name} first.", "B12")
    if not state.real_table:
        state = place_waiting(state, ref, ATTACKER, "enters at the far edge")
    if state.turn >= settings.turns:
        state = _tag_objectives(state, ref)
    if not game_ends(state.turn, ref, "B12"):
        return begin_turn(state, ref)
    state = state.but(over=True, phase="battle")
    if ref.logs:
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

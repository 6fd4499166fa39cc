"""Choosing the armies (E1, E7)."""

from collections.abc import Iterator
from typing import Literal

from kit.core import words
from kit.core.errors import KitError
from kit.rules import forces
from kit.rules.actions import named_side, owned_by, unit_owner
from kit.rules.position import Layout
from kit.rulesets.evacuation.settings import ATTACKER, SIDES, SLOTS, EvacuationSettings, Ref, Side
from kit.rulesets.evacuation.state import Evacuation, Squad

_BOUGHT = ("points", "transport", "scout", "move_through_cover", "deep_strike")
MEND = "In the Menu, change the army under Units, or the limit under Armies."


def taken(layout: Layout[Squad], side: str, slot: str) -> int:
    return sum(unit.slot == slot for unit in layout.force(side))


def faults(settings: EvacuationSettings, layout: Layout[Squad]) -> Iterator[str]:
    for side in SIDES:
        if forces.overspent(layout, side, limit := settings.allowance(side)):
            yield f"The {side} has {words.points(forces.spent(layout, side))}, and may have {limit:g}."
        for slot, (fewest, most) in settings.chart.items():
            if not fewest <= (count := taken(layout, side, slot)) <= most:
                has = words.count(count, f"{SLOTS[slot]} choice")
                yield f"The {side} has {has}, and the force chart allows {fewest} to {most}."


def require_legal(state: Evacuation, ref: Ref) -> None:
    for fault in faults(ref.settings, state):
        ref.require(False, f"{fault} {MEND}", "E1")


@owned_by(named_side)
def add_unit(state: Evacuation, ref: Ref, side: Side, **details: object) -> Evacuation:
    ref.require(not state.turn, "Armies are chosen before the battle.", "E1")
    return forces.enlist(state, ref, Squad, side, details)


@owned_by(unit_owner())
def remove_unit(state: Evacuation, ref: Ref, unit: str) -> Evacuation:
    ref.require(not state.turn, "Armies are fixed once the battle starts. Record a loss instead.", "E1")
    return forces.dismiss(state, ref, unit)


@owned_by(unit_owner())
def edit_unit(state: Evacuation, ref: Ref, unit: str, **details: object) -> Evacuation:
    old = state.unit(unit)
    if state.turn:
        why = f"{old.name} was bought as {SLOTS[old.slot]}, and counts as that all game."
        ref.require(details.get("slot", old.slot) == old.slot, why, "E7")
        same = all(details.get(name, getattr(old, name)) == getattr(old, name) for name in _BOUGHT)
        ref.require(
            same, "A unit's points, transport and special rules are fixed once the battle starts.", "E1"
        )
    return forces.edit_unit(state, ref, unit, **details)


@owned_by(ATTACKER)
def choose_entry(state: Evacuation, ref: Ref, unit: str, by: Literal["deep-strike", "edge"]) -> Evacuation:
    """Declare whether a unit that can Deep Strike will (E9)."""
    squad = state.unit(unit)
    if squad.side != ATTACKER or not squad.deep_strike:
        raise KitError(f"{squad.name} is not an attacking unit with Deep Strike (E9).")
    ref.side = ATTACKER
    ref.require(not state.turn, "Deep Strike is declared before the battle.", "E9")
    ref.say(f"{squad.name} will {'enter by a table edge' if by == 'edge' else 'Deep Strike'}.", "E9")
    return state.with_unit(squad.but(walks=by == "edge"))

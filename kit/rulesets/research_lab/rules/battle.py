"""What players tell the kit about their units: forces, entering (L4, L5), moves and losses."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import product
from typing import Annotated

from pydantic import Field

from kit.core import words
from kit.rules import bounds, crowding, forces
from kit.rules.geometry import Point, within
from kit.rules.position import MOST_UNITS
from kit.rules.referee import BASE_GAME
from kit.rulesets.antares.bots import stand_in
from kit.rulesets.antares.rules.combat import AntaresCombat
from kit.rulesets.research_lab.rules import corners, generators, lab, shooting
from kit.rulesets.research_lab.settings import LabSettings, Ref, Side
from kit.rulesets.research_lab.state import Bearer, Race

ELBOW_ROOM = 4.0  # from the centre of a unit that the kit brings on, to the next unit


def add_unit(state: Race, ref: Ref, side: Side, **details: object) -> Race:
    ref.require(not state.turn, "Both forces are settled before turn 1.", BASE_GAME)
    return forces.enlist(state, ref, Bearer, side, details)


def remove_unit(state: Race, ref: Ref, unit: str) -> Race:
    ref.require(not state.turn, "Both forces are settled before turn 1. Record a loss instead.", BASE_GAME)
    if state.unit(unit).carrying:
        state = generators.drop(state, ref, unit)
    return forces.dismiss(state, ref, unit)


def move(state: Race, ref: Ref, unit: str, to: Point, model: int | None = None) -> Race:
    """Move a unit's centre, or one of its models. A carrier that is moved off the table leaves it."""
    return _move(state, ref, unit, to, model, crowded=False)


def _move(state: Race, ref: Ref, unit: str, to: Point, model: int | None, crowded: bool) -> Race:
    """`crowded`: the kit is bringing it on at a corner that has no clear place."""
    settings, before = ref.settings, state.unit(unit)
    if before.carrying and model is None and not bounds.on_table(settings, to):
        return generators.carry_off(state, ref, unit, to)
    ref.require(state.turn > 0, "Nothing starts on the table. Units enter on turn 1.", "L4")
    ref.require(not before.gone, f"{before.name} has left the table, and does not come back.", "L7")
    after = forces.shifted(ref, before, to, model)
    after, length = after.but(gone=False) if after.gone else after, after.furthest(before.models)
    if after.carrying:
        why = f"{after.name} cannot enter the lab with {words.listed(after.carrying)}. Drop it first."
        ref.require(not lab.repels(settings, state, after), why, "L12")
        lab.require_way_round(state, ref, before, after.models)
    if not before.placed:
        _require_entry(state, ref, after)
        ref.say(f"{after.name} enters by its corner, and moves to {words.place(to)}.", "L4")
    elif ref.logs:
        who = forces.mover(after, model)
        ref.say(f"{who} moves {words.inches(length)} to {words.place(to)}: {after.pace(length)}.")
    if not crowded:
        crowding.check_room(state, ref, after)
    moved = lab.tell_control(state, generators.make_contact(state.with_unit(after), ref, before), ref)
    if state.modelled and state.turn == 1 and not before.placed:
        if not state.ready():  # an edit has left the first wave short, with no die to use
            return moved
        moved = _hold_back(settings, moved, before)
    return AntaresCombat.of(ref).moved(moved, ref, before, length)


def _hold_back(settings: LabSettings, state: Race, entered: Bearer) -> Race:
    """Once a side's first wave is on, the order dice of the rest leave the bag."""
    if not corners.owed(settings, state, entered.side):
        for unit in state.waiting(entered.side):
            state = state.with_unit(unit.but(order="used")) if corners.weight(settings, unit) else state
    return state


def entry_reach(unit: Bearer, pace: float | None = None) -> float:
    """How far in an entering unit's models can be: a sprint or `pace`, or for a slow unit the room that it needs."""
    return max(unit.sprint if pace is None else pace, 2 * unit.circle[1])


def reach_now(settings: LabSettings, state: Race, unit: Bearer) -> float:
    return entry_reach(unit, state.furthest_move(settings, unit))


def may_enter(settings: LabSettings, state: Race, unit: Bearer) -> bool:
    """L5."""
    return (
        state.turn > 1 or not corners.weight(settings, unit) or corners.owed(settings, state, unit.side) > 0
    )


def may_wait(settings: LabSettings, state: Race, unit: Bearer) -> bool:
    """L5: whether enough others are still to go, to make up the first wave."""
    if unit.placed or not corners.weight(settings, unit):
        return True
    others = (each for each in state.waiting(unit.side) if each.order != "used" and each.name != unit.name)
    return sum(corners.weight(settings, each) for each in others) >= corners.owed(settings, state, unit.side)


def _require_entry(state: Race, ref: Ref, unit: Bearer) -> None:
    settings = ref.settings
    if state.turn == 1 and not may_enter(settings, state, unit):
        wave = corners.counted(settings, corners.first_wave(settings, state, unit.side))
        why = f"{unit.side.title()} has brought on its {wave} for turn 1. The rest wait for turn 2."
        ref.require(False, why, "L5")
    furthest = inward(corners.edges(settings, state, unit.side), unit)
    if not within(furthest, reach_now(settings, state, unit)):
        pace = f"{state.fastest_pace} is {words.inches(state.furthest_move(settings, unit))}"
        why = (
            f"{unit.name} must come on by the edges within {words.inches(settings.entry_range)} of {unit.side}'s "
            f"corner. It would have to move {words.inches(furthest)} from there, and {pace}."
        )
        ref.require(False, why, "L4")


def inward(own: corners.Edges, unit: Bearer) -> float:
    return max(corners.from_gate(own, model) for model in unit.models) + unit.radius


def _free_spot(settings: LabSettings, state: Race, unit: Bearer) -> Point:
    """The first place by its corner that is in reach, and clear of other units if any is."""
    own, others = corners.edges(settings, state, unit.side), state.standing()
    (x, top), _, (end, _) = own
    spots = [(x + (end - x) * across / 4, top * up / 4) for up in range(4, -1, -1) for across in range(5)]
    placed = (forces.kept_on_table(settings, unit.moved(spot)) for spot in spots)

    def merit(there: Bearer) -> tuple[bool, bool, float]:
        room = min([ELBOW_ROOM, *(other.gap(there.centre) for other in others)])
        in_reach = within(inward(own, there), reach_now(settings, state, unit))
        return in_reach, not crowding.stood_on(state, there), room

    best = max(placed, key=merit)
    if not crowding.stood_on(state, best):
        return best.centre
    reach = reach_now(settings, state, unit)
    inches = range(math.ceil(settings.entry_range + reach))
    further = (
        forces.room_for(settings, unit, (abs(x - across), up)) for across, up in product(inches, inches)
    )
    in_reach = (at for at in further if within(inward(own, unit.moved(at)), reach))
    return crowding.first_clear(state, unit, in_reach) or best.centre


def enter(
    state: Race, ref: Ref, units: Annotated[Sequence[str], Field(min_length=1, max_length=MOST_UNITS)]
) -> Race:
    """Bring units on at their corners, for players who do not care exactly where."""
    for name in units:
        unit = forces.living(state.unit(name))
        ref.require(not unit.placed, f"{unit.name} has already entered.", "L4")
        to = _free_spot(ref.settings, state, unit)
        state = _move(state, ref, name, to, None, crowded=bool(crowding.stood_on(state, unit.moved(to))))
    return state


def lose(state: Race, ref: Ref, unit: str, models: int = 1) -> Race:
    after = generators.let_fall(forces.lose(state, ref, unit, models), ref, state.unit(unit))
    return lab.tell_control(state, after, ref)


def open_fire(state: Race, ref: Ref, unit: str, target: str) -> Race:
    """A shot by the kit's own model, from centre to centre. The fields test it as they do any other."""
    settings, firer, enemy = ref.settings, forces.living(state.unit(unit)), forces.living(state.unit(target))
    through = partial(shooting.through_fields, state, ref, firer.centre, enemy.centre, quiet=True)
    return stand_in.fire(state, ref, unit, target, lose, through, lab.cover(settings, state, enemy))


def hold_fire(state: Race, ref: Ref, unit: str) -> Race:
    """End a unit's go without a shot, or without entering."""
    squad = forces.living(state.unit(unit))
    stand_in.require_go(state, ref, squad)
    why = f"{squad.name} cannot wait: {squad.side} needs it for its first wave."
    ref.require(may_wait(ref.settings, state, squad), why, "L5")
    return stand_in.hold_fire(state, ref, unit)


def set_strength(state: Race, ref: Ref, unit: str, models: int) -> Race:
    return generators.let_fall(forces.set_strength(state, ref, unit, models), ref, state.unit(unit))

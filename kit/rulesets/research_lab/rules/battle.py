"""What players tell the kit about their units: entering (L4, L5), moves and losses."""

import math
from collections.abc import Mapping, Sequence
from itertools import product
from typing import Annotated, Any

from pydantic import Field

from kit.core import words
from kit.rules import bounds, crowding, forces
from kit.rules.actions import EITHER, owned_by, unit_owner
from kit.rules.geometry import Point, within
from kit.rules.position import MOST_UNITS
from kit.rules.referee import UMPIRE
from kit.rulesets.research_lab.rules import corners, generators, lab
from kit.rulesets.research_lab.rules.combat import LabCombat
from kit.rulesets.research_lab.rules.owners import side_concerned
from kit.rulesets.research_lab.settings import LabSettings, Ref
from kit.rulesets.research_lab.state import Bearer, Race

ELBOW_ROOM = 4.0  # from the centre of a unit that the kit brings on, to the next unit
UnitNames = Annotated[Sequence[str], Field(min_length=1, max_length=MOST_UNITS)]


@owned_by(unit_owner())
def move(state: Race, ref: Ref, unit: str, to: Point, model: int | None = None) -> Race:
    """Move a unit's centre, or one of its models. A carrier that is moved off the table leaves it."""
    return _move(state, ref, unit, to, model, crowded=False)


def _move(state: Race, ref: Ref, unit: str, to: Point, model: int | None, crowded: bool) -> Race:
    """As `move`. `crowded` lets it overlap, for a unit brought on at a corner that has no clear place."""
    settings, before, combat = ref.settings, state.unit(unit), LabCombat.of(ref)
    if before.carrying and model is None and not bounds.on_table(settings, to):
        return generators.carry_off(state, ref, unit, to)
    ref.require(state.turn > 0, "Nothing starts on the table. Units enter on turn 1.", "L4")
    if before.gone:
        ref.require(False, f"{before.name} has left the table, and does not come back.", "L7")
    after = forces.shifted(ref, before, to, model)
    after, length = after.but(gone=False) if after.gone else after, after.furthest(before.models)
    if after.carrying:
        if lab.repels(settings, state, after):
            why = f"{after.name} cannot enter the lab with {words.listed(after.carrying)}. Drop it first."
            ref.require(False, why, "L12")
        lab.require_way_round(state, ref, before, after.models)
    if not before.placed:
        _require_entry(state, ref, after)
        if ref.logs:
            ref.say(f"{after.name} enters by its corner, and moves to {words.place(to)}.", "L4")
    elif ref.logs:
        who = forces.mover(after, model)
        ref.say(f"{who} moves {words.inches(length)} to {words.place(to)}: {after.pace(length)}.")
    if not crowded:
        crowding.check_room(state, ref, after)
    moved = lab.log_control(state, generators.pick_up_on_contact(state.with_unit(after), ref, before), ref)
    return combat.moved(moved, ref, before, length) if before.placed else combat.entered(moved, ref, before)


def _require_entry(state: Race, ref: Ref, unit: Bearer) -> None:
    settings, combat = ref.settings, LabCombat.of(ref)
    if state.turn == 1 and not corners.may_enter(settings, state, unit):
        wave = corners.counted(settings, corners.first_wave(settings, state, unit.side))
        why = f"{unit.side.title()} has brought on its {wave} for turn 1. The rest wait for turn 2."
        ref.require(False, why, "L5")
    if not within(combat.overshoot(settings, state, unit), 0):
        furthest = corners.inward(corners.edges(settings, state, unit.side), unit)
        pace = f"{combat.fastest_pace} is {words.inches(combat.furthest_move(settings, unit))}"
        if within(furthest, combat.entry_reach(settings, unit)):
            pace += ", less over rough ground"
        why = (
            f"{unit.name} must come on by the edges within {words.inches(settings.entry_range)} of {unit.side}'s "
            f"corner. It would have to move {words.inches(furthest)} from there, and {pace}."
        )
        ref.require(False, why, "L4")


def _entry_place(state: Race, ref: Ref, unit: Bearer) -> Point:
    """The first place by its corner that is in reach, and clear of other units if any is."""
    settings, others, combat = ref.settings, state.standing(), LabCombat.of(ref)
    own, reach = corners.edges(settings, state, unit.side), combat.entry_reach(settings, unit)
    (x, top), _, (end, _) = own

    def in_reach(there: Bearer) -> bool:
        return within(combat.overshoot(settings, state, there), 0)

    def merit(there: Bearer) -> tuple[bool, bool, float]:
        room = min([ELBOW_ROOM, *(other.gap(there.centre) for other in others)])
        return in_reach(there), not crowding.stood_on(state, there), room

    spots = [(x + (end - x) * across / 4, top * up / 4) for up in range(4, -1, -1) for across in range(5)]
    best = max((forces.kept_on_table(settings, unit.moved(spot)) for spot in spots), key=merit)
    if not crowding.stood_on(state, best):
        return best.centre
    grid = product(range(math.ceil(settings.entry_range + reach)), repeat=2)
    further = (forces.room_for(settings, unit, (abs(x - across), up)) for across, up in grid)
    return (
        crowding.first_clear(state, unit, (at for at in further if in_reach(unit.moved(at)))) or best.centre
    )


def _entrants_owner(settings: LabSettings, state: Race, args: Mapping[str, Any]) -> str:
    """The units' side. Once the bag is empty, either side may complete a first wave that an edit left short."""
    names = list(args.get("units", ()))
    if not state.ready() and names == corners.next_up(settings, state):
        return EITHER
    return side_concerned(*(state.unit(name).side for name in names))


@owned_by(_entrants_owner)
def enter(state: Race, ref: Ref, units: UnitNames) -> Race:
    """Bring units on at their corners, for players who do not care exactly where."""
    for name in units:
        unit = forces.living(state.unit(name))
        ref.require(not unit.placed, f"{unit.name} has already entered.", "L4")
        to = _entry_place(state, ref, unit)
        state = _move(state, ref, name, to, None, crowded=bool(crowding.stood_on(state, unit.moved(to))))
    return state


@owned_by(unit_owner())
def lose(state: Race, ref: Ref, unit: str, models: int = 1) -> Race:
    after = generators.drop_if_destroyed(forces.lose(state, ref, unit, models), ref, state.unit(unit))
    return lab.log_control(state, after, ref)


@owned_by(UMPIRE)
def set_strength(state: Race, ref: Ref, unit: str, models: int) -> Race:
    return generators.drop_if_destroyed(forces.set_strength(state, ref, unit, models), ref, state.unit(unit))

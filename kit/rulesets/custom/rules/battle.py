"""What players do to units, terrain and objectives, whatever the mission."""

from functools import wraps
from typing import Annotated, Any, cast

from pydantic import Field

from kit.core import words
from kit.core.errors import KitError, unknown
from kit.core.frozen import Name
from kit.rules import bounds, crowding, forces, terrain
from kit.rules.actions import EITHER, Action, named_side, unit_owner
from kit.rules.geometry import Point
from kit.rules.referee import BASE_GAME, UMPIRE
from kit.rulesets.custom.parts import groups, objectives
from kit.rulesets.custom.parts.block import TABLE_RULE, acts
from kit.rulesets.custom.parts.slots import MOST_POINTS
from kit.rulesets.custom.rules import deployment
from kit.rulesets.custom.rules.combat import MissionCombat
from kit.rulesets.custom.settings import Ref
from kit.rulesets.custom.state import Battle, Troop

MEASURED = "measured"


@acts(unit_owner())
def move(state: Battle, ref: Ref, unit: str, to: Point, model: int | None = None) -> Battle:
    """Deploy a unit, or move it or one of its models."""
    return moved(state, ref, unit, to, model)


def moved(state: Battle, ref: Ref, unit: str, to: Point, model: int | None = None) -> Battle:
    before = state.unit(unit)
    if before.escaped:
        raise KitError(f"{unit} has left the table.")
    after = forces.shifted(ref, before, to, model)
    if not state.turn:
        return deployment.deployed(state, ref, after)
    if not before.placed:
        ref.require(False, f"{unit} has not arrived.", before.group or TABLE_RULE)
    deployment.require_open_ground(ref, after)
    crowding.check_room(state, ref, after)
    after = MissionCombat.of(ref).moved(state, ref, before, after, to if model is None else after.centre)
    if ref.logs:
        ref.say(f"{forces.mover(before, model)} moves to {words.place(to)}.")
    return state.with_unit(after)


@acts(unit_owner())
def lose(state: Battle, ref: Ref, unit: str, models: int = 1) -> Battle:
    """Record casualties."""
    if state.unit(unit).escaped:
        raise KitError(f"{unit} has left the table.")
    return forces.lose(state, ref, unit, models)


@acts(UMPIRE)
def set_strength(state: Battle, ref: Ref, unit: str, models: int) -> Battle:
    """The umpire puts models back or takes them away. A unit that was destroyed is in the tray, to put down."""
    state = forces.set_strength(state, ref, unit, models)
    return state.but(first_loss=tuple(name for name in state.first_loss if name != unit or not models))


@acts(named_side)
def add_unit(state: Battle, ref: Ref, side: str, **details: object) -> Battle:
    """Add a unit to a side's list. One that comes late joins the side's last group of arrivals."""
    mission, side = ref.settings.mission, side.strip().lower()
    if side not in mission.sides:
        raise unknown("side", side, mission.sides)
    ref.require(not state.turn, "Units are added before the first turn.", BASE_GAME)
    state = forces.enlist(state, ref, Troop, side, details)
    late = [
        mission.rule(group) for group in groups.groups_of(mission, side) if state.turn and not group.deploys
    ]
    unit = state.units[-1].scaled(mission.header.per_inch).but(group=late[-1] if late else "")
    return _listed_again(state.with_unit(unit), side)


def _listed_again(state: Battle, side: str) -> Battle:
    """A side whose list changes during deployment has to finish it again."""
    if state.phase != "deploy":
        return state
    return state.but(deployed=tuple(each for each in state.deployed if each != side))


def _renamed(state: Battle, old: str, new: str) -> Battle:
    markers = tuple(marker.but(carrier=new) if marker.carrier == old else marker for marker in state.markers)
    return state.but(
        markers=markers, first_loss=tuple(new if name == old else name for name in state.first_loss)
    )


@acts(unit_owner())
def edit_unit(state: Battle, ref: Ref, unit: str, **details: object) -> Battle:
    """Rename a unit or change its profile."""
    index = state.units.index(state.unit(unit))
    state = forces.edit_unit(state, ref, unit, **details)
    return _renamed(state, unit, state.units[index].name)


@acts(unit_owner())
def remove_unit(state: Battle, ref: Ref, unit: str) -> Battle:
    """Take a unit off its list. It is not a loss."""
    side = state.unit(unit).side
    ref.require(not state.turn, "Units are taken off a list before the first turn.", BASE_GAME)
    state = _listed_again(_renamed(forces.dismiss(state, ref, unit), unit, ""), side)
    if state.phase != "deploy":
        return state
    # Its shares have changed, so they are worked out again.
    return state.but(units=tuple(u.but(group="", placed=False) if u.side == side else u for u in state.units))


@acts(EITHER)
def hold(state: Battle, ref: Ref, objective: str, holder: str) -> Battle:
    """The players' word on who holds an objective. "measured" leaves it to the models on screen again."""
    mission, key = ref.settings.mission, f"holds/{objective}"
    options = objectives.holder_question(mission, state, state.marker(objective), "").options or {}
    if holder not in (*options, MEASURED):
        raise unknown("holder", holder, (*options, MEASURED))
    ref.say(f"Who holds {objective}? {options.get(holder, 'As measured')}.")
    others = tuple(report for report in state.reports if report[0] != key)
    return state.but(reports=others if holder == MEASURED else (*others, (key, holder)))


@acts(UMPIRE)
def move_objective(state: Battle, ref: Ref, objective: str, to: Point) -> Battle:
    marker = state.marker(objective)
    if marker.zone or not bounds.on_table(ref.settings, to):
        raise KitError(
            f"{objective} is a whole zone." if marker.zone else f"{words.place(to)} is off the table."
        )
    ref.umpire_edits(f"{objective} is at {words.place(to)}.")
    return state.with_marker(marker.but(at=to, carrier="", gone=False))


@acts(EITHER)
def add_points(
    state: Battle,
    ref: Ref,
    side: str,
    points: Annotated[float, Field(ge=-MOST_POINTS, le=MOST_POINTS)],
    reason: Name = "Entered by hand",
) -> Battle:
    """Points that the players agree on, at any time."""
    if side not in (sides := ref.settings.mission.sides):
        raise unknown("side", side, sides)
    if not points:
        raise KitError("Give a number of points other than 0.")
    ref.say(f"{side.title()} is given {points:g} VP by hand. {reason.rstrip('.')}.")
    return state.paying(side, points, reason, "")


def _unless_fixed(action: Action) -> Action:
    @wraps(action)
    def checked(state: Battle, ref: Ref, *args: Any, **named: Any) -> Any:
        name = str(named.get("terrain"))
        if name in (piece.name for piece in ref.settings.mission.fixed_terrain):
            raise KitError(f"{name} is part of the mission, so it stays as it is.")
        return action(state, ref, *args, **named)

    return checked


TERRAIN_ACTIONS = tuple(_unless_fixed(cast(Action, action)) for action in terrain.ACTIONS)

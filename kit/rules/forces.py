"""Adding, editing, moving and removing units."""

from collections.abc import Iterable, Mapping
from itertools import count
from typing import Any, TypeVar

from kit.core import words
from kit.core.errors import KitError, unknown
from kit.core.frozen import checked
from kit.rules import bounds, geometry
from kit.rules.actions import P, owned_by, unit_owner
from kit.rules.geometry import Point
from kit.rules.position import MOST_UNITS, Layout, U, Unit
from kit.rules.referee import BASE_GAME, UMPIRE, Referee
from kit.rules.settings import Settings, abouts, differences

L = TypeVar("L", bound=Layout[Any])


def spare_name(stem: str, taken: Iterable[str]) -> str:
    names = set(taken)
    return next(name for number in count(1) if (name := f"{stem} {number}") not in names)


def spent(layout: Layout[Any], side: str) -> float:
    return sum(unit.points for unit in layout.force(side))


def overspent(layout: Layout[Any], side: str, limit: float) -> bool:
    return spent(layout, side) > limit + 1e-9


def only_described(kind: type[Any], details: Mapping[str, object]) -> None:
    for key in details:
        if key not in abouts(kind):
            raise unknown("detail", key, abouts(kind))


def changes(old: Any, new: Any) -> str:
    """The described fields that differ, in words."""
    if not (told := differences(old, new)):
        raise KitError(f"Nothing about {old.name} was changed.")
    return "; ".join(told)


def enlist(state: P, ref: Referee[Settings], kind: type[Unit], side: str, details: Mapping[str, object]) -> P:
    only_described(kind, details)
    if len(state.units) >= MOST_UNITS:
        raise KitError(f"The table is full: the limit is {MOST_UNITS} units.")
    unit = checked(kind, {**details, "side": side})
    ref.side = side
    ref.say(f"{unit.name} joins the {side}: {words.count(unit.size, 'model')}, {words.points(unit.points)}.")
    return state.edited(units=(*state.units, unit))


@owned_by(unit_owner())
def edit_unit(state: P, ref: Referee[Settings], unit: str, **details: object) -> P:
    """Rename a unit or change its profile."""
    old = state.unit(unit)
    only_described(type(old), details)
    new = old.edited(**details)
    if old.models and (new.size, new.base_mm) != (old.size, old.base_mm):
        left = max(1, len(old.models) + new.size - old.size)
        new = kept_on_table(ref.settings, new.but(models=new.formed_up(left, old.centre)))
    ref.side = old.side
    ref.say(f"{old.name} is changed. {changes(old, new)}.")
    return state.with_unit(new, was=old.name).edited()


def dismiss(state: P, ref: Referee[Settings], name: str) -> P:
    unit = state.unit(name)
    ref.side = unit.side
    ref.say(f"{unit.name} is taken off the {unit.side}'s list.")
    return state.but(units=tuple(other for other in state.units if other is not unit))


def living(unit: U) -> U:
    """The unit, or an error if it is destroyed."""
    if not unit.models:
        raise KitError(f"{unit.name} has been destroyed.")
    return unit


def standing(unit: U) -> U:
    """The unit, or an error if it is not on the table."""
    if not unit.on_table:
        raise KitError(f"{unit.name} is not on the table.")
    return unit


def mover(unit: Unit, model: int | None) -> str:
    """The log's name for the unit, or for one model of it."""
    return unit.name if model is None else f"A model of {unit.name}"


def shifted(ref: Referee[Settings], unit: U, to: Point, model: int | None) -> U:
    """The unit after a move, which must leave it on the table."""
    living(unit)
    if model is not None and not (unit.placed and 0 <= model < len(unit.models)):
        raise KitError(f"{unit.name} has no model {model} on the table. Models are counted from 0.")
    moved = unit.moved(to, model)
    ref.side = unit.side
    if not bounds.wholly_on_table(ref.settings, moved):
        ref.require(False, f"That would put part of {unit.name} off the table.", BASE_GAME)
    return moved


def room_for(settings: Settings, unit: Unit, at: Point) -> Point:
    """The nearest place to `at` where a unit's centre can be, with every base on the table."""
    (x, y), (left, below, right, above), r = at, geometry.extent(unit.models), unit.radius
    left, below, right, above = left + r, below + r, settings.width - right - r, settings.depth - above - r
    if left <= x <= right and below <= y <= above:
        return x, y
    return min(max(x, left), right), min(max(y, below), above)


def kept_on_table(settings: Settings, unit: U) -> U:
    """A placed unit, pushed in from the edges just far enough."""
    return unit.moved(room_for(settings, unit, unit.centre)) if unit.on_table else unit


def stood_at(layout: L, places: Mapping[str, Point]) -> L:
    """The layout with these units moved, unchecked, to show a drag that is yet to be judged."""
    for name, to in places.items():
        layout = layout.with_unit(layout.unit(name).moved(to))
    return layout


@owned_by(unit_owner())
def lose(state: P, ref: Referee[Settings], unit: str, models: int = 1) -> P:
    """Record casualties from the base game."""
    hit = living(state.unit(unit))
    if not 1 <= models <= len(hit.models):
        raise KitError(
            f"{hit.name} can lose from 1 to {words.count(len(hit.models), 'model')}, not {models}."
        )
    ref.side = hit.side
    ref.require(state.turn > 0, "Nobody is lost before the first turn.", BASE_GAME)
    left = len(hit.models) - models
    fate = f"{left} left" if left else "it is destroyed"
    ref.say(f"{hit.name} loses {words.count(models, 'model')}: {fate}.")
    state = state.with_unit(hit.but(models=hit.models[:left]))
    ref.tally(state)
    return state


@owned_by(UMPIRE)
def set_strength(state: P, ref: Referee[Settings], unit: str, models: int) -> P:
    """The umpire puts models back or takes them away."""
    old = state.unit(unit)
    if not 0 <= models <= old.size:
        raise KitError(f"{old.name} can have from 0 to {words.count(old.size, 'model')}, not {models}.")
    ref.umpire_edits(f"{old.name} has {words.count(models, 'model')}.")
    if models <= len(old.models):
        return state.with_unit(old.but(models=old.models[:models]))
    new = old.but(models=old.formed_up(models, old.centre if old.models else (0, 0)), placed=old.on_table)
    return state.with_unit(kept_on_table(ref.settings, new))

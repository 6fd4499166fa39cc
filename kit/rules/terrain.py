"""The actions that add, move, edit and remove terrain."""

from kit.core import words
from kit.core.errors import KitError
from kit.core.frozen import checked
from kit.rules import bounds
from kit.rules.actions import EITHER, P, owned_by
from kit.rules.forces import changes, only_described
from kit.rules.geometry import Point
from kit.rules.position import MOST_TERRAIN, Terrain
from kit.rules.referee import BASE_GAME, Referee
from kit.rules.settings import Settings


def _swapped(state: P, ref: Referee[Settings], old: Terrain | None, new: Terrain | None) -> P:
    ref.require(state.turn == 0, "Terrain is placed before the first turn.", BASE_GAME)
    if new and not bounds.on_table(ref.settings, new.at):
        raise KitError(f"The middle of {new.name} must be on the table.")
    pieces = [new if piece is old else piece for piece in state.terrain] if old else [*state.terrain, new]
    return state.edited(terrain=tuple(piece for piece in pieces if piece))


@owned_by(EITHER)
def add_terrain(state: P, ref: Referee[Settings], at: Point | None = None, **details: object) -> P:
    only_described(Terrain, details)
    if len(state.terrain) >= MOST_TERRAIN:
        raise KitError(f"The table is full: the limit is {MOST_TERRAIN} pieces of terrain.")
    piece = checked(Terrain, {**details, "at": at or (ref.settings.width / 2, ref.settings.depth / 2)})
    state = _swapped(state, ref, None, piece)
    ref.say(f"{piece.name} is placed at {words.place(piece.at)}.")
    return state


@owned_by(EITHER)
def move_terrain(state: P, ref: Referee[Settings], terrain: str, to: Point) -> P:
    old = state.feature(terrain)
    state = _swapped(state, ref, old, old.but(at=to))
    ref.say(f"{old.name} is moved to {words.place(to)}.")
    return state


@owned_by(EITHER)
def edit_terrain(state: P, ref: Referee[Settings], terrain: str, **details: object) -> P:
    only_described(Terrain, details)
    old = state.feature(terrain)
    new = old.edited(**details)
    state = _swapped(state, ref, old, new)
    ref.say(f"{old.name} is changed. {changes(old, new)}.")
    return state


@owned_by(EITHER)
def remove_terrain(state: P, ref: Referee[Settings], terrain: str) -> P:
    state = _swapped(state, ref, state.feature(terrain), None)
    ref.say(f"{terrain} is taken off the table.")
    return state


ACTIONS = (add_terrain, move_terrain, edit_terrain, remove_terrain)

"""Placing terrain, and its cards."""

from dataclasses import replace
from typing import Any, get_args

from kit.rules import bounds, words
from kit.rules.drawing import terrain_piece
from kit.rules.errors import KitError
from kit.rules.forces import P, changes, only_described, spare_name
from kit.rules.frozen import checked
from kit.rules.geometry import Point
from kit.rules.position import IN_SPACE, MOST_TERRAIN, Ground, Position, Terrain
from kit.rules.prompts import Ask, Card, Choice, Drawer, Pick, Prompt, Spot, asks_for
from kit.rules.referee import BASE_GAME, Referee
from kit.rules.settings import Settings


def _swapped(state: P, ref: Referee[Settings], old: Terrain | None, new: Terrain | None) -> P:
    ref.require(state.turn == 0, "Terrain is placed before the first turn.", BASE_GAME)
    if new and not bounds.on_table(ref.settings, new.at):
        raise KitError(f"The middle of {new.name} must be on the table.")
    pieces = [new if piece is old else piece for piece in state.terrain] if old else [*state.terrain, new]
    return state.edited(terrain=tuple(piece for piece in pieces if piece))


def add_terrain(state: P, ref: Referee[Settings], at: Point | None = None, **details: object) -> P:
    only_described(Terrain, details)
    if len(state.terrain) >= MOST_TERRAIN:
        raise KitError(f"The table is full: the limit is {MOST_TERRAIN} pieces of terrain.")
    piece = checked(Terrain, {**details, "at": at or (ref.settings.width / 2, ref.settings.depth / 2)})
    state = _swapped(state, ref, None, piece)
    ref.say(f"{piece.name} is placed at {words.place(piece.at)}.")
    return state


def move_terrain(state: P, ref: Referee[Settings], terrain: str, to: Point) -> P:
    old = state.feature(terrain)
    state = _swapped(state, ref, old, old.but(at=to))
    ref.say(f"{old.name} is moved to {words.place(to)}.")
    return state


def edit_terrain(state: P, ref: Referee[Settings], terrain: str, **details: object) -> P:
    only_described(Terrain, details)
    old = state.feature(terrain)
    new = old.edited(**details)
    state = _swapped(state, ref, old, new)
    ref.say(f"{old.name} is changed. {changes(old, new)}.")
    return state


def remove_terrain(state: P, ref: Referee[Settings], terrain: str) -> P:
    state = _swapped(state, ref, state.feature(terrain), None)
    ref.say(f"{terrain} is taken off the table.")
    return state


ACTIONS = (add_terrain, move_terrain, edit_terrain, remove_terrain)


def terrain_drawer(view: Position[Any], space: bool = False, cover: bool = True) -> Drawer:
    """`cover`: whether the scenario makes any use of a cover bonus."""
    kinds = {kind: kind.capitalize() for kind in get_args(Ground) if (kind in IN_SPACE) == space}

    def form(values: dict[str, Any]) -> tuple[Ask, ...]:
        asks = (ask for ask in asks_for(Terrain, values) if cover or ask.name != "cover")
        options = kinds | {values["kind"]: values["kind"].capitalize()}
        return tuple(replace(ask, options=options) if isinstance(ask, Pick) else ask for ask in asks)

    new = {"name": spare_name("Terrain", (piece.name for piece in view.terrain)), "kind": next(iter(kinds))}
    add = Prompt(
        "It appears mid-table, ready to drag." + " Take its cover bonus from your rulebook." * cover,
        asks=form(new),
        choices=(Choice("Place it", "add_terrain", main=True),),
        folded="Add terrain",
    )
    return Drawer("Terrain", tuple(_card(piece, form(dict(piece))) for piece in view.terrain), (add,))


def _card(piece: Terrain, form: tuple[Ask, ...]) -> Card:
    this = {"terrain": piece.name}
    edit = Choice("Save changes", "edit_terrain", this, main=True)
    spot = Spot("to", "Its centre, in inches", piece.at)
    prompts = (
        Prompt(asks=form, choices=(edit,), folded="Rename or edit"),
        Prompt(asks=(spot,), choices=(Choice("Move", "move_terrain", this),), folded="Move by numbers"),
        Prompt(choices=(Choice(f"Remove {piece.name}", "remove_terrain", this),)),
    )
    return Card(terrain_piece(piece.name), f"{piece.name} ({piece.kind})", prompts)

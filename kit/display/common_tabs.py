"""The side tabs that every scenario has: its units and its terrain."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, get_args

from kit.display.drawing import terrain_piece, unit_piece
from kit.display.prompts import (
    Ask,
    Card,
    Choice,
    Number,
    Pick,
    Prompt,
    SideTab,
    Spot,
    asks_for,
    correction,
    pick_name,
    pick_side,
)
from kit.rules.forces import spare_name
from kit.rules.position import IN_SPACE, Ground, Position, Terrain, U, Unit


def strength_prompts(view: Position[Any]) -> list[Prompt]:
    if not view.units:
        return []
    which = pick_name("unit", "Unit", (unit.name for unit in view.units))
    models = Number("models", "Models standing", view.units[0].size, 0, max(unit.size for unit in view.units))
    return [correction("Put models back", "set_strength", which, models)]


def units_tab(
    view: Position[U],
    kind: type[U],
    sides: Sequence[str],
    own_prompts: Callable[[U], Iterable[Prompt]],
    measure: str = "inches",
) -> SideTab:
    """A card for each unit, starting with the ruleset's own prompts, and a form for a new one."""
    cards = tuple(
        Card(unit_piece(unit.name), _title(unit), (*own_prompts(unit), *_unit_prompts(view, unit, measure)))
        for unit in view.units
    )
    side = pick_side("Side", sides)
    asks = (side, *asks_for(kind, {"name": spare_name("Unit", (unit.name for unit in view.units))}))
    add = Prompt(asks=asks, choices=(Choice("Add the unit", "add_unit", main=True),), folded="Add a unit")
    return SideTab("Units", cards, (add,))


def _title(unit: Unit) -> str:
    strength = f"{len(unit.models)} of {unit.size}" if unit.models else "destroyed"
    return f"{unit.name} ({unit.side}, {strength})"


def _unit_prompts(view: Position[Any], unit: Unit, measure: str) -> Iterable[Prompt]:
    this = {"unit": unit.name}
    if unit.models and view.turn > 0:
        wiped_out = Choice("Destroyed", "lose", {**this, "models": len(unit.models)})
        yield Prompt(choices=(Choice("Lose a model", "lose", this), wiped_out))
    if unit.models:
        spot = Spot("to", f"Its centre, in {measure}", unit.centre)
        yield Prompt(asks=(spot,), choices=(Choice("Move", "move", this),), folded="Move by numbers")
    edit = Choice("Save changes", "edit_unit", this, main=True)
    yield Prompt(asks=asks_for(type(unit), dict(unit)), choices=(edit,), folded="Rename or edit")
    remove = Choice(f"Remove {unit.name}", "remove_unit", this)
    yield Prompt(
        "This takes it off the list. It is not a loss in battle.", choices=(remove,), folded="Remove"
    )


def terrain_tab(
    view: Position[Any], space: bool = False, cover: bool = True, measure: str = "inches"
) -> SideTab:
    """`cover`: whether the scenario makes any use of a cover bonus."""
    kinds = {kind: kind.capitalize() for kind in get_args(Ground) if (kind in IN_SPACE) == space}

    def form(values: dict[str, Any]) -> tuple[Ask, ...]:
        asks = (ask for ask in asks_for(Terrain, values) if cover or ask.name != "cover")
        asks = (replace(ask, label=ask.label.replace("inches", measure)) for ask in asks)
        options = kinds | {values["kind"]: values["kind"].capitalize()}
        return tuple(replace(ask, options=options) if isinstance(ask, Pick) else ask for ask in asks)

    new = {"name": spare_name("Terrain", (piece.name for piece in view.terrain)), "kind": next(iter(kinds))}
    add = Prompt(
        "It appears mid-table, ready to drag."
        + (" Take its cover bonus from your rulebook." if cover else ""),
        asks=form(new),
        choices=(Choice("Place it", "add_terrain", main=True),),
        folded="Add terrain",
    )
    return SideTab(
        "Terrain", tuple(_card(piece, form(dict(piece)), measure) for piece in view.terrain), (add,)
    )


def _card(piece: Terrain, form: tuple[Ask, ...], measure: str) -> Card:
    this = {"terrain": piece.name}
    edit = Choice("Save changes", "edit_terrain", this, main=True)
    spot = Spot("to", f"Its centre, in {measure}", piece.at)
    prompts = (
        Prompt(asks=form, choices=(edit,), folded="Rename or edit"),
        Prompt(asks=(spot,), choices=(Choice("Move", "move_terrain", this),), folded="Move by numbers"),
        Prompt(choices=(Choice(f"Remove {piece.name}", "remove_terrain", this),)),
    )
    return Card(terrain_piece(piece.name), f"{piece.name} ({piece.kind})", prompts)

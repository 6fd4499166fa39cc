"""Spy Shuttle's tabs: the ships' cards, Mission Points and the umpire's edits."""

from collections.abc import Iterator

from kit.rules import drawing, forces, words
from kit.rules.prompts import (
    Board,
    Card,
    Choice,
    Drawer,
    Number,
    Pick,
    Prompt,
    Spot,
    Switch,
    Words,
    asks_for,
    correction,
    pick_side,
)
from kit.rulesets.spy_shuttle import harm, targets
from kit.rulesets.spy_shuttle.settings import SIDES, ShuttleSettings
from kit.rulesets.spy_shuttle.ships import FIGHTERS, PILOTS, craft
from kit.rulesets.spy_shuttle.state import Ambush, Ship


def drawers(settings: ShuttleSettings, view: Ambush) -> Iterator[Drawer]:
    cards = [
        Card(drawing.unit_piece(s.name), _title(settings, s), tuple(_card(settings, view, s)))
        for s in view.units
    ]
    yield Drawer("Ships", tuple(cards), () if view.turn else (_add(view),))
    side = pick_side("Side", SIDES)
    asks = (side, Words("reason", "For", "A ship destroyed"), Number("points", "Points", 1, -100, 100))
    text = "The kit scores the shuttle. Enter the normal Mission Points that your club uses."
    yield Drawer("Points", prompts=(Prompt(text, "S12", (Choice("Enter", "award"),), asks),))
    yield Drawer(
        "Umpire", prompts=tuple(_edit(s) for s in view.units if view.turn and not s.hidden), umpire=True
    )


def _title(settings: ShuttleSettings, ship: Ship) -> str:
    fate = (
        ", hidden" if ship.hidden else "" if ship.models else ", escaped" if ship.escaped else ", destroyed"
    )
    return f"{ship.name} ({craft(settings, ship.kind).name}{fate})"


def _card(settings: ShuttleSettings, view: Ambush, ship: Ship) -> Iterator[Prompt]:
    kind, this = craft(settings, ship.kind), {"unit": ship.name}
    shields, hull = (
        f"{harm.shields_left(kind, ship.harm)} of {kind.shields}",
        f"{harm.hull_left(kind, ship.harm)} of {kind.hull}",
    )
    figures = Board(
        ("Skill", "Attack", "Agility", "Shields", "Hull"),
        ((str(ship.skill), str(kind.attack), str(kind.agility), shields, hull),),
    )
    ion = f" It carries an {targets.weapons(settings, ship)[-1].name}." * ship.ion
    yield Prompt(f"Actions: {words.listed(('focus', *kind.actions))}.{ion}", board=figures)
    if view.real_table and ship.on_table:
        yield Prompt(choices=tuple(Choice(f"{n} damage", "damage", {**this, "points": n}) for n in (1, 2, 3)))
        yield Prompt(
            choices=(
                Choice("Ion cannon hit", "ion_hit", this),
                Choice("Ion turret hit", "ion_hit", {**this, "turret": True}),
            )
        )
        escape = [Choice("Escapes by the far edge", "leave", {**this, "far_edge": True})] * (
            ship.kind == "shuttle"
        )
        yield Prompt(choices=(*escape, Choice("Flees the table", "leave", this)))
    if ship.on_table and (view.real_table or not view.turn):
        spot, facing = (
            Spot("to", "Centre (mm)", ship.base.at),
            Number("facing", "Facing (degrees)", ship.facing, 0, 360, False),
        )
        yield Prompt(asks=(spot,), choices=(Choice("Move", "move", this),), folded="Move by numbers")
        yield Prompt(asks=(facing,), choices=(Choice("Turn", "turn", this),), folded="Move by numbers")
    if view.turn:
        return
    if ship.hidden:
        yield Prompt(choices=(Choice("Set up on the line instead", "come_out", this),))
    asks = tuple(ask for ask in asks_for(Ship, dict(ship)) if ask.name != "ion" or kind.ion)
    yield Prompt(
        asks=asks, choices=(Choice("Save changes", "edit_unit", this, main=True),), folded="Rename or edit"
    )
    if ship.kind != "shuttle":
        yield Prompt(choices=(Choice(f"Remove {ship.name}", "remove_unit", this),), folded="Remove")


def _add(view: Ambush) -> Prompt:
    pilots = {
        key: f"{FIGHTERS[p.kind].name}: {p.name}, skill {p.skill}, {p.points} pts"
        for key, p in PILOTS.items()
    }
    asks = (
        Pick("pilot", "Pilot", next(iter(pilots)), pilots),
        Words("name", "Name", forces.spare_name("Ship", (ship.name for ship in view.units))),
        Switch("ion", "Ion weapon (Y- or B-wing)", False),
    )
    return Prompt(asks=asks, choices=(Choice("Add the ship", "add_unit", main=True),), folded="Add a ship")


def _edit(ship: Ship) -> Prompt:
    tokens = {"stress": "Stress", "focus": "Focus", "evade": "Evade", "ions": "Ion"}
    asks = (
        Number("damage", "Damage", ship.harm.damage, 0, 30),
        *(Number(k, v, getattr(ship, k), 0, 9) for k, v in tokens.items()),
    )
    return correction(f"Edit {ship.name}", "set_ship", *asks, unit=ship.name)

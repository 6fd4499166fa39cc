"""Spy Shuttle's tabs: the ships' cards, Mission Points and the umpire's edits."""

from collections.abc import Iterator

from kit.core import words
from kit.display import drawing
from kit.display.prompts import (
    Board,
    Card,
    Choice,
    Number,
    Pick,
    Prompt,
    SideTab,
    Spot,
    Switch,
    Ticks,
    Words,
    asks_for,
    correction,
    pick_name,
    pick_side,
)
from kit.rules import forces
from kit.rulesets.spy_shuttle.rules import cards, targets
from kit.rulesets.spy_shuttle.rules.combat_dice import MOST_DICE
from kit.rulesets.spy_shuttle.rules.ships import ACTIONS, FIGHTERS, LARGE, PILOTS, RANGES, Pilot
from kit.rulesets.spy_shuttle.screen.help_text import reminder_prompts, reminders
from kit.rulesets.spy_shuttle.settings import REBELS, SIDES, THE, ShuttleSettings
from kit.rulesets.spy_shuttle.state import Ambush, Ship

_ARCS = {"front": "", "rear": "a rear arc", "wide": "a wide arc", "turret": "a primary turret"}


def side_tabs(settings: ShuttleSettings, view: Ambush) -> Iterator[SideTab]:
    ships = tuple(
        Card(drawing.unit_piece(s.name), _title(settings, s), tuple(_card(settings, view, s)))
        for s in view.units
    )
    yield SideTab("Ships", ships, () if view.turn else (_add(view),))
    side = pick_side("Side", SIDES)
    asks = (side, Words("reason", "For", "A ship destroyed"), Number("points", "Points", 1, -100, 100))
    text = "The kit scores the shuttle. Enter the normal Mission Points that your club uses."
    yield SideTab("Points", prompts=(Prompt(text, "S12", (Choice("Enter", "award"),), asks),))
    edits = (
        Card(card.piece, card.title, tuple(_edits(settings, view, s)))
        for card, s in zip(ships, view.units, strict=True)
    )
    yield SideTab("Umpire", tuple(card for card in edits if card.prompts), umpire=True)


def _title(settings: ShuttleSettings, ship: Ship) -> str:
    fate = (
        ", hidden" if ship.hidden else "" if ship.models else ", escaped" if ship.escaped else ", destroyed"
    )
    return f"{ship.name} ({ship.craft(settings).name}{fate})"


def _about(settings: ShuttleSettings, ship: Ship) -> str:
    kind = ship.craft(settings)
    who = [
        "" if ship.pilot == cards.NONE else ship.pilot,
        words.count(ship.points, "point") if ship.points else "",
    ]
    has = [
        "a large base" if kind.base == LARGE else "",
        _ARCS[kind.arc],
        f"an {targets.weapons(settings, ship)[-1].name}" if ship.ion else "",
    ]
    sentences = [
        ", ".join(filter(None, who)),
        f"Actions: {words.listed(('focus', *kind.actions))}",
        f"It has {words.listed(filter(None, has))}" if any(has) else "",
    ]
    return " ".join(f"{sentence}." for sentence in sentences if sentence)


def _facing(ship: Ship) -> Number:
    return Number("facing", "Facing (degrees)", ship.facing, 0, 360, False)


def _card(settings: ShuttleSettings, view: Ambush, ship: Ship) -> Iterator[Prompt]:
    kind, this = ship.craft(settings), {"unit": ship.name}
    shields = f"{ship.shields_left(settings)} of {kind.shields}"
    hull = f"{ship.hull_left(settings)} of {kind.hull}"
    row = str(ship.skill), str(kind.attack), str(kind.agility), shields, hull
    figures = Board(("Skill", "Attack", "Agility", "Shields", "Hull"), (row,))
    yield Prompt(_about(settings, ship), board=figures)
    yield from reminder_prompts(ship, folded=False)
    if view.real_table and ship.on_table:
        yield Prompt(choices=tuple(Choice(f"{n} damage", "damage", {**this, "points": n}) for n in (1, 2, 3)))
        turret = Choice("Ion turret hit", "ion_hit", {**this, "turret": True})
        yield Prompt(choices=(Choice("Ion cannon hit", "ion_hit", this), turret))
        escapes = Choice("Escapes by the far edge", "leave", {**this, "far_edge": True})
        flees = Choice("Flees the table", "leave", this)
        yield Prompt(choices=(escapes, flees) if ship.kind == "shuttle" else (flees,))
    if ship.on_table and not view.off_screen and (view.real_table or not view.turn):
        spot, facing = Spot("to", "Centre (mm)", ship.base.at), _facing(ship)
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


def _label(pilot: Pilot) -> str:
    ship, edition = FIGHTERS[pilot.kind], pilot.id.partition("-")[2].upper()
    name = f"{pilot.name} ({edition})" if edition else pilot.name
    side = "rebel" if pilot.side == REBELS else "Imperial"
    return f"{ship.name}: {name}, skill {pilot.skill}, {pilot.points} pts, {side}"


_PILOTS = {
    pilot.key: _label(pilot)
    for pilot in sorted(PILOTS.values(), key=lambda p: (p.side != REBELS, FIGHTERS[p.kind].name.casefold()))
}


def _add(view: Ambush) -> Prompt:
    asks = (
        Pick("pilot", "Ship and pilot", "xwing/rookiepilot", _PILOTS),
        Words("name", "Name (optional)", ""),
        Words("upgrades", "Upgrades", ""),
        Switch("ion", "Ion cannon or turret", False),
    )
    spent = ", and ".join(f"{THE[side]} {forces.spent(view, side):g}" for side in SIDES)
    choices = (Choice("Add the ship", "add_unit", main=True),)
    text = f"Squad points so far: {spent}. Put commas between upgrades."
    return Prompt(text, asks=asks, choices=choices, folded="Add a ship")


def _edits(settings: ShuttleSettings, view: Ambush, ship: Ship) -> Iterator[Prompt]:
    kind, this = ship.craft(settings), {"unit": ship.name}
    if held := reminders(ship):
        yield Prompt(f"Not run by the kit: {words.listed(held)}.")
    if view.turn and not ship.hidden:
        tokens = {"stress": "Stress", "focus": "Focus", "evade": "Evade", "ions": "Ion"}
        asks = (
            Number("damage", "Damage", ship.harm.damage, 0, 30),
            *(Number(k, v, getattr(ship, k), 0, 9) for k, v in tokens.items()),
        )
        yield correction("Damage and tokens", "set_ship", *asks, **this)
    if ship.kind != "shuttle":
        now = {"skill": ship.skill} | kind.figures._asdict()
        figures = (Number(name, name.title(), now[name], *ends) for name, ends in RANGES.items())
        actions = Ticks("actions", "Actions", kind.actions, ACTIONS, ordered=False)
        yield correction("Figures and actions", "set_figures", *figures, actions, **this)
    if not view.turn or view.real_table or view.over or not ship.on_table:
        return
    yield correction("Facing", "turn", _facing(ship), **this)
    if enemies := view.enemies(ship):
        pools = (
            Number("attack", "Attack dice", kind.attack, 1, MOST_DICE),
            Number("agility", "Defence dice", enemies[0].craft(settings).agility, 0, MOST_DICE),
        )
        yield Prompt(
            "For a missile, a cannon or a second shot. You judge the range and the arc, and count the dice.",
            choices=(Choice("Attack", "extra_attack", this),),
            asks=(pick_name("target", "Target", (enemy.name for enemy in enemies)), *pools),
            folded="Extra attack",
        )
    yield Prompt(choices=(Choice("Give it an extra action", "extra_action", this),))

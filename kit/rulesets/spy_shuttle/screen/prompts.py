"""What Spy Shuttle's players may do next."""

import math
from collections.abc import Iterator
from functools import partial
from random import Random

from kit.core import words
from kit.display.prompts import Choice, Dials, Notch, Number, Pick, Prompt, Spot, verdict_prompts
from kit.rulesets.spy_shuttle.rules import asteroids, hiding, manoeuvres, scoring, set_up, turns
from kit.rulesets.spy_shuttle.rules.ships import LARGE
from kit.rulesets.spy_shuttle.screen import previews
from kit.rulesets.spy_shuttle.screen.combat_prompts import attack_prompts, firing_prompts
from kit.rulesets.spy_shuttle.screen.help_text import TERMS, explained, reminder_prompts
from kit.rulesets.spy_shuttle.screen.hiding_prompts import hide_prompts, reveal_prompts
from kit.rulesets.spy_shuttle.screen.real_table_prompts import copied_prompts, off_screen_prompts
from kit.rulesets.spy_shuttle.settings import EMPIRE, REBELS, THE, ShuttleSettings
from kit.rulesets.spy_shuttle.state import Ambush, Ship

_HAZARDS = "Stress, asteroids and bumping"
_MOST_BUTTONS = 3
_STATUS = {
    "field": "asteroids",
    "deploy": "ships",
    "plan": "dials",
    "move": "moving",
    "combat": "shooting",
    "table": "on a real table",
}


def status(settings: ShuttleSettings, view: Ambush) -> str:
    if view.over:
        return f"Game over in round {view.turn}"
    if view.turn and view.off_screen:
        return f"Round {view.turn}: real table, not copied"
    doing = "revealing" if view.phase == "plan" and hiding.may_reveal(view) else _STATUS[view.phase]
    text = f"{f'Round {view.turn}' if view.turn else 'Set-up'}: {doing}"
    at_start = view.shuttle.models == ((LARGE / 2, settings.depth / 2),)
    return f"{text}, moves not copied" if view.real_table and view.turn > 1 and at_start else text


def prompts(settings: ShuttleSettings, view: Ambush) -> Iterator[Prompt]:
    break_off = Choice("Break off", "break_off", main=not view.fighting_on)
    if view.over:
        yield from verdict_prompts(scoring.score(settings, view))
    elif view.sprung:
        yield _forced_out(settings, view, next(iter(view.sprung)))
    elif view.acting:
        yield from _action(settings, view, view.unit(view.acting))
    elif view.attack:
        yield from attack_prompts(settings, view, view.attack)
    elif turns.must_choose_to_go_on(settings, view):
        text = (
            "The shuttle is destroyed, and the rebels have won. Do they go after the escorts for more points?"
        )
        yield Prompt(text, "S11", (break_off, Choice("Fight on", "fight_on")))
    else:
        yield from (off_screen_prompts if view.off_screen else _PHASES[view.phase])(settings, view)
        if view.fighting_on and view.phase in ("plan", "table") and not view.shuttle.models:
            yield Prompt("The rebels may still break off.", "S11", (break_off,), folded="Break off")
        if view.turn > settings.round_limit and not view.real_table:
            yield Prompt(
                f"The computer plays no further than round {settings.round_limit}. Two people may play on."
            )


def _field(settings: ShuttleSettings, view: Ambush) -> Iterator[Prompt]:
    number = len(view.asteroids) + 1
    if number > settings.asteroids:
        choices = (
            Choice("Use this field", "finish_field", main=True, together=True),
            Choice("Random field", "random_field"),
            Choice("Place in turn", "clear_field"),
        )
        yield Prompt(
            "The asteroids are ready. You can drag one anywhere clear of the red ground.", "S1", choices
        )
        return
    side, at_random = set_up.placer(view), Choice("Place the rest at random", "random_field")
    text = f"{side.title()}: add asteroid {number} of {settings.asteroids}. You can then drag it."
    free = next(asteroids.legal_places(settings, number, view.asteroids, Random(number)), None)
    if free:
        place = Choice(
            f"Add asteroid {number}", "place_asteroid", {"at": free.at, "turned": free.turned}, True
        )
        yield Prompt(text, "S1", (place, at_random), for_side=side)
    else:
        clear = Choice("Clear the field", "clear_field", main=True)
        yield Prompt(f"No room is left for asteroid {number}. Drag the others closer.", "S1", (clear,))
    asks = (
        Spot(
            "at", "Centre (mm)", free.at if free else (settings.width / 2, settings.depth / 2), dragged=True
        ),
        Number("turned", "Turned", free.turned if free else 0, 0, 360, slider=True),
    )
    exactly, preview = (
        Choice(f"Place asteroid {number}", "place_asteroid"),
        partial(previews.asteroid, settings, view),
    )
    yield Prompt(choices=(exactly,), asks=asks, preview=preview, folded="Place it exactly")
    if free and view.asteroids:
        yield Prompt(choices=(Choice("Clear the field", "clear_field"),), folded="Start again")


def _deploy(settings: ShuttleSettings, view: Ambush) -> Iterator[Prompt]:
    yield from hide_prompts(settings, view, {str(rock.number): rock.at for rock in view.asteroids})
    if any(ship.on_table for ship in view.force(REBELS)):
        yield Prompt("Rebels: you can drag ships along the half-way line.", for_side=REBELS)
    if scoring.escorts(view):
        yield Prompt("Empire: you can drag the escorts.", "S4", for_side=EMPIRE)
    yield Prompt(choices=(Choice("Start round 1", "start_battle", main=True, together=True),))
    yield Prompt(
        "Fly your own models, and drag the ships here to match. The kit measures for ambushes.",
        choices=(Choice("Play on a real table", "start_battle", {"real_table": True}),),
        folded="Copy a real table",
    )


def _forced_out(settings: ShuttleSettings, view: Ambush, name: str) -> Prompt:
    number, choice = view.sprung[name], Choice(f"Reveal {name}", "reveal", {"unit": name}, main=True)
    text = f"Ambush! {name} is forced out from asteroid {number}."
    if view.off_screen:
        return Prompt(text, "S7", (choice,))
    asks = (Number("facing", "Facing", hiding.towards_the_empire(view, number), 0, 360, slider=True),)
    return Prompt(text, "S7", (choice,), asks, preview=partial(previews.reveal, settings, view, name))


def _plan(settings: ShuttleSettings, view: Ambush) -> Iterator[Prompt]:
    sides = turns.may_plan(settings, view)
    if hiding.may_reveal(view):
        text = "Rebels: reveal a ship now, or stay hidden?"
        if any(hiding.may_turn(view, ship) for ship in view.standing()):
            text = "Rebels: drag the white dot to turn the ship. Reveal another?"
        yield from reveal_prompts(view, text, Choice("Stay hidden", "stay_hidden", main=True))
    else:
        yield from (_dial(settings, view, side, side == sides[0]) for side in sides)
    if any(ship.ions for ship in view.standing()):
        yield from explained("ion", folded="What ion does")
    yield from explained("stress", "asteroid", "bump", folded=_HAZARDS)
    dials = (ship.craft(settings).dial for ship in view.standing())
    if any(m.way != "K-turn" and (m.spin or not m.speed) for dial in dials for m in dial):
        yield from explained("stunts", folded="Stops, loops and rolls")


def _dial(settings: ShuttleSettings, view: Ambush, side: str, first: bool) -> Prompt:
    """One ship's dial. The side that is not `first` may still go before the other."""
    if not (ships := manoeuvres.still_to_dial(settings, view, side)):
        go_on = Choice("Go on", "plan", {"side": side}, main=True)
        return Prompt("No ship has a dial to set.", choices=(go_on,), automatic=True)
    ship, left = ships[0], manoeuvres.dial(settings, ships[0])
    notches = tuple(Notch(m.name, *m, m.name not in left) for m in ship.craft(settings).dial)
    usual = next(
        name for name in (view.dials.get(ship.name), "2 straight", "1 straight", *left) if name in left
    )
    label, action = f"Lock in the {'rebel' if side == REBELS else 'Imperial'} dials", "plan"
    if ships[1:]:
        label, action = f"Next: {ships[1].name}", "set_dials"
    return Prompt(
        f"{ship.name}: choose a speed, then a shape.",
        choices=(Choice(label, action, {"side": side}, main=True),),
        asks=(Dials("dials", "Dial", {ship.name: str(usual)}, {ship.name: notches}),),
        secret_to=side,
        meanwhile="" if first else f"Or {THE[side]} may go first.",
        preview=partial(previews.dials, settings, view),
    )


def _move(settings: ShuttleSettings, view: Ambush) -> Iterator[Prompt]:
    ships = turns.next_to_move(settings, view)
    choices = tuple(Choice(f"Fly {s.name}", "fly", {"unit": s.name}, main=s is ships[0]) for s in ships)
    text = (
        "These ships have equal pilot skill. Which flies first?"
        if ships[1:]
        else f"{ships[0].name} flies next."
    )
    yield Prompt(text, choices=choices[:_MOST_BUTTONS], automatic=not ships[1:])
    if others := choices[_MOST_BUTTONS:]:
        yield Prompt(choices=others, folded="Fly another ship first")
    yield from explained("stress", "asteroid", "bump", folded=_HAZARDS)


def _action(settings: ShuttleSettings, view: Ambush, ship: Ship) -> Iterator[Prompt]:
    actions, choices = ship.craft(settings).actions, [Choice("Focus", "focus", main=True)]
    if "evade" in actions:
        choices.append(Choice("Evade", "evade"))
    if "lock" in actions:
        enemies = [enemy for enemy in manoeuvres.lockable(view, ship) if enemy.name != ship.lock]
        enemies.sort(key=lambda enemy: (enemy.kind != "shuttle", math.dist(enemy.base.at, ship.base.at)))
        choices += [Choice(f"Lock {enemy.name}", "lock", {"target": enemy.name}) for enemy in enemies]
    choices.append(Choice("No action", "no_action"))
    sidesteps = [action for action in ("boost", "barrel roll") if action in actions]
    more = f" To {words.listed(sidesteps, 'or')}, open Menu, then Other choices." if sidesteps else ""
    yield Prompt(f"{ship.name} may take one action.{more}", choices=tuple(choices[:_MOST_BUTTONS]))
    for action in sidesteps:
        ways = {how: how.split()[-1].title() for how in manoeuvres.sidesteps((action,))}
        way = Pick("how", "Direction", next(iter(ways)), ways)
        most = manoeuvres.MOST_SLIDE[ship.base.size]
        slide = Number("slide", "Forward (mm)", 0, -most, most, slider=True)
        yield Prompt(
            TERMS[action],
            choices=(Choice(f"Make the {action}", "sidestep"),),
            asks=(way,) if action == "boost" else (way, slide),
            folded=action.capitalize(),
            preview=partial(previews.sidestep, settings, view, ship),
        )
    if others := choices[_MOST_BUTTONS:]:
        yield Prompt(choices=tuple(others), folded="Other actions")
    yield from reminder_prompts(ship)
    yield from explained("focus", *actions, folded="What the actions do")


_PHASES = {
    "field": _field,
    "deploy": _deploy,
    "plan": _plan,
    "move": _move,
    "combat": firing_prompts,
    "table": copied_prompts,
}

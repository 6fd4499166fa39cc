"""What Spy Shuttle's players may do next."""

from collections.abc import Iterator
from functools import partial
from random import Random

from kit.core import words
from kit.display.prompts import Choice, Dials, Notch, Number, Pick, Prompt, Spot, Taps, Ticks, verdict_prompts
from kit.rules import geometry
from kit.rulesets.spy_shuttle.rules import asteroids, hiding, manoeuvres, real_table, scoring, set_up, turns
from kit.rulesets.spy_shuttle.rules.ships import LARGE, SMALL
from kit.rulesets.spy_shuttle.screen import previews
from kit.rulesets.spy_shuttle.screen.combat_prompts import attack_prompts, firing_prompts
from kit.rulesets.spy_shuttle.screen.help_text import TERMS, explained, reminder_prompts
from kit.rulesets.spy_shuttle.settings import EMPIRE, REBELS, THE, ShuttleSettings
from kit.rulesets.spy_shuttle.state import Ambush, Ship

_HAZARDS = "Stress, asteroids and bumping"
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
    text = f"{f'Round {view.turn}' if view.turn else 'Set-up'}: {_STATUS[view.phase]}"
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
        yield from _PHASES[view.phase](settings, view)
        if view.fighting_on and view.phase in ("plan", "table") and not view.shuttle.models:
            yield Prompt("The rebels may still break off.", "S11", (break_off,))
        if view.turn > settings.round_limit:
            yield Prompt(
                f"The computer plays no further than round {settings.round_limit}. Two people may play on."
            )


def _field(settings: ShuttleSettings, view: Ambush) -> Iterator[Prompt]:
    number = len(view.asteroids) + 1
    if number > settings.asteroids:
        choices = (
            Choice("Use this field", "finish_field", main=True),
            Choice("Random field", "random_field"),
            Choice("Place them in turn", "clear_field"),
        )
        yield Prompt(
            "The asteroids are ready. You can drag one anywhere clear of the red ground.", "S1", choices
        )
        return
    free = next(asteroids.legal_places(settings, number, view.asteroids, Random(number)), None)
    asks = (
        Spot(
            "at", "Centre (mm)", free.at if free else (settings.width / 2, settings.depth / 2), dragged=True
        ),
        Number("turned", "Turned", free.turned if free else 0, 0, 360, slider=True),
    )
    choices = (
        Choice(f"Place asteroid {number}", "place_asteroid", main=True),
        Choice("Place the rest at random", "random_field", answers=False),
        Choice("Clear", "clear_field", answers=False),
    )
    side, preview = set_up.placer(view), partial(previews.asteroid, settings, view)
    text = f"{side.title()}: drag asteroid {number} of {settings.asteroids} clear of the red ground."
    yield Prompt(text, "S1", choices if view.asteroids else choices[:2], asks, preview=preview, for_side=side)


def _deploy(settings: ShuttleSettings, view: Ambush) -> Iterator[Prompt]:
    choices = (
        Choice("Fly it on screen", "start_battle", main=True),
        Choice("Play on a real table", "start_battle", {"real_table": True}),
    )
    yield Prompt("The ships are ready. A white dot turns a ship.", "S4, S5", choices)
    if scoring.escorts(view):
        yield Prompt("Empire: you can drag the escorts near the shuttle.", for_side=EMPIRE)
    if any(ship.on_table for ship in view.force(REBELS)):
        yield Prompt("Rebels: you can drag your ships along the half-way line.", for_side=REBELS)
    if view.asteroids and view.force(REBELS):
        taps = Taps("asteroid", "Asteroid", 1, {str(a.number): a.at for a in view.asteroids}, SMALL)
        hide = tuple(Choice(f"Hide {ship.name}", "hide", {"unit": ship.name}) for ship in view.force(REBELS))
        text = "Tap an asteroid, then choose who hides behind it."
        meanwhile = "First, rebel ships may hide behind asteroids."
        yield Prompt(text, "S5", hide, (taps,), secret_to=REBELS, meanwhile=meanwhile)


def _facing(view: Ambush, number: int) -> Number:
    """The slider for a revealing ship's facing. It starts towards the nearest Imperial ship."""
    at, enemies = view.asteroid(number).at, [s.base.at for s in view.standing() if s.side != REBELS]
    bearing = geometry.bearing_of(at, geometry.nearest(at, enemies)) if enemies else 0
    return Number("facing", "Facing", round(bearing), 0, 360, slider=True)


def _forced_out(settings: ShuttleSettings, view: Ambush, name: str) -> Prompt:
    text = f"Ambush! {name} is forced out from asteroid {view.sprung[name]}. Rebels: choose its facing."
    choice = Choice(f"Reveal {name}", "reveal", {"unit": name}, main=True)
    asks = (_facing(view, view.sprung[name]),)
    return Prompt(text, "S7", (choice,), asks, preview=partial(previews.reveal, settings, view, name))


def _may_reveal(settings: ShuttleSettings, view: Ambush) -> Iterator[Prompt]:
    for ship in view.units if hiding.round_is_starting(view) else ():
        if ship.hidden:
            known = ship.name in view.hiding
            yield Prompt(
                "It appears on its asteroid, and flies this round as normal.",
                "S6",
                (Choice(f"Reveal {ship.name}", "reveal", {"unit": ship.name}),),
                (_facing(view, view.hiding[ship.name]),) if known else (),
                secret_to=REBELS,
                meanwhile="Before anything moves, a hidden ship may choose to reveal.",
                folded=f"Bring {ship.name} out of hiding",
                preview=partial(previews.reveal, settings, view, ship.name) if known else None,
            )


def _plan(settings: ShuttleSettings, view: Ambush) -> Iterator[Prompt]:
    side = turns.to_plan(settings, view)
    ships = turns.needing_dials(settings, view, side) if side else []
    if not ships:
        go_on = Choice("Go on", "plan", {"side": side}, True)
        yield Prompt("Every rebel ship is hidden or ionised.", "S6", (go_on,), secret_to=side)
    else:
        left = {ship.name: manoeuvres.dial(settings, ship) for ship in ships}
        notches = {
            ship.name: tuple(
                Notch(m.name, *m, m.name not in left[ship.name]) for m in ship.craft(settings).dial
            )
            for ship in ships
        }
        first = {name: "2 straight" if "2 straight" in dial else "1 straight" for name, dial in left.items()}
        yield Prompt(
            "Choose a manoeuvre for each ship. Red (R) gives stress, which stops its actions. Green (G) removes it.",
            choices=(Choice("Lock in the dials", "plan", {"side": side}, main=True),),
            asks=(Dials("dials", "Dials", first, notches),),
            secret_to=side,
            preview=partial(previews.dials, settings, view),
        )
    yield from _may_reveal(settings, view)
    if any(ship.ions for ship in view.standing()):
        yield from explained("ion")
    yield from explained("round", folded="How a round goes" if view.turn > 1 else "")
    yield from explained("stress", "asteroid", "bump", folded=_HAZARDS)
    if any(
        m.way != "K-turn" and (m.spin or not m.speed) for ship in ships for m in ship.craft(settings).dial
    ):
        yield from explained("stunts", folded="Stops, loops and rolls")


def _move(settings: ShuttleSettings, view: Ambush) -> Iterator[Prompt]:
    ships = turns.next_to_move(settings, view)
    choices = tuple(
        Choice(f"Fly {ship.name}", "fly", {"unit": ship.name}, main=ship is ships[0]) for ship in ships
    )
    text = f"The lowest pilot skill moves first. Now: {THE[ships[0].side]}, at skill {ships[0].skill}."
    yield Prompt(text, choices=choices)
    yield from explained("stress", "asteroid", "bump", folded=_HAZARDS)


def _action(settings: ShuttleSettings, view: Ambush, ship: Ship) -> Iterator[Prompt]:
    actions = ship.craft(settings).actions
    choices, helps = [Choice("Focus", "focus", main=True)], ["Focus improves one attack or defence roll"]
    if "evade" in actions:
        choices.append(Choice("Evade", "evade"))
        helps.append("evade cancels a hit")
    if "lock" in actions:
        choices += [
            Choice(f"Lock {e.name}", "lock", {"target": e.name}) for e in manoeuvres.lockable(view, ship)
        ]
        helps.append("a lock rerolls an attack")
    text = f"{ship.name} may take one action. {words.listed(helps)}."
    yield Prompt(text, choices=(*choices, Choice("No action", "no_action")))
    yield from reminder_prompts(ship)
    for action in ("boost", "barrel roll"):
        if action in actions:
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
    yield from explained("focus", *actions, folded="What the actions do")


def _table(settings: ShuttleSettings, view: Ambush) -> Iterator[Prompt]:
    if waiting := real_table.unchecked(view):
        ends = tuple(
            Choice(f"{s.name} ends here", "end_move", {"unit": s.name}, s is waiting[0]) for s in waiting
        )
        yield Prompt(
            "When an Imperial ship is in place, say so. The kit then checks for an ambush.", "S7", ends
        )
    else:
        text = (
            "Play the round with your models. Drag and turn ships here to match, and tap one to enter damage."
        )
        yield Prompt(text, choices=(Choice(f"End round {view.turn}", "end_round", main=True),))
    yield from _may_reveal(settings, view)
    if any(ship.hidden for ship in view.units):
        text = f"Tick each asteroid that an Imperial ship ended within range {settings.ambush_range} of."
        near = Ticks(
            "asteroids", "Asteroids", (), tuple(str(a.number) for a in view.asteroids), ordered=False
        )
        ask = Choice("Is anybody there?", "disturb")
        yield Prompt(text, "S7", (ask,), (near,), folded="Not copying the moves?")


_PHASES = {
    "field": _field,
    "deploy": _deploy,
    "plan": _plan,
    "move": _move,
    "combat": firing_prompts,
    "table": _table,
}

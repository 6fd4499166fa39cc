"""A computer player's move as the coach suggests it: in plain words, with its exact odds, and drawn."""

from collections.abc import Callable, Mapping
from typing import Any

from kit.core import words
from kit.display.prompts import Preview
from kit.display.scene import Area, Path
from kit.rules.actions import Action, Move
from kit.rules.plane import outline
from kit.rulesets.spy_shuttle.odds import questions
from kit.rulesets.spy_shuttle.odds.questions import Tokens
from kit.rulesets.spy_shuttle.rules import (
    combat_dice,
    hiding,
    manoeuvres,
    ranges,
    set_up,
    shooting,
    targets,
    turns,
)
from kit.rulesets.spy_shuttle.screen import previews, scene
from kit.rulesets.spy_shuttle.settings import REBELS, ShuttleSettings
from kit.rulesets.spy_shuttle.state import Ambush

Args = Mapping[str, Any]


def _place(settings: ShuttleSettings, view: Ambush, args: Args) -> Preview:
    text = "Place it here. Asteroids near the shuttle’s path get in its way, and hide you."
    return Preview(text, previews.asteroid(settings, view, args).shapes)


def _hide(settings: ShuttleSettings, view: Ambush, args: Args) -> Preview:
    rock = view.asteroid(args["asteroid"])
    off = abs(rock.at[1] - settings.depth / 2)
    ring = rock.shape.buffer(settings.ambush_range * ranges.BAND, quad_segs=10).exterior
    text = (
        f"Hide {args['unit']} behind asteroid {rock.number}, {off:.0f} mm from the shuttle’s straight path."
    )
    return Preview(text, (Area(rock.outline, "gain"), Area(outline(ring), "range", REBELS)))


def _reveal(settings: ShuttleSettings, view: Ambush, args: Args) -> Preview:
    name = args["unit"]
    why = "for its best shot or its next move" if name in view.sprung else "while it can still move and act"
    return Preview(
        f"Reveal {name} facing this way, {why}.", previews.reveal(settings, view, name, args).shapes
    )


def _plan(settings: ShuttleSettings, view: Ambush, args: Args) -> Preview:
    if not args["dials"]:
        text = "Stay hidden. The shuttle is still too far off to reach with one move."
        return Preview(text if view.hidden() else "Go on: no ship has a dial to set.")
    flown = previews.dials(settings, view, args)
    chosen = {
        name: manoeuvres.dial(settings, view.unit(name))[set_to] for name, set_to in args["dials"].items()
    }
    dials = words.listed(f"{name} to a {each.colour} {each.name}" for name, each in chosen.items())
    red = any(each.colour == "red" for each in chosen.values())
    warning = flown.text or ("A red move costs the action." if red else "The enemy’s moves are only a guess.")
    start = "Reveal no more. Set" if hiding.may_reveal(view) else "Set"
    return Preview(f"{start} {dials}. {warning}", flown.shapes)


def _hits(tokens: Tokens) -> str:
    """The chance that one attack die hits."""
    return words.percent(1 - questions.through(1, 0, tokens)[0, 0])


def _focus(settings: ShuttleSettings, view: Ambush, args: Args) -> Preview:
    odds = f"{_hits(Tokens(focus=True))} of the time, not {_hits(Tokens())}"
    return Preview(f"Focus. Each attack die then hits {odds}. Or it can help you to evade.")


def _lock(settings: ShuttleSettings, view: Ambush, args: Args) -> Preview:
    odds = f"{_hits(Tokens(lock=True))} of the time, not {_hits(Tokens())}"
    line = Path((view.unit(view.acting).base.at, view.unit(args["target"]).base.at), "clear")
    return Preview(f"Lock {args['target']}. Each attack die then hits {odds}.", (line,))


def _sidestep(settings: ShuttleSettings, view: Ambush, args: Args) -> Preview:
    shapes = previews.sidestep(settings, view, view.unit(view.acting), args).shapes
    return Preview(f"{words.capital(args['how'])}, to find a shot or slip out of an arc.", shapes)


def _fire(settings: ShuttleSettings, view: Ambush, args: Args) -> Preview:
    ship = view.unit(args["unit"])
    weapon = targets.weapon_of(settings, ship, args["ion"])
    shot = targets.shot(settings, view, ship, view.unit(args["target"]), weapon)
    text = f"Fire the {weapon.name} at {shot.target.name}: {previews.shot_chances(settings, shot)}."
    return Preview(text, tuple(scene.draw_shot(shot)))


def _spend(settings: ShuttleSettings, view: Ambush, action: Action, does: str) -> Preview:
    attack = view.attack
    assert attack
    focus, lock = action is shooting.spend_focus, action is shooting.spend_lock
    if defence := attack.defence:
        defence = (
            defence.focused() if focus else defence.evaded() if action is shooting.spend_evade else defence
        )
        through = sum(combat_dice.uncancelled(attack.dice, defence))
        return Preview(f"{does}: {words.count(through, 'hit gets', 'hits get')} through.")
    ship, target = view.unit(attack.attacker), view.unit(attack.target)
    weapon, tokens = (
        targets.weapon_of(settings, ship, attack.ion),
        Tokens(focus or (lock and bool(ship.focus)), lock),
    )
    return Preview(
        f"{does}: {previews.chances(settings, target, weapon, attack.dice, attack.agility, tokens)}."
    )


_WORKED_OUT: dict[Action, Callable[[ShuttleSettings, Ambush, Args], Preview]] = {
    set_up.place_asteroid: _place,
    hiding.hide: _hide,
    hiding.reveal: _reveal,
    manoeuvres.plan: _plan,
    manoeuvres.focus: _focus,
    manoeuvres.lock: _lock,
    manoeuvres.sidestep: _sidestep,
    shooting.fire: _fire,
}
_SPENDS: dict[Action, str] = {
    shooting.spend_lock: "Spend the lock to reroll the misses",
    shooting.spend_focus: "Spend the focus",
    shooting.spend_evade: "Spend the evade",
    shooting.keep_dice: "Keep these dice",
}
_PLAIN: dict[Action, str] = {
    set_up.random_field: "Place the rest at random.",
    manoeuvres.fly: "Fly {unit} first.",
    manoeuvres.evade: "Evade. It cancels one hit, and this ship is likely to be shot at.",
    manoeuvres.no_action: "Take no action.",
    shooting.hold_fire: "Hold fire with {unit}: no shot would do more good than harm.",
    turns.break_off: "Break off. You have won.",
    turns.fight_on: "Fight on against the escorts.",
}


def advises(settings: ShuttleSettings, view: Ambush, move: Move) -> Preview:
    if move.action in _WORKED_OUT:
        return _WORKED_OUT[move.action](settings, view, move.args)
    if move.action in _SPENDS:
        return _spend(settings, view, move.action, _SPENDS[move.action])
    return Preview(_PLAIN[move.action].format(**move.args))

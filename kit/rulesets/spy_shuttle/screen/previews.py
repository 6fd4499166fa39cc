"""What a choice would lead to, shown before it is made."""

from collections.abc import Mapping
from typing import Any

from kit.analysis.odds import Odds
from kit.core import words
from kit.display.prompts import Preview
from kit.display.scene import Area, Label, Shape
from kit.rulesets.spy_shuttle.odds import questions
from kit.rulesets.spy_shuttle.odds.questions import Tokens
from kit.rulesets.spy_shuttle.rules import asteroids, damage, hiding, manoeuvres, templates
from kit.rulesets.spy_shuttle.rules.asteroids import Asteroid
from kit.rulesets.spy_shuttle.rules.combat_dice import Throw
from kit.rulesets.spy_shuttle.rules.ships import Weapon
from kit.rulesets.spy_shuttle.rules.targets import Shot
from kit.rulesets.spy_shuttle.screen import scene
from kit.rulesets.spy_shuttle.settings import ShuttleSettings
from kit.rulesets.spy_shuttle.state import Ambush, Ship

Answers = Mapping[str, Any]


def asteroid(settings: ShuttleSettings, view: Ambush, answers: Answers) -> Preview:
    rock = Asteroid(number=len(view.asteroids) + 1, at=answers["at"], turned=answers["turned"])
    fault = asteroids.fault(settings, rock, view.asteroids)
    return Preview(fault or "That place is legal.", (Area(rock.outline, "struck" if fault else "gain"),))


def dials(settings: ShuttleSettings, view: Ambush, answers: Answers) -> Preview:
    """Each ship's template and end position, as if no other ship were in the way."""
    shapes: list[Shape] = []
    warnings = []
    for name, set_to in answers["dials"].items():
        ship = view.unit(name)
        chosen = manoeuvres.dial(settings, ship)[set_to]
        flown, _ = manoeuvres.as_flown(chosen, ship.stress)
        flight = templates.fly(ship.base, flown)
        shapes += scene.draw_flight(settings, ship, flight)
        rocks = [rock.number for rock in manoeuvres.rocks_hit(settings, view, ship, flight)]
        how = manoeuvres.leaves(settings, flight.end, ship.kind == "shuttle")
        facts = [
            f"is stressed, so flies a {flown.colour} {flown.name}" if flown != chosen else "",
            f"hits asteroid {words.listed(rocks)}" if rocks else "",
            {"escapes": "escapes", "flees": "flies off the table, and is destroyed", None: ""}[how],
        ]
        if any(facts):
            warnings.append(f"{name} {words.listed(filter(None, facts))}.")
            shapes.append(Label(flight.end.at, "!", "aim"))
    return Preview(" ".join(warnings), tuple(shapes))


def reveal(settings: ShuttleSettings, view: Ambush, name: str, answers: Answers) -> Preview:
    ship = view.unit(name)
    base = hiding.revealed_base(settings, view, ship, answers["facing"])
    return Preview("", (*scene.draw_arc(ship, base), *scene.draw_base(ship, base, ghost=True)))


def sidestep(settings: ShuttleSettings, view: Ambush, ship: Ship, answers: Answers) -> Preview:
    flight, fault = manoeuvres.sidestepped(settings, view, ship, answers["how"], answers.get("slide", 0))
    return Preview(fault, tuple(scene.draw_flight(settings, ship, flight)))


def chances(
    settings: ShuttleSettings, target: Ship, weapon: Weapon, attack: int | Throw, agility: int, tokens: Tokens
) -> str:
    """The exact result of an attack, if the defender spends its tokens. What cannot happen is left out."""
    tokens = tokens._replace(defender_focus=bool(target.focus), evade=bool(target.evade))
    left = questions.through(attack, agility, tokens)
    kind = target.craft(settings)
    after = questions.harm_after(settings, kind, target.harm, weapon, left)
    odds = Odds((damage.condition(kind, now), p) for now, p in after.items())
    parts = {"to hit": 1 - left.get((0, 0), 0)}
    if target.kind == "shuttle" and manoeuvres.dial(settings, target):
        parts["to cripple"] = odds.get("crippled", 0)
    parts["to destroy"] = odds.get("destroyed", 0)
    return ", ".join(f"{words.percent(p)} {what}" for what, p in parts.items() if p or what == "to hit")


def shot_chances(settings: ShuttleSettings, shot: Shot) -> str:
    """The exact result of a shot, if both ships spend their tokens."""
    tokens = Tokens(bool(shot.attacker.focus), shot.attacker.lock == shot.target.name)
    return chances(settings, shot.target, shot.weapon, shot.attack, shot.agility, tokens)

"""Where the computer's rebels hide and when they come out, and guesses at where a person's are."""

import math
from random import Random

from kit.rulesets.spy_shuttle.rules import asteroids
from kit.rulesets.spy_shuttle.rules.asteroids import Asteroid
from kit.rulesets.spy_shuttle.rules.ranges import BAND
from kit.rulesets.spy_shuttle.settings import EMPIRE, REBELS, ShuttleSettings
from kit.rulesets.spy_shuttle.state import Ambush, Ship

THIRDS = {"early": 1 / 6, "middle": 3 / 6, "late": 5 / 6}  # the middle of each, along the table
POUNCE = 560.0  # mm short of its asteroid, at which a ship can meet the shuttle with one move
DASH = 260.0  # about as far as an Imperial ship's nose gets in one move


def still_to_hide(settings: ShuttleSettings, view: Ambush) -> list[Ship]:
    ships = view.force(REBELS)
    showing = [ship for ship in ships if not ship.hidden]
    taken = (len(ships) - len(showing)) * (settings.shared_asteroid == "forbidden")
    return showing if settings.hiding_place != "open" and taken < len(view.asteroids) else []


def free(settings: ShuttleSettings, view: Ambush) -> list[Asteroid]:
    taken = view.hiding.values() if settings.shared_asteroid == "forbidden" else ()
    return [asteroid for asteroid in view.asteroids if asteroid.number not in taken]


def choose(settings: ShuttleSettings, view: Ambush, rng: Random) -> Asteroid:
    """An asteroid to hide behind: in or near the chosen third of the table, and likelier by the shuttle's lane."""

    def drawback(asteroid: Asteroid) -> float:
        x, y = asteroid.at
        outside = max(0, abs(x - THIRDS[settings.hiding_place] * settings.width) - settings.width / 6)
        return 1000 * (outside > 0) + 3 * outside + abs(y - settings.depth / 2) + 300 * rng.random()

    return min(free(settings, view), key=drawback)


def ready(settings: ShuttleSettings, view: Ambush) -> Ship | None:
    """A ship to reveal now: to meet the shuttle, before it is forced out, or as the shuttle is not coming."""
    shuttle, reach = view.shuttle, settings.ambush_range * BAND + DASH
    for name, number in view.hiding.items():
        at = view.asteroid(number).at
        if (
            not (shuttle.models and shuttle.top_speed(settings))
            or at[0] - shuttle.models[0][0] < POUNCE
            or any(ship.side == EMPIRE and math.dist(ship.models[0], at) < reach for ship in view.standing())
        ):
            return view.unit(name)
    return None


def guessed(settings: ShuttleSettings, view: Ambush, rng: Random) -> dict[str, int]:
    """Every hiding place, with the unseen ones guessed: ahead of the shuttle, and not just found empty."""
    hiding = view.sprung | view.hiding
    moved = [ship for ship in view.standing() if ship.side == EMPIRE and (view.turn > 1 or ship.has_moved)]
    empty = {number for ship in moved for number in asteroids.disturbed(settings, ship.base, view.asteroids)}
    passed = view.shuttle.models[0][0] if view.shuttle.models else 0
    for ship in view.units:
        if ship.hidden and ship.name not in hiding:
            places = free(settings, view.but(hiding=hiding)) or view.asteroids
            likeliest = min(places, key=lambda a: (a.number in empty, a.at[0] < passed, rng.random()))
            hiding[ship.name] = likeliest.number
    return hiding

"""Where the computer's rebels hide and when they come out, and guesses at where a person's are."""

import math
from random import Random

from kit.rulesets.spy_shuttle.rules import asteroids
from kit.rulesets.spy_shuttle.rules.asteroids import Asteroid
from kit.rulesets.spy_shuttle.rules.ranges import BAND
from kit.rulesets.spy_shuttle.settings import EMPIRE, REBELS, ShuttleSettings
from kit.rulesets.spy_shuttle.state import Ambush, Ship

THIRDS = {"early": 1 / 6, "middle": 3 / 6, "late": 5 / 6}  # the middle of each, along the table
BEST_PLACE = 0.28  # of the way along the table, where an ambush does best
SPREAD = 0.7  # of the table's length that luck may move the choice by
POUNCE = 500.0  # mm short of its asteroid, at which a ship can meet the shuttle with one move
JOIN = 700.0  # the same, once a friend is out and would otherwise fight alone
DASH, DOUBT = 190.0, 110.0  # mm that an Imperial ship goes in one move, and how far off that guess may be


def still_to_hide(settings: ShuttleSettings, view: Ambush) -> list[Ship]:
    ships = view.force(REBELS)
    showing = [ship for ship in ships if not ship.hidden]
    taken = (len(ships) - len(showing)) * (settings.shared_asteroid == "forbidden")
    return showing if settings.hiding_place != "open" and taken < len(view.asteroids) else []


def free(settings: ShuttleSettings, view: Ambush) -> list[Asteroid]:
    taken = view.hiding.values() if settings.shared_asteroid == "forbidden" else ()
    return [asteroid for asteroid in view.asteroids if asteroid.number not in taken]


def choose(settings: ShuttleSettings, view: Ambush, rng: Random) -> Asteroid:
    """An asteroid to hide behind, at random. It is in the chosen third of the table, or else the nearest to that."""
    width, third = settings.width, THIRDS.get(settings.hiding_place)

    def drawback(asteroid: Asteroid) -> float:
        along = asteroid.at[0] / width
        if third is None:
            return abs(along - BEST_PLACE) + SPREAD * rng.random()
        outside = abs(along - third) - 1 / 6
        return 1 + outside if outside > 0 else rng.random()

    return min(free(settings, view), key=drawback)


def short_of(view: Ambush, number: int) -> float:
    """How far the shuttle has yet to go along the table to draw level with an asteroid."""
    return view.asteroid(number).at[0] - view.shuttle.models[0][0]


def ready(settings: ShuttleSettings, view: Ambush) -> Ship | None:
    """A ship to reveal now: to meet the shuttle, to join a friend, or before it is forced out."""
    shuttle, ships = view.shuttle, view.standing()
    if not (shuttle.models and shuttle.top_speed(settings)):
        return view.unit(next(iter(view.hiding)))
    wait = JOIN if any(ship.side == REBELS for ship in ships) else POUNCE
    noses = [ship.base.point(0, DASH) for ship in ships if ship.side == EMPIRE]
    for name, number in view.hiding.items():
        at, ring = view.asteroid(number).at, settings.ambush_range * BAND + DOUBT
        if short_of(view, number) < wait or any(math.dist(nose, at) < ring for nose in noses):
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

"""Where to lie in ambush, against a shuttle that takes the middle or either edge."""

import math
from functools import partial
from random import Random

from kit.bots.players import Choose
from kit.bots.secret_choices import Dilemma, Option
from kit.bots.studies import Secret
from kit.core.errors import KitError
from kit.rules.actions import Move
from kit.rulesets.spy_shuttle.bots import styles
from kit.rulesets.spy_shuttle.rules import asteroids, hiding
from kit.rulesets.spy_shuttle.rules.asteroids import Asteroid
from kit.rulesets.spy_shuttle.settings import REBELS, ShuttleSettings
from kit.rulesets.spy_shuttle.state import Ambush, Example, Ship, start, with_new_ship

_LISTED = ("name", "side", "kind", "skill", "ion", "pilot", "upgrades", "points", "figures")


def is_due(settings: ShuttleSettings, state: Ambush) -> bool:
    return state.phase == "deploy"


def afresh(settings: ShuttleSettings, state: Ambush) -> Ambush:
    """The same asteroids, with every ship unharmed and back at its start."""
    if state.off_screen:
        raise KitError("This game is on a real table, so the kit does not know where its asteroids are.")
    new = start(settings.but(escorts=0), Example(asteroids=state.asteroids))
    for ship in state.units:
        if ship.kind != "shuttle":
            new = with_new_ship(settings, new, Ship(**{name: getattr(ship, name) for name in _LISTED}))
    return new


def _ambush(settings: ShuttleSettings, state: Ambush, middle: Asteroid) -> Option:
    """The first ship hides behind this asteroid, and the others as near to it as they may."""
    ships = state.force(REBELS)
    nearest = sorted(state.asteroids, key=lambda asteroid: math.dist(asteroid.at, middle.at))
    lairs = nearest if settings.shared_asteroid == "forbidden" else [middle] * len(ships)
    moves = [Move(hiding.come_out, unit=ship.name) for ship in ships if ship.hidden]
    moves += [Move(hiding.hide, unit=s.name, asteroid=a.number) for s, a in zip(ships, lairs, strict=False)]
    return Option(f"asteroid {middle.number}", middle.at, asteroids.REACH[middle.number], moves=tuple(moves))


def _fly(y: float, usual: Choose, settings: ShuttleSettings, view: Ambush, rng: Random) -> Move:
    return styles.by_lane(y, settings, view, rng)


def _lane(settings: ShuttleSettings, name: str, y: float) -> Option:
    return Option(name, (0.93 * settings.width, y), start=(0.1 * settings.width, y), plays=partial(_fly, y))


def pose(settings: ShuttleSettings, state: Ambush) -> Dilemma:
    depth = settings.depth
    lanes = {"the north edge": depth - styles.EDGE, "the middle": depth / 2, "the south edge": styles.EDGE}
    return Dilemma(
        tuple(_ambush(settings, state, asteroid) for asteroid in state.asteroids),
        tuple(_lane(settings, name, y) for name, y in lanes.items()),
    )


AMBUSH = Secret(
    REBELS,
    is_due,
    pose,
    {"fresh_field": False},
    note="The first ship hides behind the asteroid that is named, and the others as near to it as they may. "
    "The shuttle makes for its lane, and dodges guns on the way.",
    cases=2,  # its games are slow
    afresh=afresh,
)

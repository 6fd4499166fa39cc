"""Where a computer player puts an asteroid (S1)."""

from collections.abc import Iterator
from itertools import islice, product
from random import Random

from kit.rules.actions import Move
from kit.rules.geometry import Point
from kit.rulesets.spy_shuttle.rules import asteroids, set_up
from kit.rulesets.spy_shuttle.rules.ranges import BAND
from kit.rulesets.spy_shuttle.settings import ShuttleSettings
from kit.rulesets.spy_shuttle.state import Ambush

TRIES = 600  # random places, before it gives up
STEP = 8  # mm between the places that are tried on a crowded table
CROWDED = 0.65  # of the table. Asteroids that need more seldom fit if they are placed at random


def _is_crowded(settings: ShuttleSettings) -> bool:
    gap = settings.asteroid_gap * BAND
    needed = settings.asteroids * (gap + asteroids.LONGEST) ** 2
    return needed > CROWDED * (settings.width - gap) * (settings.depth - gap)


def _at_random(settings: ShuttleSettings, margin: int, rng: Random) -> Iterator[Point]:
    width, depth = settings.width - 2 * margin, settings.depth - 2 * margin
    return ((margin + int(rng.random() * width), margin + int(rng.random() * depth)) for _ in range(TRIES))


def _packed(settings: ShuttleSettings, view: Ambush, margin: int, rng: Random) -> Iterator[Point]:
    """Places from the last asteroid on along the table, and by the long edges first."""
    first = max(margin, int(view.asteroids[-1].at[0]) - asteroids.LONGEST) if view.asteroids else margin
    depth = int(settings.depth)
    rows = [y for off in range(margin, depth // 2 + 1, STEP) for y in rng.sample((off, depth - off), 2)]
    return product(range(first, int(settings.width) - margin, STEP), rows)


def place(settings: ShuttleSettings, view: Ambush, rng: Random, towards_lane: int) -> Move:
    """Of two legal places, the nearer to the shuttle's lane (1) or the further (-1).

    A crowded table is packed from one end instead, so that they all fit.
    """
    field, crowded, middle = view.asteroids, _is_crowded(settings), settings.depth / 2
    number = len(field) + 1
    margin = int(settings.asteroid_gap * BAND + asteroids.REACH[number]) + 2
    tried = _packed(settings, view, margin, rng) if crowded else _at_random(settings, margin, rng)
    legal = (at for at in tried if asteroids.surely_legal(settings, number, at, field))
    if not (places := list(islice(legal, 1 if crowded else 2))):
        return Move(set_up.random_field)
    at = min(places, key=lambda at: towards_lane * abs(at[1] - middle))
    return Move(set_up.place_asteroid, at=at, turned=int(360 * rng.random()))

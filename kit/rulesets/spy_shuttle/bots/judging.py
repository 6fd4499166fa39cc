"""How a computer pilot sizes up the table: by eye for arcs and ranges, and by the rules for asteroids and edges."""

import math
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from operator import itemgetter
from typing import NamedTuple, TypeVar

from kit.rulesets.spy_shuttle.rules import asteroids, flying, harm, manoeuvres
from kit.rulesets.spy_shuttle.rules.asteroids import Asteroid
from kit.rulesets.spy_shuttle.rules.flying import Base, Manoeuvre
from kit.rulesets.spy_shuttle.rules.ships import BASES, Kind, dial_up_to
from kit.rulesets.spy_shuttle.settings import ShuttleSettings
from kit.rulesets.spy_shuttle.state import Ship

T = TypeVar("T")
Pose = tuple[float, float, float, float]  # a base's centre, and how far a step forward goes in x and in y
Option = tuple[Manoeuvre, Pose, int]  # with where it ends, and the stress afterwards


def pose(base: Base) -> Pose:
    angle = math.radians(base.facing)
    return *base.at, math.sin(angle), math.cos(angle)


def base_at(at: Pose, size: float) -> Base:
    return Base(at[:2], math.degrees(math.atan2(at[2], at[3])), size)


def top_speed(settings: ShuttleSettings, ship: Ship) -> int:
    return harm.top_speed(ship.craft(settings), ship.harm)


@cache
def steps(kind: Kind, speed: int, stress: int) -> list[Option]:
    """The manoeuvres that a ship would really fly, from (0, 0) facing up."""
    start, found = Base((0, 0), 0, BASES[kind]), []
    for chosen in dial_up_to(kind, speed).values():
        flown, after = manoeuvres.as_flown(chosen, stress)
        if flown == chosen:
            found.append((chosen, pose(flying.fly(start, chosen).end), after))
    return found


def options(start: Pose, kind: Kind, speed: int, stress: int) -> list[Option]:
    x, y, sin, cos = start
    return [
        (
            m,
            (x + right * cos + on * sin, y - right * sin + on * cos, s * cos + c * sin, c * cos - s * sin),
            after,
        )
        for m, (right, on, s, c), after in steps(kind, speed, stress)
    ]


def best(hopes: Iterable[tuple[float, T]], snags: Callable[[T], float]) -> tuple[float, T]:
    """The best hope, less its snags. Snags are slow to find, so only those that could matter are looked for."""
    (hope, chosen), *others = sorted(hopes, key=itemgetter(0), reverse=True)
    worth = hope - snags(chosen)
    for hope, other in others:
        if hope <= worth:
            break
        if (rival := hope - snags(other)) > worth:
            worth, chosen = rival, other
    return worth, chosen


class Landing(NamedTuple):
    """What comes of a manoeuvre, if no ship is in the way."""

    end: Base
    rocks: tuple[int, ...]
    leaves: str | None


class Space:
    """A table and its asteroids. The same flights come up in game after game, so it remembers them."""

    def __init__(self, settings: ShuttleSettings, field: tuple[Asteroid, ...]) -> None:
        self.settings, self.field = settings, field
        self.landing = lru_cache(maxsize=8192)(self._landing)

    def _landing(self, start: Base, manoeuvre: Manoeuvre, shuttle: bool = False) -> Landing:
        flight = flying.fly(start, manoeuvre)
        rocks = asteroids.crossed(self.field, flight, self.settings.template_width)
        leaves = manoeuvres.leaves(self.settings, flight.end, shuttle)
        return Landing(flight.end, tuple([rock.number for rock in rocks]), leaves)


space = lru_cache(maxsize=24)(Space)

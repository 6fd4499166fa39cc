"""Looking one move ahead: where each manoeuvre ends, what it hits, and which is best."""

import math
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from operator import itemgetter
from typing import NamedTuple, TypeVar

from kit.rulesets.spy_shuttle.rules import asteroids, manoeuvres, templates
from kit.rulesets.spy_shuttle.rules.asteroids import Asteroid
from kit.rulesets.spy_shuttle.rules.ships import BASES, Kind, dial_up_to
from kit.rulesets.spy_shuttle.rules.templates import Base, Manoeuvre
from kit.rulesets.spy_shuttle.settings import ShuttleSettings

T = TypeVar("T")
Pose = tuple[float, float, float, float]  # a base's centre, and how far a step forward goes in x and in y
Option = tuple[Manoeuvre, Pose, int]  # with where it ends, and the stress afterwards


def pose(base: Base) -> Pose:
    angle = math.radians(base.facing)
    return *base.at, math.sin(angle), math.cos(angle)


def base_at(at: Pose, size: float) -> Base:
    return Base(at[:2], math.degrees(math.atan2(at[2], at[3])), size)


@cache
def steps(kind: Kind, speed: int, stress: int) -> list[Option]:
    """The manoeuvres that a ship would really fly, from (0, 0) facing up."""
    start, found = Base((0, 0), 0, BASES[kind]), []
    for chosen in dial_up_to(kind, speed).values():
        flown, after = manoeuvres.as_flown(chosen, stress)
        if flown == chosen:
            found.append((chosen, pose(templates.fly(start, chosen).end), after))
    return found


def moved(start: Pose, step: Pose) -> Pose:
    """Where one of the `steps` ends, if it is flown from `start`."""
    (x, y, sin, cos), (right, on, s, c) = start, step
    return x + right * cos + on * sin, y - right * sin + on * cos, s * cos + c * sin, c * cos - s * sin


def options(start: Pose, kind: Kind, speed: int, stress: int) -> list[Option]:
    return [(manoeuvre, moved(start, step), after) for manoeuvre, step, after in steps(kind, speed, stress)]


def best(candidates: Iterable[tuple[float, T]], penalty: Callable[[T], float]) -> tuple[float, T]:
    """The candidate whose estimate less its penalty is highest. Penalties are slow, so few are worked out."""
    (estimate, chosen), *others = sorted(candidates, key=itemgetter(0), reverse=True)
    worth = estimate - penalty(chosen)
    for estimate, other in others:
        if estimate <= worth:
            break
        if (rival := estimate - penalty(other)) > worth:
            worth, chosen = rival, other
    return worth, chosen


class FlightResult(NamedTuple):
    """What comes of a manoeuvre, if no ship is in the way."""

    end: Base
    rocks: tuple[int, ...]
    leaves: str | None


class FlightCache:
    """The results of manoeuvres on one asteroid field, kept because they come up in game after game."""

    def __init__(self, settings: ShuttleSettings, field: tuple[Asteroid, ...]) -> None:
        self.settings, self.field = settings, field
        self.fly = lru_cache(maxsize=8192)(self._fly)

    def _fly(self, start: Base, manoeuvre: Manoeuvre, shuttle: bool = False) -> FlightResult:
        flight = templates.fly(start, manoeuvre)
        rocks = asteroids.crossed(self.field, flight, self.settings.template_width)
        leaves = manoeuvres.leaves(self.settings, flight.end, shuttle)
        return FlightResult(flight.end, tuple([rock.number for rock in rocks]), leaves)


flight_cache = lru_cache(maxsize=24)(FlightCache)

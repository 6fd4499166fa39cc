"""Routes for the shuttle across an asteroid field, flown by the referee's own rules."""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from kit.rules.geometry import Point
from kit.rulesets.spy_shuttle.rules import asteroids, flying, manoeuvres
from kit.rulesets.spy_shuttle.rules.asteroids import LONGEST, Asteroid
from kit.rulesets.spy_shuttle.rules.flying import Base, Flight
from kit.rulesets.spy_shuttle.rules.ships import craft
from kit.rulesets.spy_shuttle.settings import ShuttleSettings

MOST_ROUNDS = 40


class Route(NamedTuple):
    end: Base
    stress: int
    flights: tuple[Flight, ...] = ()
    triggered: frozenset[int] = frozenset()  # asteroids that it ends a move in range of (S7)
    crashes: int = 0
    escaped: bool = False
    ionised: bool = False  # its next move is not its own choice


def _onward(
    settings: ShuttleSettings, field: tuple[Asteroid, ...], route: Route, top_speed: int
) -> Iterator[Route]:
    near = [asteroid for asteroid in field if math.dist(asteroid.at, route.end.at) < 300 + LONGEST]
    for chosen in (manoeuvres.DRIFT,) if route.ionised else craft(settings, "shuttle").dial:
        manoeuvre, stress = manoeuvres.as_flown(chosen, route.stress)
        if chosen.speed > top_speed or manoeuvre != chosen:
            continue
        flight = flying.fly(route.end, manoeuvre)
        if (how := manoeuvres.leaves(settings, flight.end, shuttle=True)) == "flees":
            continue
        hit = asteroids.crossed(near, flight, settings.template_width)
        triggered = route.triggered.union(() if how else asteroids.disturbed(settings, flight.end, field))
        yield Route(
            flight.end, stress, (*route.flights, flight), triggered, route.crashes + len(hit), bool(how)
        )


def _search(
    settings: ShuttleSettings,
    field: tuple[Asteroid, ...],
    start: Route,
    top_speed: int,
    cost: Callable[[Route], float],
    breadth: int,
) -> Route | None:
    """A beam search. `cost` is in millimetres of progress that a route is worth giving up."""

    def promise(route: Route) -> float:
        ahead = route.end.point(0, 80)  # a ship that faces the wrong way has turning to do
        return (
            cost(route)
            + max(0, settings.width - ahead[0]) * (not route.escaped)
            + 20 * route.stress * (not route.escaped)
        )

    beam, best = [start], None
    for _ in range(MOST_ROUNDS):
        distinct: dict[object, Route] = {}
        for route in sorted(
            (r for old in beam for r in _onward(settings, field, old, top_speed)), key=promise
        ):
            if route.escaped:
                best = route if best is None or cost(route) < cost(best) else best
            elif best is None or cost(route) < cost(best):
                x, y = route.end.at
                distinct.setdefault((x // 70, y // 70, round(route.end.facing / 45), route.stress), route)
        if not (beam := list(distinct.values())[:breadth]):
            break
    return best


@lru_cache(maxsize=64)
def fastest(
    settings: ShuttleSettings, field: tuple[Asteroid, ...], start: Route, top_speed: int
) -> Route | None:
    """Clear of the asteroids if it can be, and then as soon as it can."""
    return _search(settings, field, start, top_speed, lambda r: 3000 * r.crashes + 200 * len(r.flights), 14)


@lru_cache(maxsize=64)
def quietest(
    settings: ShuttleSettings, field: tuple[Asteroid, ...], start: Route, top_speed: int
) -> Route | None:
    """Clear of the asteroids, and ending its moves in range of as few as it can."""

    def cost(route: Route) -> float:
        return 3000 * route.crashes + 400 * len(route.triggered) + 40 * len(route.flights)

    return _search(settings, field, start, top_speed, cost, 30)


def steered(
    settings: ShuttleSettings,
    field: tuple[Asteroid, ...],
    route: Route,
    top_speed: int,
    marks: tuple[Point, ...],
) -> Route:
    """Each round, the manoeuvre that points best at the next mark, and then at the far edge."""
    while not route.escaped and len(route.flights) < MOST_ROUNDS:
        x, y = route.end.at
        goal = next((mark for mark in sorted(marks) if mark[0] > x + 120), (settings.width + 400, y))
        options = [
            r for r in _onward(settings, field, route, top_speed) if r.flights[-1].manoeuvre.way != "K-turn"
        ]
        if not options:
            break
        route = min(options, key=lambda option: math.dist(option.end.point(0, 60), goal))
    return route

"""Routes for the shuttle across an asteroid field, flown by the referee's own rules."""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from kit.rules.geometry import Point
from kit.rulesets.spy_shuttle.rules import asteroids, manoeuvres, templates
from kit.rulesets.spy_shuttle.rules.asteroids import LONGEST, Asteroid
from kit.rulesets.spy_shuttle.rules.ships import SHUTTLE_DIAL
from kit.rulesets.spy_shuttle.rules.templates import Base, Flight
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


class Planner(NamedTuple):
    """Finds routes from one start. `fastest` and `quietest` hit no asteroid if they can help it."""

    settings: ShuttleSettings
    field: tuple[Asteroid, ...]
    start: Route
    top_speed: int

    def onward(self, route: Route) -> Iterator[Route]:
        """The route with each legal move added."""
        settings, field = self.settings, self.field
        near = [asteroid for asteroid in field if math.dist(asteroid.at, route.end.at) < 300 + LONGEST]
        for chosen in (manoeuvres.DRIFT,) if route.ionised else SHUTTLE_DIAL:
            manoeuvre, stress = manoeuvres.as_flown(chosen, route.stress)
            if chosen.speed > self.top_speed or manoeuvre != chosen:
                continue
            flight = templates.fly(route.end, manoeuvre)
            if (how := manoeuvres.leaves(settings, flight.end, shuttle=True)) == "flees":
                continue
            crashes = route.crashes + len(asteroids.crossed(near, flight, settings.template_width))
            triggered = route.triggered.union(() if how else asteroids.disturbed(settings, flight.end, field))
            yield Route(flight.end, stress, (*route.flights, flight), triggered, crashes, bool(how))

    def search(self, cost: Callable[[Route], float], breadth: int) -> Route | None:
        """The cheapest escape that a beam search finds. `cost` is in millimetres of progress."""

        def estimate(route: Route) -> float:
            ahead = route.end.point(0, 80)  # a ship that faces the wrong way has turning to do
            if route.escaped:
                return cost(route)
            return cost(route) + max(0, self.settings.width - ahead[0]) + 20 * route.stress

        beam, best = [self.start], None
        for _ in range(MOST_ROUNDS):
            distinct: dict[object, Route] = {}
            for route in sorted((r for old in beam for r in self.onward(old)), key=estimate):
                if route.escaped:
                    best = route if best is None or cost(route) < cost(best) else best
                elif best is None or cost(route) < cost(best):
                    x, y = route.end.at
                    distinct.setdefault((x // 70, y // 70, round(route.end.facing / 45), route.stress), route)
            if not (beam := list(distinct.values())[:breadth]):
                break
        return best


@lru_cache(maxsize=64)
def fastest(planner: Planner) -> Route | None:
    """The escape in the fewest rounds."""
    return planner.search(lambda r: 3000 * r.crashes + 200 * len(r.flights), 14)


@lru_cache(maxsize=64)
def quietest(planner: Planner) -> Route | None:
    """The escape that ends its moves in range of the fewest asteroids."""
    return planner.search(lambda r: 3000 * r.crashes + 400 * len(r.triggered) + 40 * len(r.flights), 30)


def steered(planner: Planner, marks: tuple[Point, ...]) -> Route:
    """The route that points best at each mark in turn, and then at the far edge."""
    route = planner.start
    while not route.escaped and len(route.flights) < MOST_ROUNDS:
        x, y = route.end.at
        goal = next((mark for mark in sorted(marks) if mark[0] > x + 120), (planner.settings.width + 400, y))
        if not (options := [r for r in planner.onward(route) if r.flights[-1].manoeuvre.way != "K-turn"]):
            break
        route = min(options, key=lambda option: math.dist(option.end.point(0, 60), goal))
    return route

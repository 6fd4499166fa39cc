"""How a computer player steers the shuttle. A move's cost is in millimetres of progress given up."""

import math
from collections.abc import Callable
from functools import lru_cache

from kit.rulesets.spy_shuttle.bots import lookahead
from kit.rulesets.spy_shuttle.bots.lookahead import FlightCache, Option, Pose
from kit.rulesets.spy_shuttle.rules.ranges import BAND
from kit.rulesets.spy_shuttle.rules.templates import STRAIGHT, Base, Manoeuvre

LOOKS_AHEAD = 2  # moves, after this one
CRASH, LOST, ESCAPE = 260.0, 5000.0, 400.0
STRESS = 45.0  # it goes without focus
ASKEW = 130.0  # for ending side-on to the far edge
SUSPECT = 35.0  # for a wary pilot, for each asteroid that it ends near


@lru_cache(maxsize=8192)
def _candidates(
    flights: FlightCache, start: Base, speed: int, stress: int, wary: bool
) -> list[tuple[float, Option]]:
    settings, candidates = flights.settings, []
    stride, reach = start.size + STRAIGHT * min(speed, 3), settings.ambush_range * BAND + start.size
    rocks = [a.at for a in flights.field if a.at[0] > start.at[0]] if wary else []
    for option in lookahead.options(lookahead.pose(start), "shuttle", speed, stress):
        _, (x, y, onward, _), after = option
        estimate = x - start.at[0] - stride - ASKEW * (1 - onward) - STRESS * after
        estimate -= SUSPECT * sum([math.dist(at, (x, y)) < reach for at in rocks])
        candidates.append((estimate + ESCAPE * (x + start.size / 2 > settings.width), option))
    return candidates


def _penalty(flights: FlightCache, start: Base, speed: int, wary: bool, moves: int, option: Option) -> float:
    end, rocks, leaves = flights.fly(start, option[0], True)
    if leaves or not moves:
        return CRASH * len(rocks) + LOST * (leaves == "flees")
    return CRASH * len(rocks) - 0.85 * min(0, _best_move(flights, end, speed, option[2], wary, moves - 1)[0])


@lru_cache(maxsize=16384)
def _best_move(
    flights: FlightCache, start: Base, speed: int, stress: int, wary: bool, moves: int
) -> tuple[float, Option]:
    candidates = _candidates(flights, start, speed, stress, wary)
    return lookahead.best(candidates, lambda option: _penalty(flights, start, speed, wary, moves, option))


def likeliest_move(flights: FlightCache, start: Base, speed: int, stress: int) -> Option:
    """The move that anybody would expect of a shuttle in a hurry."""
    return _best_move(flights, start, speed, stress, False, 1)[1]


def steer(
    flights: FlightCache, start: Base, speed: int, stress: int, wary: bool, danger: Callable[[Pose], float]
) -> Manoeuvre:
    """The shuttle's best manoeuvre. `danger` is the cost of ending somewhere, given the other ships."""

    def penalty(option: Option) -> float:
        return danger(option[1]) + _penalty(flights, start, speed, wary, LOOKS_AHEAD, option)

    return lookahead.best(_candidates(flights, start, speed, stress, wary), penalty)[1][0]

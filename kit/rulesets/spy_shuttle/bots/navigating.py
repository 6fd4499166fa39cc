"""How a computer player steers the shuttle. A move's cost is in millimetres of progress given up."""

import math
from collections.abc import Callable
from functools import lru_cache

from kit.rulesets.spy_shuttle.bots import judging
from kit.rulesets.spy_shuttle.bots.judging import Option, Pose, Space
from kit.rulesets.spy_shuttle.rules.flying import Base, Manoeuvre
from kit.rulesets.spy_shuttle.rules.ranges import BAND

LOOKS_AHEAD = 2  # moves, after this one
CRASH, LOST, HOME = 260.0, 5000.0, 400.0
STRESS = 45.0  # it goes without focus
ASKEW = 130.0  # for ending side-on to the far edge
SUSPECT = 35.0  # for a wary pilot, for each asteroid that it ends near


@lru_cache(maxsize=8192)
def _hopes(space: Space, start: Base, speed: int, stress: int, wary: bool) -> list[tuple[float, Option]]:
    settings, hopes = space.settings, []
    stride, reach = start.size + 40 * min(speed, 3), settings.ambush_range * BAND + start.size
    rocks = [a.at for a in space.field if a.at[0] > start.at[0]] if wary else []
    for option in judging.options(judging.pose(start), "shuttle", speed, stress):
        _, (x, y, onward, _), after = option
        hope = x - start.at[0] - stride - ASKEW * (1 - onward) - STRESS * after
        hope -= SUSPECT * sum([math.dist(at, (x, y)) < reach for at in rocks])
        hopes.append((hope + HOME * (x + start.size / 2 > settings.width), option))
    return hopes


def _snags(space: Space, start: Base, speed: int, wary: bool, moves: int, option: Option) -> float:
    end, rocks, leaves = space.landing(start, option[0], True)
    if leaves or not moves:
        return CRASH * len(rocks) + LOST * (leaves == "flees")
    return CRASH * len(rocks) - 0.85 * min(0, _outlook(space, end, speed, option[2], wary, moves - 1)[0])


@lru_cache(maxsize=16384)
def _outlook(
    space: Space, start: Base, speed: int, stress: int, wary: bool, moves: int
) -> tuple[float, Option]:
    hopes = _hopes(space, start, speed, stress, wary)
    return judging.best(hopes, lambda option: _snags(space, start, speed, wary, moves, option))


def obvious(space: Space, start: Base, speed: int, stress: int) -> Option:
    """The move that anybody would expect of a shuttle in a hurry."""
    return _outlook(space, start, speed, stress, False, 1)[1]


def steer(
    space: Space, start: Base, speed: int, stress: int, wary: bool, danger: Callable[[Pose], float]
) -> Manoeuvre:
    """`danger` is the cost of ending somewhere, given the other ships."""

    def snags(option: Option) -> float:
        return danger(option[1]) + _snags(space, start, speed, wary, LOOKS_AHEAD, option)

    return judging.best(_hopes(space, start, speed, stress, wary), snags)[1][0]

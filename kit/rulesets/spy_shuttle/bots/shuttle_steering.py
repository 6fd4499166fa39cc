"""How a computer player steers the shuttle. A move's cost is in millimetres of progress given up."""

from collections.abc import Callable
from functools import lru_cache
from operator import itemgetter

from kit.rulesets.spy_shuttle.bots import hazards, lookahead
from kit.rulesets.spy_shuttle.bots.hazards import Chart
from kit.rulesets.spy_shuttle.bots.lookahead import Option, Pose
from kit.rulesets.spy_shuttle.rules import manoeuvres
from kit.rulesets.spy_shuttle.rules.ships import LARGE
from kit.rulesets.spy_shuttle.rules.templates import STRAIGHT

LOOKS_AHEAD = 2  # moves, after this one
LATER = 0.85  # a cost next move, against one now
CRASH, LOST, ESCAPE = 450.0, 5000.0, 400.0
STRESS = 45.0  # it goes without focus
ASKEW = 130.0  # for ending side-on to the far edge
OFF_LANE, LANE = 1.0, 40.0  # for each mm that it is heading out of its lane, and half the lane's width
ROOM, BRINK = 240.0, 5.0  # mm that it needs to drift and then turn, and the cost of each that it lacks
LONGEST_MOVE = 320.0  # mm from its centre to where its nose may end
COURSES_KEPT = 4096

Ranked = list[tuple[float, Option]]


@lru_cache(maxsize=1024)
def _by_progress(sin: float, cos: float, speed: int, stress: int) -> Ranked:
    ranked, stride = [], LARGE + STRAIGHT * min(speed, 3)
    for option in lookahead.dial("shuttle", speed, stress).options:
        x, _, onward, _ = lookahead.moved((0, 0, sin, cos), option.step)
        ranked.append((x - stride - ASKEW * (1 - onward) - STRESS * option.stress, option))
    return sorted(ranked, key=itemgetter(0), reverse=True)


def _ranked(chart: Chart, start: Pose, speed: int, stress: int) -> Ranked:
    ranked = _by_progress(start[2], start[3], speed, stress)
    if start[0] + LONGEST_MOVE < chart.width:
        return ranked
    edge = chart.width - LARGE / 2
    found = [(worth + ESCAPE * (lookahead.moved(start, each.step)[0] > edge), each) for worth, each in ranked]
    return sorted(found, key=itemgetter(0), reverse=True)


def _choose(chart: Chart, start: Pose, speed: int, moves: int, ranked: Ranked) -> tuple[float, Option]:
    """The best move, once asteroids, edges and so many later moves are counted."""
    hits = chart.hits("shuttle", start)

    def penalty(option: Option, enough: float) -> float:
        cost = CRASH * hazards.crashes(hits, option.notch) if hits else 0
        if cost >= enough:
            return cost
        end = lookahead.moved(start, option.step)
        if not chart.holds(end, LARGE) and (
            leaves := manoeuvres.leaves(chart.settings, lookahead.base_at(end, LARGE), True)
        ):
            return cost + LOST * (leaves == "flees")
        return (
            cost - LATER * min(0, _best_move(chart, end, speed, option.stress, moves - 1)[0])
            if moves
            else cost
        )

    return lookahead.best(ranked, penalty)


def _best_move(chart: Chart, start: Pose, speed: int, stress: int, moves: int) -> tuple[float, Option]:
    """It is worked out from a rounded place, so that an answer that was kept is the same whoever asked first."""
    x, y, sin, cos = start
    x, y, sin, cos = (x + 0.5) // 1, (y + 0.5) // 1, (1000 * sin + 0.5) // 1, (1000 * cos + 0.5) // 1
    if not (found := chart.courses.get(key := (x, y, sin, cos, speed, stress, moves))):
        if len(chart.courses) >= COURSES_KEPT:
            chart.courses.clear()
        start = x, y, sin / 1000, cos / 1000
        found = chart.courses[key] = _choose(chart, start, speed, moves, _ranked(chart, start, speed, stress))
    return found


def likeliest_move(chart: Chart, start: Pose, speed: int, stress: int) -> Option:
    """The move that anybody would expect of a shuttle in a hurry."""
    return _best_move(chart, start, speed, stress, 1)[1]


def off_lane(chart: Chart, end: Pose, lane: float) -> float:
    """The cost of ending away from a lane, or pointing away from it. Near the far edge there is none."""
    x, y, _, sideways = end
    return OFF_LANE * max(0, abs(y + 60 * sideways - lane) - LANE) * min(1, max(0, chart.width - x) / 500)


def brink(chart: Chart, end: Pose) -> float:
    """The cost, under fire, of facing a wrong edge with no room to be ionised or slowed first."""
    x, y, onward, sideways = end
    x, y = x + ROOM * onward, y + ROOM * sideways
    return BRINK * max(0, LARGE / 2 - x, LARGE / 2 - y, y + LARGE / 2 - chart.depth)


def steer(
    chart: Chart, start: Pose, speed: int, stress: int, cost: Callable[[Option, Pose], float]
) -> Option:
    """The shuttle's best manoeuvre. `cost` is what the pilot's style has against a move and where it ends."""
    ranked = [
        (estimate - cost(option, lookahead.moved(start, option.step)), option)
        for estimate, option in _ranked(chart, start, speed, stress)
    ]
    return _choose(chart, start, speed, LOOKS_AHEAD, sorted(ranked, key=itemgetter(0), reverse=True))[1]

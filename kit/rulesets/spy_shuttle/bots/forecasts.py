"""Where a computer pilot expects the other ships to be, from what anybody can see."""

import math
from functools import lru_cache
from typing import NamedTuple

from kit.rules.geometry import Point
from kit.rulesets.spy_shuttle.bots import arcs, judging, navigating
from kit.rulesets.spy_shuttle.bots.arcs import Guns
from kit.rulesets.spy_shuttle.bots.judging import Pose, Space
from kit.rulesets.spy_shuttle.rules import targets, turns
from kit.rulesets.spy_shuttle.rules.flying import Manoeuvre
from kit.rulesets.spy_shuttle.rules.manoeuvres import DRIFT
from kit.rulesets.spy_shuttle.rules.ships import BASES, Kind, dial_up_to
from kit.rulesets.spy_shuttle.settings import REBELS
from kit.rulesets.spy_shuttle.state import Ambush, Ship

SURE, LIKELY, UNSURE = 12.0, 45.0, 80.0  # mm of doubt
_USUAL = [end for manoeuvre, end, _ in judging.steps("xwing", 2, 0) if manoeuvre.speed == 2]


class Forecast(NamedTuple):
    ship: Ship
    now: Pose  # when the shooting starts
    then: Pose  # a round later
    doubt: float


def _on(start: Pose, length: float) -> Pose:
    x, y, sin, cos = start
    return x + length * sin, y + length * cos, sin, cos


def _shuttle(space: Space, ship: Ship, moves: bool, dial: Manoeuvre | None) -> Forecast:
    base, speed, stress = ship.base, judging.top_speed(space.settings, ship), ship.stress
    if not speed:
        return Forecast(ship, judging.pose(base), judging.pose(base), SURE)
    if moves:
        base = space.landing(base, dial or navigating.obvious(space, base, speed, stress)[0]).end
    then = navigating.obvious(space, base, speed, stress)[1]
    return Forecast(ship, judging.pose(base), then, LIKELY if moves and not dial else SURE)


def _turning_in(start: Pose, towards: Point) -> Pose:
    """For want of a better guess, a fighter flies at speed 2 and turns towards something."""
    x, y, sin, cos = start
    dx, dy = towards[0] - x, towards[1] - y
    across, forward = dx * cos - dy * sin, dx * sin + dy * cos - 60
    right, on, s, c = max(_USUAL, key=lambda step: step[2] * across + step[3] * forward)
    return x + right * cos + on * sin, y - right * sin + on * cos, s * cos + c * sin, c * cos - s * sin


@lru_cache(maxsize=4096)
def _hunting(start: Pose, kind: Kind, stress: int, mine: Guns, now: Pose, then: Pose, size: float) -> Pose:
    """A fighter is expected to make the most of its prey, which goes from `now` to `then`."""
    prospect = arcs.chase(mine, now, then, size, 1)
    worths = [
        (arcs.shot(mine, end, now, BASES[kind], size, LIKELY) + prospect(end, after) - after, end)
        for _, end, after in judging.options(start, kind, 5, stress)
    ]
    return max(worths)[1]


def forecast(space: Space, ship: Ship, dial: Manoeuvre | None, prey: Forecast | None = None) -> Forecast:
    """`dial` is its manoeuvre, if that is known, and `prey` is what it seems to be after."""
    settings, dial = space.settings, DRIFT if ship.ionised else dial
    moves = not ship.has_moved and turns.can_move(settings, ship)
    if ship.kind == "shuttle":
        return _shuttle(space, ship, moves, dial)
    now, open_to_it = (
        judging.pose(space.landing(ship.base, dial).end if moves and dial else ship.base),
        moves and not dial,
    )
    if open_to_it and prey:
        kind = prey.ship.craft(settings)
        mine = arcs.guns(tuple(targets.weapons(settings, ship)), kind.agility)
        now = _hunting(now, ship.kind, ship.stress, mine, prey.now, prey.then, kind.base)
    elif open_to_it:
        now = _on(now, 120)
    return Forecast(
        ship, now, _turning_in(now, prey.then[:2]) if prey else _on(now, 90), UNSURE if open_to_it else SURE
    )


def everybody(space: Space, view: Ambush) -> dict[str, Forecast]:
    """Rebels are taken to be after the shuttle while it moves, and otherwise each fighter after the nearest enemy."""
    seen: dict[str, Forecast] = {}
    ships = sorted(view.standing(), key=lambda ship: (ship.kind != "shuttle", ship.side != REBELS))
    shuttle = None
    for ship in ships:
        dial, prey = dial_up_to(ship.kind).get(view.dials.get(ship.name, "")), None
        if ship.side == REBELS and shuttle and shuttle.now != shuttle.then:
            prey = shuttle
        elif ship.kind != "shuttle" and (
            foes := [s for s in ships if s.side != ship.side and s.kind != "shuttle"]
        ):
            foe = min(foes, key=lambda foe: math.dist(foe.models[0], ship.models[0]))
            prey = seen.get(foe.name) or forecast(space, foe, None)
        seen[ship.name] = forecast(space, ship, dial, prey)
        shuttle = seen[ship.name] if ship.kind == "shuttle" else shuttle
    return seen

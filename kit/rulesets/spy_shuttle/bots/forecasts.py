"""Where a computer pilot expects the other ships to be, from public facts, and the shots that it expects."""

import math
from functools import lru_cache
from typing import NamedTuple

from kit.rules.geometry import Point
from kit.rulesets.spy_shuttle.bots import lookahead, shot_estimates, shuttle_steering
from kit.rulesets.spy_shuttle.bots.lookahead import FlightCache, Pose
from kit.rulesets.spy_shuttle.bots.shot_estimates import Guns
from kit.rulesets.spy_shuttle.rules import targets, turns
from kit.rulesets.spy_shuttle.rules.manoeuvres import DRIFT
from kit.rulesets.spy_shuttle.rules.ships import BASES, Kind, dial_up_to
from kit.rulesets.spy_shuttle.rules.templates import Manoeuvre
from kit.rulesets.spy_shuttle.settings import REBELS
from kit.rulesets.spy_shuttle.state import Ambush, Ship

SURE, LIKELY, UNSURE = 12.0, 45.0, 80.0  # mm of doubt
_USUAL = [end for manoeuvre, end, _ in lookahead.steps("xwing", 2, 0) if manoeuvre.speed == 2]


class Forecast(NamedTuple):
    ship: Ship
    now: Pose  # when the shooting starts
    then: Pose  # a round later
    doubt: float


def _ahead(start: Pose, length: float) -> Pose:
    x, y, sin, cos = start
    return x + length * sin, y + length * cos, sin, cos


def _shuttle(flights: FlightCache, ship: Ship, moves: bool, dial: Manoeuvre | None) -> Forecast:
    base, speed, stress = ship.base, ship.top_speed(flights.settings), ship.stress
    if not speed:
        return Forecast(ship, lookahead.pose(base), lookahead.pose(base), SURE)
    if moves:
        base = flights.fly(base, dial or shuttle_steering.likeliest_move(flights, base, speed, stress)[0]).end
    then = shuttle_steering.likeliest_move(flights, base, speed, stress)[1]
    return Forecast(ship, lookahead.pose(base), then, LIKELY if moves and not dial else SURE)


def _turning_in(start: Pose, towards: Point) -> Pose:
    """Where a fighter ends if it flies at speed 2 and turns towards a point."""
    x, y, sin, cos = start
    dx, dy = towards[0] - x, towards[1] - y
    across, forward = dx * cos - dy * sin, dx * sin + dy * cos - 60
    return lookahead.moved(start, max(_USUAL, key=lambda step: step[2] * across + step[3] * forward))


@lru_cache(maxsize=4096)
def _hunting(start: Pose, kind: Kind, stress: int, mine: Guns, now: Pose, then: Pose, size: float) -> Pose:
    """Where a fighter ends if it makes its best move against a target that goes from `now` to `then`."""
    next_round = shot_estimates.chase(mine, now, then, size, 1)
    worths = [
        (shot_estimates.shot(mine, end, now, BASES[kind], size, LIKELY) + next_round(end, after) - after, end)
        for _, end, after in lookahead.options(start, kind, 5, stress)
    ]
    return max(worths)[1]


def forecast(
    flights: FlightCache, ship: Ship, dial: Manoeuvre | None, target: Forecast | None = None
) -> Forecast:
    """Where a ship will be. `dial` is its manoeuvre, if known, and `target` is what it seems to be after."""
    settings, dial = flights.settings, DRIFT if ship.ionised else dial
    moves = not ship.has_moved and turns.can_move(settings, ship)
    if ship.kind == "shuttle":
        return _shuttle(flights, ship, moves, dial)
    now = lookahead.pose(flights.fly(ship.base, dial).end if moves and dial else ship.base)
    undecided = moves and not dial
    if undecided and target:
        kind = target.ship.craft(settings)
        mine = shot_estimates.guns(targets.weapons(settings, ship), kind.agility)
        now = _hunting(now, ship.kind, ship.stress, mine, target.now, target.then, kind.base)
    elif undecided:
        now = _ahead(now, 120)
    return Forecast(
        ship,
        now,
        _turning_in(now, target.then[:2]) if target else _ahead(now, 90),
        UNSURE if undecided else SURE,
    )


def all_ships(flights: FlightCache, view: Ambush) -> dict[str, Forecast]:
    """Every ship's forecast. Rebels chase the shuttle while it moves, and otherwise the nearest enemy is chased."""
    seen: dict[str, Forecast] = {}
    ships = sorted(view.standing(), key=lambda ship: (ship.kind != "shuttle", ship.side != REBELS))
    shuttle = None
    for ship in ships:
        dial, target = dial_up_to(ship.kind).get(view.dials.get(ship.name, "")), None
        if ship.side == REBELS and shuttle and shuttle.now != shuttle.then:
            target = shuttle
        elif ship.kind != "shuttle" and (
            enemies := [s for s in ships if s.side != ship.side and s.kind != "shuttle"]
        ):
            enemy = min(enemies, key=lambda enemy: math.dist(enemy.models[0], ship.models[0]))
            target = seen.get(enemy.name) or forecast(flights, enemy, None)
        seen[ship.name] = forecast(flights, ship, dial, target)
        shuttle = seen[ship.name] if ship.kind == "shuttle" else shuttle
    return seen


class Enemy(NamedTuple):
    """An enemy ship, as one pilot sees it."""

    seen: Forecast
    size: float
    own_size: float
    priority: float  # how much it matters to hit it
    mine: Guns
    theirs: Guns


def damage_done(enemies: list[Enemy], at: Pose) -> float:
    """The worth of the best shot from a position."""
    most = 0.0
    for seen, size, own, priority, mine, _ in enemies:
        if (worth := priority * shot_estimates.shot(mine, at, seen.now, own, size, seen.doubt)) > most:
            most = worth
    return most


def damage_taken(enemies: list[Enemy], at: Pose) -> float:
    """The damage expected from all of them, at a position."""
    total = 0.0
    for seen, size, own, _, _, theirs in enemies:
        total += shot_estimates.shot(theirs, seen.now, at, size, own, seen.doubt)
    return total

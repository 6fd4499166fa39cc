"""Where a computer pilot expects the other ships to be, from its side's view, and the shots that it expects."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kit.rulesets.spy_shuttle.bots import hazards, lookahead, shot_estimates, shuttle_steering
from kit.rulesets.spy_shuttle.bots.lookahead import CELLS, Pose, Table, cell
from kit.rulesets.spy_shuttle.bots.shot_estimates import LIKELY, NO_ACTION, SURE, UNSURE, Guns
from kit.rulesets.spy_shuttle.rules import targets, templates, turns
from kit.rulesets.spy_shuttle.rules.manoeuvres import DRIFT
from kit.rulesets.spy_shuttle.rules.ships import Kind, dial_up_to
from kit.rulesets.spy_shuttle.rules.templates import Base, Manoeuvre
from kit.rulesets.spy_shuttle.settings import REBELS, ShuttleSettings
from kit.rulesets.spy_shuttle.state import Ambush, Ship

NEXT_ROUND = 0.55  # a shot next round, against one now
SLOW = 35.0  # mm short of its quickest move, since a shuttle under fire often slows
STRESS = 0.3  # for each token
_USUAL = [option.step for option in lookahead.dial("xwing", 2, 0).options if option.manoeuvre.speed == 2]


@lru_cache(maxsize=1024)
def _step(manoeuvre: Manoeuvre, size: float) -> Pose:
    return lookahead.pose(templates.fly(Base((0, 0), 0, size), manoeuvre).end)


class Flyer:
    """A ship on the table. `now` is where it will be when the shooting starts, and `then` a round later."""

    __slots__ = "at", "craft", "doubt", "kind", "now", "ship", "side", "size", "then", "weapons"
    now: Pose
    then: Pose

    def __init__(self, settings: ShuttleSettings, ship: Ship) -> None:
        craft = ship.craft(settings)
        self.ship, self.side, self.kind, self.at = ship, ship.side, ship.kind, lookahead.pose(ship.base)
        self.craft, self.size, self.weapons = craft, craft.base, targets.weapons(settings, ship)
        self.doubt = -1  # not yet forecast

    def guns(self, target: "Flyer") -> Guns:
        return shot_estimates.guns(self.kind, self.weapons, target.craft.agility, target.size)


class Scales(NamedTuple):
    """A dial, and what each manoeuvre's stress does to its worth."""

    dial: lookahead.Dial
    keeps: Table  # of a shot's damage
    cost: Table
    layer: NDArray[np.int16]  # of a `chase` table


@lru_cache(maxsize=256)
def scales(kind: Kind, stress: int) -> Scales:
    dial = lookahead.dial(kind, 5, stress)
    keeps = np.where(dial.stress, NO_ACTION, 1).astype(np.float32)
    return Scales(
        dial, keeps, STRESS * dial.stress + dial.barred, (CELLS * (dial.stress > 0)).astype(np.int16)
    )


def chase(weights: Scales, start: Pose, guns: Guns, target: Flyer) -> Table:
    """How well each manoeuvre places a ship for next round's shot."""
    placed: Table = guns.chase.take(weights.dial.cells_after[cell(start, target.then)] + weights.layer)
    return placed


def _ahead(start: Pose, length: float) -> Pose:
    x, y, sin, cos = start
    return x + length * sin, y + length * cos, sin, cos


def _turning_in(start: Pose, towards: Pose) -> Pose:
    """Where a fighter ends if it flies at speed 2 and turns towards a point."""
    x, y, sin, cos = start
    dx, dy = towards[0] - x, towards[1] - y
    across, forward = dx * cos - dy * sin, dx * sin + dy * cos - 60
    facing = [s * across + c * forward for _, _, s, c in _USUAL]
    return lookahead.moved(start, _USUAL[facing.index(max(facing))])


def _hunting(flyer: Flyer, target: Flyer) -> Pose:
    """Where a fighter ends if it makes its best move against a target."""
    start, guns, weights = flyer.at, flyer.guns(target), scales(flyer.kind, flyer.ship.stress)
    shots = guns.shots[LIKELY].take(weights.dial.cells_after[cell(start, target.now)])
    worths = shots * weights.keeps + NEXT_ROUND * chase(weights, start, guns, target) - weights.cost
    return lookahead.moved(start, weights.dial.notches[worths.argmax()].step)


class Forecasts:
    """The ships on the table. Rebels chase the shuttle while it moves, and otherwise the nearest enemy is chased."""

    def __init__(self, settings: ShuttleSettings, view: Ambush) -> None:
        self.closely = True  # if not, a fighter is expected to fly straight on, which is quicker to work out
        self.settings, self.chart, self.dials = settings, hazards.chart(settings, view.asteroids), view.dials
        self.flyers = {ship.name: Flyer(settings, ship) for ship in view.standing()}
        shuttle = view.shuttle
        self.shuttle = self.flyers.get(shuttle.name)
        self.speed = shuttle.top_speed(settings) if self.shuttle else 0

    def of(self, flyer: Flyer) -> Flyer:
        """The ship, with its forecast made."""
        if flyer.doubt < 0:
            self.foresee(flyer, dial_up_to(flyer.kind).get(self.dials.get(flyer.ship.name, "")))
        return flyer

    def foresee(self, flyer: Flyer, dial: Manoeuvre | None) -> None:
        """Make a ship's forecast. `dial` is its manoeuvre, if that is known."""
        ship, now = flyer.ship, flyer.at
        moves = not ship.has_moved and turns.can_move(self.settings, ship)
        if moves and (dial := DRIFT if ship.ionised else dial):
            now, moves = lookahead.moved(now, _step(dial, flyer.size)), False
        if flyer is self.shuttle:
            flyer.now = _ahead(self._shuttle_after(now, ship.stress), -SLOW) if moves else now
            flyer.then, flyer.doubt = self._shuttle_after(flyer.now, ship.stress), LIKELY if moves else SURE
            return
        # A first guess, for any enemy that is in turn chasing this ship.
        flyer.now, flyer.doubt = (_ahead(now, 120), UNSURE) if moves else (now, SURE)
        flyer.then = _ahead(flyer.now, 90)
        if self.closely and (target := self._quarry(flyer)):
            flyer.now = _hunting(flyer, target) if moves else now
            flyer.then = _turning_in(flyer.now, target.then)

    def settle(self, flyer: Flyer, dial: Manoeuvre) -> None:
        """Note the dial that has just been set. Friends need only know where a fighter will end."""
        if flyer is self.shuttle:
            self.foresee(flyer, dial)
        else:
            flyer.now, flyer.doubt = lookahead.moved(flyer.at, _step(dial, flyer.size)), SURE
            flyer.then = _ahead(flyer.now, 90)

    def _shuttle_after(self, start: Pose, stress: int) -> Pose:
        if not self.speed:
            return start
        return lookahead.moved(
            start, shuttle_steering.likeliest_move(self.chart, start, self.speed, stress).step
        )

    def _quarry(self, flyer: Flyer) -> Flyer | None:
        if flyer.side == REBELS and self.shuttle and self.speed:
            return self.of(self.shuttle)
        at = flyer.at[:2]
        fighters = [
            each for each in self.flyers.values() if each.side != flyer.side and each is not self.shuttle
        ]
        return self.of(min(fighters, key=lambda other: math.dist(other.at[:2], at))) if fighters else None


class Enemy(NamedTuple):
    """An enemy ship, as one pilot sees it."""

    seen: Flyer
    priority: float  # how much it matters to hit it
    mine: Guns
    theirs: Guns


def damage_done(enemies: list[Enemy], at: Pose) -> float:
    """The worth of the best shot from a position."""
    most = 0.0
    for seen, priority, mine, _ in enemies:
        if (worth := priority * mine.shot[seen.doubt][cell(at, seen.now)]) > most:
            most = worth
    return most


def damage_taken(enemies: list[Enemy], at: Pose) -> float:
    """The damage expected from all of them, at a position."""
    total = 0.0
    for seen, _, _, theirs in enemies:
        total += theirs.shot[seen.doubt][cell(seen.now, at)]
    return total

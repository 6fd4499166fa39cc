"""How a computer player flies: dials, facings and actions. A place's worth is roughly in points of damage."""

import math
from functools import lru_cache
from operator import itemgetter
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kit.rules.actions import Move
from kit.rulesets.spy_shuttle.bots import forecasts, hazards, lookahead, shuttle_steering, targeting
from kit.rulesets.spy_shuttle.bots.forecasts import (
    NEXT_ROUND,
    Enemy,
    Flyer,
    Scales,
    damage_done,
    damage_taken,
)
from kit.rulesets.spy_shuttle.bots.lookahead import AHEAD, RIGHT, Option, Pose, Table, cell
from kit.rulesets.spy_shuttle.bots.shot_estimates import NO_ACTION, SURE, UNSURE
from kit.rulesets.spy_shuttle.rules import hiding, manoeuvres, turns
from kit.rulesets.spy_shuttle.rules.ships import BASES, LARGE, Kind
from kit.rulesets.spy_shuttle.rules.templates import CORNER, Base
from kit.rulesets.spy_shuttle.settings import EMPIRE, ShuttleSettings
from kit.rulesets.spy_shuttle.state import Ambush, Ship

CRASH, LOST, BUMP = 2.5, 50.0, 0.8
IN_THE_WAY = 4.0  # bumps that it is worth to keep out of the shuttle's way
SWERVE = 0.6  # for ending where it cannot fly straight on
BLOCKED = 200.0  # mm that the shuttle loses by a bump
ESCORT = 0.2  # a hit on an escort, against one on the shuttle
CAUTION = 0.2  # damage taken, against damage done
NOISE = 0.06  # added at random, so that a pilot is not predictable
WORTH_A_SIDESTEP = 0.45
ALERT = 620.0  # mm from the shuttle, within which an escort goes for a rebel
IN_PLAY = 700.0  # mm, beyond which a ship can neither shoot nor be shot after a move
TURNING_ROOM = 330.0  # mm from every edge, beyond which any large ship can turn round
WHIM = 30.0  # mm added at random to the cost of the shuttle's move
WIDE = 110.0  # mm from the shuttle's path to an escort's
SAFE = 0.8  # the damage expected, under which a ship can do without a focus
FACINGS = range(0, 360, 45)
_ON_STATION: Table = -np.hypot(RIGHT, AHEAD - 190) / 400  # with its post next round in each cell
# Any stretch of this looks random, and is quicker to take than a number for each manoeuvre.
_NOISE = (NOISE * (np.arange(1, 289) ** 2 * math.sqrt(2) % 1)).astype(np.float32)


class Plan(NamedTuple):
    """What a style wants of its pilots."""

    spares: bool = False  # the rebels want the spy alive
    dodges: float = 45  # mm of progress that the shuttle gives up to dodge a point of damage
    lead: float = 0  # how far ahead of the shuttle its escorts fly
    lane: float | None = None  # the y that the shuttle keeps to


Block = tuple[Pose, float, float]  # where a ship may be in the way, its size, and the bumps that it is worth


def _bumps(blocks: list[Block], at: Pose, size: float) -> float:
    most, x, y = 0.0, at[0], at[1]
    for other, its_size, bumps in blocks:
        near = bumps > most and math.hypot(other[0] - x, other[1] - y) < CORNER * (size + its_size)
        if near and lookahead.base_at(at, size).overlaps(lookahead.base_at(other, its_size)):
            most = bumps
    return most


def _near(enemies: list[Enemy], at: Pose, length: float) -> list[Enemy]:
    x, y = at[0], at[1]
    return [each for each in enemies if math.hypot(each.seen.now[0] - x, each.seen.now[1] - y) < length]


@lru_cache(maxsize=256)
def _slow_moves(kind: Kind, stress: int) -> list[tuple[float, Option]]:
    """The cost of having to make each slow move, least first. A stop only puts trouble off."""
    options = [option for option in lookahead.dial(kind, 2, stress).options if option.manoeuvre.speed]
    return sorted(((SWERVE * (o.manoeuvre.way != "straight"), o) for o in options), key=itemgetter(0))


class Pilot:
    """Chooses one side's dials, facings and actions, for one decision."""

    def __init__(self, settings: ShuttleSettings, view: Ambush, plan: Plan, rng: Random) -> None:
        self.settings, self.view, self.plan, self.rng = settings, view, plan, rng
        self.ships = forecasts.Forecasts(settings, view)
        self.chart = self.ships.chart
        self._undecided: set[str] = set()  # friends that will choose later, and keep out of the way

    def _priority(self, enemy: Flyer) -> float:
        after_the_shuttle = self.ships.shuttle and (self.ships.speed or not self.plan.spares)
        if enemy is self.ships.shuttle:
            return 1 if after_the_shuttle else 0
        if enemy.side != EMPIRE:
            return targeting.menace(enemy.craft)
        hurt = 1 + 0.12 * enemy.ship.harm.damage
        return ESCORT * hurt if after_the_shuttle else 2 * hurt

    def enemies(self, own: Flyer) -> list[Enemy]:
        return [
            Enemy(self.ships.of(other), self._priority(other), own.guns(other), other.guns(own))
            for other in self.ships.flyers.values()
            if other.side != own.side
        ]

    def _target(self, own: Flyer, enemies: list[Enemy]) -> Enemy | None:
        """The enemy to line up on next round, or None for an escort with nobody near."""
        shuttle, at = self.ships.shuttle, own.at[:2]
        if own.side == EMPIRE and shuttle and self.ships.speed:
            enemies = _near(enemies, shuttle.at, ALERT + self.plan.lead)
        return max(enemies, key=lambda e: e.priority / (700 + math.dist(e.seen.then[:2], at)), default=None)

    def _post(self, own: Flyer) -> Pose:
        """Where a ship with no target should be next round: beside the shuttle, or else in the middle."""
        if not self.ships.shuttle:
            return self.chart.width / 2, self.chart.depth / 2, 0, 1
        x, y, sin, cos = self.ships.of(self.ships.shuttle).then
        y += math.copysign(WIDE, own.at[1] - self.ships.shuttle.at[1])
        x = min(x + self.plan.lead, self.chart.width - 150)
        return x, min(max(y, 60), self.chart.depth - 60), sin, cos

    def _next_round(self, own: Flyer, start: Pose, weights: Scales, target: Enemy | None) -> Table:
        """How well each manoeuvre places a ship for the round after."""
        if not target:
            cells: NDArray[np.int16] = weights.dial.cells_after[cell(start, self._post(own))]
            return _ON_STATION.take(cells)
        worth = NEXT_ROUND * max(target.priority, 0.5)
        return worth * forecasts.chase(weights, start, target.mine, target.seen)

    def _blocks(self, own: Flyer) -> list[Block]:
        """The ships that may be in the way. An escort in the shuttle's way counts as several bumps."""
        order, (x, y, _, _) = turns.place_in_order(self.settings, own.ship), own.at
        blocks: list[Block] = []
        for other in self.ships.flyers.values():
            if other is own or math.hypot(other.at[0] - x, other.at[1] - y) > IN_PLAY:
                continue
            ship, size = other.ship, other.size
            decided, place = ship.name not in self._undecided, turns.place_in_order(self.settings, ship)
            sure = decided and self.ships.of(other).doubt == SURE
            if later := not ship.has_moved and (place > order or (place == order and not sure)):
                blocks.append((other.at, size, 1))
            if sure and other.side == own.side:
                blocks.append((other.now, size, IN_THE_WAY if other is self.ships.shuttle else 1))
            elif decided and not later:
                blocks.append((other.now, size + 10 * (not sure), 0.6 if other.doubt == UNSURE else 1))
        return blocks

    def _cornered(self, own: Flyer, start: Pose, stress: int, moves: int) -> bool:
        """Whether it must leave the table within so many moves. A large ship needs several to turn round."""
        if not moves or self.chart.inside(start, TURNING_ROOM):
            return False
        onward = ((lookahead.moved(start, o.step), o.stress) for _, o in _slow_moves(own.kind, stress))
        return all(
            not self.chart.holds(end, own.size) or self._cornered(own, end, after, moves - 1)
            for end, after in onward
        )

    def _trouble_ahead(self, own: Flyer, end: Pose, stress: int) -> float:
        """The cost of the best next move from here, for asteroids and the table's edge."""
        if own.size == LARGE and self._cornered(own, end, stress, 3):
            return LOST / 2
        hits, roomy = self.chart.hits(own.kind, end), self.chart.inside(end, 100 + 2 * own.size)
        if roomy and not hits:
            return 0
        least = LOST / 2
        for cost, (notch, _, step, _) in _slow_moves(own.kind, stress):
            if cost >= least:
                break
            cost += NEXT_ROUND * CRASH * hazards.crashes(hits, notch)
            if cost < least and (roomy or self.chart.holds(lookahead.moved(end, step), own.size)):
                least = cost
        return least

    def _worths(
        self, own: Flyer, start: Pose, weights: Scales, enemies: list[Enemy], target: Enemy | None
    ) -> tuple[list[float], list[float]]:
        """For each notch of the dial, its worth if nothing goes wrong, and how much of that is this round's shot."""
        count, luck, most = len(weights.cost), int(256 * self.rng.random()), None
        worths = self._next_round(own, start, weights, target) - weights.cost + _NOISE[luck : luck + count]
        for seen, priority, mine, _ in enemies:
            shot = priority * mine.shots[seen.doubt].take(weights.dial.cells_after[cell(start, seen.now)])
            most = shot if most is None else np.maximum(most, shot)
        if most is None:
            return worths.tolist(), [0.0] * count
        most *= weights.keeps
        return (worths + most).tolist(), most.tolist()

    def _fighters_move(self, own: Flyer, starts: list[Pose], but: Option | None = None) -> tuple[int, Option]:
        """The best of these starts, by its place in the list, and the best manoeuvre from it."""
        single_minded = own.side != EMPIRE and bool(
            self.ships.speed
        )  # escorts matter little beside the shuttle
        self.ships.closely = not single_minded
        everybody, blocks = self.enemies(own), self._blocks(own)
        target, enemies = self._target(own, everybody), _near(everybody, own.at, IN_PLAY)
        weights = forecasts.scales(own.kind, own.ship.stress)
        notches, spared = weights.dial.notches, manoeuvres.safe_asteroid(self.settings, own.ship)
        count, estimates, shots = len(notches), [], []
        marks = [enemy for enemy in enemies if enemy.seen is self.ships.shuttle] if single_minded else enemies
        for start in starts:
            worths, from_shots = self._worths(own, start, weights, marks, target)
            estimates += worths
            shots += from_shots
        hits: dict[int, list[int]] = {}

        def penalty(choice: int, enough: float) -> float:
            which, notch = divmod(choice, count)
            start, option = starts[which], notches[notch]
            end, miss = lookahead.moved(start, option.step), shots[choice] / 2
            if option is but or not self.chart.holds(end, own.size):
                return LOST
            if which not in hits:
                hits[which] = self.chart.hits(own.kind, start, spared)
            cost = (CRASH + miss) * hazards.crashes(hits[which], notch) + CAUTION * damage_taken(enemies, end)
            if cost < enough:
                cost += (BUMP + miss) * _bumps(blocks, end, own.size)
            return cost + self._trouble_ahead(own, end, option.stress) if cost < enough else cost

        ranked = sorted(zip(estimates, range(len(estimates)), strict=True), reverse=True)
        which, notch = divmod(lookahead.best(ranked, penalty)[1], count)
        return which, notches[notch]

    def _shuttles_move(self, own: Flyer, but: Option | None) -> Option:
        dodges, lane, chart, random = self.plan.dodges, self.plan.lane, self.chart, self.rng.random
        enemies, blocks = _near(self.enemies(own), own.at, IN_PLAY), self._blocks(own)

        exposed = enemies and (own.ship.ions or own.ship.shields_left(self.settings) < 2)

        def cost(option: Option, end: Pose) -> float:
            total = WHIM * random() + BLOCKED * _bumps(blocks, end, own.size)
            if enemies:
                total += dodges * damage_taken(enemies, end)
            if exposed:
                total += shuttle_steering.brink(chart, end)
            if lane is not None:
                total += shuttle_steering.off_lane(chart, end, lane)
            return total + shuttle_steering.LOST / 2 if option is but else total

        return shuttle_steering.steer(chart, own.at, self.ships.speed, own.ship.stress, cost)

    def dials(self, ships: list[Ship], otherwise: str = "") -> dict[str, str]:
        """Each ship's manoeuvre. The shuttle chooses first, and then the others in the order that they fly.

        The ship named `otherwise` makes its second-best move.
        """
        chosen, self._undecided = {}, {ship.name for ship in ships}
        for ship in sorted(ships, key=lambda ship: (ship.kind != "shuttle", ship.skill)):
            own = self.ships.flyers[ship.name]
            option = self._move(own, None)
            if ship.name == otherwise:
                option = self._move(own, option)
            chosen[ship.name] = option.manoeuvre.name
            self.ships.settle(own, option.manoeuvre)
            self._undecided.remove(ship.name)
        return chosen

    def _move(self, own: Flyer, but: Option | None) -> Option:
        if own is self.ships.shuttle:
            return self._shuttles_move(own, but)
        return self._fighters_move(own, [own.at], but)[1]

    def _towards_the_shuttle(self, starts: list[Pose]) -> list[int]:
        """Those of some starts that do not face away from it, by their places in the list."""
        if not self.ships.shuttle:
            return list(range(len(starts)))
        x, y, _, _ = self.ships.of(self.ships.shuttle).now
        return [n for n, (x0, y0, sin, cos) in enumerate(starts) if (x - x0) * sin + (y - y0) * cos > -150]

    def reveal(self, ship: Ship) -> Move:
        """Reveal a ship: facing the best shot if it is forced out, and else the best move."""
        number, forced = self.view.hiding[ship.name], ship.name in self.view.sprung
        bases = [Base(self.view.asteroid(number).at, facing, BASES[ship.kind]) for facing in FACINGS]
        starts = [lookahead.pose(base) for base in bases]
        own = Flyer(self.settings, ship.on(bases[0], lair=number, ion=ship.ion and not forced))
        if not forced:
            ways = self._towards_the_shuttle(starts)
            way = ways[self._fighters_move(own, [starts[way] for way in ways])[0]]
            return Move(hiding.reveal, unit=ship.name, facing=FACINGS[way])
        enemies = self.enemies(own)
        target = self._target(own, enemies)

        def worth(at: Pose) -> float:
            later = NEXT_ROUND * float(target.mine.chase[cell(at, target.seen.then)]) if target else 0
            return damage_done(enemies, at) + later - self._trouble_ahead(own, at, 0) / 4

        return Move(hiding.reveal, unit=ship.name, facing=FACINGS[starts.index(max(starts, key=worth))])

    def action(self, ship: Ship) -> Move:
        own, actions = self.ships.flyers[ship.name], ship.craft(self.settings).actions
        self.ships.closely = False
        enemies = self.enemies(own)
        shot, threat = damage_done(enemies, own.at), damage_taken(enemies, own.at)
        if move := self._sidestep(own, actions, enemies, shot - threat / 2):
            return move
        if "lock" in actions and threat < SAFE:
            near = [
                enemy for enemy in enemies if enemy.priority and manoeuvres.may_lock(ship, enemy.seen.ship)
            ]
            mark = max(near, key=lambda enemy: (damage_done([enemy], own.at), enemy.priority), default=None)
            if mark and mark.seen.ship.name != ship.lock and damage_done([mark], own.at) >= shot:
                return Move(manoeuvres.lock, target=mark.seen.ship.name)
        frail = ship.hull_left(self.settings) == 1
        evades = "evade" in actions and threat > shot / 2 and (frail or not shot)
        return Move(manoeuvres.evade if evades else manoeuvres.focus)

    def _sidestep(
        self, own: Flyer, actions: tuple[str, ...], enemies: list[Enemy], staying: float
    ) -> Move | None:
        """A boost or barrel roll, if it finds a shot or slips an arc."""
        worths = []
        for how, step in _sidesteps(actions, own.size):
            at = lookahead.moved(own.at, step)
            worth = NO_ACTION * damage_done(enemies, at)
            if worth >= staying + WORTH_A_SIDESTEP:
                worths.append((worth - 0.6 * damage_taken(enemies, at), how, at))
        for worth, how, at in sorted(worths, reverse=True):
            if worth < staying + WORTH_A_SIDESTEP:
                break
            if not (
                _bumps(self._blocks(own), at, own.size)
                or self._trouble_ahead(own, at, 0)
                or manoeuvres.sidestepped(self.settings, self.view, own.ship, how, 0)[1]
            ):
                return Move(manoeuvres.sidestep, how=how)
        return None


@lru_cache(maxsize=64)
def _sidesteps(actions: tuple[str, ...], size: float) -> list[tuple[str, Pose]]:
    start = Base((0, 0), 0, size)
    return [
        (how, lookahead.pose(manoeuvres.sidestep_flight(start, how, 0).end))
        for how in manoeuvres.sidesteps(actions)
    ]

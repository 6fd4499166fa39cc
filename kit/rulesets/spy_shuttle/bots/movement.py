"""How a computer player flies: dials, facings and actions. A place's worth is roughly in points of damage."""

import math
from collections.abc import Callable
from functools import cached_property
from random import Random
from typing import NamedTuple

from kit.rules.actions import Move
from kit.rulesets.spy_shuttle.bots import forecasts, lookahead, shot_estimates, shuttle_steering
from kit.rulesets.spy_shuttle.bots.forecasts import SURE, UNSURE, Enemy, Forecast, damage_done, damage_taken
from kit.rulesets.spy_shuttle.bots.lookahead import Option, Pose
from kit.rulesets.spy_shuttle.bots.shot_estimates import NEXT_ROUND, Scorer
from kit.rulesets.spy_shuttle.rules import asteroids, hiding, manoeuvres, targets, turns
from kit.rulesets.spy_shuttle.rules.ships import BASES, LARGE, SMALL
from kit.rulesets.spy_shuttle.rules.templates import Base, Manoeuvre
from kit.rulesets.spy_shuttle.settings import EMPIRE, ShuttleSettings
from kit.rulesets.spy_shuttle.state import Ambush, Ship

CRASH, LOST, BUMP, STRESS = 2.0, 50.0, 1.3, 0.3
IN_THE_WAY = 4.0  # bumps that it is worth to keep out of the shuttle's way
SWERVE = 0.6  # for ending where it cannot fly straight on
BLOCKED = 120.0  # mm that the shuttle loses by a bump
ESCORT = 0.35  # a hit on an escort, against one on the shuttle
CAUTION = 0.45  # damage taken, against damage done
NOISE = 0.06  # added at random, so that a pilot is not predictable
WORTH_A_SIDESTEP = 0.45
ALERT = 620.0  # mm from the shuttle, within which an escort goes for a rebel
TURNING_ROOM = 330.0  # mm from every edge, beyond which any large ship can turn round
MM_PER_DAMAGE = 45.0  # the progress that the shuttle gives up to dodge a point of damage


class Plan(NamedTuple):
    """What a style wants of its pilots."""

    spares: bool = False  # the rebels want the spy alive
    wary: bool = False  # the shuttle keeps away from asteroids and guns
    lead: float = 0  # how far ahead of the shuttle its escorts fly


def _near(enemies: list[Enemy], ship: Ship, length: float) -> list[Enemy]:
    return [enemy for enemy in enemies if math.dist(enemy.seen.now[:2], ship.models[0]) < length]


class Pilot:
    """Chooses one side's dials, facings and actions, for one decision."""

    def __init__(self, settings: ShuttleSettings, view: Ambush, plan: Plan, rng: Random) -> None:
        self.settings, self.view, self.plan, self.rng = settings, view, plan, rng
        self.flights = lookahead.flight_cache(settings, view.asteroids)

    @cached_property
    def seen(self) -> dict[str, Forecast]:
        return forecasts.all_ships(self.flights, self.view)

    def _priority(self, enemy: Ship) -> float:
        shuttle = self.view.shuttle
        if enemy.kind == "shuttle":
            return 0 if self.plan.spares and not enemy.top_speed(self.settings) else 1
        hurt = 1 + 0.12 * enemy.harm.damage
        if enemy.side != EMPIRE:
            return 1.6 * hurt
        return 2 * hurt if not (shuttle.models and self._priority(shuttle)) else ESCORT * hurt

    def enemies(self, ship: Ship) -> list[Enemy]:
        settings, own, found = self.settings, ship.craft(self.settings), []
        for seen in self.seen.values():
            if (enemy := seen.ship).side != ship.side:
                kind = enemy.craft(settings)
                mine = shot_estimates.guns(targets.weapons(settings, ship), kind.agility)
                theirs = shot_estimates.guns(targets.weapons(settings, enemy), own.agility)
                found.append(Enemy(seen, kind.base, own.base, self._priority(enemy), mine, theirs))
        return found

    def _target(self, ship: Ship, enemies: list[Enemy]) -> Enemy | None:
        """The enemy to line up on next round, or None for an escort with nobody near."""
        shuttle, at = self.view.shuttle, ship.models[0]
        if ship.side == EMPIRE and shuttle.models and shuttle.top_speed(self.settings):
            enemies = _near(enemies, shuttle, ALERT + self.plan.lead)
        return max(enemies, key=lambda e: e.priority / (700 + math.dist(e.seen.then[:2], at)), default=None)

    def _next_round_scorer(self, ship: Ship, enemies: list[Enemy]) -> Scorer:
        if target := self._target(ship, enemies):
            return shot_estimates.chase(
                target.mine, target.seen.now, target.seen.then, target.size, max(target.priority, 0.5)
            )
        if not (shuttle := self.seen.get(self.view.shuttle.name)):
            middle = self.settings.width / 2, self.settings.depth / 2
            return lambda at, _: -math.dist((at[0] + 100 * at[2], at[1] + 100 * at[3]), middle) / 300
        x, y, _, _ = shuttle.then
        post = (
            min(x + self.plan.lead, self.settings.width - 150),
            y + math.copysign(110, ship.models[0][1] - y),
        )
        return lambda at, _: -math.dist((at[0] + 190 * at[2], at[1] + 190 * at[3]), post) / 400

    def _crowding(self, ship: Ship) -> Callable[[Base], float]:
        """The bumps to be expected of ending somewhere. An escort in the shuttle's way counts as several."""
        order, blocks = turns.place_in_order(self.settings, ship), []
        for other, now, _, doubt in self.seen.values():
            if other.name == ship.name:
                continue
            sure, place, base = doubt == SURE, turns.place_in_order(self.settings, other), other.base
            if later := not other.has_moved and (place > order or (place == order and not sure)):
                blocks.append((base, 1.0))
            if other.side == ship.side and sure:
                bumps = IN_THE_WAY if other.kind == "shuttle" else 1.0
                blocks.append((lookahead.base_at(now, base.size), bumps))
            elif not later:
                size = base.size if sure else base.size + 10
                blocks.append((lookahead.base_at(now, size), 0.6 if doubt == UNSURE else 1.0))
        return lambda end: max([bumps for block, bumps in blocks if end.overlaps(block)], default=0)

    def _far_from_edges(self, base: Base, margin: float) -> bool:
        x, y = base.at
        return margin < x < self.settings.width - margin and margin < y < self.settings.depth - margin

    def _cornered(self, ship: Ship, start: Base, stress: int, moves: int) -> bool:
        """Whether it must leave the table within so many moves. A large ship needs several to turn round."""
        if not moves or self._far_from_edges(start, TURNING_ROOM):
            return False
        onward = (
            (lookahead.base_at(at, start.size), after)
            for manoeuvre, at, after in lookahead.options(lookahead.pose(start), ship.kind, 2, stress)
            if manoeuvre.speed
        )
        return all(
            not end.on_table(self.settings.width, self.settings.depth)
            or self._cornered(ship, end, after, moves - 1)
            for end, after in onward
        )

    def _trouble_ahead(self, ship: Ship, end: Base, stress: int) -> float:
        """The cost of the best next move from here, for asteroids and the table's edge."""
        if end.size == LARGE and self._cornered(ship, end, stress, 3):
            return LOST / 2
        scale = end.size / SMALL
        if self._far_from_edges(end, 130) and not asteroids.around(
            self.view.asteroids, end.point(0, 75 * scale), 55 * scale
        ):
            return 0
        least = LOST / 2
        for manoeuvre, _, _ in lookahead.steps(ship.kind, 2, stress):
            if not manoeuvre.speed:
                continue  # a stop only puts the trouble off
            _, rocks, leaves = self.flights.fly(end, manoeuvre)
            cost = NEXT_ROUND * CRASH * len(rocks) + SWERVE * (manoeuvre.way != "straight")
            if not leaves and (least := min(least, cost)) <= SWERVE:
                break
        return least

    def _fighters_move(self, ship: Ship, starts: list[Base]) -> tuple[Base, Manoeuvre]:
        enemies, crowding = self.enemies(ship), self._crowding(ship)
        next_round, random = self._next_round_scorer(ship, enemies), self.rng.random
        enemies = _near(enemies, ship, 650)
        spared = manoeuvres.safe_asteroid(self.settings, ship)
        candidates = []
        for start in starts:
            for option in lookahead.options(lookahead.pose(start), ship.kind, 5, ship.stress):
                _, at, stress = option
                shot = damage_done(enemies, at) * (0.7 if stress else 1)
                estimate = shot + next_round(at, stress) - STRESS * stress + NOISE * random()
                candidates.append((estimate, (start, option, shot)))

        def penalty(choice: tuple[Base, Option, float]) -> float:
            start, (manoeuvre, at, stress), shot = choice
            end, rocks, leaves = self.flights.fly(start, manoeuvre)
            if leaves:
                return LOST
            crashes = len(rocks) - (spared in rocks)
            cost = (CRASH + shot / 2) * crashes + (BUMP + shot / 2) * crowding(end)
            return cost + CAUTION * damage_taken(enemies, at) + self._trouble_ahead(ship, end, stress)

        start, option, _ = lookahead.best(candidates, penalty)[1]
        return start, option[0]

    def _shuttles_move(self, ship: Ship) -> Manoeuvre:
        enemies, crowding = self.enemies(ship), self._crowding(ship)
        fear = MM_PER_DAMAGE * self.plan.wary

        def danger(at: Pose) -> float:
            guns = fear and fear * damage_taken(enemies, at)
            return guns + BLOCKED * crowding(lookahead.base_at(at, ship.base.size)) + 30 * self.rng.random()

        wary = self.plan.wary and any(other.hidden for other in self.view.units)
        return shuttle_steering.steer(
            self.flights, ship.base, ship.top_speed(self.settings), ship.stress, wary, danger
        )

    def dials(self, ships: list[Ship]) -> dict[str, str]:
        """Each ship's manoeuvre. The shuttle chooses first, and then the others in the order that they fly."""
        chosen = {}
        for ship in sorted(ships, key=lambda ship: (ship.kind != "shuttle", ship.skill)):
            is_shuttle = ship.kind == "shuttle"
            manoeuvre = self._shuttles_move(ship) if is_shuttle else self._fighters_move(ship, [ship.base])[1]
            chosen[ship.name] = manoeuvre.name
            self.seen[ship.name] = forecasts.forecast(self.flights, ship, manoeuvre)
        return chosen

    def reveal(self, ship: Ship) -> Move:
        """Reveal a ship: facing the best shot if it is forced out, and else the best move."""
        number = self.view.hiding[ship.name]
        lair = self.view.asteroid(number).at
        starts = [Base(lair, facing, BASES[ship.kind]) for facing in range(0, 360, 45)]
        ship = ship.on(starts[0]).but(lair=number)
        if ship.name not in self.view.sprung:
            return Move(hiding.reveal, unit=ship.name, facing=self._fighters_move(ship, starts)[0].facing)
        enemies = self.enemies(ship.but(ion=False))
        next_round = self._next_round_scorer(ship, enemies)

        def worth(base: Base) -> float:
            at = lookahead.pose(base)
            return damage_done(enemies, at) + next_round(at, 0) - self._trouble_ahead(ship, base, 0) / 4

        return Move(hiding.reveal, unit=ship.name, facing=max(starts, key=worth).facing)

    def action(self, ship: Ship) -> Move:
        actions, others = ship.craft(self.settings).actions, self.view.enemies(ship)
        if not actions or not any(math.dist(other.models[0], ship.models[0]) < 560 for other in others):
            return Move(manoeuvres.focus)
        enemies, at = self.enemies(ship), lookahead.pose(ship.base)
        shot, threat = damage_done(enemies, at), damage_taken(enemies, at)
        if move := self._sidestep(ship, enemies, shot - CAUTION * threat):
            return move
        if "lock" in actions and threat < 0.8:
            names = [enemy.name for enemy in manoeuvres.lockable(self.view, ship)]
            near = [enemy for enemy in enemies if enemy.priority and enemy.seen.ship.name in names]
            mark = max(near, key=lambda enemy: (damage_done([enemy], at), enemy.priority), default=None)
            if mark and mark.seen.ship.name != ship.lock and damage_done([mark], at) >= shot:
                return Move(manoeuvres.lock, target=mark.seen.ship.name)
        frail = ship.hull_left(self.settings) == 1
        evades = "evade" in actions and threat > shot * (0.5 if frail else 3)
        return Move(manoeuvres.evade if evades else manoeuvres.focus)

    def _sidestep(self, ship: Ship, enemies: list[Enemy], staying: float) -> Move | None:
        """A boost or barrel roll, if it finds a shot or slips an arc."""
        worths = {}
        for how in manoeuvres.sidesteps(ship.craft(self.settings).actions):
            at = lookahead.pose(manoeuvres.sidestep_flight(ship.base, how, 0).end)
            worths[how] = 0.7 * damage_done(enemies, at) - CAUTION * 1.3 * damage_taken(enemies, at)
        for how in sorted(worths, key=lambda how: -worths[how]):
            if worths[how] < staying + WORTH_A_SIDESTEP:
                break
            flight, fault = manoeuvres.sidestepped(self.settings, self.view, ship, how, 0)
            if not (fault or self._crowding(ship)(flight.end) or self._trouble_ahead(ship, flight.end, 0)):
                return Move(manoeuvres.sidestep, how=how)
        return None

"""How a computer player flies: dials, facings and actions. A place's worth is roughly in points of damage."""

import math
from collections.abc import Callable
from functools import cached_property
from random import Random
from typing import NamedTuple, get_args

from kit.rules.actions import Move
from kit.rulesets.spy_shuttle.bots import arcs, forecasts, judging, navigating
from kit.rulesets.spy_shuttle.bots.arcs import NEXT_ROUND, Prospect
from kit.rulesets.spy_shuttle.bots.foes import Foe, harm_done, harm_taken
from kit.rulesets.spy_shuttle.bots.forecasts import Forecast
from kit.rulesets.spy_shuttle.bots.judging import Option, Pose
from kit.rulesets.spy_shuttle.rules import asteroids, harm, hiding, manoeuvres, targets, turns
from kit.rulesets.spy_shuttle.rules.flying import Base, Manoeuvre
from kit.rulesets.spy_shuttle.rules.ships import BASES, LARGE, SMALL
from kit.rulesets.spy_shuttle.settings import EMPIRE, ShuttleSettings
from kit.rulesets.spy_shuttle.state import Ambush, Ship

CRASH, LOST, BUMP, STRESS = 2.0, 50.0, 1.3, 0.3
IN_THE_WAY = 4.0
SWERVE = 0.6  # for ending where it cannot fly straight on
BLOCKED = 120.0  # mm that the shuttle loses by a bump
ESCORT = 0.35
CAUTION = 0.45  # damage taken, against damage done
WHIM = 0.06  # so that a pilot cannot be read like a book
WORTH_A_SIDESTEP = 0.45
ALERT = 620.0  # mm from the shuttle or from itself, within which an escort goes for a rebel
TURNING_ROOM = 330.0  # mm from every edge, beyond which any large ship can turn round
MM_PER_DAMAGE = 45.0  # the progress that the shuttle gives up to dodge a point of damage

_SIDESTEPS: tuple[str, ...] = get_args(manoeuvres.Sidestep)


class Plan(NamedTuple):
    """What a style wants of its pilots."""

    spares: bool = False  # the rebels want the spy alive
    wary: bool = False  # the shuttle keeps away from asteroids and guns
    lead: float = 0  # how far ahead of the shuttle its escorts fly


class Pilot:
    """One side's thinking, for one decision."""

    def __init__(self, settings: ShuttleSettings, view: Ambush, plan: Plan, rng: Random) -> None:
        self.settings, self.view, self.plan, self.rng = settings, view, plan, rng
        self.space = judging.space(settings, view.asteroids)

    @cached_property
    def seen(self) -> dict[str, Forecast]:
        return forecasts.everybody(self.space, self.view)

    def _prize(self, enemy: Ship) -> float:
        shuttle = self.view.shuttle
        if enemy.kind == "shuttle":
            return 0 if self.plan.spares and not judging.top_speed(self.settings, enemy) else 1
        hurt = 1 + 0.12 * enemy.harm.damage
        if enemy.side != EMPIRE:
            return 1.6 * hurt
        return 2 * hurt if not (shuttle.models and self._prize(shuttle)) else ESCORT * hurt

    def foes(self, ship: Ship) -> list[Foe]:
        settings, found = self.settings, []
        weapons, agility = tuple(targets.weapons(settings, ship)), ship.craft(settings).agility
        for seen in self.seen.values():
            if (enemy := seen.ship).side != ship.side:
                kind = enemy.craft(settings)
                theirs = arcs.guns(tuple(targets.weapons(settings, enemy)), agility)
                found.append(
                    Foe(
                        seen,
                        kind.base,
                        BASES[ship.kind],
                        self._prize(enemy),
                        arcs.guns(weapons, kind.agility),
                        theirs,
                    )
                )
        return found

    def _quarry(self, ship: Ship, foes: list[Foe]) -> Foe | None:
        """Whom to be lined up on next round. An escort with nobody near keeps its station."""
        shuttle, at = self.view.shuttle, ship.models[0]
        if ship.side == EMPIRE and shuttle.models and judging.top_speed(self.settings, shuttle):
            foes = [
                foe for foe in foes if math.dist(foe.seen.now[:2], shuttle.models[0]) < ALERT + self.plan.lead
            ]
        return max(foes, key=lambda foe: foe.prize / (700 + math.dist(foe.seen.then[:2], at)), default=None)

    def _prospect(self, ship: Ship, foes: list[Foe]) -> Prospect:
        if quarry := self._quarry(ship, foes):
            return arcs.chase(
                quarry.mine, quarry.seen.now, quarry.seen.then, quarry.size, max(quarry.prize, 0.5)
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
            sure, place, base = (
                doubt == forecasts.SURE,
                turns.place_in_order(self.settings, other),
                other.base,
            )
            if later := not other.has_moved and (place > order or (place == order and not sure)):
                blocks.append((base, 1.0))
            if other.side == ship.side and sure:
                blocks.append(
                    (judging.base_at(now, base.size), IN_THE_WAY if other.kind == "shuttle" else 1.0)
                )
            elif not later:
                blocks.append(
                    (
                        judging.base_at(now, base.size + 10 * (not sure)),
                        0.6 if doubt == forecasts.UNSURE else 1.0,
                    )
                )
        return lambda end: max([bumps for block, bumps in blocks if end.overlaps(block)], default=0)

    def _far_from_edges(self, base: Base, margin: float) -> bool:
        x, y = base.at
        return margin < x < self.settings.width - margin and margin < y < self.settings.depth - margin

    def _cornered(self, ship: Ship, start: Base, stress: int, moves: int) -> bool:
        """Whether it must leave the table within so many moves. A large ship needs several to turn round."""
        if not moves or self._far_from_edges(start, TURNING_ROOM):
            return False
        onward = (
            (judging.base_at(at, start.size), after)
            for manoeuvre, at, after in judging.options(judging.pose(start), ship.kind, 2, stress)
            if manoeuvre.speed
        )
        return all(
            not end.on_table(self.settings.width, self.settings.depth)
            or self._cornered(ship, end, after, moves - 1)
            for end, after in onward
        )

    def _trouble_ahead(self, ship: Ship, end: Base, stress: int) -> float:
        """Whether any move from here keeps off the asteroids and on the table."""
        if end.size == LARGE and self._cornered(ship, end, stress, 3):
            return LOST / 2
        scale = end.size / SMALL
        if self._far_from_edges(end, 130) and not asteroids.around(
            self.view.asteroids, end.point(0, 75 * scale), 55 * scale
        ):
            return 0
        least = LOST / 2
        for manoeuvre, _, _ in judging.steps(ship.kind, 2, stress):
            if not manoeuvre.speed:
                continue  # a stop only puts the trouble off
            _, rocks, leaves = self.space.landing(end, manoeuvre)
            cost = NEXT_ROUND * CRASH * len(rocks) + SWERVE * (manoeuvre.way != "straight")
            if not leaves and (least := min(least, cost)) <= SWERVE:
                break
        return least

    def _fighters_move(self, ship: Ship, starts: list[Base]) -> tuple[Base, Manoeuvre]:
        foes, crowding = self.foes(ship), self._crowding(ship)
        prospect, random = self._prospect(ship, foes), self.rng.random
        foes = [foe for foe in foes if math.dist(foe.seen.now[:2], ship.models[0]) < 650]
        spared = manoeuvres.harmless(self.settings, ship)
        hopes = []
        for start in starts:
            for option in judging.options(judging.pose(start), ship.kind, 5, ship.stress):
                _, at, stress = option
                shot = harm_done(foes, at) * (0.7 if stress else 1)
                hopes.append(
                    (shot + prospect(at, stress) - STRESS * stress + WHIM * random(), (start, option, shot))
                )

        def snags(choice: tuple[Base, Option, float]) -> float:
            start, (manoeuvre, at, stress), shot = choice
            end, rocks, leaves = self.space.landing(start, manoeuvre)
            if leaves:
                return LOST
            crashes = len(rocks) - (spared in rocks)
            cost = (CRASH + shot / 2) * crashes + (BUMP + shot / 2) * crowding(end)
            return cost + CAUTION * harm_taken(foes, at) + self._trouble_ahead(ship, end, stress)

        start, option, _ = judging.best(hopes, snags)[1]
        return start, option[0]

    def _shuttles_move(self, ship: Ship) -> Manoeuvre:
        foes, crowding = self.foes(ship), self._crowding(ship)
        fear = MM_PER_DAMAGE * self.plan.wary

        def danger(at: Pose) -> float:
            guns = fear and fear * harm_taken(foes, at)
            return guns + BLOCKED * crowding(judging.base_at(at, ship.base.size)) + 30 * self.rng.random()

        speed = judging.top_speed(self.settings, ship)
        return navigating.steer(
            self.space, ship.base, speed, ship.stress, self.plan.wary and self._lurking, danger
        )

    @property
    def _lurking(self) -> bool:
        return any(ship.hidden for ship in self.view.units)

    def dials(self, ships: list[Ship]) -> dict[str, str]:
        """The shuttle chooses first, and then the others in the order that they fly, each leaving the rest room."""
        chosen = {}
        for ship in sorted(ships, key=lambda ship: (ship.kind != "shuttle", ship.skill)):
            is_shuttle = ship.kind == "shuttle"
            manoeuvre = self._shuttles_move(ship) if is_shuttle else self._fighters_move(ship, [ship.base])[1]
            chosen[ship.name] = manoeuvre.name
            self.seen[ship.name] = forecasts.forecast(self.space, ship, manoeuvre)
        return chosen

    def reveal(self, ship: Ship) -> Move:
        """Facing the best shot if it is forced out, and else the way that leads to the best move."""
        number = self.view.hiding[ship.name]
        lair = self.view.asteroid(number).at
        starts = [Base(lair, facing, BASES[ship.kind]) for facing in range(0, 360, 45)]
        ship = ship.on(starts[0]).but(lair=number)
        if ship.name not in self.view.sprung:
            return Move(hiding.reveal, unit=ship.name, facing=self._fighters_move(ship, starts)[0].facing)
        foes = self.foes(ship.but(ion=False))
        prospect = self._prospect(ship, foes)

        def worth(base: Base) -> float:
            at = judging.pose(base)
            return harm_done(foes, at) + prospect(at, 0) - self._trouble_ahead(ship, base, 0) / 4

        return Move(hiding.reveal, unit=ship.name, facing=max(starts, key=worth).facing)

    def action(self, ship: Ship) -> Move:
        actions, x_y = ship.craft(self.settings).actions, ship.models[0]
        if not actions or not any(
            other.side != ship.side and math.dist(other.models[0], x_y) < 560
            for other in self.view.standing()
        ):
            return Move(manoeuvres.focus)
        foes, at = self.foes(ship), judging.pose(ship.base)
        shot, threat = harm_done(foes, at), harm_taken(foes, at)
        if move := self._sidestep(ship, foes, shot - CAUTION * threat):
            return move
        if "lock" in actions and threat < 0.8:
            names = [enemy.name for enemy in manoeuvres.lockable(self.view, ship)]
            near = [foe for foe in foes if foe.prize and foe.seen.ship.name in names]
            mark = max(near, key=lambda foe: (harm_done([foe], at), foe.prize), default=None)
            if mark and mark.seen.ship.name != ship.lock and harm_done([mark], at) >= shot:
                return Move(manoeuvres.lock, target=mark.seen.ship.name)
        frail = harm.hull_left(ship.craft(self.settings), ship.harm) == 1
        return Move(
            manoeuvres.evade
            if "evade" in actions and threat > shot * (0.5 if frail else 3)
            else manoeuvres.focus
        )

    def _sidestep(self, ship: Ship, foes: list[Foe], staying: float) -> Move | None:
        """A boost or barrel roll, if it finds a shot or slips an arc."""
        actions, worths = ship.craft(self.settings).actions, {}
        for how in _SIDESTEPS:
            if how.startswith(actions):
                at = judging.pose(manoeuvres.sidestep_flight(ship.base, how, 0).end)
                worths[how] = 0.7 * harm_done(foes, at) - CAUTION * 1.3 * harm_taken(foes, at)
        for how in sorted(worths, key=lambda how: -worths[how]):
            if worths[how] < staying + WORTH_A_SIDESTEP:
                break
            flight, fault = manoeuvres.sidestepped(self.settings, self.view, ship, how, 0)
            if not (fault or self._crowding(ship)(flight.end) or self._trouble_ahead(ship, flight.end, 0)):
                return Move(manoeuvres.sidestep, how=how)
        return None

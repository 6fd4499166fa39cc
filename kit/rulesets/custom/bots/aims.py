"""Sharing a side's units out among what it wants."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from operator import itemgetter
from random import Random
from typing import NamedTuple

import shapely

from kit.rules.geometry import Point
from kit.rulesets.custom.blocks.exit import exits_for
from kit.rulesets.custom.blocks.objective_test import Tested
from kit.rulesets.custom.blocks.sudden_death import SuddenDeath
from kit.rulesets.custom.bots import wants
from kit.rulesets.custom.bots.survey import Piece, Survey
from kit.rulesets.custom.bots.wants import Stake
from kit.rulesets.custom.parts import objectives, places
from kit.rulesets.custom.parts.block import Want
from kit.rulesets.custom.state import Marker

FAR = 0.25  # the discount for each turn's run
MAYBE, TOO_LATE = 0.4, 0.02  # what a task is worth if it takes an extra turn, or if the game must end first
FIGHT = 0.3  # what looking for a fight is worth, beside destroying a unit
IN_FORCE = 1.5  # the weight of enemies for which an objective is not left alone
BATTERED = 0.5  # under this share of its models, a unit that may leave does not stay to fight
CLOSE = 0.7  # the share of its range that a unit closes to
LEAST_WORTH = 0.006  # a unit that can earn no more looks for a fight
NOISE = 0.08  # so that near ties fall either way, and no game is a copy of the last
TOKEN = 0.4  # the weight of units that has an even chance at a task that nobody opposes
# How many times the enemy's weight it takes for an even chance.
ODDS = {"hold": 1.3, "fetch": 0.7, "test": 0.3, "attack": 0.7}
HOPE = 0.05  # what matching the enemy is worth in itself, so that a side that is outnumbered still tries
GROUP = 4  # the most units that are weighed for one task together
FOCUS = 5  # how many times over a plan's chief task counts


class Plan(NamedTuple):
    """A way to play."""

    fight: float = 1  # what attacking counts for, beside the mission's other wants
    hurry: bool = False  # it runs even when there is time to shoot
    hunt: bool = False  # it goes for the enemy for as long as there is time to spare
    focus: str = ""  # an objective that it puts before the others


class Aim(NamedTuple):
    do: str
    at: Point
    reach: float = 0  # how near a base must come. With 0, the unit's centre goes there
    urgent: bool = False
    crowd: bool = False  # the nearer each model is, the better
    opposed: bool = False  # the enemy is likely to come there in force


@dataclass(slots=True, eq=False)
class _Task:
    """An objective or a place that several units may share."""

    aim: Aim
    gain: float
    denial: float = 0
    tag: str = "any"
    marker: Marker | None = None
    odds: float = 1
    rivals: float = 0  # the weight of the enemies that are likely to come
    sent: float = 0
    keeps: tuple[bool, bool] = (False, False)  # whether it is ours, or theirs, until it is taken
    takers: list[tuple[float, Piece, Aim]] = field(default_factory=list)  # the best placed first

    def offer(self) -> float:
        """What each unit earns, in the best group of those that are best placed.

        Either side's chance of having it goes by the squares of the two weights.
        """
        rivals, odds, token = self.rivals, self.odds * self.odds, TOKEN * TOKEN
        theirs, hope = rivals * rivals, HOPE * (self.gain + self.denial) / (rivals + TOKEN)
        kept, against = token * self.keeps[0], odds * theirs + token
        denied, takers = self.denial * (theirs + token * self.keeps[1]), self.takers[:GROUP]
        weight, ease, best, before = self.sent, 0.0, 0.0, 0.0
        for count in range(len(takers) + 1):
            if count:
                weight, ease = weight + takers[count - 1][1].weight, ease + takers[count - 1][0]
            ours = weight * weight
            points = self.gain * (ours + kept) / (ours + against) - denied / (theirs + odds * ours + token)
            points += hope * (weight if weight < 2 * rivals else 2 * rivals)
            if not count:
                before = points
            elif (earned := (points - before) * ease / (count * count)) > best:
                best = earned
            else:
                break
        return best


def _ease(survey: Survey, piece: Piece, aim: Aim) -> float:
    """The share of a task's worth that is left after the way there."""
    start = survey.start(piece, aim.at) if piece.unit.entry else piece.at
    if (far := math.dist(start, aim.at) - aim.reach - piece.girth / 2) <= 0:
        return 1
    runs = far / (piece.run or 1e-6)
    late = runs - survey.moves
    return (1 if late <= 0 else MAYBE if late <= min(1, survey.extra_moves) else TOO_LATE) / (1 + FAR * runs)


def _zone_reach(survey: Survey, marker: Marker) -> float:
    """How near to the middle of a whole zone is sure to be in it."""
    mission, place = survey.mission, (marker.zone, marker.owner, survey.view.map)

    def found() -> float:
        shape = places.ground(mission, *place)
        return float(shape.boundary.distance(shapely.Point(places.middle(shape)))) if shape.area else 0

    return mission.kept(("zone reach", place), found)


def _at_marker(survey: Survey, stake: Stake, marker: Marker) -> _Task | None:
    mission, want, side = survey.mission, stake.want, survey.side
    reach, tag = mission.reach(marker.group, want.do) or (3 * mission.header.per_inch, "any")
    reach, tag = (reach, tag) if want.within is None else (want.within, "any")
    if marker.zone:
        reach = _zone_reach(survey, marker) + (0 if want.do == "hold" and want.within is None else reach)
    if want.do == "hold":
        aim = Aim("hold", marker.at, reach, crowd=mission.lets("", "outnumber"))
        keeps = marker.keeper == side, marker.keeper not in ("", side)
        return _Task(aim, stake.gain, stake.denial, tag, marker, ODDS["hold"], keeps=keeps)
    if marker.carrier:
        carrier = next((foe for foe in survey.foes if foe.unit.name == marker.carrier), None)
        if not carrier or want.do != "fetch":
            return None
        aim, worth = Aim("attack", marker.at, survey.model.gun_range / 2), (stake.gain + stake.denial) / 2
        return _Task(aim, worth, odds=ODDS["attack"], rivals=carrier.weight)
    block = objectives.rule_for(mission, want.do, marker, side)
    if not block or (isinstance(block, Tested) and block.then == "claimed" and marker.passed):
        return None
    return _Task(
        Aim(want.do, marker.at, reach, True), stake.gain + stake.denial, 0, tag, marker, ODDS[want.do]
    )


def _foresee(survey: Survey, tasks: list[_Task], guessed: list[_Task]) -> None:
    """Share each enemy unit out among the objectives that it is near, and read a secret pick from that."""
    if not tasks:
        return
    moves = survey.enemy_moves + min(1, survey.extra_moves)
    for foe in survey.foes:
        pulls, pace, at, slack = [], foe.run or 1e-6, foe.at, foe.girth / 2
        for task in tasks:
            runs = (math.dist(at, task.aim.at) - task.aim.reach - slack) / pace
            pulls.append(1.0 if runs <= 0 else 0.0 if runs > moves else 1 / (1 + runs) ** 3)
        share = foe.weight / (sum(pulls) + 0.01)
        for task, pull in zip(tasks, pulls, strict=True):
            task.rivals += pull * share
    coming = sum(
        [not unit.placed and unit.side != survey.side and unit.waiting for unit in survey.view.units]
    )
    for task in tasks if coming and moves > 2 else ():
        task.rivals += coming / len(tasks) / 2
    if total := sum(task.rivals**2 for task in guessed):
        for task in guessed:
            task.denial *= 0.2 + 0.8 * len(guessed) * task.rivals**2 / total


def _in_place(survey: Survey, place: str) -> Callable[[Point], Point] | None:
    """For any point, the nearest that is well inside a place."""
    mission, where = survey.mission, (place, survey.side, survey.view.map)
    shape = places.inner(mission, *where)
    box = mission.kept(("box", where), lambda: shape.bounds if shape.equals(shape.envelope) else ())
    if shape.is_empty:
        return None
    if box:
        return lambda at: (min(max(at[0], box[0]), box[2]), min(max(at[1], box[1]), box[3]))
    return partial(places.nearest, shape)


def _way_out(survey: Survey, piece: Piece, want: Want) -> Aim | None:
    mission, unit = survey.mission, piece.unit
    if not (wants.wants_to_leave(survey.view, unit, want) and (exits := exits_for(mission, unit))):
        return None
    ways = [
        (places.nearest_way(mission, e.by, unit.side, survey.view.map, piece.at), e.within) for e in exits
    ]
    at, within = min(ways, key=lambda way: math.dist(way[0], piece.at))
    urgent = bool(want.marker or mission.every(SuddenDeath)) or len(unit.models) < BATTERED * unit.size
    return Aim("leave", at, within or 1e-3, urgent)


def _alone(survey: Survey, want: Want, fight: float) -> Iterator[tuple[Piece, Aim, float]]:
    """The units that could each do a want by themselves, where they would go, and the share of it that earns."""
    if want.do == "attack":
        foes = [foe.at for foe in survey.foes if foe.unit.has(want.tag)]
        for piece in survey.friends if foes else ():
            yield piece, _attacking(piece, foes), FIGHT * fight
    elif want.do == "leave":
        for piece in survey.friends:
            if aim := _way_out(survey, piece, want):
                yield piece, aim, 2 - len(piece.unit.models) / piece.unit.size
    elif want.do == "stand" and (inside := _in_place(survey, want.place)):
        for piece in survey.friends:
            if piece.unit.has(want.tag):
                yield piece, Aim("stand", inside(piece.at)), 1


def _carrying(survey: Survey, want: Want, marker: Marker) -> Iterator[tuple[Piece, Aim, float]]:
    """A carrier brings its load to where it counts, or else out of harm's way."""
    for piece in survey.friends:
        if piece.unit.name == marker.carrier:
            if want.place and (inside := _in_place(survey, want.place)):
                yield piece, Aim("stand", inside(piece.at), urgent=True), 3
            else:
                home = places.nearest_way(survey.mission, "own edge", survey.side, survey.view.map, piece.at)
                yield piece, Aim("keep", home, 2 * piece.unit.per_inch, True), 1.5


def _options(survey: Survey, plan: Plan, rng: Random) -> tuple[list[_Task], dict[Piece, tuple[float, Aim]]]:
    """The tasks to share, and the best that each unit can do alone."""
    markers = {marker.name: marker for marker in survey.view.markers}
    tasks: list[_Task] = []
    guessed: list[_Task] = []
    own: dict[Piece, tuple[float, Aim]] = {}
    for stake in wants.stakes(survey.mission, survey.view, survey.side):
        want, worth = stake.want, stake.gain + stake.denial
        marker = markers[want.marker] if want.marker and want.do != "leave" else None
        if marker and marker.gone:
            continue
        if marker and (task := _at_marker(survey, stake, marker)):
            scale = (FOCUS if marker.name == plan.focus else 1) * (1 + NOISE * (2 * rng.random() - 1))
            task.gain, task.denial = task.gain * scale, task.denial * scale
            tasks.append(task)
            guessed += [task] * stake.guessed
        elif want.do == "stand" and not want.each:
            takers = [(_ease(survey, p, aim), p, aim) for p, aim, _ in _alone(survey, want, plan.fight)]
            tasks += [_Task(takers[0][2], worth, takers=takers)] if takers else []
        else:
            ways = _carrying(survey, want, marker) if marker else _alone(survey, want, plan.fight)
            for piece, aim, share in ways:
                value = worth * share * (1 if aim.do == "keep" else _ease(survey, piece, aim))
                if piece not in own or value > own[piece][0]:
                    own[piece] = value, aim
    _foresee(survey, [task for task in tasks if task.marker], guessed)
    return tasks, own


def assigned(survey: Survey, plan: Plan, rng: Random) -> list[tuple[Piece, Aim]]:
    """A goal for each unit that has one, the most useful first."""
    (tasks, own), laden = _options(survey, plan, rng), {marker.carrier for marker in survey.view.markers}
    for task in tasks:
        aim, tag = (task.aim._replace(opposed=True) if task.rivals > IN_FORCE else task.aim), task.tag
        task.takers = task.takers or [
            (_ease(survey, piece, aim), piece, aim)
            for piece in survey.friends
            if (tag == "any" or piece.unit.has(tag)) and not (aim.do == "fetch" and piece.unit.name in laden)
        ]
        task.takers.sort(key=itemgetter(0), reverse=True)
    goals = _shared_out(tasks, own)
    for piece in survey.friends:
        if piece not in goals and survey.foes:
            goals[piece] = nearest_enemy(survey, piece)
    return list(goals.items())


def _attacking(piece: Piece, foes: list[Point]) -> Aim:
    return Aim("attack", min(foes, key=partial(math.dist, piece.at)), CLOSE * piece.gun)


def nearest_enemy(survey: Survey, piece: Piece) -> Aim:
    return _attacking(piece, [foe.at for foe in survey.foes])


def _shared_out(tasks: list[_Task], own: dict[Piece, tuple[float, Aim]]) -> dict[Piece, Aim]:
    """The task with the best offer takes its best placed unit, unless that unit does better alone."""
    goals: dict[Piece, Aim] = {}
    offers = {task: task.offer() for task in tasks if task.takers}
    while offers and offers[task := max(offers, key=offers.__getitem__)] > LEAST_WORTH:
        free = [taker for taker in task.takers if taker[1] not in goals]
        if free[:GROUP] == task.takers[:GROUP]:
            _, piece, aim = free.pop(0)
            if (alone := own.get(piece)) and alone[0] > offers[task]:
                goals[piece] = alone[1]
            else:
                goals[piece], task.sent = aim, task.sent + piece.weight
        task.takers = free
        offers[task] = task.offer() if free else 0
    return goals | {piece: aim for piece, (_, aim) in own.items() if piece not in goals}

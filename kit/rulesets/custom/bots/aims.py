"""Turning what a mission's blocks want into a goal for each unit."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from random import Random
from typing import NamedTuple

from kit.rules.geometry import Point
from kit.rulesets.custom.blocks.exit import exits_for
from kit.rulesets.custom.bots import stand_in
from kit.rulesets.custom.mission import Mission
from kit.rulesets.custom.parts import objectives, places
from kit.rulesets.custom.parts.block import Block, Want
from kit.rulesets.custom.parts.moments import EACH_TURN, Timed
from kit.rulesets.custom.state import Battle, Marker, Troop

DENIAL = 0.8  # what stopping the enemy's point is worth, beside scoring one
CROWDED = 0.45  # what each more unit on one task is worth, beside the last
FOUGHT_OVER = 0.85  # or while the enemy has more units there
FAR = 0.25  # the discount for each turn's run
TOO_LATE = 0.1  # what a task is worth if the game should end first
FIGHT = 0.5  # what looking for a fight is worth, beside destroying a unit
NOISE = 0.12  # so that near ties fall either way, and no game is a copy of the last
IDLE_WORTH = 0.02


class Aim(NamedTuple):
    do: str
    at: Point
    short: float = 0  # how far from it the unit's centre may stop
    urgent: bool = False


def wants_of(mission: Mission, view: Battle, side: str) -> list[Want]:
    """What a side wants, and wants to deny the enemy, with the worth of like wants added up."""
    worths: defaultdict[Want, float] = defaultdict(float)
    for block in mission.having(Block.wants):
        for want in block.wants(mission, view, side):
            worths[want._replace(worth=0)] += want.worth
        for want in block.wants(mission, view, mission.enemy(side)):
            if want.worth > 0 and (denial := _denial(mission, want, side)):
                worths[denial] += want.worth * DENIAL
    return [want._replace(worth=worth) for want, worth in worths.items() if worth > 0]


def _denial(mission: Mission, want: Want, side: str) -> Want | None:
    if want.do == "hold" or (want.do == "fetch" and mission.lets(side, "fetch")):
        return Want(want.do, 0, want.marker)
    if want.do in ("test", "fetch") and not mission.lets(side, want.do):
        return Want("hold", 0, want.marker)
    return Want("attack", 0) if want.do in ("leave", "stand", "survive") and not want.marker else None


def wants_to_leave(mission: Mission, view: Battle, unit: Troop, wants: list[Want]) -> bool:
    leaving = (want for want in wants if want.do == "leave")
    return any(view.marker(w.marker).carrier == unit.name if w.marker else unit.has(w.tag) for w in leaving)


def _scores_as_it_goes(mission: Mission) -> bool:
    timed = mission.every(Timed)
    return mission.kept("urgent", lambda: any(b.topic == "Score" and b.when in EACH_TURN for b in timed))


def _for_marker(
    mission: Mission, view: Battle, unit: Troop, want: Want, marker: Marker
) -> tuple[Aim, float] | None:
    reach, tag = mission.reach(marker.group, want.do) or (3 * unit.per_inch, "any")
    reach, tag = (reach, tag) if want.within is None else (want.within, "any")
    if marker.gone or not unit.has(tag):
        return None
    short = 0 if marker.zone else 0.7 * min(reach, 2 * unit.per_inch) + unit.radius
    if want.do == "hold" and not mission.lets("", "outnumber") and _is_at(mission, view, unit, marker, reach):
        short = math.dist(unit.centre, marker.at)
    if (
        want.do != "hold"
        and not marker.carrier
        and not objectives.rule_for(mission, want.do, marker, unit.side)
    ):
        return None
    if want.do == "hold":
        safe = marker.keeper == unit.side and not _threatened(mission, view, marker, unit.side)
        return Aim("hold", marker.at, short, _scores_as_it_goes(mission)), 0.1 if safe else 1
    if want.do == "test":
        return Aim("test", marker.at, short, True), 1
    if marker.carrier == unit.name:
        if want.place and not (goal := places.inner(mission, want.place, unit.side, view.map)).is_empty:
            return Aim("stand", places.nearest(goal, unit.centre), urgent=True), 3
        home = places.ground(mission, "own edge", unit.side, view.map)
        return Aim("keep", places.nearest(home, unit.centre), 4 * unit.per_inch), 1.5
    if marker.carrier:
        theirs = view.unit(marker.carrier).side != unit.side
        return (Aim("attack", marker.at, 0.6 * mission.model.gun_range), 0.5) if theirs else None
    laden = any(each.carrier == unit.name for each in view.markers)
    return None if laden else (Aim("fetch", marker.at, short, True), 1)


def _is_at(mission: Mission, view: Battle, unit: Troop, marker: Marker, reach: float) -> bool:
    return objectives.gap(mission, view, marker, unit) <= (0 if marker.zone else reach - 1e-3)


def _rivals(mission: Mission, view: Battle, wants: list[Want], foes: list[Point]) -> Counter[str]:
    """For each objective to hold, the enemy units that are close to it, and closer than to any other."""
    spots = {want.marker: view.marker(want.marker).at for want in wants if want.do == "hold"}
    nearest = (min((math.dist(foe, at), name) for name, at in spots.items()) for foe in foes if spots)
    return Counter(name for away, name in nearest if away <= 1.5 * mission.model.gun_range)


def _threatened(mission: Mission, view: Battle, marker: Marker, side: str) -> bool:
    enemies = (unit for unit in view.standing() if unit.side != side)
    return any(math.dist(unit.models[0], marker.at) <= stand_in.run(mission, view, unit) for unit in enemies)


def _aim(
    mission: Mission, view: Battle, unit: Troop, want: Want, foes: list[Point]
) -> tuple[Aim, float] | None:
    """Where a unit would go for a want, and the share of its worth that going there earns."""
    if want.do == "leave":
        ways = [places.way_on(mission, block.by, unit.side, view.map) for block in exits_for(mission, unit)]
        if not (ways and wants_to_leave(mission, view, unit, [want])):
            return None
        at = min((places.nearest(way, unit.centre) for way in ways), key=partial(math.dist, unit.centre))
        return Aim("leave", at, urgent=bool(want.marker)), 1
    if want.marker:
        return _for_marker(mission, view, unit, want, view.marker(want.marker))
    if want.do == "attack" and want.tag != "any":
        foes = [foe.centre for foe in view.standing() if foe.side != unit.side and foe.has(want.tag)]
    if want.do == "attack" and foes:
        at = unit.centre
        return Aim(
            "attack", min(foes, key=lambda foe: math.dist(foe, at)), 0.8 * mission.model.gun_range
        ), FIGHT
    if want.do == "stand" and unit.has(want.tag):
        shape = places.inner(mission, want.place, unit.side, view.map)
        if not shape.is_empty:
            return Aim("stand", places.nearest(shape, unit.centre), 0, _scores_as_it_goes(mission)), 1
    return None


def turns_left(mission: Mission, view: Battle) -> int:
    """The moves that a unit can count on, with this turn's."""
    return max(1, mission.length.turns - max(1, view.turn) + 1)


def assigned(
    mission: Mission, view: Battle, side: str, units: list[Troop], fight: float, rng: Random
) -> Iterator[tuple[Troop, Aim]]:
    """A goal for each unit that has one, the most useful first. `fight` weighs attacking against the rest."""
    wants = [*wants_of(mission, view, side), Want("attack", IDLE_WORTH)]
    foes, left = [unit.centre for unit in view.standing() if unit.side != side], turns_left(mission, view)
    options: list[tuple[float, int, int, Aim]] = []
    for u, unit in enumerate(units):
        at, pace = unit.centre, stand_in.run(mission, view, unit) or 1e-6
        for w, want in enumerate(wants):
            if found := _aim(mission, view, unit, want, foes):
                aim, share = found
                runs = max(0, math.dist(at, aim.at) - aim.short) / pace
                value = want.worth * share * (fight if aim.do == "attack" else 1) / (1 + FAR * runs)
                value *= rng.uniform(1 - NOISE, 1 + NOISE)
                options.append((value * (TOO_LATE if runs > left else 1), u, w, aim))
    appeal, rivals = [1.0] * len(wants), _rivals(mission, view, wants, foes)
    while options:
        _, u, w, aim = max(options, key=lambda option: option[0] * appeal[option[2]])
        yield units[u], aim
        want = wants[w]
        if (want.marker or want.place) and not want.each:
            rivals[want.marker] -= 1
            appeal[w] *= FOUGHT_OVER if rivals[want.marker] > 0 else CROWDED
        options = [option for option in options if option[1] != u]

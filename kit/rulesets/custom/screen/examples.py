"""Made-up positions of any mission, for lessons and what-if questions."""

from collections.abc import Callable, Iterator
from random import Random

import shapely

from kit.core import words
from kit.rules import bounds, crowding, geometry
from kit.rules.dice_sources import SimulatedDice
from kit.rules.geometry import Point
from kit.rules.referee import SilentReferee
from kit.rulesets.custom.blocks.exit import exits_for
from kit.rulesets.custom.blocks.hold import Hold
from kit.rulesets.custom.blocks.objective_test import Tested
from kit.rulesets.custom.blocks.terrain import impassable
from kit.rulesets.custom.mission import Mission
from kit.rulesets.custom.parts import places
from kit.rulesets.custom.parts.counts import Counted
from kit.rulesets.custom.rules import set_up
from kit.rulesets.custom.screen import wording
from kit.rulesets.custom.settings import MissionSettings
from kit.rulesets.custom.state import Battle, Forces, Marker, Troop

UNITS_A_SIDE, TRIES = 4, 25
CLEAR = 0.4  # inches between a base and a range's limit, so that it can be judged by eye
LOSSES = ("destroyed", "destroyed-first", "lost", "surviving")


def set_up_until(
    settings: MissionSettings,
    example: Forces,
    random: Random,
    stop: Callable[[Battle], bool] = lambda _: False,
) -> Battle:
    """A game played by the referee as far as deployment, or until `stop`."""
    mission, ref = settings.mission, SilentReferee(settings, SimulatedDice(random.randrange(10_000)))
    state = set_up.start(settings, example)
    if state.phase == "roll":
        state = set_up.roll_set_up(state, ref)
    while state.phase == "choose" and not stop(state) and (awaited := set_up.awaited(mission, state)):
        move = awaited[0].choose(mission, state, awaited[1][0], random)
        state = move.action(state, ref, **move.args)
    return state


def emptied(table: Battle, turn: int) -> Battle:
    """A table in play, with no units."""
    return table.but(units=(), turn=turn, phase="play", reminders=())


def fits(settings: MissionSettings, table: Battle, unit: Troop) -> bool:
    """Whether a unit may stand where it is, with no base too near a range's limit to judge."""
    mission, blocked = settings.mission, impassable(settings.mission)
    with_it = table.but(units=(*table.units, unit.but(placed=False)))
    if not bounds.wholly_on_table(settings, unit) or crowding.stood_on(with_it, unit):
        return False
    if not blocked.is_empty and places.touches(blocked, unit):
        return False
    for marker in table.markers:
        if (reach := mission.reach(marker.group, "hold")) and not marker.zone:
            gaps = places.gaps(shapely.Point(marker.at), unit)
            each = gaps if any(hold.by == "more-models" for hold in mission.every(Hold)) else [gaps.min()]
            if any(abs(gap - reach[0]) < CLEAR * unit.per_inch for gap in each):
                return False
    return True


def beside(
    settings: MissionSettings, table: Battle, unit: Troop, marker: Marker, inside: bool, random: Random
) -> Battle:
    """The table with a unit added, in or out of an objective's range and on its own side of it."""
    mission = settings.mission
    reach = 0.0 if marker.zone else (mission.reach(marker.group, "hold") or (unit.per_inch, ""))[0]
    home = places.middle(places.ground(mission, "own edge", unit.side, table.map))
    spread = max(unit.but(models=(model,)).gap(unit.centre) for model in unit.models) + 2 * unit.radius
    if marker.zone and not inside:
        reach = places.ground(mission, marker.zone, marker.owner, table.map).area ** 0.5 * 0.75

    def spot(tried: int) -> Point:
        bearing = geometry.bearing_of(mission.centre, home) + random.uniform(-1, 1) * (50 + 5 * tried)
        away = (
            random.uniform(0.4, 1) * (reach + spread) if inside else reach + spread * random.uniform(1.1, 1.8)
        )
        return geometry.towards(marker.at, bearing, away)

    return _added(settings, table, unit, map(spot, range(TRIES)), random)


def _added(
    settings: MissionSettings, table: Battle, unit: Troop, spots: Iterator[Point], random: Random
) -> Battle:
    anywhere = [(random.uniform(0, settings.width), random.uniform(0, settings.depth)) for _ in range(TRIES)]
    for some in (spots, anywhere):
        for moved in map(unit.moved, some):
            if fits(settings, table, moved):
                return table.but(units=(*table.units, moved))
    return table


def few(table: Battle, side: str, most: int = UNITS_A_SIDE) -> list[Troop]:
    """Some of a force, with one of each sort of unit if there is room."""
    sorts = {
        (unit.leader, unit.scoring, unit.tags, unit.started): unit.name
        for unit in reversed(table.force(side))
    }
    kept = sorted(table.force(side), key=lambda unit: unit.name not in sorts.values())[:most]
    return [unit for unit in table.force(side) if unit in kept]


def late_game(settings: MissionSettings, deployed: Battle, turn: int, random: Random) -> Battle:
    """A few units a side, each doing something that the mission counts."""
    mission, table = settings.mission, emptied(deployed, turn)
    counted = mission.every(Counted)
    zones = [block.zone for block in counted if block.what == "on-table" and block.zone != "table"]
    deadly = any(b.what in LOSSES or (b.what == "on-table" and b.zone == "table") for b in counted)
    deployed = deployed.but(units=tuple(unit.but(started=unit.placed) for unit in deployed.units))
    manned = set[tuple[str, str]]()
    most = UNITS_A_SIDE if deadly or not table.markers else min(UNITS_A_SIDE - 1, len(table.markers) + 1)
    for unit in (unit for side in mission.sides for unit in few(deployed, side, most)):
        loose = [marker for marker in table.markers if not (marker.carrier or marker.gone)]
        fates = ["near"] * 3 * bool(loose) + ["outside"] * bool(loose) + ["zone"] * 2 * bool(zones)
        fates += ["destroyed"] * deadly * (1 if loose else 2) + ["escaped"] * 3 * bool(
            exits_for(mission, unit)
        )
        fate = random.choice(fates if loose else [*fates, "anywhere"])
        if fate in ("near", "outside"):
            marker = random.choice([each for each in loose if (unit.side, each.name) not in manned] or loose)
            manned.add((unit.side, marker.name))
            table = beside(settings, table, unit, marker, fate == "near", random)
            table = _carrying(mission, table, unit, marker, random) if fate == "near" else table
        elif fate in ("destroyed", "escaped"):
            gone = unit.but(models=()) if fate == "destroyed" else unit.but(placed=False, escaped=True)
            first = table.first_loss or ((unit.name,) if fate == "destroyed" else ())
            table = table.but(units=(*table.units, gone), first_loss=first)
        else:
            place = random.choice(zones) if fate == "zone" else "own half"
            area = places.inner(mission, place, unit.side, table.map)
            wishes = (
                (random.uniform(0, settings.width), random.uniform(0, settings.depth)) for _ in range(TRIES)
            )
            table = _added(
                settings,
                table,
                unit,
                (places.nearest(area, at) for at in wishes if not area.is_empty),
                random,
            )
    return _tested(mission, table, random)


def _carrying(mission: Mission, table: Battle, unit: Troop, marker: Marker, random: Random) -> Battle:
    reach = mission.reach(marker.group, "fetch")
    if not (reach and unit.has(reach[1]) and mission.lets(unit.side, "fetch")) or marker.zone:
        return table
    there = next((each for each in table.units if each.name == unit.name), None)
    if not there or random.random() < 0.2:
        return table
    if exits_for(mission, there) and random.random() < 0.5:
        table = table.with_unit(there.but(placed=False, escaped=True))
        return table.with_marker(marker.but(carrier=unit.name, gone=True))
    return table.with_marker(marker.but(carrier=unit.name, at=there.centre))


def _tested(mission: Mission, table: Battle, random: Random) -> Battle:
    for side in mission.sides if mission.every(Tested) else ():
        keen = random.choice((0.3, 0.6, 1))
        for marker in table.markers:
            block = next((each for each in mission.every(Tested) if each.is_for(marker, side)), None)
            if block and block.is_open(marker, side) and random.random() < keen:
                table = table.with_marker(
                    marker.but(passed=(*marker.passed, side), gone=block.then == "removed")
                )
    return table


def facts(mission: Mission, table: Battle) -> str:
    """What a position's picture does not show."""
    counted, told = mission.every(Counted), []
    measures = {block.counting for block in counted} | {
        hold.by.removeprefix("more-") for hold in mission.every(Hold)
    }
    for side in mission.sides:
        force = table.force(side)
        reached = (block.tally(mission, table, side) for block in counted if block.what == "reached")
        done = {
            "lost": [_named(unit, "points" in measures) for unit in force if not unit.models],
            "withdrew": [_named(unit, "points" in measures) for unit in force if unit.escaped],
            "passed": [marker.name for marker in table.markers if side in marker.passed],
            "has reached": list(dict.fromkeys(name for tally in reached for name in tally.names)),
            "carries": [m.name for m in table.markers if not m.gone and m.carrier in (u.name for u in force)],
            "carried off": [m.name for m in table.markers if m.gone and m.carrier in (u.name for u in force)],
            "picked": [
                secret.objective for secret in table.secrets if secret.side == side and secret.objective
            ],
        }
        if done["lost"] and any(block.counting == "models" for block in counted):
            lost, had = sum(u.size - len(u.models) for u in force), sum(u.size for u in force)
            done["lost"][-1] += f" ({lost} of its {had} models)"
        if deeds := [f"{verb} {words.listed(names)}" for verb, names in done.items() if names]:
            told.append(f"{wording.who(mission, side)} {', and '.join(deeds)}.")
    if table.first_loss and any(block.what == "destroyed-first" for block in counted):
        told.append(f"{table.first_loss[0]} fell first.")
    if "points" in measures:
        told.append(f"Army points: {words.listed(f'{u.name} {u.points:g}' for u in table.standing())}.")
    return " ".join(told)


def _named(unit: Troop, priced: bool) -> str:
    name = wording.short_name(unit.name, unit.side)
    marks = [mark for mark in unit.marks() if mark not in name.lower()] + [words.points(unit.points)] * priced
    return f"{name} ({', '.join(marks)})" if marks else name

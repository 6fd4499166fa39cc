"""The computer's defenders. They do not know the agent's ship, so they keep one knot round all that it might be.

The likeliest ship's squadron leads, and the others close up on it. The styles differ in where it leads them.
"""

import math
from collections.abc import Callable
from itertools import product
from random import Random

from kit.rules import geometry
from kit.rules.actions import Move
from kit.rules.geometry import Point
from kit.rulesets.agent_extraction.bots import attacker, knot, movement, stand_in
from kit.rulesets.agent_extraction.bots.knot import Hull, Settled
from kit.rulesets.agent_extraction.bots.movement import Places
from kit.rulesets.agent_extraction.bots.stand_in import STAND_IN
from kit.rulesets.agent_extraction.odds import plans
from kit.rulesets.agent_extraction.rules import boarding, set_up, ships
from kit.rulesets.agent_extraction.rules.ships import Ship
from kit.rulesets.agent_extraction.settings import DEFENDER, ExtractionSettings
from kit.rulesets.agent_extraction.state import Extraction

Course = Callable[[ExtractionSettings, Extraction, Point], Point | None]  # the knot's goal, given where it is

LIKELIEST_WEIGHT = (
    4  # what help for the likeliest ships is worth, beside help for another that may be the one
)


def close_up(settings: ExtractionSettings, view: Extraction, here: Point) -> Point | None:
    return None


def keep_away(settings: ExtractionSettings, view: Extraction, here: Point) -> Point | None:
    """The corner that is furthest from the boarders, and not too far to run to."""
    hunters = [ship.centre for ship in boarding.ready(settings, view)]
    corners = product((0, settings.width), (0, settings.depth))
    return max(
        corners, key=lambda at: min([math.dist(at, each) for each in hunters]) - math.dist(at, here) / 2
    )


def tempt(settings: ExtractionSettings, view: Extraction, here: Point) -> Point | None:
    """The nearest boarder, for as long as the defender needs an attempt to be made."""
    if view.mission.tried or plans.stakes(settings).still < 0:
        return keep_away(settings, view, here)
    bait = geometry.nearest(here, [ship.centre for ship in boarding.ready(settings, view)])
    return bait if math.dist(here, bait) > settings.boarding_range else None


def play(course: Course, settings: ExtractionSettings, view: Extraction, rng: Random) -> Move:
    if view.phase == "roles":
        return Move(set_up.choose_attacker)
    fleet, suspects = ships.fleet(view, DEFENDER), stand_in.suspects(settings, view)
    weights = _weights(view, suspects)
    hulls = {ship.name: Hull(ship.radius, weights.get(ship.name, 0)) for ship in fleet}
    fleet.sort(key=lambda ship: (-hulls[ship.name].weight, -ship.base_mm))
    if view.phase == "deploy":
        return _deploy(settings, view, fleet, hulls, rng)
    places = _closing_up(settings, view, fleet, hulls)
    if not (places or any(ship.go for ship in fleet)):
        places = _leading(course, settings, view, fleet, suspects)
    if places:
        return Move(stand_in.move_ships, places=places)
    begun = [ship.squadron for ship in fleet if ship.go == "moved"]
    return Move(stand_in.end_go, squadron=begun[0]) if begun else Move(stand_in.end_go)


def _weights(view: Extraction, suspects: list[Ship]) -> dict[str, int]:
    """How much each suspect's safety matters. The likeliest are the weakest, unless the view names one."""
    least = min([ship.anti_boarding for ship in suspects], default=0)
    return {
        ship.name: LIKELIEST_WEIGHT
        if (ship.name == view.agent if view.agent else ship.anti_boarding == least)
        else 1
        for ship in suspects
    }


def _deploy(
    settings: ExtractionSettings, view: Extraction, fleet: list[Ship], hulls: dict[str, Hull], rng: Random
) -> Move:
    if all(ship.go for ship in fleet):
        return movement.deployed(view)
    offsets, all_helped = knot.formation(settings.help_range, tuple([hulls[ship.name] for ship in fleet]))
    if not all_helped:  # or the first of like ships would always have the best place
        fleet = sorted(fleet, key=lambda ship: (-hulls[ship.name].weight, -ship.base_mm, rng.random()))
    x, y = settings.width / 2, settings.zone_depth / 2
    goals = [(ship, (x + dx, y + dy)) for ship, (dx, dy) in zip(fleet, offsets, strict=True) if not ship.go]
    return movement.deploy(settings, view, goals)


def _closing_up(
    settings: ExtractionSettings, view: Extraction, fleet: list[Ship], hulls: dict[str, Hull]
) -> Places:
    """Better places for the first squadron that has any, beside the ships that have gone or need not move."""
    begun = {ship.squadron for ship in fleet if ship.go == "moved"}
    settled: Settled = tuple([(s.centre, hulls[s.name]) for s in fleet if s.go or s is fleet[0]])
    for name, squadron in ships.squadrons([ship for ship in fleet[1:] if not ship.go]).items():
        places: Places = {}
        for ship in squadron:
            hull = hulls[ship.name]
            if (not begun or name in begun) and (to := _berth(settings, view, ship, hull, settled, places)):
                places[ship.name] = to
            settled += ((places.get(ship.name, ship.centre), hull),)
        if places:
            return places
    return {}


def _berth(
    settings: ExtractionSettings, view: Extraction, ship: Ship, hull: Hull, settled: Settled, moved: Places
) -> Point | None:
    """Where a ship would be of more help than it is, or a step towards there."""
    help_range, here = settings.help_range, ship.centre
    now = knot.worth(help_range, settled, hull, here)
    if now == sum([other.weight + hull.weight for _, other in settled]):
        return None
    berths, taken = knot.berths(help_range, settled, hull), movement.obstacles(view, (ship.name,), moved)
    for gain, place in berths:
        if gain > now and movement.can_go(settings, view, ship, place, taken):
            return place
    if now or not berths:
        return None
    return movement.towards(settings, view, ship, berths[0][1], taken, short=hull.radius)


def _leading(
    course: Course, settings: ExtractionSettings, view: Extraction, fleet: list[Ship], suspects: list[Ship]
) -> Places:
    """The leading squadron's whole move, on the best heading that the rest can follow. None may be worth it."""
    x, y = here = geometry.centre([ship.centre for ship in suspects])
    if not (goal := course(settings, view, here)):
        return {}
    lead = [ship for ship in fleet if ship.squadron == fleet[0].squadron]
    rest = [ship for ship in fleet if ship.squadron != fleet[0].squadron]
    length = min([stand_in.speed_of(settings, ship) for ship in fleet]) - movement.WORTH_MOVING
    steps = [(dx * length, dy * length) for dx, dy in movement.HEADINGS]
    outside, now = movement.obstacles(view, {ship.name for ship in fleet}), math.dist(here, goal)
    taken = movement.obstacles(view, {ship.name for ship in lead})
    for left, step in sorted([(math.dist((x + dx, y + dy), goal), (dx, dy)) for dx, dy in steps]):
        if left > now - movement.WORTH_MOVING:
            break
        places = movement.abreast(settings, view, lead, step, taken)
        if places and (not rest or movement.abreast(settings, view, rest, step, outside)):
            return {} if _exposes(settings, view, places, suspects) else places
    return {}


def _exposes(settings: ExtractionSettings, view: Extraction, places: Places, suspects: list[Ship]) -> bool:
    """Whether, before the rest catch up, the boarders would have a better chance than against the whole knot."""
    for ship in suspects:
        target = ship.moved(places.get(ship.name, ship.centre))
        if parties := attacker.parties_for(settings, view, target):
            fleet = ships.fleet(view, DEFENDER)
            moved = [each.moved(places[each.name]) if each.name in places else each for each in fleet]
            split = STAND_IN.defence(settings, view.but(units=tuple(moved)), target)
            everybody = ships.squadrons(boarding.ready(settings, view))
            standing = attacker.chance(settings, everybody, STAND_IN.defence(settings, view, ship))
            if attacker.chance(settings, parties, split) > standing:
                return True
    return False

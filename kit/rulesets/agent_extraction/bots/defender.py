"""The computer's defenders. They do not know the agent's ship, so they look after every ship that it might be."""

import math
from collections.abc import Callable
from random import Random

from kit.rules import geometry
from kit.rules.actions import Move
from kit.rules.geometry import Point
from kit.rulesets.agent_extraction.bots import movement, stand_in
from kit.rulesets.agent_extraction.rules import boarding, fleets, set_up, ships
from kit.rulesets.agent_extraction.rules.ships import Ship
from kit.rulesets.agent_extraction.settings import DEFENDER, ExtractionSettings
from kit.rulesets.agent_extraction.state import Extraction

Steering = Callable[[ExtractionSettings, Extraction, Ship, list[Ship]], Point | None]  # given the suspects

CORNER_WEIGHT = 0.25  # what an inch away from a corner is worth, beside an inch away from the boarders


def close_up(
    settings: ExtractionSettings, view: Extraction, ship: Ship, suspects: list[Ship]
) -> Point | None:
    others = [each for each in suspects if each.name != ship.name]
    if all(stand_in.helps(settings, ship, each) for each in others):
        return None
    return movement.towards(settings, view, ship, geometry.centre([each.centre for each in others]))


def keep_away(
    settings: ExtractionSettings, view: Extraction, ship: Ship, suspects: list[Ship]
) -> Point | None:
    """Where to run. A suspect does once the strongest boarders are two moves away, and the others follow it."""
    hunters = [each.centre for each in boarding.strongest(settings, view)]
    start = ship.centre
    if all(each.name != ship.name for each in suspects):
        return close_up(settings, view, ship, suspects)
    if led := [each for each in suspects if each.go == "moved"]:
        return close_up(settings, view, ship, led)
    hunter = geometry.nearest(start, hunters)
    if math.dist(start, hunter) > settings.boarding_range + 2 * settings.speed:
        return None

    def safety(place: Point) -> float:
        corner = math.hypot(
            min(place[0], settings.width - place[0]), min(place[1], settings.depth - place[1])
        )
        return min([math.dist(place, each) for each in hunters]) + CORNER_WEIGHT * corner

    here = safety(start)
    places = sorted([(safety(place), place) for place in movement.full_moves(settings, ship)], reverse=True)
    return movement.first_open(settings, view, ship, (place for safe, place in places if safe > here))


def play(steer: Steering, settings: ExtractionSettings, view: Extraction, rng: Random) -> Move:
    if view.phase == "roles":
        return Move(set_up.choose_attacker)
    suspects = stand_in.suspects(settings, view)
    names = {ship.name for ship in suspects}
    if view.phase == "deploy":
        return _deploy(settings, view, names)
    if stand_in.mission_is_decided(settings, view):
        return Move(stand_in.end_go)
    free = sorted(stand_in.may_go(view, DEFENDER), key=lambda ship: ship.name not in names)
    for ship in free:
        if not ship.go and (to := steer(settings, view, ship, suspects)):
            return Move(fleets.move, unit=ship.name, to=to)
    if any(ship.go for ship in free):
        return Move(stand_in.end_go, squadron=free[0].squadron)
    if steer is close_up:
        return Move(stand_in.end_go)
    return Move(stand_in.end_go, squadron=free[-1].squadron)  # the suspects save their go


def _deploy(settings: ExtractionSettings, view: Extraction, suspects: set[str]) -> Move:
    """Deploy in a knot at the middle of the zone: the suspects first, then the others from the smallest up."""
    fleet = sorted(ships.fleet(view, DEFENDER), key=lambda ship: (ship.name not in suspects, ship.base_mm))
    placed = [ship.centre for ship in fleet if ship.go and ship.name in suspects]
    goal = geometry.centre(placed) if placed else (settings.width / 2, settings.zone_depth / 2)
    return movement.deploy(settings, view, fleet, goal)

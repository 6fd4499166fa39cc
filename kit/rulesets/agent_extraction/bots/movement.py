"""Where a computer player puts a ship: on the table, within its move, and clear of other bases and of planets."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache

from kit.rules import bounds, crowding, forces, geometry
from kit.rules.actions import Move
from kit.rules.geometry import Point
from kit.rulesets.agent_extraction.bots import stand_in
from kit.rulesets.agent_extraction.rules import fleets, set_up, ships
from kit.rulesets.agent_extraction.rules.ships import Ship
from kit.rulesets.agent_extraction.settings import DEFENDER, ExtractionSettings
from kit.rulesets.agent_extraction.state import Extraction

IN_HAND = 1e-3  # inches kept back, so that rounding never makes a move too long
WORTH_MOVING = 0.25
_HEADINGS = [geometry.towards((0, 0), bearing, 1) for bearing in range(0, 360, 30)]
_DETOURS = [(x * away, y * away) for away in (1, 2, 3, 4.5) for x, y in _HEADINGS]
_OFFSETS = sorted(
    ((x / 2, y / 2) for x in range(-24, 25) for y in range(-12, 13)), key=lambda p: math.hypot(*p)
)

Box = tuple[float, float, float, float]
Obstacles = tuple[tuple[Point, float], ...]  # each with how near a ship's centre may come


def _obstacles(view: Extraction, ship: Ship) -> Obstacles:
    radius = ship.radius
    bases = [(s.models[0], s.radius + radius) for s in view.units if s.models and s.name != ship.name]
    planets = [(t.at, max(t.width, t.depth) / 2 + radius) for t in view.terrain if t.kind == "planet"]
    return (*bases, *planets)


def _inside(box: Box, x: float, y: float) -> Point:
    left, bottom, right, top = box
    return left if x < left else right if x > right else x, bottom if y < bottom else top if y > top else y


def _is_clear(place: Point, obstacles: Obstacles) -> bool:
    for at, gap in obstacles:  # noqa: SIM110  (a generator would double the cost of the hottest loop)
        if math.dist(place, at) < gap:
            return False
    return True


def first_open(
    settings: ExtractionSettings, view: Extraction, ship: Ship, places: Iterable[Point]
) -> Point | None:
    """The first of these places that the ship can move to."""
    start, obstacles, most = ship.centre, _obstacles(view, ship), settings.speed - IN_HAND / 2
    return next((p for p in places if math.dist(start, p) <= most and _is_clear(p, obstacles)), None)


def full_moves(settings: ExtractionSettings, ship: Ship) -> list[Point]:
    """Where a whole move on each heading ends."""
    (x, y), edge, length = ship.centre, ship.radius + IN_HAND, settings.speed - IN_HAND
    return [
        bounds.nearest_on_table(settings, (x + dx * length, y + dy * length), edge) for dx, dy in _HEADINGS
    ]


def towards(
    settings: ExtractionSettings, view: Extraction, ship: Ship, goal: Point, short: float = 0
) -> Point | None:
    """A move that ends nearer a goal, or `short` of it. None if there is none worth making."""
    start, edge, speed = ship.centre, ship.radius + IN_HAND, settings.speed - IN_HAND
    away = math.dist(start, goal)
    if away - short < WORTH_MOVING:
        return None
    share = min(speed, away - short) / away
    x, y = start[0] + (goal[0] - start[0]) * share, start[1] + (goal[1] - start[1]) * share

    def places() -> Iterator[Point]:
        yield x, y
        detours = [(x + dx, y + dy) for dx, dy in _DETOURS]
        if short:  # round the far side, if the near one is crowded
            detours += [(goal[0] + dx * short, goal[1] + dy * short) for dx, dy in _HEADINGS]
        for left, place in sorted([(math.dist(p, goal), p) for p in detours if math.dist(p, start) <= speed]):
            if left < away - WORTH_MOVING:
                yield place

    return first_open(settings, view, ship, (bounds.nearest_on_table(settings, p, edge) for p in places()))


def deploy(settings: ExtractionSettings, view: Extraction, in_order: Iterable[Ship], goal: Point) -> Move:
    """The move that deploys the next of these ships near a goal, or else ends the side's deployment."""
    for ship in in_order:
        if not ship.go:
            return Move(fleets.move, unit=ship.name, to=_place_in_zone(settings, view, ship, goal))
    return Move(stand_in.end_go if stand_in.whose(view) == DEFENDER else set_up.start_battle)


def _place_in_zone(settings: ExtractionSettings, view: Extraction, ship: Ship, goal: Point) -> Point:
    """The clear place in its zone that is nearest a goal."""
    _, bottom, width, top = settings.zone(ship.side)
    edge, inset = ship.radius + IN_HAND, min(ship.radius, settings.zone_depth / 2)
    zone = edge, max(edge, bottom + inset), width - edge, min(settings.depth - edge, top - inset)
    if found := _nearest_clear(zone, _inside(zone, *goal), _obstacles(view, ship)):
        return found
    spare = forces.room_for(settings, ship, ships.placed_in_zone(settings, view, ship).centre)
    return crowding.first_clear(view, ship, [spare]) or _inside(zone, *ship.centre)


@lru_cache(maxsize=256)
def _nearest_clear(zone: Box, goal: Point, obstacles: Obstacles) -> Point | None:
    places = (_inside(zone, goal[0] + dx, goal[1] + dy) for dx, dy in _OFFSETS)
    return next((place for place in places if _is_clear(place, obstacles)), None)

"""Where a computer player puts a ship: on the table, within its move, and clear of other bases and of planets."""

import math
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache

from kit.bots import ground
from kit.core.caching import by_identity
from kit.rules import geometry
from kit.rules.actions import Move
from kit.rules.geometry import Point
from kit.rules.position import Terrain
from kit.rulesets.agent_extraction.bots import stand_in
from kit.rulesets.agent_extraction.rules import set_up
from kit.rulesets.agent_extraction.rules.ships import Ship
from kit.rulesets.agent_extraction.settings import DEFENDER, ExtractionSettings
from kit.rulesets.agent_extraction.state import Extraction

IN_HAND = 1e-3  # inches kept back, so that rounding never makes a move too long
WORTH_MOVING = 0.25
HEADINGS = [geometry.towards((0, 0), bearing, 1) for bearing in range(0, 360, 30)]
# Turns off the straight way, as a cosine and a sine, and shares of a move. The first gains the most ground.
_SWERVES = sorted(
    (
        (math.cos(math.radians(turn)), math.sin(math.radians(turn)), share)
        for turn in (0, 15, -15, 30, -30, 45, -45, 60, -60, 75, -75)
        for share in (1, 0.85, 0.7, 0.5, 0.33)
    ),
    key=lambda swerve: -swerve[0] * swerve[2],
)
_OFFSETS = sorted(
    ((x / 2, y / 2) for x in range(-24, 25) for y in range(-12, 13)), key=lambda p: math.hypot(*p)
)

Box = tuple[float, float, float, float]
Disc = tuple[Point, float]  # a centre and a radius
Places = dict[str, Point]  # by ship


@by_identity
def _planets(terrain: tuple[Terrain, ...]) -> list[Disc]:
    return [(piece.at, max(piece.width, piece.depth) / 2) for piece in terrain if piece.kind == "planet"]


def obstacles(view: Extraction, leaving: Collection[str] = (), moved: Places | None = None) -> list[Disc]:
    """The planets, and every base but those that are `leaving`. Ships in `moved` are at their new places."""
    moved = moved or {}
    bases = [
        (moved.get(s.name, s.models[0]), s.radius) for s in view.units if s.models and s.name not in leaving
    ]
    return bases + _planets(view.terrain)


def is_clear(place: Point, radius: float, taken: Iterable[Disc]) -> bool:
    for at, other in taken:  # noqa: SIM110  (a generator would double the cost of the hottest loop)
        if math.dist(place, at) < radius + other:
            return False
    return True


def reach(settings: ExtractionSettings, view: Extraction, ship: Ship, goal: Point) -> float:
    """How far a ship can move in the direction of a goal."""
    speed = stand_in.speed_of(settings, ship) - IN_HAND
    return ground.reach(view.terrain, ship.centre, goal, speed, settings.rough_going)


def has_room(settings: ExtractionSettings, place: Point, radius: float, taken: list[Disc]) -> bool:
    x, y = place
    on_table = radius <= x <= settings.width - radius and radius <= y <= settings.depth - radius
    return on_table and is_clear(place, radius, taken)


def can_go(settings: ExtractionSettings, view: Extraction, ship: Ship, to: Point, taken: list[Disc]) -> bool:
    if not has_room(settings, to, ship.radius, taken):
        return False
    return stand_in.move_taken(settings, view, ship, to) <= stand_in.speed_of(settings, ship)


def abreast(
    settings: ExtractionSettings, view: Extraction, group: list[Ship], step: Point, taken: list[Disc]
) -> Places:
    """Every ship moved by the same step, or none if one of them cannot be."""
    places = {}
    for ship in group:
        x, y = ship.centre
        places[ship.name] = to = x + step[0], y + step[1]
        if not can_go(settings, view, ship, to, taken):
            return {}
    return places


def towards(
    settings: ExtractionSettings,
    view: Extraction,
    ship: Ship,
    goal: Point,
    taken: list[Disc],
    short: float = 0,
) -> Point | None:
    """The move that gains most ground on a goal, and stops `short` of it. None if none is worth making."""
    (x, y), away = ship.centre, math.dist(ship.centre, goal)
    if away - short < WORTH_MOVING:
        return None
    dx, dy = (goal[0] - x) / away, (goal[1] - y) / away
    most = min(stand_in.speed_of(settings, ship) - IN_HAND, away - short)
    for cos, sin, share in _SWERVES:
        to = x + (dx * cos - dy * sin) * most * share, y + (dx * sin + dy * cos) * most * share
        if math.dist(to, goal) <= away - WORTH_MOVING and can_go(settings, view, ship, to, taken):
            return to
    return None


def round_about(
    settings: ExtractionSettings, ship: Ship, goal: Point, away: float, taken: list[Disc]
) -> Iterator[Point]:
    """The free places on a ring round a goal, starting from the side that faces a ship."""
    (x, y), (from_x, from_y), radius = goal, ship.centre, ship.radius
    facing, step = math.atan2(from_y - y, from_x - x), radius / 2 / away
    for steps in range(int(math.pi / step) + 1):
        for angle in (facing + steps * step, facing - steps * step) if steps else (facing,):
            if has_room(
                settings, at := (x + away * math.cos(angle), y + away * math.sin(angle)), radius, taken
            ):
                yield at


def deployed(view: Extraction) -> Move:
    """The move that ends a side's deployment."""
    return Move(stand_in.end_go if stand_in.whose(view) == DEFENDER else set_up.start_battle)


def deploy(settings: ExtractionSettings, view: Extraction, goals: list[tuple[Ship, Point]]) -> Move:
    """The move that deploys each of these ships in turn, at the clear place in its zone nearest its goal."""
    _, bottom, width, top = settings.zone(goals[0][0].side)
    others, widest = obstacles(view, {ship.name for ship, _ in goals}), max(s.radius for s, _ in goals)
    taken = tuple([(at, r) for at, r in others if bottom - r - widest < at[1] < top + r + widest])
    places: Places = {}
    for ship, goal in goals:
        radius = ship.radius
        edge = radius + IN_HAND
        zone = edge, max(edge, bottom + IN_HAND), width - edge, min(settings.depth - edge, top - IN_HAND)
        if not (at := _nearest_clear(zone, goal, radius, taken)):
            return deployed(view)  # the zone is too full to rearrange
        places[ship.name], taken = at, (*taken, (at, radius))
    return Move(stand_in.move_ships, places=places)


def _inside(box: Box, x: float, y: float) -> Point:
    left, bottom, right, top = box
    return left if x < left else right if x > right else x, bottom if y < bottom else top if y > top else y


@lru_cache(maxsize=256)
def _nearest_clear(zone: Box, goal: Point, radius: float, taken: tuple[Disc, ...]) -> Point | None:
    x, y = _inside(zone, *goal)
    for slide in (0, 24, -24, 48, -48):
        for dx, dy in _OFFSETS:
            if is_clear(place := _inside(zone, x + slide + dx, y + dy), radius, taken):
                return place
    return None

"""Getting units to their goals by moves that the referee allows."""

import math
from collections.abc import Iterable, Iterator
from itertools import product, starmap
from random import Random

from kit.bots import ground, steering
from kit.core.caching import by_identity
from kit.rules import bounds, forces, geometry
from kit.rules.geometry import Point
from kit.rules.position import Terrain
from kit.rulesets.custom.blocks.deploy import Deploy
from kit.rulesets.custom.blocks.terrain import near_impassable, on_impassable
from kit.rulesets.custom.bots import aims, stand_in
from kit.rulesets.custom.bots.aims import Aim, Plan
from kit.rulesets.custom.bots.survey import Piece, Survey
from kit.rulesets.custom.rules import room

# Degrees off the straight way, and the share of the way to go.
_SWERVES = (22, 1), (-22, 1), (45, 1), (-45, 1), (0, 0.5), (70, 1), (-70, 1), (95, 0.7), (-95, 0.7)
_ROUND = 0, 50, -50, 95, -95, 140, -140  # degrees round an objective, from the near side
_NEAR_ENOUGH = 0.3
_NESTED = 0.6  # two units are not fitted closer together than this share of their girths
_SAFE = 0.8  # the share of each later run that a unit counts on, as its way may be rough or blocked


def _is_clear(survey: Survey, piece: Piece, to: Point) -> bool:
    girth, mission = piece.girth, survey.mission
    for other in survey.pieces:
        if (away := math.dist(to, other.at)) < girth + other.girth and other is not piece:
            if away < _NESTED * (girth + other.girth):
                return False
            # Both may have moved, so this unit is measured as if the other had stood still.
            here = to[0] + other.was[0] - other.at[0], to[1] + other.was[1] - other.at[1]
            bases = product(piece.models_at(here), other.unit.models)
            if min(starmap(math.dist, bases)) < piece.radius + other.radius:
                return False
    if not near_impassable(mission, piece.at, to, girth):
        return True
    barred = not piece.unit.entry and stand_in.crosses(mission, piece.at, to)
    return not (barred or on_impassable(mission, piece.unit.moved(to)))


def _stride(survey: Survey, piece: Piece, goal: Point, pace: float, short: float = 0) -> Point:
    """Where a unit ends if it goes straight for a goal, and stops `short` of it."""
    unit, terrain, slow = piece.unit, survey.view.terrain, survey.model.rough_going
    start = survey.start(piece, goal)
    if short:
        goal = _along(start, goal, math.dist(start, goal) - short)
    if start is piece.at:
        return steering.stride(survey.settings, unit, goal, pace, terrain, slow)
    to = _along(start, goal, ground.reach(terrain, start, goal, pace, slow) - 1e-4)
    return forces.room_for(survey.settings, unit, to)


def _along(start: Point, goal: Point, length: float) -> Point:
    """The point that is so far along the way to a goal, and not past either end."""
    if length >= (away := math.dist(start, goal)):
        return goal
    share = length / away if length > 0 else 0
    return start[0] + (goal[0] - start[0]) * share, start[1] + (goal[1] - start[1]) * share


def _takes(survey: Survey, piece: Piece, to: Point) -> float:
    return stand_in.distance_moved(survey.mission, survey.view, piece.unit, to)


def _shelter(survey: Survey, piece: Piece, near: Point, within: float) -> Point | None:
    """A free spot in cover that is within some distance of a point, and that the unit can walk to."""
    for middle, inside in _covers(survey.view.terrain):
        if math.dist(middle, near) - inside <= within:
            at = forces.room_for(survey.settings, piece.unit, _along(middle, near, inside - piece.girth / 2))
            near_enough = math.dist(at, near) <= within and _takes(survey, piece, at) <= piece.walk
            if near_enough and _is_clear(survey, piece, at):
                return at
    return None


@by_identity
def _covers(terrain: tuple[Terrain, ...]) -> list[tuple[Point, float]]:
    """The largest circle in each piece that gives cover."""
    return [(piece.at, min(piece.width, piece.depth) / 2) for piece in terrain if piece.cover]


def _places(survey: Survey, piece: Piece, aim: Aim, pace: float, short: float) -> Iterator[Point]:
    """Places to try, the best first: straight on, round the goal, along the edge, and off to one side."""
    settings, unit, start = survey.settings, piece.unit, survey.start(piece, aim.at)
    straight, away = _stride(survey, piece, aim.at, pace, short), math.dist(start, aim.at)
    if pace > piece.walk and away - short > pace and math.dist(start, straight) < _SAFE * pace:
        terrain, slow = survey.view.terrain, survey.model.rough_going
        ways = (straight, *(_swerved(survey, piece, start, aim.at, turn, pace) for turn in (30, -30)))
        yield min(ways, key=lambda to: ground.going(terrain, to, aim.at, slow))
    yield straight
    bearing, ring = geometry.bearing_of(aim.at, start), 0.8 * aim.reach + (piece.girth + 2 * piece.radius) / 3
    spots: list[tuple[Point, float, float]] = []
    if aim.do != "attack" and aim.reach and ring + _NEAR_ENOUGH < away <= ring + pace:
        spots += [(aim.at, bearing + turn, ring) for turn in _ROUND]
    if unit.entry:
        spots += [(straight, bearing + 90, 2 * piece.girth * n) for n in (1, -1, 2, -2, 3, -3)]
    for spot in spots:
        to = forces.room_for(settings, unit, geometry.towards(*spot))
        if unit.entry or (math.dist(start, to) <= pace and _takes(survey, piece, to) <= pace):
            yield to
    barred, length = stand_in.crosses(survey.mission, start, aim.at), min(pace, away)
    for turn, share in _SWERVES:
        gains = 2 * away * math.cos(math.radians(turn)) > length * share + 2 * _NEAR_ENOUGH
        if gains or barred:
            yield _swerved(survey, piece, start, aim.at, turn, length * share)


def _swerved(survey: Survey, piece: Piece, start: Point, goal: Point, turn: float, length: float) -> Point:
    return _stride(
        survey, piece, geometry.towards(start, geometry.bearing_of(start, goal) + turn, length), length
    )


def _towards(survey: Survey, piece: Piece, aim: Aim, pace: float, short: float) -> Point | None:
    for to in _places(survey, piece, aim, pace, short):
        if _is_clear(survey, piece, to) and not (piece.unit.entry and _takes(survey, piece, to) > pace):
            return to if math.dist(to, piece.at) > _NEAR_ENOUGH / 3 else None
    return None


def _attack(survey: Survey, piece: Piece, aim: Aim, hurry: bool) -> Point | None:
    """Get an enemy in sight, from cover if there is any. A unit that is better at assaults closes in."""
    model, unit, away = survey.model, piece.unit, math.dist(piece.at, aim.at)
    if model.assault_range and (unit.blows_each or model.blows_each) > (unit.shots_each or model.shots_each):
        short = piece.girth + max(piece.girth, model.assault_range / 2)
        pace = piece.walk if away - piece.walk <= piece.girth + model.assault_range else piece.run
        return _towards(survey, piece, aim, pace, short) if away > short + _NEAR_ENOUGH else None
    if away <= aim.reach + 2 * piece.girth and survey.target(piece, piece.at):
        if stand_in.cover(survey.view.terrain, unit.models):
            return None
        at = _shelter(survey, piece, piece.at, piece.walk)
        return at if at and survey.target(piece, at) else None
    pace = piece.walk if away <= piece.gun + (piece.walk if hurry else piece.run) else piece.run
    short = aim.reach if away > aim.reach + piece.walk / 2 else 2 * piece.girth
    return _towards(survey, piece, aim, pace, short)


def _far(survey: Survey, piece: Piece, aim: Aim) -> float:
    """How far a unit has still to go."""
    if piece.unit.entry:
        return math.dist(survey.start(piece, aim.at), aim.at) - aim.reach - piece.radius * bool(aim.reach)
    return piece.unit.gap(aim.at) - 0.9 * aim.reach if aim.reach else math.dist(piece.at, aim.at)


def _spare(survey: Survey, piece: Piece, far: float) -> float:
    """How much further than this a unit could run after this turn, before the points are counted."""
    return (survey.moves_to_count - 1) * piece.run * _SAFE - far


def _hunts(survey: Survey, piece: Piece, aim: Aim, plan: Plan, far: float) -> bool:
    """Whether a unit has time to look for a fight first. Usually only one that would stand idle does."""
    if survey.must_fight and survey.foes and aim.do == "hold":
        return True
    if (
        not (survey.foes and survey.may_wait)
        or _spare(survey, piece, far) < piece.walk + piece.run * aim.urgent
    ):
        return False
    if plan.hunt:
        return aim.do != "keep"
    return aim.do in ("hold", "leave") and not (plan.hurry or aim.urgent or aim.opposed)


def _approach(survey: Survey, piece: Piece, aim: Aim, hurry: bool, far: float) -> Point | None:
    """Walk if that gets there, or if an enemy is near and there is still time to arrive. Otherwise run."""
    start = survey.start(piece, aim.at)
    away, spare = math.dist(start, aim.at), _spare(survey, piece, far)
    short = 0 if (aim.crowd and aim.opposed) or aim.do == "leave" else 0.6 * aim.reach
    short = short if away > short + _NEAR_ENOUGH else 0
    if far > piece.walk and (hurry or spare < -piece.walk or survey.nearest(start) > piece.gun + piece.run):
        return _towards(survey, piece, aim, piece.run, short)
    walked = _towards(survey, piece, aim, piece.walk, short)
    if far <= 0:
        return walked
    if walked:
        left = far + math.dist(walked, aim.at) - away
        if far <= piece.walk and (piece.gap_from(walked, aim.at) if aim.reach else left - 1e-3) <= aim.reach:
            return walked
        if not hurry and _spare(survey, piece, left) >= 0:
            return walked
    return _towards(survey, piece, aim, piece.run, short) or walked


def _step(survey: Survey, piece: Piece, aim: Aim, plan: Plan) -> Point | None:
    if aim.do == "attack":
        return _attack(survey, piece, aim, plan.hurry)
    unit, far = piece.unit, _far(survey, piece, aim)
    if _hunts(survey, piece, aim, plan, far):
        return _attack(survey, piece, aims.nearest_enemy(survey, piece), False)
    crowd = aim.crowd and aim.opposed
    if aim.do == "hold" and far <= piece.walk and not crowd:
        if far <= 0 and stand_in.cover(survey.view.terrain, unit.models):
            return None
        if at := _shelter(survey, piece, aim.at, aim.reach):
            return at if math.dist(at, piece.at) > _NEAR_ENOUGH else None
    away = math.dist(piece.at, aim.at)
    all_in = not crowd or away + piece.girth <= aim.reach + piece.radius
    if away < _NEAR_ENOUGH or (far <= 0 and all_in and not unit.entry):
        return None
    return _approach(survey, piece, aim, plan.hurry or aim.urgent, far)


def marched(survey: Survey, goals: Iterable[tuple[Piece, Aim]], plan: Plan) -> dict[str, Point]:
    """Where each unit goes this turn, in the order that they must move. The survey follows them."""
    moves = {}
    for piece, aim in goals:
        to = _step(survey, piece, aim, plan) if piece.unit.pace == "still" and piece.run else None
        if to and bounds.wholly_on_table(
            survey.settings, piece.unit
        ):  # an umpire may have put it over an edge
            moves[piece.unit.name] = piece.at = to
    return moves


def deployed(survey: Survey, goals: Iterable[tuple[Piece, Aim]], rng: Random) -> dict[str, Point]:
    """Where each unit that deploys stands: roughly as near to its goal as its zone allows."""
    mission, view, moves = survey.mission, survey.view, {}
    for piece, aim in goals:
        unit, block = piece.unit, mission.numbered(piece.unit.group)
        goal = geometry.towards(aim.at, 360 * rng.random(), unit.per_inch)
        if isinstance(block, Deploy) and (
            to := room.nearest_free(view, unit, room.in_zone(mission, block, unit, view.map), goal)
        ):
            moves[unit.name], view = to, view.with_unit(unit.moved(to))
    return moves

"""What a computer player works out once in each go: where every unit is, how strong it is, and how long it has."""

import math
from dataclasses import dataclass
from operator import attrgetter

from kit.rules.geometry import Point
from kit.rules.plane import circle
from kit.rulesets.custom.blocks.length import Length
from kit.rulesets.custom.bots import stand_in
from kit.rulesets.custom.mission import Mission
from kit.rulesets.custom.parts import places
from kit.rulesets.custom.parts.moments import EACH_TURN, OWN_START, TURN_START, Timed
from kit.rulesets.custom.rules import scoring
from kit.rulesets.custom.settings import MissionSettings
from kit.rulesets.custom.state import Battle, Troop

PRESENCE = 0.3  # the share of a unit's weight that comes of being there at all
HORIZON = 4  # the moves that a unit counts on in a mission with no last turn
PATIENCE = 10  # the turns after which such a mission is taken to be a stand-off
# All that the profile of a unit with no load hangs on.
_FIGURES = attrgetter("base_mm", "speed", "gun_range", "shots_each", "blows_each", "hits_on", "saves_on")


@dataclass(slots=True, eq=False)
class Piece:
    """A unit on the table."""

    unit: Troop
    was: Point  # its centre
    at: Point  # and that, after any move that is planned
    radius: float  # of a base
    girth: float  # the radius of a circle round all its bases
    walk: float
    run: float
    gun: float
    weight: float  # in a fight for an objective. The average unit's is 1

    def models_at(self, to: Point) -> list[Point]:
        x, y = to[0] - self.was[0], to[1] - self.was[1]
        return [(a + x, b + y) for a, b in self.unit.models]

    def gap_from(self, to: Point, point: Point) -> float:
        """How far its nearest base would be from a point, after a move."""
        x, y = self.was
        return self.unit.gap((point[0] + x - to[0], point[1] + y - to[1]))


class Survey:
    def __init__(self, settings: MissionSettings, view: Battle, side: str) -> None:
        self.settings, self.view, self.side = settings, view, side
        self.mission = mission = settings.mission
        self.model = mission.model
        self.friends: list[Piece] = []
        self.foes: list[Piece] = []
        total, laden = 0.0, [marker.carrier for marker in view.markers]
        profiles: dict[object, tuple[float, ...]] = mission.kept("profiles", dict)
        for unit in view.standing():
            if unit.name in laden:
                profile = _profile(mission, view, unit)
            elif not (profile := profiles.get(figures := _FIGURES(unit), ())):
                profile = profiles[figures] = _profile(mission, view, unit)
            radius, walk, run, gun, each = profile
            at, spread = circle(unit.models)
            piece = Piece(unit, at, at, radius, spread + radius, walk, run, gun, each * len(unit.models))
            (self.friends if unit.side == side else self.foes).append(piece)
            total += piece.weight
        self.pieces = self.friends + self.foes
        scale = (1 - PRESENCE) * len(self.pieces) / (total or 1)
        for piece in self.pieces:
            piece.weight = PRESENCE + scale * piece.weight
        self.moves, self.extra_moves, self.moves_to_count = moves_left(mission, view)
        second = view.first != side if view.playing else len(view.goes) == 1
        self.enemy_moves = self.moves - second
        # With no last turn, the game may end at any time once units fall. But only the leader gains by a stand-off.
        stalled = not mission.every(Length) and view.turn > PATIENCE
        self.must_fight = stalled and scoring.score(settings, view).winner != side
        self.may_wait = bool(mission.every(Length)) or not view.first_loss

    def start(self, piece: Piece, goal: Point) -> Point:
        """Where a unit's way to a goal is measured from."""
        start = piece.at
        for way in piece.unit.entry:
            edge = places.nearest_way(self.mission, way, piece.unit.side, self.view.map, goal)
            start = edge if math.dist(edge, goal) < math.dist(start, goal) else start
        return start

    def nearest(self, at: Point) -> float:
        """How far it is to the nearest enemy."""
        return min([math.dist(at, foe.at) for foe in self.foes], default=math.inf)

    def target(self, piece: Piece, at: Point) -> Piece | None:
        """An enemy that a unit could shoot from a spot."""
        for foe in self.foes:
            if math.dist(at, foe.at) <= piece.gun and stand_in.sees(self.model, self.view, at, foe.at):
                return foe
        return None


def _profile(mission: Mission, view: Battle, unit: Troop) -> tuple[float, ...]:
    """A unit's radius, walk, run and gun range, and the strength of each of its models."""
    model = mission.model
    dice = (unit.shots_each or model.shots_each) + (unit.blows_each or model.blows_each) / 3
    deadly = dice * (unit.hits_on or model.hits_on) / (10 - (unit.saves_on or model.saves_on))
    return (
        unit.radius,
        *stand_in.paces(mission, view, unit),
        stand_in.gun_range(model, unit),
        math.sqrt(deadly),
    )


def moves_left(mission: Mission, view: Battle) -> tuple[int, int, int]:
    """With this turn's: the moves that are sure, those that dice may add, and those before the next count."""
    return mission.kept(("moves", view.turn), lambda: _moves(mission, max(1, view.turn)))


def _moves(mission: Mission, turn: int) -> tuple[int, int, int]:
    last = max(
        turn, mission.length.turns if mission.every(Length) else min(turn + HORIZON - 1, mission.last_turn)
    )
    scores = [block for block in mission.every(Timed) if block.topic == "Score" and block.when in EACH_TURN]
    counts = (
        each
        for each in range(turn, last)
        if any(block.in_turn(each + (block.when in (TURN_START, OWN_START))) for block in scores)
    )
    return last - turn + 1, mission.last_turn - last, next(counts, last) - turn + 1

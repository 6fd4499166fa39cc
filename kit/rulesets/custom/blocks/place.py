"""Objectives that the players place in turn, under limits."""

import math
from collections.abc import Iterable, Iterator, Mapping
from random import Random
from typing import Any, NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from kit.core import words
from kit.core.errors import KitError
from kit.display.prompts import Choice, Preview, Prompt, Spot
from kit.display.scene import Handle, Shape
from kit.rules.actions import EITHER, Move
from kit.rules.dice import NOBODY, Dice, d
from kit.rules.geometry import SLACK, Point
from kit.rules.scatter import Floats
from kit.rulesets.custom.blocks.terrain import impassable, near_impassable
from kit.rulesets.custom.blocks.turns import set_up_order
from kit.rulesets.custom.parts import places
from kit.rulesets.custom.parts.block import BOTH, Fault, Plan, Ref, acts, mission_of
from kit.rulesets.custom.parts.header import EDGES
from kit.rulesets.custom.parts.objectives import Objectives
from kit.rulesets.custom.parts.slots import Word, choice, flag, length, reference, whole
from kit.rulesets.custom.state import Battle, Marker

_DICE = {"none": 0, "D3": 3, "D6": 6}
_TRIES = 12
_LOOKS, _LOOKS_ALONE = 6, 30  # the spots that a computer player compares


class _Limit(NamedTuple):
    shape: BaseGeometry
    least: float
    called: str


def _placer(settings: Any, state: Battle, args: object) -> str:
    return state.to_place[0][1] if state.to_place else EITHER


def _next(mission: Plan, state: Battle) -> tuple["Placed", str]:
    if not state.to_place:
        raise KitError("No objective is waiting to be placed.")
    rule, side = state.to_place[0]
    return next(block for block in mission.every(Placed) if mission.rule(block) == rule), side


@acts(_placer)
def place_objective(state: Battle, ref: Ref, to: Point) -> Battle:
    """Put the next objective down."""
    mission = mission_of(ref)
    block, ref.side = _next(mission, state)
    if not places.holds(places.ground(mission, "table", ""), to):
        raise KitError(f"{words.place(to)} is off the table.")
    if breach := block.breach(mission, state, ref.side, to):
        ref.require(False, breach, mission.rule(block))
    state = block.put(mission, state, ref.side, to)
    told = f"{words.capital(mission.called(ref.side))} places {state.markers[-1].name} at {words.place(to)}."
    ref.say(told, mission.rule(block))
    return state


class Placed(Objectives):
    """Objectives that are put down before deployment. One that no legal spot is left for is left out."""

    kind, heading, rank, most = "place", "Placed objectives", 2, 6
    asked_as = "place objectives, put markers, how far apart"
    actions = (place_objective,)
    side: Word = reference("Who places them", "side", BOTH, {BOTH: "the sides"})
    count: int = whole("How many in all", 0, 12, 2)
    plus: str = choice("Plus a roll", {name: name for name in _DICE})
    owned: bool = flag("Each belongs to the side that places it")
    zone: Word = reference("In", "place", "table")
    from_edges: float = length("From the edges")
    from_centre: float = length("From the centre")
    apart: float = length("From other objectives")
    clear_by: float = length("Clear of a place by")
    clear_of: Word = reference("That place", "place", "own edge")
    one_per_quarter: bool = flag("No two in one quarter")

    def wording(self, mission: Plan) -> str:
        one = self.count == 1 and self.plus == "none"
        many = "[{plus} + ]{count} " + ("objective" if one else "objectives")
        told = f"{{side}} {'take turns to place' if self.side == BOTH else 'places'} {many}, “{{name}}”"
        limits = {
            "zone": "in {zone}",
            "from_edges": "at least {from_edges} from the edges",
            "from_centre": "at least {from_centre} from the centre",
            "apart": "at least {apart} from any other objective",
            "clear_by": "at least {clear_by} from {clear_of}",
            "one_per_quarter": "in a quarter of its own",
        }
        used = [limit for name, limit in limits.items() if self.is_set(name)]
        told += f". Each goes {words.listed(used)}." if used else "."
        return told + (" It belongs to the side that placed it." if self.owned else "")

    def idle(self, mission: Plan) -> Iterable[str]:
        return () if self.clear_by else ("clear_of",)

    def owners(self, mission: Plan) -> tuple[str, ...]:
        return mission.each(self.side) if self.owned else ("",)

    def most_made(self, mission: Plan) -> int:
        return self.count + _DICE[self.plus]

    def rolls_first(self, mission: Plan) -> bool:
        return self.plus != "none"

    def rolled_count(self, dice: Dice) -> int:
        if self.plus == "none":
            return self.count
        return self.count + dice.roll(
            d(_DICE[self.plus]), 1, "How many objectives", kind="Objectives", by=NOBODY
        )

    def queued(self, mission: Plan, state: Battle, count: int) -> Battle:
        order = set_up_order(mission, state.first) if self.side == BOTH else (self.side,)
        queue = [(mission.rule(self), order[n % len(order)]) for n in range(count)]
        return state.but(to_place=(*state.to_place, *queue))

    def set_up(self, mission: Plan, state: Battle, ref: Ref) -> Battle:
        count = self.rolled_count(ref.dice)
        if self.rolls_first(mission):
            ref.say(f"{words.count(count, 'objective')} will be placed.", mission.rule(self))
        return self.queued(mission, state, count)

    def put(self, mission: Plan, state: Battle, side: str, at: Point) -> Battle:
        owner = side if self.owned else ""
        named = self.owned and self.side == BOTH
        name = f"{side.title()} {self.name.lower()}" if named else self.name
        marker = Marker.of(name=name, group=self.name, at=at, owner=owner)
        return self.added(state, marker, self.most_made(mission) <= 1 + named).but(
            to_place=state.to_place[1:]
        )

    def _limits(self, mission: Plan, side: str, map_: str) -> list[_Limit]:
        names = mission.names("place")
        kept_from = (
            ("any edge", self.from_edges),
            ("centre", self.from_centre),
            (self.clear_of, self.clear_by),
        )
        called = {**names, "any edge": "the edge"}
        found = (
            _Limit(places.ground(mission, p, side, map_), least, called[p]) for p, least in kept_from if least
        )
        return [limit for limit in found if not limit.shape.is_empty]

    def _quarters_taken(self, mission: Plan, state: Battle) -> list[BaseGeometry]:
        mine = [m.at for m in state.markers if m.group == self.name and m.at != mission.centre]
        quarters = (
            places.ground(mission, quarter, "") for quarter in places.QUARTERS if self.one_per_quarter
        )
        return [quarter for quarter in quarters if any(places.holds(quarter, at) for at in mine)]

    def breach(self, mission: Plan, state: Battle, side: str, at: Point) -> str:
        """Why an objective may not go there, if it may not."""
        if not places.holds(places.ground(mission, self.zone, side, state.map), at):
            return f"{words.place(at)} is not in {mission.names('place')[self.zone]}."
        spot, limits = shapely.points(at), self._limits(mission, side, state.map)
        gaps = [(float(shapely.distance(shape, spot)), least, called) for shape, least, called in limits]
        gaps += [(math.dist(marker.at, at), self.apart, marker.name) for marker in state.markers]
        for away, least, called in gaps:
            if away < least - SLACK:
                shown = mission.measured(min(away, least - 0.1))
                return f"That is {shown} from {called}: it must be at least {mission.measured(least)}."
        if any(places.holds(quarter, at) for quarter in self._quarters_taken(mission, state)):
            return "That quarter has one already."
        return (
            "That ground is impassable."
            if near_impassable(mission, at, at) and places.holds(impassable(mission), at)
            else ""
        )

    def spots(self, mission: Plan, state: Battle, side: str) -> Floats:
        """The spots of the table's grid at which there is no breach."""

        def fixed() -> Floats:
            spots = places.grid(mission)
            spots = spots[shapely.intersects_xy(places.ground(mission, self.zone, side, state.map), spots)]
            spots = spots[~shapely.intersects_xy(impassable(mission), spots)]
            for shape, least, _ in self._limits(mission, side, state.map):
                spots = spots[shapely.distance(shape, shapely.points(spots)) >= least - SLACK]
            return spots

        spots = mission.kept(("spots", id(self), side, state.map), fixed)
        flat, free = places.flattened(spots), np.ones(len(spots), bool)
        for marker in state.markers if self.apart else ():
            free &= abs(flat - complex(*marker.at)) >= self.apart - SLACK
        for left, bottom, right, top in (quarter.bounds for quarter in self._quarters_taken(mission, state)):
            free &= (flat.real < left) | (flat.real > right) | (flat.imag < bottom) | (flat.imag > top)
        found: Floats = spots.compress(free, axis=0)
        return found

    def _is_next(self, mission: Plan, state: Battle) -> bool:
        return bool(state.to_place) and state.to_place[0][0] == mission.rule(self)

    def waits_for(self, mission: Plan, state: Battle) -> tuple[str, ...]:
        return (state.to_place[0][1],) if self._is_next(mission, state) else ()

    def settle(self, mission: Plan, state: Battle, ref: Ref) -> Battle:
        while self._is_next(mission, state) and not len(self.spots(mission, state, state.to_place[0][1])):
            ref.say(f"No legal spot is left for the next {self.name}, so it is left out.", mission.rule(self))
            state = state.but(to_place=state.to_place[1:])
        return state

    def choose(self, mission: Plan, view: Battle, side: str, rng: Random) -> Move:
        """Of a few legal spots, the nearest to its own edge. A side that places them all keeps them together."""
        spots, alone = self.spots(mission, view, side), self.side != BOTH
        home = places.middle_of(mission, "own edge", side, view.map)
        near = [home, *(marker.at for marker in view.markers if alone and marker.group == self.name)]

        def cost(at: Point) -> float:
            back = math.dist(at, places.nearest_way(mission, "own edge", side, view.map, at))
            return back + sum(math.dist(at, other) for other in near) * (1 if alone else 0.2)

        few = spots[[rng.randrange(len(spots)) for _ in range(_LOOKS_ALONE if alone else _LOOKS)]].tolist()
        return Move(place_objective, to=min(((x, y) for x, y in few), key=cost))

    def choices(self, mission: Plan, view: Battle, side: str) -> list[Move]:
        """The legal spots that are nearest to the centre, and to the middle of each edge."""
        spots = self.spots(mission, view, side)
        marks = (places.middle_of(mission, f"{edge} edge", side, view.map) for edge in EDGES)
        found = (spots[np.hypot(*(spots - at).T).argmin()].tolist() for at in (mission.centre, *marks))
        return [Move(place_objective, to=to) for to in dict.fromkeys((x, y) for x, y in found)]

    def suggested(self, mission: Plan, view: Battle, side: str) -> Point:
        spots = self.spots(mission, view, side)
        at: Point = (
            self.choose(mission, view, side, Random(len(view.markers))).args["to"]
            if len(spots)
            else mission.centre
        )
        return at

    def prompt(self, mission: Plan, view: Battle, side: str) -> Prompt:
        told = (
            f"{words.capital(mission.called(side))}: drag the ring to a shaded spot for the next objective."
        )
        spot = Spot(
            "to", f"Its place, in {mission.header.measure}", self.suggested(mission, view, side), True
        )
        place = Choice("Place it here", "place_objective", main=True)

        def preview(answers: Mapping[str, Any]) -> Preview:
            return Preview(self.breach(mission, view, side, answers["to"]))

        return Prompt(told, mission.rule(self), (place,), (spot,), preview=preview, for_side=side)

    def faults(self, mission: Plan) -> Iterable[Fault]:
        if not self.most_made(mission):
            yield Fault("It places no objectives.", "count")
        for map_ in places.maps(mission):
            best = 0
            for attempt in range(_TRIES):
                best = max(best, self._fitted(mission, map_, attempt))
                if best == self.most_made(mission):
                    break
            else:
                room = f"the kit finds room for only {best} of {self.most_made(mission)}"
                told = room if best else "no spot keeps to all its limits"
                yield Fault(
                    f"It cannot be placed{f' on {map_}' if map_ else ''}: {told}.",
                    "apart" if best else "zone",
                )
                return

    def _fitted(self, mission: Plan, map_: str, attempt: int) -> int:
        """How many of its objectives one try at packing them finds room for, after those that come before."""
        state, rng = Battle(map=map_, first=mission.sides[0]), Random(attempt)
        for block in mission.every(Objectives):
            state = block.lay_out(mission, state)
        for block in mission.every(Placed):
            state, before = block.queued(mission, state, block.most_made(mission)), len(state.markers)
            for _, side in state.to_place:
                if len(spots := block.spots(mission, state, side)):
                    outermost = np.hypot(*(spots - mission.centre).T).argmax()
                    x, y = spots[
                        [0, outermost][attempt] if attempt < 2 else rng.randrange(len(spots))
                    ].tolist()
                    state = block.put(mission, state, side, (x, y))
            if block is self:
                break
            state = state.but(to_place=())
        return len(state.markers) - before

    def draw(self, mission: Plan, state: Battle) -> Iterator[Shape | Handle]:
        if self._is_next(mission, state):
            side = state.to_place[0][1]
            barred = [limit.shape.buffer(limit.least) for limit in self._limits(mission, side, state.map)]
            barred += [shapely.Point(marker.at).buffer(self.apart) for marker in state.markers]
            taken = shapely.union_all([*barred, *self._quarters_taken(mission, state), impassable(mission)])
            allowed = places.ground(mission, self.zone, side, state.map).difference(taken)
            yield from places.drawn(allowed, "field", side)
        yield from super().draw(mission, state)

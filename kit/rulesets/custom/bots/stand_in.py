"""The kit's model of moving and shooting, for a mission's computer games.

Each side moves all its units. Then every unit that did not run shoots. If the sides share a turn, a die says who
moves first, and both shoot at once.
"""

import math

import shapely

from kit.bots import firefight
from kit.bots.firefight import MODEL
from kit.core import words
from kit.core.errors import KitError
from kit.rules import forces
from kit.rules.actions import named_side
from kit.rules.dice import D6, NOBODY
from kit.rules.geometry import SLACK, Point
from kit.rulesets.custom.blocks import carry
from kit.rulesets.custom.blocks.terrain import impassable
from kit.rulesets.custom.mission import Mission
from kit.rulesets.custom.parts import places
from kit.rulesets.custom.parts.block import Block, acts
from kit.rulesets.custom.rules import battle, turns
from kit.rulesets.custom.rules.combat import MissionCombat
from kit.rulesets.custom.settings import Ref
from kit.rulesets.custom.state import Battle, Troop, view


def walk(mission: Mission, state: Battle, unit: Troop) -> float:
    return min(mission.model.unit_move * unit.speed, carry.limit(mission, state, unit))


def run(mission: Mission, state: Battle, unit: Troop) -> float:
    return min(walk(mission, state, unit) * mission.model.run_moves, carry.limit(mission, state, unit))


def crosses(mission: Mission, start: Point, end: Point) -> bool:
    """Whether the straight way goes into impassable ground."""
    blocked = impassable(mission)
    if blocked.is_empty or places.holds(blocked, start):
        return False
    return bool(blocked.intersects(shapely.LineString([start, end])))


def distance_moved(mission: Mission, state: Battle, unit: Troop, to: Point) -> float:
    """A unit that has just arrived may measure from anywhere on its way on."""
    ways = (places.way_on(mission, way, unit.side, state.map) for way in unit.entry)
    return min([math.dist(unit.centre, to), *(way.distance(shapely.Point(to)) for way in ways)])


def _save(mission: Mission, state: Battle, unit: Troop) -> int:
    sheltering = (
        piece for piece in state.terrain if piece.cover and 2 * piece.holds(unit.models) > len(unit.models)
    )
    return mission.model.saves_on + max((piece.cover for piece in sheltering), default=0)


def _prized(mission: Mission, state: Battle, side: str) -> set[str]:
    """The enemies that a side shoots first: those that carry objectives, or that are worth more than others."""
    seen = view(state, side)
    wants = (want for block in mission.having(Block.wants) for want in block.wants(mission, seen, side))
    tags = mission.kept(
        ("prized", side), lambda: [w.tag for w in wants if w.do == "attack" and w.tag != "any"]
    )
    return {m.carrier for m in state.markers} | {u.name for u in state.units for tag in tags if u.has(tag)}


def _shooting(state: Battle, ref: Ref, sides: tuple[str, ...]) -> Battle:
    mission, model = ref.settings.mission, ref.settings.mission.model
    standing = [(unit, unit.centre) for unit in state.standing()]
    lost = {unit.name: 0 for unit, _ in standing}
    for side in sides:
        prized = _prized(mission, state, side)
        for firer, at in standing:
            if firer.side != side or firer.pace == "ran":
                continue
            enemies = [
                (unit.name not in prized, away, unit.name, unit)
                for unit, centre in standing
                if unit.side != side and lost[unit.name] < len(unit.models)
                if (away := math.dist(at, centre)) <= model.gun_range + SLACK
            ]
            if enemies:
                target, shots = min(enemies)[-1], len(firer.models) * model.shots_each
                save = _save(mission, state, target)
                lost[target.name] += firefight.volley(ref, firer, target, shots, model.hits_on, save)[1]
    for unit, _ in standing:
        if lost[unit.name]:
            state = forces.lose(state, ref, unit.name, min(lost[unit.name], len(unit.models)))
    return state


class StandIn(MissionCombat):
    def begin_go(self, state: Battle, ref: Ref) -> Battle:
        if state.playing:
            return state
        mission = ref.settings.mission
        first = mission.sides[ref.dice.roll(D6, 1, "Who moves first", "Rolls to move first", NOBODY) > 3]
        ref.say(f"{words.capital(mission.called(first))} moves first this turn.", MODEL)
        return state.but(goes=(first, mission.enemy(first)))

    def moved(self, state: Battle, ref: Ref, before: Troop, after: Troop) -> Troop:
        mission, name = ref.settings.mission, before.name
        going = state.phase == "play" and turns.mover(mission, state) == before.side
        ref.require(going, f"It is not {name}'s go.", MODEL)
        ref.require(before.pace == "still", f"{name} has moved this turn.", MODEL)
        length, most = distance_moved(mission, state, before, after.centre), run(mission, state, before)
        if length > most + SLACK:
            ref.require(
                False,
                f"{name} can run {mission.measured(most)}, and that is {mission.measured(length)}.",
                MODEL,
            )
        if not before.entry and crosses(mission, before.centre, after.centre):
            ref.require(False, f"{name} cannot cross impassable ground.", MODEL)
        return after.but(pace="walked" if length <= walk(mission, state, before) + SLACK else "ran")

    def end_go(self, state: Battle, ref: Ref) -> tuple[Battle, bool]:
        mission = ref.settings.mission
        if state.playing:
            return _shooting(state, ref, (state.playing,)), True
        if left := (state.goes or (state.first, mission.enemy(state.first)))[1:]:
            return state.but(goes=left, marched=False), False
        return _shooting(state, ref, mission.sides), True


@acts(named_side)
def march(state: Battle, ref: Ref, side: str, to: dict[str, Point]) -> Battle:
    """Move several of a side's units, in order."""
    firefight.require_model(state, ref)
    turns.require_phase(state, "play", "Units move during a turn.")
    for name, at in to.items():
        if state.unit(name).side != side:
            raise KitError(f"{name} is on the other side.")
        state = battle.moved(state, ref, name, at)
    if not to:
        ref.say("No unit moves.", MODEL)
    return state.but(marched=True)

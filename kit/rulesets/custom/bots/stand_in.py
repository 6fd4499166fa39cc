"""The kit's model of moving and fighting, for a mission's computer games.

Each side moves all its units, and those that did not run may assault. Then the rest of those shoot. If the sides
share a turn, a die says who moves first, and both shoot at once.
"""

import math

import shapely

from kit.bots import assault as melee
from kit.bots import firefight, ground
from kit.bots.assault import Fighter
from kit.bots.firefight import MODEL
from kit.core import words
from kit.core.caching import by_identities
from kit.core.errors import KitError
from kit.rules import forces
from kit.rules.actions import named_side, unit_owner
from kit.rules.dice import D6, NOBODY
from kit.rules.geometry import SLACK, Point
from kit.rules.plane import circle
from kit.rulesets.custom.blocks import carry
from kit.rulesets.custom.blocks.model import Model
from kit.rulesets.custom.blocks.terrain import impassable, near_impassable
from kit.rulesets.custom.mission import Mission
from kit.rulesets.custom.parts import places
from kit.rulesets.custom.parts.block import Block, acts
from kit.rulesets.custom.rules import battle, turns
from kit.rulesets.custom.rules.combat import MissionCombat
from kit.rulesets.custom.settings import Ref
from kit.rulesets.custom.state import Battle, Troop, view

cover = by_identities(ground.cover)


def paces(mission: Mission, state: Battle, unit: Troop) -> tuple[float, float]:
    """How far a unit can walk, and run."""
    model, most = mission.model, carry.limit(mission, state, unit)
    length = model.unit_move * unit.speed
    return min(length, most), min(length * model.run_moves, most)


def crosses(mission: Mission, start: Point, end: Point) -> bool:
    """Whether the straight way goes into impassable ground."""
    if not near_impassable(mission, start, end) or places.holds(blocked := impassable(mission), start):
        return False
    return bool(blocked.intersects(shapely.linestrings([start, end])))


def distance_moved(mission: Mission, state: Battle, unit: Troop, to: Point) -> float:
    """How much of its move the way takes. A unit that has just arrived may measure from its way on."""
    length = ground.going(state.terrain, unit.centre, to, mission.model.rough_going)
    for way in unit.entry:
        start = places.nearest_way(mission, way, unit.side, state.map, to)
        length = min(length, ground.going(state.terrain, start, to, mission.model.rough_going))
    return length


def gun_range(model: Model, unit: Troop) -> float:
    return unit.gun_range or model.gun_range


def shots(model: Model, unit: Troop) -> int:
    return len(unit.models) * (unit.shots_each or model.shots_each)


def fighter(model: Model, unit: Troop) -> Fighter:
    models = len(unit.models)
    blows = models * (unit.blows_each or model.blows_each)
    return Fighter(blows, unit.hits_on or model.hits_on, unit.saves_on or model.saves_on, models)


def save(model: Model, state: Battle, unit: Troop) -> int:
    """Its save against shooting, with its cover."""
    return (unit.saves_on or model.saves_on) + cover(state.terrain, unit.models)


def sees(model: Model, state: Battle, start: Point, end: Point) -> bool:
    return not (model.terrain_blocks and ground.screen(state.terrain, start, end))


def may_fight(unit: Troop) -> bool:
    return unit.pace in ("still", "walked")


def near_enemies(mission: Mission, state: Battle, side: str) -> list[tuple[Troop, Troop]]:
    """Each unit of a side that may still fight, with each enemy that may be within reach of an assault."""
    ours: list[tuple[Point, float, Troop]] = []
    theirs: list[tuple[Point, float, Troop]] = []
    for unit in state.standing() if mission.model.assault_range else ():
        if unit.side != side or may_fight(unit):
            at, spread = circle(unit.models)
            (ours if unit.side == side else theirs).append((at, spread + unit.radius, unit))
    reach = mission.model.assault_range + SLACK
    return [
        (unit, enemy) for a, r, unit in ours for b, s, enemy in theirs if math.dist(a, b) - r - s <= reach
    ]


def _prized(mission: Mission, state: Battle, side: str) -> set[str]:
    """The enemies that a side shoots first: those that carry objectives, or that are worth more than others."""

    def tags() -> list[str]:
        seen = view(state, side)
        wants = (want for block in mission.having(Block.wants) for want in block.wants(mission, seen, side))
        return [want.tag for want in wants if want.do == "attack" and want.tag != "any"]

    prized = {marker.carrier for marker in state.markers}
    for tag in mission.kept(("prized", side), tags):
        prized.update([unit.name for unit in state.units if unit.has(tag)])
    return prized


def _shooting(state: Battle, ref: Ref, sides: tuple[str, ...]) -> Battle:
    mission = ref.settings.mission
    model, standing = mission.model, [(unit, unit.centre) for unit in state.standing()]
    lost: dict[str, int] = {}
    for side in sides:
        prized = _prized(mission, state, side)
        enemies = [(unit.name not in prized, at, unit) for unit, at in standing if unit.side != side]
        for firer, at in standing:
            if firer.side != side or not may_fight(firer):
                continue
            reach = gun_range(model, firer) + SLACK
            in_range = [
                (plain, away, place, centre, unit)
                for place, (plain, centre, unit) in enumerate(enemies)
                if (away := math.dist(at, centre)) <= reach
            ]
            for _, _, _, centre, target in sorted(in_range):
                if lost.get(target.name, 0) < len(target.models) and sees(model, state, at, centre):
                    figures = shots(model, firer), firer.hits_on or model.hits_on, save(model, state, target)
                    failed = firefight.volley(ref, firer, target, *figures)[1]
                    lost[target.name] = lost.get(target.name, 0) + failed
                    break
    for unit, _ in standing:
        if lost.get(unit.name):
            state = forces.lose(state, ref, unit.name, min(lost[unit.name], len(unit.models)))
    return state


def _require_go(state: Battle, ref: Ref, unit: Troop) -> None:
    if state.phase != "play" or turns.mover(ref.settings.mission, state) != unit.side:
        ref.require(False, f"It is not {unit.name}'s go.", MODEL)


class StandIn(MissionCombat):
    def begin_go(self, state: Battle, ref: Ref) -> Battle:
        if state.playing:
            return state
        mission = ref.settings.mission
        first = mission.sides[ref.dice.roll(D6, 1, "Who moves first", "Rolls to move first", NOBODY) > 3]
        ref.say(f"{words.capital(mission.called(first))} moves first this turn.", MODEL)
        return state.but(goes=(first, mission.enemy(first)))

    def moved(self, state: Battle, ref: Ref, before: Troop, after: Troop, to: Point) -> Troop:
        mission, name = ref.settings.mission, before.name
        _require_go(state, ref, before)
        if before.pace != "still":
            ref.require(
                False, f"{name} has {'fought' if before.pace == 'fought' else 'moved'} this turn.", MODEL
            )
        walk, run = paces(mission, state, before)
        length = distance_moved(mission, state, before, to)
        if length > run + SLACK or (ref.logs and length > walk + SLACK):
            plain = distance_moved(mission, state.but(terrain=()), before, to)
            far = mission.measured(length) + (", counting the rough ground" if length > plain + SLACK else "")
            ref.require(
                length <= run + SLACK, f"{name} can run {mission.measured(run)}, and that is {far}.", MODEL
            )
            if plain <= walk + SLACK:
                ref.say(f"{name} has to run: that is {far}.", MODEL)
        if not before.entry and crosses(mission, before.centre, to):
            ref.require(False, f"{name} cannot cross impassable ground.", MODEL)
        return after.but(pace="walked" if length <= walk + SLACK else "ran")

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


@acts(unit_owner())
def assault(state: Battle, ref: Ref, unit: str, target: str) -> Battle:
    """A unit that has not run fights a near enemy, in place of shooting."""
    firefight.require_model(state, ref)
    mission, ours, theirs = ref.settings.mission, *(forces.standing(state.unit(n)) for n in (unit, target))
    model, ref.side = mission.model, ours.side
    _require_go(state, ref, ours)
    ref.require(may_fight(ours), f"{unit} has {'run' if ours.pace == 'ran' else 'fought'} this turn.", MODEL)
    firefight.require_enemy(ref, ours, theirs)
    ref.require(bool(model.assault_range), "Assaults are turned off.", MODEL)
    if not melee.in_range(ours, theirs, model.assault_range):
        away, reach = map(mission.measured, (melee.gap(ours, theirs), model.assault_range))
        ref.require(False, f"{target} is {away} away, and an assault reaches {reach}.", MODEL)
    losses = melee.fight(ref, ours, fighter(model, ours), theirs, fighter(model, theirs))
    state = state.with_unit(ours.but(pace="fought"))
    for name, lost in zip((unit, target), losses, strict=True):
        state = forces.lose(state, ref, name, lost) if lost else state
    ref.side = ours.side
    return state

"""The kit's model of a firefight, fitted to player turns. It is only for computer games."""

import math
from itertools import repeat
from operator import attrgetter

from kit.bots import assault as melee
from kit.bots import firefight, ground
from kit.bots.firefight import MODEL
from kit.core import words
from kit.core.caching import by_identities
from kit.rules import forces, geometry
from kit.rules.actions import owned_by, unit_owner
from kit.rules.geometry import SLACK, Point, within
from kit.rules.plane import circle
from kit.rules.position import Terrain
from kit.rulesets.evacuation.bots import profiles
from kit.rulesets.evacuation.rules import attacks, measuring, turns
from kit.rulesets.evacuation.rules.combat import EvacuationCombat
from kit.rulesets.evacuation.settings import Edge, EvacuationSettings, Ref
from kit.rulesets.evacuation.state import Evacuation, Squad

KEEP_OFF = 1.0  # inches from an enemy's base
WIDEST_RADIUS = 4  # inches: no base is larger
_PLACED, _SHOT, _FIRED, _CHARGED = map(attrgetter, ("placed", "shot", "fired", "charged"))
cover = by_identities(ground.cover)


def run(settings: EvacuationSettings, unit: Squad) -> float:
    """How far a unit goes with a move and a run together."""
    return min(unit.move * settings.run_moves, unit.move + settings.run)


def slowed(settings: EvacuationSettings, unit: Squad) -> float:
    """How many times over rough ground counts for a unit."""
    return 1 if unit.move_through_cover else settings.rough_going


def length_of(settings: EvacuationSettings, state: Evacuation, before: Squad, after: Squad) -> float:
    """How much of a move it takes, with rough ground counted. A reserve's is measured from its edge."""
    end, slow = after.centre, slowed(settings, before)
    if not (edge := state.entry_edge(before)):
        return ground.going(state.terrain, before.centre, end, slow)
    near, far = measuring.span_from_edge(settings, edge, after)
    start = measuring.on_edge(settings, edge, end)
    return far + ground.going(state.terrain, start, end, slow) - math.dist(start, end) if near > SLACK else 0


def furthest_in(
    settings: EvacuationSettings,
    terrain: tuple[Terrain, ...],
    unit: Squad,
    edge: Edge,
    at: Point,
    length: float,
) -> Point:
    """How far in from its edge, level with `at`, a reserve's centre gets with a move of `length`."""
    start, bearing = measuring.on_edge(settings, edge, at), measuring.INWARD[edge]
    touching = unit.moved(forces.room_for(settings, unit, start))
    least = math.dist(touching.centre, measuring.on_edge(settings, edge, touching.centre))
    ahead = measuring.span_from_edge(settings, edge, touching)[1] - least
    goal, allowance = geometry.towards(start, bearing, 1), max(0, length - ahead - 1e-3)
    inward = ground.reach(terrain, start, goal, allowance, slowed(settings, unit))
    return geometry.towards(start, bearing, max(least, inward))


def runs(settings: EvacuationSettings, state: Evacuation, before: Squad, after: Squad) -> bool:
    return length_of(settings, state, before, after) > before.move + SLACK


def shooting_has_begun(state: Evacuation) -> bool:
    units = state.units
    return state.moves_done or any(map(_SHOT, units)) or any(map(_FIRED, units)) or any(map(_CHARGED, units))


def charging_has_begun(state: Evacuation) -> bool:
    return any(map(_CHARGED, state.units))


def _crosses(start: Point, end: Point, others: tuple[Point, ...], room: float) -> bool:
    """Whether a straight move draws nearer than `room` to any of the others."""
    (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
    square = dx * dx + dy * dy
    for u, v in others:
        if (ahead := (u - x) * dx + (v - y) * dy) > 0:
            share = min(1, ahead / square)
            if math.hypot(x + share * dx - u, y + share * dy - v) < room:
                return True
    return False


def in_the_way(state: Evacuation, unit: Squad, to: Point) -> Squad | None:
    """A unit that it would end on, or an enemy that it would pass through or end next to."""
    (x, y), spread = circle(unit.models)
    start = to if state.entry_edge(unit) else (x, y)  # a reserve comes on anywhere along its edge
    middle, radius = ((start[0] + to[0]) / 2, (start[1] + to[1]) / 2), unit.radius
    sweep, name, dist = math.dist(start, to) / 2, unit.name, math.dist
    beyond = sweep + spread + radius + KEEP_OFF + WIDEST_RADIUS
    for other in filter(_PLACED, state.units):
        if not (models := other.models):
            continue
        at, reach = circle(models)
        if (off := dist(at, middle) - reach) > beyond or other.name == name:
            continue
        enemy = other.side != unit.side
        room = radius + other.radius + KEEP_OFF * enemy
        if dist(at, to) < reach + spread + room:
            dx, dy, least, near = to[0] - x, to[1] - y, room - SLACK, reach + room
            for u, v in unit.models:
                if dist(end := (u + dx, v + dy), at) < near and min(map(dist, repeat(end), models)) < least:
                    return other
        if enemy and off < sweep + room and _crosses(start, to, models, room):
            return other
    return None


def may_shoot(unit: Squad) -> bool:
    """Whether a unit still has its one shot of the turn, at a unit or at the pad."""
    return not (unit.ran or unit.shot or unit.fired)


def targets(settings: EvacuationSettings, state: Evacuation, unit: Squad) -> list[Squad]:
    """The enemies that a unit has in range and in sight, nearest first."""
    return firefight.targets(settings, state, unit.side, unit.centre, profiles.gun_range(settings, unit))


def shots_at(
    settings: EvacuationSettings, state: Evacuation, unit: Squad, enemy: Squad
) -> tuple[int, profiles.Rolls]:
    """How many shots a unit has at an enemy, and what they need."""
    away, bands = math.dist(unit.centre, enemy.centre), profiles.shots_by_range(settings, unit)
    shots = next((shots for reach, shots in bands if within(away, reach)), bands[-1][1])
    target = profiles.profile(settings, enemy)
    return shots, profiles.rolls(target, unit.skill, cover(state.terrain, enemy.models))


def may_assault(settings: EvacuationSettings, state: Evacuation, unit: Squad, enemy: Squad) -> bool:
    """Whether a unit that still has its shot could assault this enemy instead."""
    return unit.arrived != state.turn and melee.in_range(unit, enemy, settings.assault_range)


def fighters(settings: EvacuationSettings, unit: Squad, enemy: Squad) -> tuple[melee.Fighter, melee.Fighter]:
    return profiles.fighter(settings, unit, enemy), profiles.fighter(settings, enemy, unit)


def hides_pad(settings: EvacuationSettings, terrain: tuple[Terrain, ...], at: Point) -> Terrain | None:
    """A piece between a unit's centre and the nearest point of the pad."""
    return firefight.screen(settings, terrain, at, measuring.rim(settings, at))


def may_fire_at_pad(settings: EvacuationSettings, state: Evacuation, unit: Squad) -> bool:
    """Whether a unit that still has its shot could fire its listed weapon at the pad."""
    if not unit.gun or attacks.aim(settings, unit, snap=unit.snaps)[1]:
        return False
    return not hides_pad(settings, state.terrain, unit.centre)


def may_charge(settings: EvacuationSettings, state: Evacuation, unit: Squad) -> bool:
    """Whether a unit is free to charge the pad, is near enough, and has a clear way."""
    if unit.ran or unit.shot or not attacks.may_plant(settings, unit, state.turn):
        return False
    if not within(away := measuring.range_to_pad(settings, unit), attacks.LONGEST_CHARGE):
        return False
    return not away or not in_the_way(state, unit, attacks.charge_ends(settings, unit, away))


def _require_turn(state: Evacuation, ref: Ref, unit: Squad) -> None:
    turns.require_reserves_done(state, ref)
    ref.side = unit.side
    if unit.side != state.playing:
        ref.require(False, f"{unit.name} must wait for the {unit.side}'s turn.", MODEL)


def _in_battle(state: Evacuation) -> Evacuation:
    return state if state.phase == "battle" else state.but(phase="battle")


class StandIn(EvacuationCombat):
    """The kit's model, which refuses whatever it cannot measure or does not allow."""

    def moved(self, state: Evacuation, ref: Ref, before: Squad, after: Squad, whole: bool) -> Squad:
        """The unit after its one move of the turn. Further than its Move is a run."""
        _require_turn(state, ref, before)
        ref.require(whole, "Against the computer, a unit moves as a whole.", MODEL)
        ref.require(not before.has_moved, f"{before.name} has moved this turn.", MODEL)
        ref.require(not shooting_has_begun(state), "Moving is over once the shooting has begun.", MODEL)
        length = length_of(ref.settings, state, before, after)
        if length > (most := run(ref.settings, before)) + SLACK:
            why = f"{before.name} can go {words.inches(most)} with a run, and that is {words.inches(length)}."
            if length > length_of(ref.settings, state.but(terrain=()), before, after) + SLACK:
                why = f"{why[:-1]}, as rough ground counts {ref.settings.rough_going:g} times over."
            ref.require(False, why, MODEL)
        self.require_clear(state, ref, before, after.centre)
        return after.but(ran=True) if length > before.move + SLACK else after

    def check_room(self, state: Evacuation, ref: Ref, unit: Squad) -> None:
        """Do nothing: `moved` has made a stricter check."""

    def accept_report(self, ref: Ref) -> None:
        why = "Against the computer, a unit has only its listed weapons, and the kit measures."
        ref.require(False, why, MODEL)

    def must_snap(self, unit: Squad) -> bool:
        return unit.snaps

    def require_shot(self, state: Evacuation, ref: Ref, unit: Squad) -> None:
        if not may_shoot(unit):
            ref.require(
                False, f"{unit.name} has {'run' if unit.ran else 'shot or assaulted'} this turn.", MODEL
            )
        ref.require(not charging_has_begun(state), "Shooting is over once a unit has charged.", MODEL)

    def require_sight(self, state: Evacuation, ref: Ref, unit: Squad) -> None:
        if piece := hides_pad(ref.settings, state.terrain, unit.centre):
            ref.require(False, f"{piece.name} hides the pad from {unit.name}.", MODEL)

    def require_charge(self, ref: Ref, unit: Squad) -> None:
        why = f"{unit.name} has {'run' if unit.ran else 'attacked a unit'}, so it cannot charge the pad."
        ref.require(not (unit.ran or unit.shot), why, MODEL)

    def require_clear(self, state: Evacuation, ref: Ref, unit: Squad, to: Point) -> None:
        if other := in_the_way(state, unit, to):
            why = "Units cannot end on one another"
            if other.side != unit.side:
                why = f"A unit moves in a straight line, and keeps {words.inches(KEEP_OFF)} from the enemy"
            ref.require(False, f"{other.name} is in the way of {unit.name}. {why}.", MODEL)


STAND_IN = StandIn()


@owned_by(turns.player)
def finish_moving(state: Evacuation, ref: Ref) -> Evacuation:
    """Go on from this player's moves to their shots."""
    firefight.require_model(state, ref)
    turns.require_reserves_done(state, ref)
    ref.side = state.playing
    ref.require(not shooting_has_begun(state), "The shooting has already begun.", MODEL)
    ref.say(f"The {state.playing} has finished moving.", MODEL)
    return state.but(moves_done=True, phase="battle")


def _wounded(state: Evacuation, ref: Ref, unit: Squad, taken: int) -> Evacuation:
    """The state after a unit takes wounds. A model falls when it has had its share."""
    if not taken:
        return state
    each, side = profiles.profile(ref.settings, unit).wounds, ref.side
    wounds = unit.wounds % each + taken
    lost = min(len(unit.models), int(wounds / each + geometry.HAIR))
    spare = 0 if within(wounds, lost * each) or lost == len(unit.models) else wounds - lost * each
    if spare != unit.wounds:
        state = state.with_unit(unit.but(wounds=spare))
    if lost:
        state = forces.lose(state, ref, unit.name, lost)
    elif ref.logs:
        ref.say(f"{unit.name} takes {words.count(taken, 'wound')}, and loses no model.", MODEL)
    ref.side = side
    return state


def _opponents(state: Evacuation, ref: Ref, unit: str, target: str) -> tuple[Squad, Squad]:
    """A unit that may use its shot now, and the unit that it would use it on."""
    own, enemy = state.unit(unit), state.unit(target)
    firefight.require_model(state, ref)
    own, enemy = forces.standing(own), forces.standing(enemy)
    _require_turn(state, ref, own)
    STAND_IN.require_shot(state, ref, own)
    return own, enemy


@owned_by(unit_owner())
def open_fire(state: Evacuation, ref: Ref, unit: str, target: str) -> Evacuation:
    """Shoot at an enemy unit. Each failed save is a wound."""
    firer, enemy = _opponents(state, ref, unit, target)
    firefight.require_target(ref, firer, enemy, state.terrain, profiles.gun_range(ref.settings, firer))
    shots, rolls = shots_at(ref.settings, state, firer, enemy)
    _, failed = firefight.volley(ref, firer, enemy, shots, *rolls)
    return _wounded(_in_battle(state).with_unit(firer.but(shot=True)), ref, enemy, failed)


@owned_by(unit_owner())
def assault(state: Evacuation, ref: Ref, unit: str, target: str) -> Evacuation:
    """Fight a near enemy hand to hand, in place of shooting."""
    own, enemy = _opponents(state, ref, unit, target)
    ref.require(own.arrived != state.turn, f"{own.name} arrived this turn, so it cannot assault.", MODEL)
    melee.require_target(ref, own, enemy, ref.settings.assault_range)
    us, them = fighters(ref.settings, own, enemy)
    mine, theirs = melee.fight(ref, own, us, enemy, them)
    own = own.but(shot=True)
    return _wounded(_wounded(_in_battle(state).with_unit(own), ref, enemy, theirs), ref, own, mine)

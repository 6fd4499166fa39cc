"""The kit's model of a firefight, fitted to player turns. It is only for computer games.

Points stand in for a unit's profile: it shoots, and takes wounds, as so many troopers.
"""

import math
from itertools import repeat

from kit.bots import firefight
from kit.bots.firefight import MODEL
from kit.core import words
from kit.rules import forces, geometry
from kit.rules.actions import owned_by, unit_owner
from kit.rules.geometry import MM_PER_INCH, SLACK, Point, within
from kit.rules.plane import circle
from kit.rulesets.evacuation.rules import attacks, measuring, turns
from kit.rulesets.evacuation.rules.combat import EvacuationCombat
from kit.rulesets.evacuation.settings import EvacuationSettings, Ref
from kit.rulesets.evacuation.state import Evacuation, Squad

KEEP_OFF = 1.0  # inches from an enemy's base
MOST_SHOTS = 200


def _troopers_a_model(settings: EvacuationSettings, unit: Squad) -> float:
    return unit.points / unit.size / settings.trooper_points if unit.points >= 1 else 1


def troopers(settings: EvacuationSettings, unit: Squad) -> float:
    """How many troopers what is left of a unit fights as."""
    each = _troopers_a_model(settings, unit)
    return len(unit.models) * each - unit.wounds % each


def shots(settings: EvacuationSettings, unit: Squad) -> int:
    return min(MOST_SHOTS, max(1, int(troopers(settings, unit) * settings.shots_each + 0.5)))


def run(settings: EvacuationSettings, unit: Squad) -> float:
    """How far a unit goes with a move and a run together."""
    return min(unit.move * settings.run_moves, unit.move + settings.run)


def length_of(settings: EvacuationSettings, state: Evacuation, before: Squad, after: Squad) -> float:
    """How far a move is. A reserve's is measured from its edge."""
    if edge := state.entry_edge(before):
        near, far = measuring.span_from_edge(settings, edge, after)
        return far if near > SLACK else 0
    return math.dist(before.centre, after.centre)


def runs(settings: EvacuationSettings, state: Evacuation, before: Squad, after: Squad) -> bool:
    return length_of(settings, state, before, after) > before.move + SLACK


def shooting_has_begun(state: Evacuation) -> bool:
    return state.moves_done or any(unit.shot or unit.fired or unit.charged for unit in state.units)


def charging_has_begun(state: Evacuation) -> bool:
    return any(unit.charged for unit in state.units)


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
    sweep, widest = math.dist(start, to) / 2, radius + KEEP_OFF
    name, beyond = unit.name, sweep + spread + widest
    for other in state.units:
        if not (other.placed and other.models) or other.name == name:
            continue
        at, reach = circle(other.models)
        if math.dist(at, middle) > beyond + reach + other.base_mm / MM_PER_INCH:
            continue
        enemy = other.side != unit.side
        room = radius + other.radius + KEEP_OFF * enemy
        if math.dist(at, to) < reach + spread + room:
            dx, dy, least = to[0] - x, to[1] - y, room - SLACK
            for u, v in unit.models:
                end = u + dx, v + dy
                if (
                    math.dist(end, at) < reach + room
                    and min(map(math.dist, repeat(end), other.models)) < least
                ):
                    return other
        if enemy and math.dist(at, middle) < sweep + reach + room and _crosses(start, to, other.models, room):
            return other
    return None


def may_shoot(unit: Squad) -> bool:
    """Whether a unit still has its one shot of the turn, at a unit or at the pad."""
    return not (unit.ran or unit.shot or unit.fired)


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
    ref.require(unit.side == state.playing, f"{unit.name} must wait for the {unit.side}'s turn.", MODEL)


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
            ref.require(False, why, MODEL)
        self.require_clear(state, ref, before, after.centre)
        return after.but(ran=True) if runs(ref.settings, state, before, after) else after

    def check_room(self, state: Evacuation, ref: Ref, unit: Squad) -> None:
        """Do nothing: `moved` has made a stricter check."""

    def accept_report(self, ref: Ref) -> None:
        why = "Against the computer, a unit has only its listed weapons, and the kit measures."
        ref.require(False, why, MODEL)

    def must_snap(self, unit: Squad) -> bool:
        return unit.snaps

    def require_shot(self, state: Evacuation, ref: Ref, unit: Squad) -> None:
        ref.require(may_shoot(unit), f"{unit.name} has {'run' if unit.ran else 'shot'} this turn.", MODEL)
        ref.require(not charging_has_begun(state), "Shooting is over once a unit has charged.", MODEL)

    def require_charge(self, ref: Ref, unit: Squad) -> None:
        why = f"{unit.name} has {'run' if unit.ran else 'shot at a unit'}, so it cannot charge the pad."
        ref.require(not (unit.ran or unit.shot), why, MODEL)

    def require_clear(self, state: Evacuation, ref: Ref, unit: Squad, to: Point) -> None:
        if other := in_the_way(state, unit, to):
            why = "Units cannot end on one another"
            if other.side != unit.side:
                why = f"A unit moves in a straight line, and keeps {words.inches(KEEP_OFF)} from the enemy"
            ref.require(False, f"{other.name} is in the way of {unit.name}. {why}.", MODEL)


@owned_by(turns.player)
def finish_moving(state: Evacuation, ref: Ref) -> Evacuation:
    """Go on from this player's moves to their shots."""
    firefight.require_model(state, ref)
    turns.require_reserves_done(state, ref)
    ref.side = state.playing
    ref.require(not shooting_has_begun(state), "The shooting has already begun.", MODEL)
    ref.say(f"The {state.playing} has finished moving.", MODEL)
    return state.but(moves_done=True, phase="battle")


@owned_by(unit_owner())
def open_fire(state: Evacuation, ref: Ref, unit: str, target: str) -> Evacuation:
    """Shoot at an enemy unit. Each failed save is a wound, and a model falls when it has had its share."""
    settings, firer, enemy = ref.settings, state.unit(unit), state.unit(target)
    firefight.require_model(state, ref)
    firer, enemy = forces.standing(firer), forces.standing(enemy)
    _require_turn(state, ref, firer)
    StandIn().require_shot(state, ref, firer)
    firefight.require_target(ref, firer, enemy)
    count, each = shots(settings, firer), _troopers_a_model(settings, enemy)
    _, failed = firefight.volley(ref, firer, enemy, count, settings.hits_on, settings.saves_on)
    state = state.with_unit(firer.but(shot=True)).but(phase="battle")
    if not failed:
        return state
    wounds = enemy.wounds % each + failed
    lost = min(len(enemy.models), int(wounds / each + geometry.HAIR))
    spare = 0 if within(wounds, lost * each) or lost == len(enemy.models) else wounds - lost * each
    state = state.with_unit(enemy.but(wounds=spare))
    if lost:
        state = forces.lose(state, ref, enemy.name, lost)
    else:
        ref.say(f"{enemy.name} takes {words.count(failed, 'wound')}, and loses no model.", MODEL)
    ref.side = firer.side
    return state

"""The kit's model of a firefight, fitted to player turns. It is only for computer games.

Points stand in for a unit's profile: it shoots, and takes wounds, as so many troopers.
"""

import math
from itertools import repeat

from kit.bots import firefight
from kit.bots.firefight import MODEL
from kit.core import words
from kit.rules import forces, geometry
from kit.rules.geometry import MM_PER_INCH, Point, within
from kit.rules.plane import circle
from kit.rulesets.evacuation.rules import measuring, turns
from kit.rulesets.evacuation.settings import ATTACKER, Edge, EvacuationSettings, Ref
from kit.rulesets.evacuation.state import Evacuation, Squad

KEEP_OFF = 1.0  # inches from an enemy's base
MOST_SHOTS = 200
SLACK = 1e-5  # models' places are rounded


def _troopers_a_model(settings: EvacuationSettings, unit: Squad) -> float:
    return unit.points / unit.size / settings.trooper_points if unit.points >= 1 else 1


def troopers(settings: EvacuationSettings, unit: Squad) -> float:
    """What is left of a unit."""
    each = _troopers_a_model(settings, unit)
    return len(unit.models) * each - unit.wounds % each


def shots(settings: EvacuationSettings, unit: Squad) -> int:
    return min(MOST_SHOTS, max(1, int(troopers(settings, unit) * settings.shots_each + 0.5)))


def run(settings: EvacuationSettings, unit: Squad) -> float:
    """A move and a run together."""
    return min(unit.move * settings.run_moves, unit.move + settings.run)


def entry_edge(state: Evacuation, unit: Squad) -> Edge | None:
    """The edge that it is coming on by this turn, if it is."""
    return unit.edge if unit.arrived == state.turn and state.playing == ATTACKER else None


def shooting_has_begun(state: Evacuation) -> bool:
    return any(unit.shot or unit.fired or unit.charged for unit in state.units)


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
    start = to if entry_edge(state, unit) else (x, y)  # a reserve comes on anywhere along its edge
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


def require_clear(state: Evacuation, ref: Ref, unit: Squad, to: Point) -> None:
    if other := in_the_way(state, unit, to):
        why = "Units cannot end on one another"
        if other.side != unit.side:
            why = f"A unit moves in a straight line, and keeps {words.inches(KEEP_OFF)} from the enemy"
        ref.require(False, f"{other.name} is in the way of {unit.name}. {why}.", MODEL)


def _require_turn(state: Evacuation, ref: Ref, unit: Squad) -> None:
    turns.require_reserves_done(state, ref)
    ref.side = unit.side
    ref.require(unit.side == state.playing, f"{unit.name} must wait for the {unit.side}'s turn.", MODEL)


def moved(state: Evacuation, ref: Ref, before: Squad, after: Squad, whole: bool) -> Squad:
    """The unit after its one move of the turn. Further than its Move is a run."""
    _require_turn(state, ref, before)
    ref.require(whole, "Against the computer, a unit moves as a whole.", MODEL)
    ref.require(not before.has_moved, f"{before.name} has moved this turn.", MODEL)
    ref.require(not shooting_has_begun(state), "Moving is over once a unit has shot or charged.", MODEL)
    if edge := entry_edge(state, before):
        near, far = measuring.span_from_edge(ref.settings, edge, after)
        length = far if near > SLACK else 0
    else:
        length = math.dist(before.centre, after.centre)
    if length > (most := run(ref.settings, before)) + SLACK:
        why = f"{before.name} can go {words.inches(most)} with a run, and that is {words.inches(length)}."
        ref.require(False, why, MODEL)
    require_clear(state, ref, before, after.centre)
    return after.but(ran=True) if length > before.move + SLACK else after


def may_shoot(unit: Squad) -> bool:
    return not (unit.ran or unit.shot or unit.fired)


def require_shot(state: Evacuation, ref: Ref, unit: Squad) -> None:
    """One shot a turn, at a unit or at the pad."""
    ref.require(may_shoot(unit), f"{unit.name} has {'run' if unit.ran else 'shot'} this turn.", MODEL)
    ref.require(not charging_has_begun(state), "Shooting is over once a unit has charged.", MODEL)


def require_on_screen(state: Evacuation, ref: Ref, as_listed: bool = False) -> None:
    """The computer cannot take the players' word for what happened on a real table."""
    why = "Against the computer, a unit has only its listed weapons, and the kit measures."
    ref.require(as_listed or not state.modelled, why, MODEL)


def open_fire(state: Evacuation, ref: Ref, unit: str, target: str) -> Evacuation:
    """Shoot at an enemy unit. Each failed save is a wound, and a model falls when it has had its share."""
    settings, firer, enemy = ref.settings, state.unit(unit), state.unit(target)
    firefight.require_model(state, ref)
    firer, enemy = forces.standing(firer), forces.standing(enemy)
    _require_turn(state, ref, firer)
    require_shot(state, ref, firer)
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

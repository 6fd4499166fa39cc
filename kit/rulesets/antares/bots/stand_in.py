"""The kit's model of a firefight, with Antares' bag of order dice, pins and cover. It is only for computer games."""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from kit.bots import assault, firefight
from kit.bots.firefight import MODEL
from kit.bots.players import Due
from kit.core import words
from kit.core.errors import KitError
from kit.rules import forces
from kit.rules.actions import EITHER, Move, owned_by, unit_owner
from kit.rules.dice import Die
from kit.rules.geometry import SLACK, within
from kit.rules.referee import Referee
from kit.rulesets.antares.bots import fighting
from kit.rulesets.antares.rules import base_game
from kit.rulesets.antares.rules.combat import AntaresCombat
from kit.rulesets.antares.rules.squad import Squad
from kit.rulesets.antares.settings import AntaresSettings
from kit.rulesets.antares.state import Engagement, G, still_to_go

Ref = Referee[AntaresSettings]
GRAZE = 0.05  # inches of rough going that are forgiven, since rounding can make a line clip a piece


@lru_cache(maxsize=256)
def _bag(sides: tuple[str, ...]) -> Die:
    return Die(tuple(int(side != sides[0]) for side in sides), symbols=sides, called="order die")


@owned_by(EITHER)
def draw(state: G, ref: Ref) -> G:
    """Take an order die from the bag, which holds one for each unit that is still to go."""
    firefight.require_model(state, ref)
    if not state.turn or not state.ready():
        raise KitError("There is no order die in the bag.")
    ref.require(not state.to_order(), f"The {state.drawn} die that was drawn must be used first.", MODEL)
    state = _draw(state, ref, state.units)
    rolled = len({unit.side for unit in state.ready()}) > 1  # if so, the log shows the die beside this line
    ref.say("The order die shows who goes next." if rolled else f"{state.drawn.title()} goes next.", MODEL)
    return state


def _draw(state: G, ref: Ref, units: tuple[Squad, ...]) -> G:
    """The state with these units and the next order die, unlogged: the next unit to act shows whose it was."""
    sides = tuple(sorted([unit.side for unit in still_to_go(units)]))
    if not sides:
        return state.but(units=units, drawn="", acting="")
    first, last = sides[0], sides[-1]
    kind = f"Order dice drawn: {last}"
    is_last = first == last or ref.dice.roll(_bag(sides), 1, "The next order die", kind=kind, by="nobody")
    return state.but(units=units, drawn=last if is_last else first, acting="")


def require_go(state: Engagement[Any], ref: Ref, unit: Squad) -> None:
    firefight.require_model(state, ref)
    ref.side = unit.side
    if unit.order == "used":
        ref.require(False, f"{unit.name} has had its go this turn.", MODEL)
    if unit.side != state.drawn:
        ref.require(False, f"{unit.name} must wait for its side's order die.", MODEL)
    if state.acting not in ("", unit.name) and any(each.name == state.acting for each in state.to_order()):
        ref.require(False, f"{state.acting} must shoot or hold fire first.", MODEL)


def end_go(state: G, ref: Ref, name: str) -> G:
    """The unit's order is used, it sheds a pin, and the next die is drawn."""
    unit = state.unit(name)
    done = unit.but(order="used", pins=unit.pins and unit.pins - 1)
    return _draw(state, ref, tuple([done if each is unit else each for each in state.units]))


def _rough(settings: AntaresSettings, state: Engagement[Any], before: Squad, after: Squad) -> float:
    """The inches that rough ground adds to a move: of a unit's centre, or of the one model that moved."""
    start, end = before.centre, after.centre
    if before.models[0] == after.models[0] or before.models[-1] == after.models[-1]:
        start, end = max(zip(before.models, after.models, strict=True), key=lambda way: math.dist(*way))
    return fighting.going(settings, state, start, end) - math.dist(start, end)


class StandIn(AntaresCombat):
    """Units go one at a time, as their side's order dice are drawn."""

    def require_go(self, state: Engagement[Any], ref: Ref, unit: Squad) -> None:
        require_go(state, ref, unit)

    def moved(self, state: G, ref: Ref, before: Squad, length: float) -> G:
        """A run, or an entry, ends the unit's go. A shorter move leaves it a shot."""
        require_go(state, ref, before)
        if state.acting == before.name:
            ref.require(False, f"{before.name} has moved. It may shoot, assault or hold fire.", MODEL)
        if not before.placed:
            return end_go(state, ref, before.name)
        after, run = state.unit(before.name), before.move * ref.settings.run_moves
        rough = _rough(ref.settings, state, before, after) if after.on_table else 0
        taken = length + max(0, rough - GRAZE)
        if not within(taken, run + SLACK):
            why = f"{before.name} can run {words.inches(run)}, and that is {words.inches(length)}"
            counts = f", which rough ground makes {words.inches(length + rough)}" if rough > GRAZE else ""
            ref.require(False, f"{why}{counts}.", MODEL)
        if within(taken, before.move) and after.on_table:
            return state.but(acting=before.name)
        if ref.logs and rough > GRAZE and within(length, before.move):
            ref.say(f"Rough ground makes that {words.inches(length + rough)}: a run, with no shot.", MODEL)
        return end_go(state, ref, before.name)

    def require_bag_empty(self, state: Engagement[Any], ref: Ref) -> None:
        ref.require(not state.ready(), "There are still order dice in the bag.", MODEL)


def _attacker_and_target(state: Engagement[Any], ref: Ref, unit: str, target: str) -> tuple[Squad, Squad]:
    attacker, enemy = forces.standing(state.unit(unit)), forces.standing(state.unit(target))
    require_go(state, ref, attacker)
    return attacker, enemy


def fire(
    state: G,
    ref: Ref,
    unit: str,
    target: str,
    lose: Callable[[G, Any, str, int], G] = forces.lose,
    through: Callable[[int], int] | None = None,
) -> G:
    """A unit's shot. `through` gives how many shots reach the roll to hit."""
    settings, (firer, enemy) = ref.settings, _attacker_and_target(state, ref, unit, target)
    gun = settings.gun(firer)
    if not gun.shots:
        ref.require(False, f"{firer.name} has no gun.", MODEL)
    firefight.require_target(ref, firer, enemy, state.ground(settings), gun.reach)
    shots = len(firer.models) * gun.shots
    shots = through(shots) if through else shots
    if shots and (hits := firefight.roll_to_hit(ref, firer, enemy, shots, gun.hits_on - firer.pins)):
        lost = _take_hits(ref, enemy, hits, fighting.save_of(settings, state, enemy, gun.sv))
        state = state.with_unit(enemy.pinned(1))
        state = lose(state, ref, target, lost) if lost else state
    ref.side = firer.side
    return end_go(state, ref, unit)


def _take_hits(ref: Ref, unit: Squad, hits: int, save: int) -> int:
    """The models that fail a save."""
    models = len(unit.models)
    lost = base_game.models_lost(hits, models, save, ref.dice, unit.name, unit.side)
    if ref.logs:
        on = f"on {base_game.needs(save)} or less"
        if hits <= models:
            ref.say(f"{unit.name} saves {hits - lost} of {hits}, {on}.", MODEL)
        else:
            takes = f"takes {hits} hits on {words.count(models, 'model')}"
            ref.say(f"{unit.name} {takes}, saving each {on}.{'' if lost else ' Nobody falls.'}", MODEL)
    return lost


def charge(
    state: G, ref: Ref, unit: str, target: str, lose: Callable[[G, Any, str, int], G] = forces.lose
) -> G:
    """A unit's assault, in place of its shot. It leaves its trench to make one."""
    settings, (attacker, enemy) = ref.settings, _attacker_and_target(state, ref, unit, target)
    assault.require_target(ref, attacker, enemy, settings.assault_range)
    us, them = fighting.fighter(settings, attacker), fighting.fighter(settings, enemy)
    mine, theirs = assault.fight(ref, attacker, us, enemy, them)
    if attacker.dug_in:
        ref.say(f"{attacker.name} is no longer dug in.")
        state = state.with_unit(attacker.but(dug_in=False))
    state = lose(state, ref, target, theirs) if theirs else state
    state = lose(state, ref, unit, mine) if mine else state
    ref.side = attacker.side
    return end_go(state, ref, unit)


@owned_by(unit_owner())
def hold_fire(state: G, ref: Ref, unit: str) -> G:
    """End a unit's go without a shot."""
    squad = forces.living(state.unit(unit))
    require_go(state, ref, squad)
    ref.say(f"{squad.name} {'holds its fire' if squad.placed else 'waits'}.", MODEL)
    return end_go(state, ref, unit)


def due(view: Engagement[Any], then: Move) -> Due:
    """Whose go it is. `then` follows once the bag is empty."""
    ready, drawn = view.ready(), view.drawn
    for unit in ready:
        if unit.side == drawn:
            return (drawn,)
    return Move(draw) if ready else then

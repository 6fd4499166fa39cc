"""The kit's model of a firefight, with Antares' bag of order dice, pins and cover. It is only for computer games."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from kit.bots import firefight
from kit.bots.firefight import MODEL
from kit.bots.players import Due
from kit.core import words
from kit.core.errors import KitError
from kit.rules import forces
from kit.rules.actions import EITHER, Move, owned_by, unit_owner
from kit.rules.dice import Die
from kit.rules.geometry import SLACK, within
from kit.rules.referee import Referee
from kit.rulesets.antares.rules import base_game
from kit.rulesets.antares.rules.combat import AntaresCombat
from kit.rulesets.antares.rules.squad import Squad
from kit.rulesets.antares.settings import AntaresSettings
from kit.rulesets.antares.state import Engagement, G

Ref = Referee[AntaresSettings]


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
    state = _draw(state, ref)
    rolled = len({unit.side for unit in state.ready()}) > 1  # if so, the log shows the die beside this line
    ref.say("The order die shows who goes next." if rolled else f"{state.drawn.title()} goes next.", MODEL)
    return state


def _draw(state: G, ref: Ref) -> G:
    """Draw the next order die, unlogged: the next unit to act shows whose it was."""
    sides = tuple(sorted([unit.side for unit in state.ready()]))
    if not sides:
        return state.but(drawn="", acting="")
    first, last = sides[0], sides[-1]
    kind = f"Order dice drawn: {last}"
    is_last = first == last or ref.dice.roll(_bag(sides), 1, "The next order die", kind=kind, by="nobody")
    return state.but(drawn=last if is_last else first, acting="")


def require_go(state: Engagement[Any], ref: Ref, unit: Squad) -> None:
    firefight.require_model(state, ref)
    ref.side = unit.side
    ref.require(unit.order != "used", f"{unit.name} has had its go this turn.", MODEL)
    ref.require(unit.side == state.drawn, f"{unit.name} must wait for its side's order die.", MODEL)
    if state.acting not in ("", unit.name) and any(each.name == state.acting for each in state.to_order()):
        ref.require(False, f"{state.acting} must shoot or hold fire first.", MODEL)


def _end_go(state: G, ref: Ref, name: str) -> G:
    unit = state.unit(name)
    return _draw(state.with_unit(unit.but(order="used", pins=max(0, unit.pins - 1))), ref)


class StandIn(AntaresCombat):
    """Units go one at a time, as their side's order dice are drawn."""

    def require_go(self, state: Engagement[Any], ref: Ref, unit: Squad) -> None:
        require_go(state, ref, unit)

    def moved(self, state: G, ref: Ref, before: Squad, length: float) -> G:
        """A run, or an entry, ends the unit's go. A shorter move leaves it a shot."""
        require_go(state, ref, before)
        ref.require(
            state.acting != before.name, f"{before.name} has moved. It may shoot or hold fire.", MODEL
        )
        run = before.move * ref.settings.run_moves
        if before.placed and not within(length, run + SLACK):
            why = f"{before.name} can run {words.inches(run)}, and that is {words.inches(length)}."
            ref.require(False, why, MODEL)
        if before.placed and within(length, before.move) and state.unit(before.name).on_table:
            return state.but(acting=before.name)
        return _end_go(state, ref, before.name)

    def require_bag_empty(self, state: Engagement[Any], ref: Ref) -> None:
        ref.require(not state.ready(), "There are still order dice in the bag.", MODEL)


def save_of(settings: AntaresSettings, state: Engagement[Any], unit: Squad, shelter: int = 0) -> int:
    """What a unit saves on against guns. `shelter` is cover besides terrain."""
    cover = max(shelter, base_game.cover(unit, state.terrain)) + settings.dug_in_bonus * unit.dug_in
    return unit.res + cover - settings.gun_sv


def fire(
    state: G,
    ref: Ref,
    unit: str,
    target: str,
    lose: Callable[[G, Any, str, int], G] = forces.lose,
    through: Callable[[int], int] | None = None,
    shelter: int = 0,
) -> G:
    """A unit's shot. `through` gives how many shots reach the roll to hit."""
    settings, firer, enemy = (
        ref.settings,
        forces.standing(state.unit(unit)),
        forces.standing(state.unit(target)),
    )
    require_go(state, ref, firer)
    firefight.require_target(ref, firer, enemy)
    shots = len(firer.models) * settings.shots_each
    shots, save = through(shots) if through else shots, save_of(settings, state, enemy, shelter)
    hits_on = settings.hits_on - firer.pins
    hits, failed = firefight.volley(ref, firer, enemy, shots, hits_on, save) if shots else (0, 0)
    if hits:
        state = state.with_unit(enemy.pinned(1))
    if failed:
        state = lose(state, ref, enemy.name, min(failed, len(enemy.models)))
    ref.side = firer.side
    return _end_go(state, ref, unit)


@owned_by(unit_owner())
def hold_fire(state: G, ref: Ref, unit: str) -> G:
    """End a unit's go without a shot."""
    squad = forces.living(state.unit(unit))
    require_go(state, ref, squad)
    ref.say(f"{squad.name} {'holds its fire' if squad.placed else 'waits'}.", MODEL)
    return _end_go(state, ref, unit)


def due(view: Engagement[Any], then: Move) -> Due:
    """Whose go it is. `then` follows once the bag is empty."""
    if view.drawn and any(unit.side == view.drawn for unit in view.ready()):
        return (view.drawn,)
    return Move(draw) if view.ready() else then

"""The umpire's edits: damage, tokens, and the effects of cards that the kit does not run."""

from typing import Annotated

from pydantic import Field

from kit.core import words
from kit.core.errors import KitError
from kit.rules.actions import owned_by
from kit.rules.referee import UMPIRE
from kit.rulesets.spy_shuttle.rules import shooting, turns
from kit.rulesets.spy_shuttle.rules.combat_dice import MOST_DICE, Throw
from kit.rulesets.spy_shuttle.rules.damage import Harm, damaged
from kit.rulesets.spy_shuttle.rules.ships import ACTIONS, RANGES, Action
from kit.rulesets.spy_shuttle.rules.turns import Ref, advance
from kit.rulesets.spy_shuttle.state import Ambush, Attack, Ship, lined_up

Tokens = Annotated[int, Field(ge=0, le=9)]


def _within(name: str) -> object:
    return Field(ge=RANGES[name][0], le=RANGES[name][1])


@owned_by(UMPIRE)
def set_figures(
    state: Ambush,
    ref: Ref,
    unit: str,
    skill: Annotated[int | None, _within("skill")] = None,
    attack: Annotated[int | None, _within("attack")] = None,
    agility: Annotated[int | None, _within("agility")] = None,
    hull: Annotated[int | None, _within("hull")] = None,
    shields: Annotated[int | None, _within("shields")] = None,
    actions: tuple[Action, ...] | None = None,
) -> Ambush:
    """Change a ship's skill, figures or actions. Whatever is not given stays as it is."""
    ship = state.unit(unit)
    if ship.kind == "shuttle":
        raise KitError("The shuttle's figures are the scenario's own (S2). Make a variant to change them.")
    old = ship.craft(ref.settings).figures
    new = old._replace(
        attack=old.attack if attack is None else attack,
        agility=old.agility if agility is None else agility,
        hull=old.hull if hull is None else hull,
        shields=old.shields if shields is None else shields,
        actions=old.actions if actions is None else tuple(each for each in ACTIONS if each in actions),
    )
    ship = ship.but(figures=new, skill=ship.skill if skill is None else skill)
    if ship.models and not ship.doomed and not ship.hull_left(ref.settings):
        raise KitError(f"{ship.name} has {ship.harm.damage} damage, so that would leave it no hull.")
    ref.umpire_edits(
        f"{ship.name} has skill {ship.skill}, attack {new.attack}, agility {new.agility}, hull {new.hull} and "
        f"{words.count(new.shields, 'shield')}. Its actions: {words.listed(('focus', *new.actions))}."
    )
    return advance(state.with_unit(ship), ref)


def _on_screen(state: Ambush, ref: Ref, unit: str) -> Ship:
    turns.require_nothing_waiting(state, ref)
    if state.real_table:
        raise KitError("On a real table, play it with the models and enter any damage here.")
    if state.over or state.attack or state.acting:
        raise KitError("The game is over." if state.over else "First finish the action or attack in hand.")
    return state.flying(unit)


@owned_by(UMPIRE)
def extra_action(state: Ambush, ref: Ref, unit: str) -> Ambush:
    """The ship takes an action now, and then the round goes on."""
    ship = _on_screen(state, ref, unit)
    ref.umpire_edits(f"{ship.name} may take an extra action.")
    return state.but(acting=ship.name)


@owned_by(UMPIRE)
def extra_attack(
    state: Ambush,
    ref: Ref,
    unit: str,
    target: str,
    attack: Annotated[int, Field(ge=1, le=MOST_DICE)],
    agility: Annotated[int, Field(ge=0, le=MOST_DICE)],
) -> Ambush:
    """An attack with these dice, at any range and in any direction. It does not use up the ship's own."""
    ship, enemy = _on_screen(state, ref, unit), state.flying(target)
    if enemy is ship:
        raise KitError(f"{ship.name} cannot shoot itself.")
    ref.side = ship.side
    pools = f"{words.count(attack, 'attack die', 'attack dice')} against {agility}"
    ref.umpire_edits(f"{ship.name} makes an extra attack on {enemy.name}.")
    extra = Attack(attacker=unit, target=target, ion=False, agility=agility, dice=Throw(), extra=True)
    return shooting.roll(state, ref, extra, attack, f"{ship.name} fires {pools}.")


@owned_by(UMPIRE)
def set_ship(
    state: Ambush,
    ref: Ref,
    unit: str,
    damage: Annotated[int, Field(ge=0)],
    stress: Tokens = 0,
    focus: Tokens = 0,
    evade: Tokens = 0,
    ions: Tokens = 0,
) -> Ambush:
    """The umpire sets a ship's damage and tokens. A destroyed ship comes back at its starting place."""
    ship = state.unit(unit)
    if not state.turn or ship.hidden:
        raise KitError("Damage and tokens are set once the first round has begun, and not on a hidden ship.")
    ref.umpire_edits(
        f"{ship.name} has {damage} damage, {stress} stress, {focus} focus, {evade} evade and {ions} ion."
    )
    if not ship.models:
        ship = lined_up(ref.settings, state, ship.but(escaped=False))
    now = damaged(ship.craft(ref.settings), Harm(), damage)
    ship = ship.but(harm=now, stress=stress, focus=focus, evade=evade, ions=ions, doomed=False)
    state = state.with_unit(ship) if ship.hull_left(ref.settings) else turns.remove(state, ship)
    return advance(state.but(over=False), ref)

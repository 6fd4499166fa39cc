"""An attack, one decision at a time."""

from collections import Counter
from typing import Annotated

from pydantic import Field

from kit.core import words
from kit.core.errors import KitError
from kit.rules.actions import EITHER, owned_by, unit_owner
from kit.rules.referee import BASE_GAME, SHOOTING
from kit.rulesets.spy_shuttle.rules import combat_dice, damage, targets, turns
from kit.rulesets.spy_shuttle.rules.combat_dice import ATTACK, DEFENCE, Throw
from kit.rulesets.spy_shuttle.rules.ships import Weapon
from kit.rulesets.spy_shuttle.rules.turns import Ref, advance
from kit.rulesets.spy_shuttle.settings import ShuttleSettings
from kit.rulesets.spy_shuttle.state import Ambush, Attack, Ship


def _firing(state: Ambush, ref: Ref, name: str) -> Ship:
    turns.require_nothing_waiting(state, ref)
    if state.phase != "combat":
        raise KitError("Ships fire once they have all moved.")
    ship, due = state.flying(name), turns.next_to_fire(ref.settings, state)
    ref.side = ship.side
    if not any(other is ship for other in due):
        ref.require(False, f"It is for {words.listed((s.name for s in due), 'or')} to fire.", BASE_GAME)
    return ship


@owned_by(unit_owner())
def hold_fire(state: Ambush, ref: Ref, unit: str) -> Ambush:
    ship = _firing(state, ref, unit)
    ref.say(f"{ship.name} holds its fire.")
    return advance(turns.done_firing(state, ref, ship), ref)


@owned_by(unit_owner())
def fire(state: Ambush, ref: Ref, unit: str, target: str, ion: bool = False) -> Ambush:
    ship = _firing(state, ref, unit)
    if target == unit:
        raise KitError(f"{ship.name} cannot shoot itself.")
    shot = targets.shot(
        ref.settings, state, ship, state.flying(target), targets.weapon_of(ref.settings, ship, ion)
    )
    if shot.fault:
        ref.require(False, *shot.fault)
    ref.blame(SHOOTING)
    told = f"{ship.name} fires its {shot.weapon.name} at {target}: {shot}." if ref.logs else ""
    attack = Attack.of(attacker=unit, target=target, ion=ion, agility=shot.agility, dice=Throw())
    return roll(state, ref, attack, shot.attack, told)


def roll(state: Ambush, ref: Ref, attack: Attack, count: int, told: str) -> Ambush:
    """Begin an attack by rolling `count` attack dice."""
    why, side = f"{attack.attacker} attacks", state.unit(attack.attacker).side
    dice = combat_dice.throw(ATTACK, count, ref.dice, why, kind="Hits and criticals", by=side, good="high")
    ref.say(told)
    return _go_on(state.but(attack=attack.but(dice=dice)), ref)


def may_spend(state: Ambush, attack: Attack) -> list[str]:
    """The tokens that could change the dice now lying on the table."""
    if attack.defence is None:
        ship = state.unit(attack.attacker)
        useful = {
            "lock": ship.lock == attack.target and not attack.rerolled,
            "focus": ship.focus and attack.dice.focuses,
        }
    else:
        ship, hurt = state.unit(attack.target), any(combat_dice.uncancelled(attack.dice, attack.defence))
        useful = {"focus": hurt and ship.focus and attack.defence.focuses, "evade": hurt and ship.evade}
    return [token for token, could in useful.items() if could]


def _spending_side(settings: ShuttleSettings, state: Ambush, args: object) -> str:
    return state.unit(state.attack.spender).side if state.attack else EITHER


def _spending(state: Ambush, ref: Ref, token: str = "") -> tuple[Attack, Ship]:
    if not (attack := state.attack):
        raise KitError("No attack is being made.")
    ship = state.unit(attack.spender)
    if token and token not in may_spend(state, attack):
        raise KitError(f"{ship.name} has no {token} token that could change these dice.")
    ref.side = ship.side
    return attack, ship


@owned_by(_spending_side)
def spend_lock(state: Ambush, ref: Ref, reroll: Annotated[tuple[str, ...], Field(max_length=20)]) -> Ambush:
    """`reroll` lists the faces to roll again, such as ["blank", "focus"]."""
    attack, ship = _spending(state, ref, "lock")
    faces = [face.partition(" ")[0] for face in reroll]
    which = Throw(*(faces.count(face) for face in ("hit", "critical", "focus", "blank")))
    if not faces or not Counter(faces) <= Counter(attack.dice.symbols(ATTACK)):
        raise KitError(f"Choose which to roll again from: {', '.join(attack.dice.symbols(ATTACK))}.")
    dice = combat_dice.rerolled(attack.dice, which, ref.dice)
    ref.say(f"{ship.name} spends its lock to reroll {words.listed(which.symbols(ATTACK))}.")
    return _go_on(state.with_ship(ship.but(lock=""), attack=attack.but(dice=dice, rerolled=True)), ref)


@owned_by(_spending_side)
def spend_focus(state: Ambush, ref: Ref) -> Ambush:
    attack, ship = _spending(state, ref, "focus")
    if attack.defence is None:
        gain = words.count(attack.dice.focuses, "more hit")
        attack = attack.but(dice=attack.dice.focused())
    else:
        gain = words.count(attack.defence.focuses, "more evade")
        attack = attack.but(defence=attack.defence.focused())
    ref.say(f"{ship.name} spends its focus for {gain}.")
    return _go_on(state.with_ship(ship.but(focus=ship.focus - 1), attack=attack), ref)


@owned_by(_spending_side)
def spend_evade(state: Ambush, ref: Ref) -> Ambush:
    attack, ship = _spending(state, ref, "evade")
    ref.say(f"{ship.name} spends its evade token.")
    attack = attack.but(defence=(attack.defence or Throw()).evaded())
    return _go_on(state.with_ship(ship.but(evade=ship.evade - 1), attack=attack), ref)


@owned_by(_spending_side)
def keep_dice(state: Ambush, ref: Ref) -> Ambush:
    """Spend nothing more on this roll."""
    ref.say(f"{_spending(state, ref)[1].name} keeps its dice as they are.")
    return _go_on(state, ref, kept=True)


def _go_on(state: Ambush, ref: Ref, kept: bool = False) -> Ambush:
    """Carry the attack on, until a player has a token that could change the dice."""
    attack = state.attack
    assert attack
    if not kept and may_spend(state, attack):
        return state
    if attack.defence is not None:
        return advance(_resolve(state, ref, attack, attack.defence), ref)
    defence = Throw()
    if attack.dice.good or attack.dice.criticals:
        why, side = f"{attack.target} defends", state.unit(attack.target).side
        defence = combat_dice.throw(
            DEFENCE, attack.agility, ref.dice, why, kind="Evades", by=side, good="high"
        )
        ref.say(f"{attack.target} rolls {words.count(defence.good, 'evade')}.")
    return _go_on(state.but(attack=attack.but(defence=defence)), ref)


def _resolve(state: Ambush, ref: Ref, attack: Attack, defence: Throw) -> Ambush:
    attacker, target = state.unit(attack.attacker), state.unit(attack.target)
    left, state = combat_dice.uncancelled(attack.dice, defence), state.but(attack=None)
    if not any(left):
        ref.say(f"{attacker.name} misses.")
    else:
        kind, weapon = target.craft(ref.settings), targets.weapon_of(ref.settings, attacker, attack.ion)
        if ref.logs:
            through = (words.count(n, face) for n, face in zip(left, ("hit", "critical"), strict=True) if n)
            ref.say(f"{words.listed(through)} {'gets' if sum(left) == 1 else 'get'} through.")
        now = damage.after_attack(ref.settings, kind, target.harm, weapon, left, ref.dice)
        fires_back = state.phase == "combat" and target.skill == attacker.skill and not target.fired
        ref.blame(SHOOTING)
        state = take_hit(state, ref, target, weapon, now, fires_back)
    return state if attack.extra else turns.done_firing(state, ref, attacker)


def take_hit(
    state: Ambush, ref: Ref, target: Ship, weapon: Weapon, now: damage.Harm, fires_back: bool
) -> Ambush:
    spared = weapon.ion and damage.ion_spares(ref.settings, target.craft(ref.settings), target.harm, weapon)
    if weapon.ion:
        target = target.but(ions=target.ions + 1)
        ref.say(f"{target.name} takes an ion token{', and is ionised' if target.ionised else ''}.", BASE_GAME)
    return turns.take_damage(state, ref, target, now, fires_back, "S10" if spared else "")

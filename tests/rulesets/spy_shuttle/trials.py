"""For the shared harness: each exact answer, beside the referee's own actions for the same thing."""

from kit.rules.referee import Referee
from kit.rulesets.spy_shuttle.rules import damage, shooting
from kit.rulesets.spy_shuttle.rules.combat_dice import ATTACK, throw
from kit.rulesets.spy_shuttle.rules.ships import craft
from kit.rulesets.spy_shuttle.state import Attack
from tests.rulesets.spy_shuttle.positions import game_at, ship, shuttle


def attacked(settings, start, attack, agility, dice):
    """The shuttle's harm after the referee runs an attack in which both sides spend all that helps."""
    ref, rolled = Referee(settings, dice), throw(ATTACK, attack, dice, "")
    state = start.but(
        attack=Attack(attacker="Rebel", target="Shuttle", ion=False, agility=agility, dice=rolled)
    )
    while state.attack:
        tokens, misses = (
            shooting.may_spend(state, state.attack),
            state.attack.dice.misses(True).symbols(ATTACK),
        )
        if "lock" in tokens and misses:
            state = shooting.spend_lock(state, ref, misses)
        elif "focus" in tokens:
            state = shooting.spend_focus(state, ref)
        else:
            state = (shooting.spend_evade if "evade" in tokens else shooting.keep_dice)(state, ref)
    return state.shuttle.harm


def trials(scenario):
    settings, rebel = scenario.settings, ship("Rebel", "xwing", (100, 100), skill=4, focus=1, lock="Shuttle")
    fresh = game_at("table", shuttle(focus=1, evade=1), rebel).start
    yield (
        scenario.odds.damage(4, 2, True, True, True, True),
        lambda dice: attacked(settings, fresh, 4, 2, dice).damage,
    )
    hurt = game_at("table", shuttle(damage=5), rebel).start
    yield (
        scenario.odds.cripple(1, 3, damage_taken=5, focus=True, lock=True, direct_hits=True),
        lambda dice: damage.condition(craft(settings, "shuttle"), attacked(settings, hurt, 3, 1, dice)),
    )

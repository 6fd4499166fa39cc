"""For the shared harness: each exact answer, beside the referee's own rule for the same thing."""

from functools import partial
from itertools import count

from kit.rules.referee import Referee
from kit.rulesets.evacuation.odds import questions
from kit.rulesets.evacuation.rules import attacks, landing, reserves
from kit.rulesets.evacuation.state import Evacuation, Squad


def attackers_turn(*units):
    return Evacuation(turn=2, phase="battle", first="attacker", playing="attacker", units=units)


def trials(scenario):
    settings, odds = scenario.settings, scenario.odds
    firer = Squad(name="Firer", side="attacker", size=1, at=(36, 12), skill=2)
    tank = Squad(name="Tank", side="attacker", slot="heavy-support")

    def arrives(dice):
        return next(t for t in count(1) if reserves.roll_for(reserves.need(settings, tank, t), dice)[0])

    def left(action, args, dice):
        return action(attackers_turn(firer), Referee(settings, dice), "Firer", *args).structure(settings)

    yield odds.arrival("heavy-support"), arrives
    yield odds.game_length(), lambda dice: next(t for t in count(1) if settings.length.ends(t, dice))
    yield odds.pad(6, 2, 8, "rending", True), partial(left, attacks.attack, (6, 8, "rending", True))
    blasts = attacks.aim(settings, firer, "demolisher", 3)[0]
    yield questions.structure_left(settings, [blasts], 3), partial(left, attacks.fire, ("demolisher", 3))

    dropper = Squad(name="Dropper", side="attacker", size=3, drop="due")
    table = attackers_turn(dropper, Squad(name="Guard", side="defender", size=3, at=(9, 5)))

    def fate(dice):
        unit = landing.deep_strike(table, Referee(settings, dice), "Dropper", (4, 6)).unit("Dropper")
        return "lands" if unit.on_table else unit.drop or "destroyed"

    yield questions.deep_strike(settings, table, dropper, (4, 6)), fate

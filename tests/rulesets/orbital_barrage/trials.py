"""For the shared harness: each exact answer, beside the referee's own rule for the same thing."""

from itertools import count

from kit.rules.referee import Referee
from kit.rulesets.orbital_barrage.odds import questions
from kit.rulesets.orbital_barrage.rules import barrage
from kit.rulesets.orbital_barrage.state import Barrage, Meteor, Trooper


def fall(settings, units, falling, dice):
    """The referee scatters the meteors and does their damage. Gives the state after, and the log."""
    ref = Referee(settings, dice)
    state = barrage.scatter(Barrage(turn=2, phase="dash", units=units, meteors=falling), ref)
    while state.falling is not None:
        state = barrage.damage(state, ref)
    return state, [line.text for line in ref.lines]


def trials(scenario):
    settings = scenario.settings
    unit = Trooper(name="Squad", side="attacker", at=(38, 27), size=3)
    heavy, light = Meteor(weight="heavy", aim=(36, 24)), Meteor(weight="light", aim=(36, 30))

    def hits(meteor):
        def rule(dice):
            does = fall(settings, (unit,), (meteor,), dice)[1][1].partition(" does ")[2]
            return 0 if does == "no harm." else int(does.split()[0])

        return rule

    for meteor in (heavy, light):
        yield scenario.odds.strike(meteor.weight, meteor.aim, unit.models), hits(meteor)
    yield (
        questions.losses(settings, [heavy], unit, []),
        lambda dice: 3 - len(fall(settings, (unit,), (heavy,), dice)[0].units[0].models),
    )
    yield scenario.odds.game_length(), lambda dice: next(t for t in count(1) if settings.length.ends(t, dice))

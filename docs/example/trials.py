"""For the shared harness: each exact answer, beside the referee's own rule for the same thing."""

from kit.rulesets.beacon import rules

from kit.authoring import Referee


def trials(scenario):
    settings = scenario.settings
    table = rules.start(settings, scenario.example)
    held = table.with_unit(table.units[0].moved(settings.beacon)).but(turn=1)

    def two_turns(dice):
        ref = Referee(settings, dice)
        return rules.score(settings, rules.end_turn(rules.end_turn(held, ref), ref))["blue"]

    yield scenario.odds.signals(2), two_turns

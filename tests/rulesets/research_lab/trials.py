"""For the shared harness: each exact answer, beside the referee's own rule for the same thing."""

import re
from itertools import count

from kit.rules.referee import Referee
from kit.rulesets.research_lab import state
from kit.rulesets.research_lab.rules import shooting, turns


def trials(scenario):
    settings = scenario.settings
    table = state.start(settings, state.Example()).but(
        turn=1, arcs=(state.Marker(name="Arc 1", at=(24, 34)),)
    )

    def refereed(shots, start, end):
        def rule(dice):
            ref = Referee(settings, dice)
            shooting.shoot(table, ref, shots, start, end)
            return sum(map(int, re.findall(r"\d+", ref.lines[-1].text)))

        return rule

    for shot in ((5, (18, 20), (18, 45)), (6, (10, 33), (36, 33)), (3, (0, 0), (72, 10))):
        yield scenario.odds.shots_through(*shot, arcs=[(24, 34)]), refereed(*shot)

    def last_turn(dice):
        return next(t for t in count(1) if turns.end_turn(table.but(turn=t), Referee(settings, dice)).over)

    yield scenario.odds.game_length(), last_turn

from random import Random

import pytest

from kit.bots.studies import Outcome
from kit.simulation.match import Match


@pytest.fixture
def rig(monkeypatch):
    """Replace play by one seeded coin, whose chance for the first side is a function of the settings and styles.

    It returns a list that gets the number of each game that is played.
    """

    def rigged(chance):
        def outcome(match, seed, number):
            played.append(number)
            luck = Random(f"{seed}/{number}").random()
            won = luck < chance(match.scenario.settings, *match.styles.values())
            return Outcome(match.scenario.sides[not won], (int(won), int(not won)), 6, "Time")

        played = []
        monkeypatch.setattr(Match, "outcome", outcome)
        return played

    return rigged

"""The club's real results, beside the simulated ones."""

from collections import deque
from collections.abc import Iterator

from kit.bots.studies import wins
from kit.core import words
from kit.play.finished_games import FinishedGamesIndex, Tally
from kit.rules.ledger import DRAW
from kit.scenario.definition import Scenario
from kit.simulation import estimates
from kit.simulation.estimates import Estimate
from kit.simulation.findings import Claim, figure, with_interval


def club_share(tally: Tally) -> Estimate:
    """The first side's share of wins, with a draw as half a win."""
    games, first = len(tally.games), tally.games[0].scenario.sides[0]
    return estimates.share((tally.won_by(first) + tally.won_by(DRAW) / 2) / games, games)


def club_claims(scenario: Scenario, simulated: Estimate) -> Iterator[Claim]:
    """A claim, if this computer holds real games with the same rules."""
    index, measure = FinishedGamesIndex(), wins(scenario.sides[0])
    deque(index.catch_up(), maxlen=0)
    for tally in index.record().tallies():
        if tally.scenario.settings == scenario.settings:
            real = club_share(tally)
            alike = real.low <= simulated.high and simulated.low <= real.high
            yield Claim(
                "And at the club?",
                f"{figure(real.value, measure)} in {words.count(len(tally.games), 'real game')}, "
                f"beside {figure(simulated.value, measure)} simulated. "
                f"With these rules, {measure.label} is {with_interval(real, measure)} at the club. "
                + ("Luck could explain any difference." if alike else "Luck is unlikely to explain the gap."),
            )

"""The results of a run of simulated games."""

from collections import Counter
from collections.abc import Callable, Iterable
from html import escape
from typing import Any

from kit.analysis.odds import Odds
from kit.bots.studies import Measure, Outcome
from kit.core import words
from kit.core.errors import KitError, unknown
from kit.play.game import Game
from kit.rules.ledger import DRAW
from kit.simulation import estimates
from kit.simulation.estimates import Estimate
from kit.simulation.match import Match


class Results:
    """The outcomes of many games, as `scenario.simulate` returns them. Games are numbered from 1."""

    def __init__(self, match: Match, seed: int) -> None:
        self.match, self.seed = match, seed
        self.outcomes: list[Outcome] = []
        self.trouble = ""  # why the computer players cannot play this
        self._tally: Counter[Outcome] = Counter()
        self._wins: Counter[str] = Counter()
        self._shared: dict[Outcome, Outcome] = {}  # equal outcomes are stored once

    def add(self, outcomes: Iterable[Outcome]) -> None:
        new = [self._shared.setdefault(outcome, outcome) for outcome in outcomes]
        self.outcomes += new
        self._tally.update(new)
        self._wins.update(outcome.winner for outcome in new)

    @property
    def games(self) -> int:
        return len(self.outcomes)

    @property
    def styles(self) -> dict[str, str]:
        return dict(self.match.styles)

    @property
    def winner(self) -> Odds[str]:
        return self._odds("Winner", lambda game: game.winner, (*self.match.scenario.sides, DRAW))

    @property
    def length(self) -> Odds[int]:
        return self._odds("Last turn", lambda game: game.turns)

    @property
    def ending(self) -> Odds[str]:
        odds = self._odds("Ending", lambda game: game.ending)
        return Odds(sorted(odds.items(), key=lambda item: (-item[1], item[0])), odds.title, self.games)

    @property
    def margin(self) -> Odds[float]:
        """The first side's score less the second's."""
        return self._odds("Margin", lambda game: round(game.scores[0] - game.scores[1], 6))

    def score(self, side: str) -> Odds[float]:
        if side not in (sides := self.match.scenario.sides):
            raise unknown("side", side, sides)
        return self._odds(f"Score of the {side}", lambda game: game.scores[sides.index(side)])

    def interval(self, winner: str) -> tuple[float, float]:
        """The 95% interval of a side's share of wins, or of "draw"."""
        if winner not in self.winner:
            raise unknown("side", winner, self.winner)
        return estimates.share(self.winner[winner], self.games)[1:]

    @property
    def precision(self) -> float:
        """Half the width of the widest share's interval."""
        shares = (estimates.share(won / self.games, self.games) for won in self._wins.values())
        return max((share.high - share.low for share in shares), default=1) / 2

    def is_within(self, precision: float) -> bool:
        return bool(self.games) and self.precision <= precision

    def rows(self) -> list[dict[str, object]]:
        """A row for each game, as `pandas.DataFrame` and `csv.DictWriter` take them."""
        scores = [f"{side} score" for side in self.match.scenario.sides]
        heads = ("simulated game", "winner", *scores, "last turn", "ending")
        return [
            dict(zip(heads, (number, game.winner, *game.scores, game.turns, game.ending), strict=True))
            for number, game in enumerate(self.outcomes, 1)
        ]

    def game(self, number: int) -> Game:
        """One of the games, played again with its log."""
        if not isinstance(number, int) or not 1 <= number <= self.games:
            raise KitError(f"There is no game {number}: they run from 1 to {self.games:,}.")
        return self.match.game(self.seed, number)

    def estimate(self, measure: Measure) -> Estimate:
        figures: Counter[float] = Counter()
        for outcome, times in self._tally.items():
            figures[measure.of(outcome)] += times
        average = estimates.mean(figures)
        return estimates.share(average.value, self.games) if measure.share else average

    def gain_over(self, other: "Results", measure: Measure) -> Estimate:
        """The difference, game by game on the same seeds, which is surer than the two figures apart."""
        figures: Counter[float] = Counter()
        for (mine, theirs), times in Counter(zip(self.outcomes, other.outcomes, strict=False)).items():
            figures[measure.of(mine) - measure.of(theirs)] += times
        gain = estimates.mean(figures)
        return Estimate(gain.value, max(-1, gain.low), min(1, gain.high)) if measure.share else gain

    def _odds(self, title: str, of: Callable[[Outcome], Any], always: Iterable[str] = ()) -> Odds[Any]:
        times: Counter[Any] = Counter(dict.fromkeys(always, 0))
        for outcome, count in self._tally.items():
            times[of(outcome)] += count
        return Odds(((key, count / self.games) for key, count in times.items()), title, self.games)

    def _basis(self) -> str:
        players = words.listed(f"{side}: {style}" for side, style in self.styles.items())
        return " ".join([f"Computer players, {players}.", *self.match.whole.basis])

    def __repr__(self) -> str:
        return f"{self.winner!r}. {self._basis()}"

    def _repr_html_(self) -> str:
        return f"{self.winner._repr_html_()}<p>{escape(self._basis())}</p>"

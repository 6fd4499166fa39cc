"""The results of a run of simulated games."""

from collections import Counter
from collections.abc import Callable, Iterable
from html import escape
from typing import Any

from kit.analysis.odds import Odds
from kit.bots.studies import Loss, Measure, Outcome
from kit.core import words
from kit.core.errors import KitError, unknown
from kit.display import chart_tables
from kit.play.game import Game
from kit.rules.ledger import DRAW
from kit.simulation import estimates
from kit.simulation.estimates import Estimate
from kit.simulation.match import Match

MOST_SHOWN = 10


class Rows(list[dict[str, object]]):
    """Rows with the same keys. A notebook shows the first few as a table."""

    def _repr_html_(self) -> str:
        more = f"<p>And {len(self) - MOST_SHOWN:,} more.</p>" if len(self) > MOST_SHOWN else ""
        return chart_tables.records(self[:MOST_SHOWN]) + more


def _own_losses(game: Outcome, side: str) -> int:
    return sum(loss.models for loss in game.losses if loss.own and loss.side == side)


class Results:
    """The outcomes of many games, as `scenario.simulate` returns them. Games are numbered from 1."""

    def __init__(self, match: Match, seed: int) -> None:
        self.match, self.seed = match, seed
        self.outcomes: list[Outcome] = []
        self.trouble = ""  # why the computer players cannot play this
        self._tally: Counter[Outcome] = Counter()  # without their fighting, which is seldom the same twice
        self._losses: Counter[Loss] = Counter()
        self._contacts: Counter[int] = Counter()
        self._wins: Counter[str] = Counter()
        self._shared: dict[Any, Any] = {}  # equal parts of outcomes are stored once

    def add(self, outcomes: Iterable[Outcome]) -> None:
        share = self._shared.setdefault
        for *result, contact, lost in outcomes:
            brief = share(brief := Outcome._make([*result, 0, ()]), brief)
            losses = tuple([share(loss, loss) for loss in lost])
            self.outcomes.append(Outcome._make([*brief[:-2], contact, losses]) if contact or lost else brief)
            self._tally[brief] += 1
            self._wins[brief.winner] += 1
            self._contacts[contact] += 1
            self._losses.update(losses)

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
        place = self.match.scenario.sides.index(self._side(side))
        return self._odds(f"Score of the {side}", lambda game: game.scores[place])

    @property
    def first_contact(self) -> Odds[int]:
        """The turn of the first shot or assault. It is 0 in a game that had none."""
        shares = ((turn, times / self.games) for turn, times in self._contacts.items())
        return Odds(shares, "Turn of first contact", self.games)

    @property
    def causes(self) -> list[str]:
        """What removed models, the deadliest first."""
        totals: Counter[str] = Counter()
        for loss, times in self._losses.items():
            totals[loss.cause] += loss.models * times
        return sorted(totals, key=lambda cause: (-totals[cause], cause))

    def losses(self, side: str) -> dict[str, float]:
        """The models that a side loses in the average game, by cause."""
        self._side(side)
        return {cause: self.lost(side, cause).value for cause in self.causes}

    def lost(self, side: str, cause: str) -> Estimate:
        figures: Counter[float] = Counter()
        for loss, times in self._losses.items():
            if (loss.side, loss.cause) == (side, cause):
                figures[loss.models] += times
        figures[0] = max(0, self.games - figures.total())
        value, low, high = estimates.mean(figures)
        return Estimate(value, max(0, low), high)

    def friendly_fire(self, side: str) -> Odds[int]:
        """The models that a side loses to its own weapons in a game."""
        own = (_own_losses(game, self._side(side)) for game in self.outcomes)
        shares = ((models, times / self.games) for models, times in Counter(own).items())
        return Odds(shares, f"Friendly fire: models lost by {words.the(side)}", self.games)

    @property
    def struck_by_their_own(self) -> list[str]:
        sides = {loss.side for loss in self._losses if loss.own}
        return [side for side in self.match.scenario.sides if side in sides]

    @property
    def draws(self) -> Odds[str]:
        """How the drawn games ended, the commonest first."""
        endings: Counter[str] = Counter()
        for game, times in self._tally.items():
            endings[game.ending] += times if game.winner == DRAW else 0
        drawn = endings.total()
        return Odds(((ending, n / drawn) for ending, n in (+endings).most_common()), "Draws", drawn or None)

    def _side(self, side: str) -> str:
        if side not in (sides := self.match.scenario.sides):
            raise unknown("side", side, sides)
        return side

    def interval(self, winner: str) -> tuple[float, float]:
        """The 95% interval of a side's share of wins, or of "draw"."""
        if winner not in self.winner:
            raise unknown("side", winner, self.winner)
        return estimates.share(self.winner[winner], self.games)[1:]

    @property
    def precision(self) -> float:
        """How closely every share is known."""
        return max(
            (estimates.precision(won / self.games, self.games) for won in self._wins.values()), default=1
        )

    def is_within(self, precision: float) -> bool:
        return bool(self.games) and self.precision <= precision

    def rows(self, first: int | None = None) -> Rows:
        """A row for each game, or for the `first` so many, as `pandas.DataFrame` and `csv.DictWriter` take them."""
        sides, struck = self.match.scenario.sides, self.struck_by_their_own
        pairs = [(side, cause) for cause in self.causes for side in sides]
        heads = ["simulated game", "winner", *(f"{side} score" for side in sides), "last turn", "ending"]
        heads += ["first contact", *(f"{side} lost to {cause.lower()}" for side, cause in pairs)]
        heads += [f"{side} lost to friendly fire" for side in struck]

        def cells(number: int, game: Outcome) -> list[object]:
            lost = dict.fromkeys(pairs, 0)
            for loss in game.losses:
                lost[loss.side, loss.cause] += loss.models
            result = number, game.winner, *game.scores, game.turns, game.ending
            return [*result, game.contact, *lost.values(), *(_own_losses(game, side) for side in struck)]

        games = enumerate(self.outcomes[:first], 1)
        return Rows(dict(zip(heads, cells(*game), strict=True)) for game in games)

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

"""Each scripted style against each, and the best blend of styles for each side."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import product, zip_longest

import numpy as np

from kit.bots.players import RANDOM
from kit.bots.studies import Case, wins
from kit.core import words
from kit.core.errors import KitError, unknown
from kit.display.charts import Tiles
from kit.rules.ledger import DRAW
from kit.simulation.blends import solve
from kit.simulation.estimates import Estimate
from kit.simulation.findings import MOSTLY_DRAWN, Experiment, Finding, Run, with_interval
from kit.simulation.results import Results


class MatchUps:
    """What `scenario.match_ups` returns. Index it as `[first side's style, second side's style]`."""

    def __init__(self, runs: Sequence[Run]) -> None:
        self.runs, self.scenario = tuple(runs), runs[0].results.match.scenario
        self.sides = self.scenario.sides
        self._cells = {tuple(run.results.styles[side] for side in self.sides): run.results for run in runs}
        self.styles = {
            side: tuple(dict.fromkeys(pair[number] for pair in self._cells))
            for number, side in enumerate(self.sides)
        }
        self.measure = wins(self.sides[0])
        rows, columns = self.styles.values()
        self._shares = np.array([[self[a, b].estimate(self.measure) for b in columns] for a in rows])

    def __getitem__(self, pair: tuple[str, str]) -> Results:
        if not (isinstance(pair, tuple) and len(pair) == 2):
            raise KitError(f"Give a style for each side, such as {list(next(iter(self._cells)))}.")
        for (side, styles), style in zip(self.styles.items(), pair, strict=True):
            if style not in styles:
                raise unknown(f"style for the {side}", style, styles)
        return self._cells[pair]

    def between(self, side: str, style: str, against: str) -> Results:
        return self[style, against] if side == self.sides[0] else self[against, style]

    def mix(self, side: str) -> dict[str, float]:
        """How often a side should use each style, against an opponent who knows its habits."""
        if side not in self.sides:
            raise unknown("side", side, self.sides)
        shares = self._shares[..., 0]
        blend, _ = solve(shares if side == self.sides[0] else 1 - shares.T)
        return dict(zip(self.styles[side], blend, strict=True))

    def best(self, side: str) -> str:
        """The style with the largest part in a side's mix."""
        mix = self.mix(side)
        return max(mix, key=mix.__getitem__)

    def scripts(self, side: str) -> list[str]:
        """A side's styles that try to win."""
        return [style for style in self.styles[side] if style != RANDOM] or list(self.styles[side])

    def best_answer(self, side: str, against: str) -> Results:
        """The games of the script that does best against one style."""
        played = (self.between(side, style, against) for style in self.scripts(side))
        return max(played, key=lambda results: results.estimate(wins(side)).value)

    @cached_property
    def best_games(self) -> Results:
        first, second = map(self.best, self.sides)
        return self[first, second]

    @property
    def scripted(self) -> list[Results]:
        return [self[a, b] for a, b in product(*map(self.scripts, self.sides))]

    @property
    def unlike_the_best(self) -> list[Results]:
        """The fewest other pairs in which every script plays."""
        best = {side: self.best(side) for side in self.sides}
        rows, columns = ([s for s in self.scripts(side) if s != best[side]] for side in self.sides)
        first, second = best.values()
        return [self[a or first, b or second] for a, b in zip_longest(rows, columns)]

    @property
    def value(self) -> float:
        """The first side's share of wins when both use their mixes, with a draw as half."""
        return self.estimate.value

    @cached_property
    def estimate(self) -> Estimate:
        """The value, and what it would be with every cell at one end of its 95% interval."""
        return Estimate(*(solve(self._shares[..., part])[1] for part in range(3)))

    @property
    def drawn(self) -> float:
        """The share of games that are drawn when both sides use their mixes."""
        rows, columns = (self.mix(side).items() for side in self.sides)
        return sum(p * q * self[a, b].winner[DRAW] for (a, p), (b, q) in product(rows, columns))

    def cost_of_a_habit(self, side: str) -> float:
        """The share of wins that a side gives away by always using even its safest style."""
        shares = self._shares[..., 0] if side == self.sides[0] else 1 - self._shares[..., 0].T
        return max(0.0, solve(shares)[1] - float(shares.min(axis=1).max()))

    def blend(self, side: str) -> str:
        used = {style: share for style, share in self.mix(side).items() if share >= 0.005}
        return words.listed(
            f"“{style}”" + (f" {share:.0%}" if len(used) > 1 else "") for style, share in used.items()
        )

    def _tile(self, results: Results) -> tuple[float, str]:
        share, drawn = results.estimate(self.measure), results.winner[DRAW]
        text = with_interval(share, self.measure).replace(" (", "\n(")
        return share.value, f"{text}, {drawn:.0%} drawn" if drawn >= MOSTLY_DRAWN else text

    def finding(self, done: float = 1) -> Finding:
        first, second = self.sides
        tiles = {
            (across, up): self._tile(self[row, column])
            for up, row in enumerate(self.styles[first])
            for across, column in enumerate(self.styles[second])
        }
        axes = ((f"{words.capital(side)} style", self.styles[side]) for side in (second, first))
        value = with_interval(self.estimate, self.measure)
        sentences = (
            f"With each side's best blend of styles, {self.measure.label} is {value}. A draw counts half.",
            f"Best for {words.the(first)}: {self.blend(first)}. For {words.the(second)}: {self.blend(second)}.",
        )
        cases = {
            (self.styles[second].index(b), self.styles[first].index(a)): run.case.label
            for (a, b), run in zip(self._cells, self.runs, strict=True)
        }
        chart = Tiles(self.measure.title, next(axes), next(axes), tiles, cases)
        typical = next(run.case.label for run in self.runs if run.results is self.best_games)
        return Finding(done, sentences, (chart,), self.runs, typical=typical)

    def __repr__(self) -> str:
        return str(self.finding())

    def _repr_html_(self) -> str:
        return self.finding()._repr_html_()


def play(
    experiment: Experiment, only: Mapping[str, Sequence[str]] | None = None
) -> Iterator[tuple[float, MatchUps | None]]:
    """The share done, and the match-ups once every pair has some games."""
    sides, styles = experiment.match.scenario.sides, only or experiment.match.whole.styles
    cases = [
        Case(" against ".join(pair), dict(zip(sides, pair, strict=True)))
        for pair in product(*(styles[side] for side in sides))
    ]
    for done, runs, left_out in experiment.play(cases):
        if left_out:
            raise KitError(left_out[0])
        yield done, MatchUps(runs) if runs else None

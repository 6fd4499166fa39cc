"""The parts that every study shares: the experiment, its runs, its findings, and their figures in words."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from html import escape
from typing import NamedTuple

from kit.bots import studies
from kit.bots.studies import Case, Measure
from kit.core import words
from kit.core.errors import KitError
from kit.display import chart_tables
from kit.display.charts import Chart
from kit.rules.ledger import DRAW
from kit.simulation import runs
from kit.simulation.estimates import Estimate
from kit.simulation.match import Match
from kit.simulation.results import Results

MANY_DRAWS, FEW_GAMES, FIRST_LOOK = 0.25, 30, 40
TOO_FEW = f"With fewer than {FEW_GAMES} games a case, even the intervals are not to be trusted."


@dataclass(frozen=True)
class Run:
    case: Case
    results: Results


class Claim(NamedTuple):
    question: str
    answer: str

    def html(self) -> str:
        return f"<p><strong>{escape(self.question)}</strong> {escape(self.answer)}</p>"

    def folded(self) -> str:
        """The question and its answer's first sentence, which open on the reasons."""
        first, stop, reasons = map(escape, self.answer.partition(". "))
        summary = f"<summary><strong>{escape(self.question)}</strong> {first}{stop}</summary>"
        return f"<details>{summary}<p>{reasons}</p></details>"


@dataclass(frozen=True, repr=False)
class Finding:
    """A study's answer so far."""

    done: float  # from 0 to 1
    sentences: tuple[str, ...] = ()  # the first is the headline. None until every case has some games
    charts: tuple[Chart, ...] = ()
    runs: tuple[Run, ...] = ()
    proposal: Mapping[str, object] = field(default_factory=dict)  # settings that it recommends
    claims: tuple[Claim, ...] = ()
    played: int = 0  # games in all, if there were more than `runs` holds

    @property
    def games(self) -> int:
        return self.played or sum(run.results.games for run in self.runs)

    @property
    def results(self) -> dict[str, Results]:
        return {run.case.label: run.results for run in self.runs}

    def __repr__(self) -> str:
        return "\n".join([*self.sentences, *map(" ".join, self.claims)])

    def _repr_html_(self) -> str:
        said = "".join(f"<p>{escape(sentence)}</p>" for sentence in self.sentences)
        return "".join([said, *map(Claim.html, self.claims), *map(chart_tables.table, self.charts)])


@dataclass(frozen=True)
class Experiment:
    """The match that a study varies, with the number of games, the seed and the executor to play it."""

    match: Match
    games: int  # for each case
    seed: int
    executor: Executor | None = None
    precision: float | None = None  # a case stops early once each share is known to within this

    def measure(self, given: Measure | None) -> Measure:
        side = self.match.scenario.sides[0]
        return given or self.match.whole.measure or studies.wins(side)

    def play(self, cases: Sequence[Case]) -> Iterator[tuple[float, list[Run], tuple[str, ...]]]:
        """Play the cases, yielding the share done, the runs so far, and a note on any case that cannot be played.

        The runs are empty until each has some games.
        """
        if self.match.view is not None and self.match.view.over:
            raise KitError("That game is over. Slide its replay back to ask from an earlier moment.")
        matches, left_out = [], []
        for case in cases:
            try:
                matches.append((case, self.match.changed(case.changes)))
            except KitError as error:
                left_out.append((case.label, str(error)))
        done = 0.0
        for results in runs.run(
            [m for _, m in matches], self.games, self.seed, self.executor, self.precision
        ):
            all_runs = [Run(case, each) for (case, _), each in zip(matches, results, strict=True)]
            good = [run for run in all_runs if not run.results.trouble]
            bad = left_out + [
                (run.case.label, run.results.trouble) for run in all_runs if run.results.trouble
            ]
            if not good:
                raise KitError(bad[0][1] if bad else "There is nothing to try.")
            note = (f"Left out: {'; '.join(label for label, _ in bad)}. {bad[0][1]}",) if bad else ()
            done = max(done, sum(self._done(run.results) for run in good) / len(good))
            yield done, good if all(run.results.games for run in good) else [], note

    def _done(self, results: Results) -> float:
        """An interval narrows with the square root of the games."""
        near = (self.precision / results.precision) ** 2 if self.precision and results.games else 0
        return min(1, max(near, results.games / self.games))

    def first_look(self) -> "Experiment":
        """With a quarter of the games, to find where the rest are best spent."""
        return replace(self, games=min(self.games, max(FIRST_LOOK, self.games // 4)))


def cautions(finding: Finding, experiment: Experiment, measure: Measure) -> Iterator[str]:
    """Warnings about many draws or few games."""
    if not (finding.sentences and finding.runs):
        return
    drawn = [run.results.winner[DRAW] for run in finding.runs]
    if measure.share and measure.even and max(drawn) >= MANY_DRAWS:
        shares = " to ".join(dict.fromkeys(f"{share:.0%}" for share in (min(drawn), max(drawn))))
        yield f"{shares} of the games were drawn, depending on the case. A draw counts as half a win."
    if experiment.games < FEW_GAMES:
        yield TOO_FEW


def figure(value: float, measure: Measure) -> str:
    if measure.share and (1e-9 < value < 0.005 or 0.995 < value < 1 - 1e-9):
        return words.percent(value)  # not rounded to never or always
    return f"{value:.0%}" if measure.share else f"{round(value, 1) + 0:.1f}"


def with_interval(estimate: Estimate, measure: Measure) -> str:
    return f"{figure(estimate.value, measure)} ({figure(estimate.low, measure)} to {figure(estimate.high, measure)})"


def change(gain: Estimate, measure: Measure) -> str:
    scale, places = (100, 0) if measure.share else (1, 1)
    value, low, high = (f"{round(part * scale, places) + 0:+.{places}f}" for part in gain)
    unit = " percentage points" if measure.share else ""
    return f"{value}{unit} ({low} to {high})"

"""The parts that every study shares: the experiment, its runs, its findings, and their figures in words."""

import re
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
from kit.play.game import Game
from kit.rules.ledger import DRAW
from kit.rules.settings import abouts
from kit.simulation import runs
from kit.simulation.estimates import Estimate
from kit.simulation.match import Match
from kit.simulation.results import Results

MANY_DRAWS, FEW_GAMES, FIRST_LOOK = 0.25, 30, 40
MOSTLY_DRAWN = 0.5  # with this share of draws, even chances are no virtue
PLAYERS, ASSUMPTIONS = "players", "assumptions"
SENTENCE_END = re.compile(r"(?<=\.)\s(?![^“]*”)")  # not one inside quotation marks
TOO_FEW = f"With fewer than {FEW_GAMES} games a case, even the intervals are not to be trusted."


@dataclass(frozen=True)
class Run:
    case: Case
    results: Results


class Sight(NamedTuple):
    """A moment of one game, to watch."""

    label: str
    run: Run
    number: int
    at: int  # the replay's place
    game: Game | None = None  # if it is at hand: one with a search takes seconds to play again


@dataclass(frozen=True)
class Claim:
    question: str
    answer: str  # its first sentence is the headline. A new line begins a paragraph
    depends: tuple[str, ...] | None = None  # on PLAYERS, on ASSUMPTIONS, or on nothing. None if not yet tried
    sights: tuple[Sight, ...] = ()
    games: Run | None = None  # to list beneath it
    charts: tuple[Chart, ...] = ()  # to draw beneath it
    tried_once: bool = False  # it is too slow to try again with other players or assumptions

    @property
    def headline(self) -> str:
        return SENTENCE_END.split(self.answer, maxsplit=1)[0]

    @property
    def holds(self) -> str:
        if self.depends is None:
            return "For these players and assumptions only" if self.tried_once else ""
        return f"Depends on the {words.listed(self.depends)}" if self.depends else "Held in every test"

    def __str__(self) -> str:
        holds = f" [{self.holds}]" if self.holds else ""
        reasons = self.answer.removeprefix(self.headline).replace("\n", " ")
        return f"{self.question} {self.headline}{holds}{reasons}"

    def html(self) -> str:
        return f'<div class="claim"><h4>{self._head()}</h4>{self._reasons()}</div>'

    def folded(self, more: str = "") -> str:
        """The question and its headline, which open on the reasons and `more`."""
        summary = f"<summary>{self._head()}</summary>"
        return f'<details data-fold="{escape(self.question)}">{summary}{self._reasons()}{more}</details>'

    def _head(self) -> str:
        tag = f' <span class="holds{"" if self.depends == () else " depends"}">{self.holds}</span>'
        return f"<strong>{escape(self.question)}</strong> {escape(self.headline)}{tag if self.holds else ''}"

    def _reasons(self) -> str:
        paragraphs = self.answer.removeprefix(self.headline).strip().splitlines()
        return "".join(f"<p>{escape(paragraph)}</p>" for paragraph in paragraphs if paragraph)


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
    typical: str = ""  # the case to watch first
    doing: str = ""  # the stage that a long study has reached

    @property
    def games(self) -> int:
        return self.played or sum(run.results.games for run in self.runs)

    @property
    def results(self) -> dict[str, Results]:
        return {run.case.label: run.results for run in self.runs}

    def __repr__(self) -> str:
        return "\n".join([*self.sentences, *map(str, self.claims)])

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
            raise KitError("That game is over, so there is nothing left to play.")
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

    def fewer(self, times: int) -> "Experiment":
        """With so many times fewer games, but not too few to trust."""
        return replace(self, games=min(self.games, max(FEW_GAMES, self.games // times)))

    def first_look(self) -> "Experiment":
        """With a quarter of the games, to find where the rest are best spent."""
        return replace(self, games=min(self.games, max(FIRST_LOOK, self.games // 4)))


def cautions(finding: Finding, experiment: Experiment, measure: Measure) -> Iterator[str]:
    """Warnings about many draws, few games, or changes that come too late for a game in progress."""
    if not (finding.sentences and finding.runs):
        return
    drawn = [run.results.winner[DRAW] for run in finding.runs]
    if measure.share and measure.even and max(drawn) >= MANY_DRAWS:
        shares = " to ".join(dict.fromkeys(f"{share:.0%}" for share in (min(drawn), max(drawn))))
        yield f"{shares} of the games were drawn, depending on the case. A draw counts as half a win."
    match, about = experiment.match, abouts(type(experiment.match.scenario.settings))
    if finding.done >= 1 and match.view is not None:
        changes = (
            change for run in finding.runs for change in run.case.changes.items() if change[0] in about
        )
        if late := {f"“{about[name].label}”": 0 for name, value in changes if match.is_too_late(name, value)}:
            yield f"Your own forces and table stay as they are: {words.listed(late)} cannot set them up afresh."
    if experiment.games < FEW_GAMES:
        yield TOO_FEW


def figure(value: float, measure: Measure) -> str:
    if measure.share and (1e-9 < value < 0.0051 or 0.9949 < value < 1 - 1e-9):
        return words.percent(value)  # not rounded to never or always
    return f"{value:.0%}" if measure.share else f"{round(value, 1) + 0:.1f}"


def with_interval(estimate: Estimate, measure: Measure) -> str:
    return f"{figure(estimate.value, measure)} ({figure(estimate.low, measure)} to {figure(estimate.high, measure)})"


def change(gain: Estimate, measure: Measure) -> str:
    scale, places = (100, 0) if measure.share else (1, 1)
    value, low, high = (f"{round(part * scale, places) + 0:+.{places}f}" for part in gain)
    unit = " percentage points" if measure.share else ""
    return f"{value}{unit} ({low} to {high})"

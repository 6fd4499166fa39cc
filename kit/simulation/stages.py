"""A long study in stages. Each is a generator that yields the finding so far, and returns what it learnt."""

from collections.abc import Generator, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import starmap
from typing import TypeVar

from kit.bots.studies import Case
from kit.simulation import cache, match_ups, runs
from kit.simulation.findings import Experiment, Finding, Run
from kit.simulation.match import Match
from kit.simulation.match_ups import MatchUps
from kit.simulation.results import Results

T = TypeVar("T")
Stage = Generator[Finding, None, T]


class Stages:
    """It holds the finding, and moves the progress bar. A `part` is a share of the way left to `until`."""

    def __init__(self) -> None:
        self.finding, self.done, self.until, self.other_games = Finding(0), 0.0, 0.0, 0
        self._doing = ""
        self._games: dict[cache.Key, int] = {}  # a run that is extended counts once

    def next(self, until: float, doing: str = "") -> None:
        """Begin a stage, which ends with the bar at `until`."""
        self.done, self.until, self._doing = self.until, until, doing

    def so_far(self, played: Iterable[Results] = ()) -> Finding:
        for results in played:
            key = cache.Key(results.match, results.seed)
            self._games[key] = max(results.games, self._games.get(key, 0))
        games = self.other_games + sum(self._games.values())
        return replace(self.finding, done=self.done, played=games, doing=self._doing)

    def follow(self, findings: Iterable[Finding], part: float = 1) -> Stage[Finding]:
        """Another study, to its last finding."""
        start, way, last = self.done, part * (self.until - self.done), Finding(0)
        for last in findings:
            self.done = max(self.done, min(self.until, start + way * last.done))
            yield self.so_far(run.results for run in last.runs)
        return last

    def play(self, experiment: Experiment, cases: Sequence[Case], part: float = 1) -> Stage[list[Run]]:
        """Any case that cannot be played is left out."""
        findings = (Finding(done, runs=tuple(played)) for done, played, _ in experiment.play(cases))
        return list((yield from self.follow(findings, part)).runs)

    def play_on(self, experiment: Experiment, matches: Sequence[Match]) -> Stage[list[Results]]:
        """Games from positions, which are too short to count. One that cannot be played has `trouble`."""
        played: list[Results] = []
        for results in runs.run(matches, experiment.games, experiment.seed, experiment.executor):
            played = results
            yield self.so_far()
        return played

    def match_ups(
        self,
        experiment: Experiment,
        styles: Mapping[str, Sequence[str]] | None = None,
        part: float = 1,
        shown: bool = False,
    ) -> Stage[MatchUps]:
        def finding(done: float, grid: MatchUps | None) -> Finding:
            self.finding = grid.finding() if grid and shown else self.finding
            return Finding(done, runs=grid.runs if grid else ())

        last = yield from self.follow(starmap(finding, match_ups.play(experiment, styles)), part)
        return MatchUps(last.runs)

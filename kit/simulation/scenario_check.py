"""Check my scenario: the games behind one verdict, and the search for the smallest change that mends it."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from typing import Any

from kit.bots.players import IDLE
from kit.bots.studies import Case
from kit.core import words
from kit.core.errors import KitError
from kit.simulation import claims, match_ups
from kit.simulation.anatomy import anatomy
from kit.simulation.findings import FEW_GAMES, TOO_FEW, Claim, Experiment, Finding, Run, with_interval
from kit.simulation.match_ups import MatchUps
from kit.simulation.parameters import Parameter, parameters

CHECK_GAMES = 200
LEADS, STEPS, MOST_MENDS = 3, 4, 2  # settings followed up, values tried for each, and changes confirmed
MEND = "What would mend it?"


class _Check:
    """Each stage is a generator that yields the finding so far, and returns what it learnt."""

    def __init__(self, experiment: Experiment) -> None:
        self.experiment, self.finding, self.played = experiment, Finding(0), 0

    def findings(self) -> Iterator[Finding]:
        grid = yield from self._match_ups(self.experiment, 0, 0.25, shown=True)
        games, said = claims.best_games(grid), [claims.skill(grid), claims.dominant_plan(grid)]
        best = replace(self.experiment, match=games.match)
        self._say(claims.fairness(grid, ()), *said)
        if games.match.whole.passes:
            cases = [Case(f"{words.the(side)} does nothing", {side: IDLE}) for side in grid.sides]
            idle = yield from self._play(best, [Case(""), *cases], 0.25, 0.3)
            if passing := {next(iter(run.case.changes)): run.results for run in idle if run.case.changes}:
                said.append(claims.doing_nothing(passing))
                self.finding = replace(self.finding, runs=(*grid.runs, *idle[1:]))
        read = anatomy(games)
        said += [Claim("When is it decided?", read.of_the_lead()), Claim("What is lost?", read.of_losses())]
        self._say(claims.fairness(grid, ()), *said)
        settings = [each for name, each in parameters(games.match).items() if name not in grid.sides]
        nudged = [each.set_in(Case(""), value) for each in settings for value in each.nudges()]
        quick = replace(best, games=min(best.games, max(FEW_GAMES, best.games // 5)))
        screened = yield from self._play(quick, [Case(""), *nudged], 0.3, 0.65)
        verdict = claims.fairness(grid, screened)
        said.append(claims.idle_rules(screened))
        self._say(verdict, *said)
        if claims.is_unfair(grid.estimate):
            mend = yield from self._mend(
                grid, replace(best, games=max(quick.games, best.games // 2)), screened
            )
            self._say(verdict, mend, *said)
        yield self._so_far(1, ())

    def _so_far(self, done: float, runs: Sequence[Run]) -> Finding:
        return replace(self.finding, done=done, played=self.played + _games(runs))

    def _say(self, *said: Claim) -> None:
        self.finding = replace(
            self.finding, sentences=(TOO_FEW,) if self.experiment.games < FEW_GAMES else (), claims=said
        )

    def _play(
        self, experiment: Experiment, cases: Sequence[Case], start: float, end: float
    ) -> Generator[Finding, None, list[Run]]:
        played: list[Run] = []
        for done, runs, _ in experiment.play(cases):
            played = runs
            yield self._so_far(start + (end - start) * done, runs)
        self.played += _games(played)
        return played

    def _match_ups(
        self, experiment: Experiment, start: float, end: float, shown: bool = False
    ) -> Generator[Finding, None, MatchUps]:
        grid = None
        for done, grid in match_ups.play(experiment):
            self.finding = grid.finding() if grid and shown else self.finding
            yield self._so_far(start + (end - start) * done, grid.runs if grid else ())
        assert grid
        self.played += _games(grid.runs)
        return grid

    def _mend(self, grid: MatchUps, best: Experiment, screened: list[Run]) -> Generator[Finding, None, Claim]:
        leads = _leads(grid, screened)
        tries = {each.name: [each.set_in(Case(""), v) for v in values] for each, values in leads}
        runs = yield from self._play(
            best, [Case(""), *(c for cases in tries.values() for c in cases)], 0.65, 0.75
        )
        about, hopes = parameters(best.match), []
        for name in tries:
            line = {run.case.changes[name]: run for run in runs if name in run.case.changes}
            shares = {value: run.results.estimate(grid.measure).value for value, run in line.items()}
            near = [value for value, share in shares.items() if abs(share - 0.5) <= claims.FAIR / 2]
            nearest = min(shares, key=lambda value: abs(shares[value] - 0.5), default=None)
            if nearest is not None and abs(shares[nearest] - 0.5) < abs(grid.value - 0.5) - claims.FAIR / 2:
                value = (near or [nearest])[0]
                size = abs(value - about[name].now) / (abs(about[name].now) or 1)
                hopes.append(
                    (0 if claims.is_fair(shares[value]) else abs(shares[value] - 0.5), size, line[value].case)
                )
        told = []
        for number, (_, _, case) in enumerate(sorted(hopes, key=lambda hope: hope[:2])[:MOST_MENDS]):
            fresh = replace(
                self.experiment, match=best.match.changed(case.changes), seed=best.seed + 1 + number
            )
            start, end = (0.75 + 0.24 * (number + step) / MOST_MENDS for step in (0, 1))
            try:
                again = yield from self._match_ups(fresh, start, end)
            except KitError:
                continue  # some other pair of styles cannot play it
            mended = claims.is_fair(again.value)
            share = f"{grid.measure.label} is {with_interval(again.estimate, grid.measure)}"
            told.append(f"“{case.label}” {'mends it' if mended else 'is not enough'}: {share}.")
            if mended and not self.finding.proposal:
                self.finding = replace(self.finding, proposal=case.changes)
        if not told:
            return Claim(
                MEND, "No change to one number that was tried comes near. Try two at once, with Sweep."
            )
        return Claim(
            MEND, " ".join([*told, "Each was confirmed on fresh seeds, with every style against each."])
        )


def _games(runs: Sequence[Run]) -> int:
    return sum(run.results.games for run in runs)


def _leads(grid: MatchUps, screened: list[Run]) -> list[tuple[Parameter, list[Any]]]:
    """The scenario's own numbers that pull hardest towards even chances, each with values further that way."""
    base, *changed = screened
    about, towards = parameters(base.results.match), -1 if grid.value > 0.5 else 1
    first, second = (0, 1) if towards == 1 else (1, 0)

    def pull(run: Run) -> tuple[float, float]:
        """In share of wins, and then in score, which still moves when one side always wins."""
        lead = sum(game.scores[first] - game.scores[second] for game in run.results.outcomes)
        return towards * run.results.estimate(grid.measure).value, lead / run.results.games

    leads: dict[str, tuple[Parameter, list[Any]]] = {}
    for run in sorted(changed, key=pull, reverse=True):
        [(name, value)] = run.case.changes.items()
        each = about[name]
        if pull(run) > pull(base) and not (each.choices or each.is_doubtful) and name not in leads:
            steps = (each.rounded(each.now + (value - each.now) * step) for step in (0.5, *range(1, STEPS)))
            within = (min(each.about.high, max(each.about.low, step)) for step in steps)
            values = dict.fromkeys(round(step) if each.whole else step for step in within)
            leads[name] = each, [step for step in values if step != each.now]
    return list(leads.values())[:LEADS]


def check(experiment: Experiment) -> Iterator[Finding]:
    return _Check(experiment).findings()

"""Check my scenario: the order of its stages, and the verdict that they add up to."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from kit.bots.players import IDLE
from kit.bots.studies import Case
from kit.core import words
from kit.core.errors import KitError
from kit.play.game import Game
from kit.simulation import (
    assumptions,
    claims,
    deciding,
    idle_rules,
    mends,
    own_forces,
    secret_findings,
    tricks,
)
from kit.simulation.answers import answer
from kit.simulation.assumptions import Reach, Screen
from kit.simulation.club_results import club_claims
from kit.simulation.findings import FEW_GAMES, TOO_FEW, Claim, Experiment, Finding, Run
from kit.simulation.match_ups import MatchUps
from kit.simulation.results import Results
from kit.simulation.stages import Stage, Stages

CHECK_GAMES = 200
BEST_LOGS, OTHER_LOGS = 15, 7  # games read with their logs: of the best styles, and of each other pair
ORDER = ("fair", "armies", "club", "mend", "trick", "skill", "plan", "idle", "decided", "lost", "rules")


class _Check(Stages):
    def __init__(self, experiment: Experiment) -> None:
        super().__init__()
        self.experiment, self._said = experiment, dict[str, Claim]()

    def findings(self) -> Iterator[Finding]:
        self.next(0.1, "Playing every pair of styles")
        grid = yield from self.match_ups(self.experiment, shown=True)
        best = replace(self.experiment, match=grid.best_games.match)
        self._judge(grid)
        for claim in own_forces.claims(best.match):
            self._say(armies=claim)
        for claim in club_claims(grid.scenario, grid.estimate):
            self._say(club=claim)
        self.next(0.25, "Changing each setting in turn")
        screened = yield from assumptions.screen(self, best, assumptions.settings_of(best.match))
        self.next(0.4, "Testing the verdict")
        reach = yield from assumptions.reach(self, best, grid, screened)
        self._judge(grid, reach)
        if claims.is_unfair(grid.estimate):
            self.next(0.65, "Looking for a mend")
            found = yield from mends.find(self, best, grid, screened)
            self._say(mend=mends.claim(found))
            if found and found[0].evens:
                self.finding = replace(self.finding, proposal=found[0].case.changes)
        yield from self._doing_nothing(grid, reach)
        yield from self._read_logs(best, grid, screened, reach)
        yield from self._secrets()
        yield from self._search(grid, reach)
        self.done = 1
        yield self.so_far()

    def _say(self, **said: Claim) -> None:
        few = self.experiment.games < FEW_GAMES
        self._said |= {key: replace(claim, depends=None) if few else claim for key, claim in said.items()}
        places = sorted(self._said, key=lambda key: ORDER.index(key) if key in ORDER else len(ORDER))
        sentences = (TOO_FEW,) if few else ()
        self.finding = replace(
            self.finding, sentences=sentences, claims=tuple(map(self._said.__getitem__, places))
        )

    def _offer(self, runs: Sequence[Run]) -> None:
        """More games to watch and to export."""
        self.finding = replace(self.finding, runs=(*self.finding.runs, *runs))

    def _judge(self, grid: MatchUps, reach: Reach | None = None) -> None:
        self._say(
            fair=claims.fairness(grid, reach),
            skill=claims.skill(grid, reach),
            plan=claims.dominant_plan(grid, reach),
        )
        if any(results.causes for results in grid.scripted):
            self._say(lost=claims.losses(grid, reach))

    def _doing_nothing(self, grid: MatchUps, reach: Reach) -> Stage[None]:
        self.next(self.until + 0.05, "Trying doing nothing")
        if not self.experiment.match.whole.passes:
            return
        found = {}
        for label, each in {"": grid, **reach.ends}.items():
            cases: list[tuple[str, Case]] = []
            for side, other in (grid.sides, grid.sides[::-1]):
                for style in dict.fromkeys([each.best(other), *([] if label else grid.scripts(other))]):
                    name = f"{words.the(side)} does nothing, against {style}"
                    cases.append((side, Case(name, {side: IDLE, other: style})))
            like = replace(self.experiment, match=each.best_games.match, games=each.best_games.games)
            _, *runs = yield from self.play(like, [Case(""), *(case for _, case in cases)], 0.6)
            sides = {case.label: side for side, case in cases}
            found[label] = idle = dict[str, list[Results]]()
            for run in runs:
                idle.setdefault(sides[run.case.label], []).append(run.results)
            self._offer([] if label else runs)
        if as_set := found.pop(""):
            self._say(idle=claims.doing_nothing(as_set, found))

    def _read_logs(self, best: Experiment, grid: MatchUps, screened: Screen, reach: Reach) -> Stage[None]:
        self.next(self.until + 0.1, "Reading the games’ logs")
        ends, seen, logs = [end.best_games for end in reach.ends.values()], set[str](), 0
        sample: dict[Results, list[Game]] = {each: [] for each in (grid.best_games, *grid.scripted, *ends)}
        for results in (*(run.results for run in grid.runs), *ends):
            for number in range(min(results.games, BEST_LOGS if results is grid.best_games else OTHER_LOGS)):
                game = results.game(number + 1)
                seen, logs = seen | idle_rules.cited(game), logs + 1
                sample.get(results, []).append(game)
            yield self.so_far()
        decided = yield from deciding.turns(self, best, sample)
        self._say(decided=deciding.claim(decided, grid.best_games, grid.scripted, ends))
        elsewhere = [each.match for each in (*grid.unlike_the_best, *ends)]
        settings = yield from idle_rules.idle_settings(self, best, screened, elsewhere)
        rules = idle_rules.unseen(grid.scenario, seen, screened)
        self._say(rules=idle_rules.claim(grid.scenario, rules, logs, settings))

    def _secrets(self) -> Stage[None]:
        self.next(self.until + 0.05, "Solving the secret choices")
        for title, secret in self.experiment.match.whole.secrets.items():
            with suppress(KitError):  # in a game under way, the choice may be past
                solved = yield from self.follow(answer(secret, self.experiment), 0.7)
                self.other_games += solved.games - sum(run.results.games for run in solved.runs)
                claim = secret_findings.claim(title, solved)
                self._say(**{title: replace(claim, charts=solved.charts, tried_once=True)})

    def _search(self, grid: MatchUps, reach: Reach) -> Stage[None]:
        if self.experiment.games < FEW_GAMES:
            return
        self.next(0.99, "Last, looking for tricks")
        attempts = []
        for side, part in zip(grid.sides, (0.5, 1), strict=True):
            attempts.append((yield from tricks.attempt(self, self.experiment, grid, side, part)))
        self._offer([each.search for each in attempts if each.search])
        found = [each.search.results for each in attempts if each.search and each.how]
        self._say(trick=tricks.claim(attempts), fair=claims.fairness(grid, reach, found))


def check(experiment: Experiment) -> Iterator[Finding]:
    return _Check(experiment).findings()

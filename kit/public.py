"""The public `Scenario` and the calls that make one. It stands above the search and the simulation, which it calls."""

import os
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import replace

from kit.bots.own_players import OwnPlayer
from kit.bots.studies import Axis, Case, Compare, Sweep
from kit.core.arguments import instance
from kit.core.errors import KitError, unknown
from kit.display.charts import Marked
from kit.play import rule_search, rulings, saves
from kit.play.game import Game
from kit.scenario import definition
from kit.simulation import match_ups, runs, tools
from kit.simulation.answers import answer
from kit.simulation.findings import Experiment, Finding
from kit.simulation.match import Match
from kit.simulation.results import Results
from kit.simulation.secret_findings import SecretChoice

GAMES, CASE_GAMES = 2000, 400


class Scenario(definition.Scenario):
    """A ruleset with its numbers, words and example. Made by `kit.load`."""

    def ask(self, question: str) -> list[rule_search.Answer]:
        """The answers to a player's question, best first, each with its `.rules`. Empty if none is likely."""
        return rule_search.ask(self, question, rulings.readable(self))

    def simulate(
        self,
        games: int | None = None,
        seed: int = 1,
        *,
        styles: Mapping[str, str | OwnPlayer] | None = None,
        executor: Executor | None = None,
        precision: float | None = None,
        start: Game | None = None,
    ) -> Results:
        """Whole games between computer players. With no `executor`, they are played in this process.

        With a `precision`, it stops once every share is known to within that, or at `games`.
        With a game as `start`, it uses that game's forces and table, and plays on from where it stands.
        """
        most = (GAMES if precision is None else runs.MOST_GAMES) if games is None else games
        return runs.simulate(_match(self, start, styles), most, seed, executor, precision)

    def match_ups(
        self, games: int = 200, seed: int = 1, *, executor: Executor | None = None, start: Game | None = None
    ) -> match_ups.MatchUps:
        """Each scripted style against each, on the same seeds."""
        [(_, grid)] = deque(match_ups.play(Experiment(_match(self, start), games, seed, executor)), maxlen=1)
        assert grid
        return grid

    def secret_choice(
        self,
        games: int = CASE_GAMES,
        seed: int = 1,
        *,
        question: str | None = None,
        executor: Executor | None = None,
        start: Game | None = None,
    ) -> SecretChoice:
        """The best blend for this scenario's secret choice. `question` picks one, if it has several."""
        from kit.plots import picture  # late, since it is slow to import

        secrets = self.whole_game.secrets
        if not secrets:
            raise KitError(f"{self.title} has no secret choice to solve.")
        if question is not None and question not in list(secrets):
            raise unknown("secret choice", question, secrets)
        secret = secrets[question or next(iter(secrets))]
        solved = _whole(answer(secret, Experiment(_match(self, start), games, seed, executor)))
        [chart] = solved.charts
        assert isinstance(solved, SecretChoice) and isinstance(chart, Marked)
        return replace(solved, picture=picture.marked(chart))

    def sweep(
        self,
        setting: str,
        values: Sequence[object] = (),
        games: int = CASE_GAMES,
        seed: int = 1,
        *,
        executor: Executor | None = None,
        start: Game | None = None,
    ) -> Finding:
        """The result at each value of one setting."""
        experiment = Experiment(_match(self, start), games, seed, executor)
        return _whole(answer(Sweep(Axis(setting, tuple(values))), experiment))

    def balance(
        self,
        setting: str,
        between: tuple[float, float] | None = None,
        games: int = CASE_GAMES,
        seed: int = 1,
        *,
        executor: Executor | None = None,
        start: Game | None = None,
    ) -> Finding:
        """The value of one number that gives even chances."""
        return _whole(
            tools.balanced(Experiment(_match(self, start), games, seed, executor), setting, between)
        )

    def compare(
        self,
        variant: definition.Scenario,
        games: int = CASE_GAMES,
        seed: int = 1,
        *,
        executor: Executor | None = None,
        start: Game | None = None,
    ) -> Finding:
        """This scenario against a variant of it, on the same seeds."""
        if instance("variant", variant, definition.Scenario, "a scenario").rules is not self.rules:
            raise KitError(f"{variant.title} is not a variant of {self.title}.")
        match = _match(self, start)
        cases = Case("As it is"), Case("Changed", match.changes_to(variant))
        return _whole(answer(Compare(cases), Experiment(match, games, seed, executor)))


def _match(
    scenario: Scenario, start: Game | None, styles: Mapping[str, str | OwnPlayer] | None = None
) -> Match:
    if start is None:
        return Match.of(scenario, styles)
    return Match.from_game(instance("start", start, Game, "a game"), scenario, styles)


def _whole(findings: Iterator[Finding]) -> Finding:
    return deque(findings, maxlen=1)[0]


def as_public(scenario: definition.Scenario) -> Scenario:
    return scenario if isinstance(scenario, Scenario) else Scenario(**vars(scenario))


def load(scenario: str | os.PathLike[str]) -> Scenario:
    """A bundled scenario or a template by name, or any scenario by the path of its TOML file."""
    return as_public(definition.load(scenario))


def open_game(path: str | os.PathLike[str]) -> Game:
    """A saved game, with its whole history."""
    game = saves.open_game(path)
    game.scenario = as_public(game.scenario)
    return game

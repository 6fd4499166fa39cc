"""The public `Scenario` and the calls that make one. It stands above the search and the simulation, which it calls."""

import os
from collections.abc import Mapping
from concurrent.futures import Executor

from kit.play import rule_search, rulings, saves
from kit.play.game import Game
from kit.scenario import definition
from kit.simulation import runs
from kit.simulation.match import Match
from kit.simulation.results import Results


class Scenario(definition.Scenario):
    """A ruleset with its numbers, words and example. Made by `kit.load`."""

    def ask(self, question: str) -> list[rule_search.Answer]:
        """The answers to a player's question, best first, each with its `.rules`. Empty if none is likely."""
        return rule_search.ask(self, question, rulings.readable(self))

    def simulate(
        self,
        games: int = 2000,
        seed: int = 1,
        *,
        styles: Mapping[str, str] | None = None,
        executor: Executor | None = None,
    ) -> Results:
        """Whole games between computer players. With no `executor`, they are played in this process."""
        return runs.simulate(Match.of(self, styles), games, seed, executor)


def as_public(scenario: definition.Scenario) -> Scenario:
    return scenario if isinstance(scenario, Scenario) else Scenario(**vars(scenario))


def load(scenario: str | os.PathLike[str]) -> Scenario:
    """A bundled scenario by name, or any scenario by the path of its TOML file."""
    return as_public(definition.load(scenario))


def open_game(path: str | os.PathLike[str]) -> Game:
    """A saved game, with its whole history."""
    game = saves.open_game(path)
    game.scenario = as_public(game.scenario)
    return game

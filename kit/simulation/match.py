"""One scenario with a style for each side, and a game of it for any seed."""

import pickle
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Any

from kit.bots import firefight
from kit.bots.players import WholeGame
from kit.bots.studies import Outcome
from kit.core.errors import KitError
from kit.play.game import MOST_STEPS, Game
from kit.rules.actions import Move
from kit.rules.dice_sources import SimulatedDice
from kit.rules.referee import SilentReferee
from kit.rules.table_dice import NotedDice
from kit.scenario.definition import Scenario


@dataclass(frozen=True)
class Match:
    scenario: Scenario
    styles: Mapping[str, str]
    view: Any = None  # the position to play on from, as somebody knows it. None: from the set-up

    @classmethod
    def of(cls, scenario: Scenario, styles: Mapping[str, str] | None = None, view: Any = None) -> "Match":
        whole = scenario.whole_game
        usual = {side: next(iter(names)) for side, names in whole.styles.items()}
        named = isinstance(styles, Mapping) and all(isinstance(name, str) for name in styles.values())
        if not (named or styles is None):
            raise KitError(f"'styles' must give a style for a side, such as {usual}.")
        chosen = usual | dict(styles or {})
        for side, name in chosen.items():
            whole.style(side, name)
        return cls(scenario, chosen, view)

    def changed(self, changes: Mapping[str, Any]) -> "Match":
        """The match with other settings. A side's name, as a key, chooses its style, and "example" the forces."""
        styles = {side: name for side, name in changes.items() if side in self.styles}
        settings = {name: value for name, value in changes.items() if name not in styles}
        scenario = replace(self.scenario, example=settings.pop("example", self.scenario.example))
        return Match.of(scenario.variant(**settings), {**self.styles, **styles}, self.view)

    @property
    def whole(self) -> WholeGame[Any, Any, Any]:
        return self.scenario.whole_game

    @cached_property
    def packed(self) -> bytes:
        """The match pickled, for a worker process."""
        return pickle.dumps(Match(self.scenario, self.styles, self.view))

    @cached_property
    def _set_up(self) -> Any:
        scenario, muster = self.scenario, self.whole.muster
        example = muster(scenario.settings, scenario.example) if muster else scenario.example
        return scenario.rules.start(scenario.settings, example)

    def outcome(self, seed: int, number: int) -> Outcome:
        settings, rng = self.scenario.settings, Random(f"{seed}/{number}/players")
        ref = SilentReferee(
            settings, SimulatedDice(f"{seed}/{number}"), stand_in=self.scenario.rules.stand_in
        )
        state = self._play(self._start(rng), rng, lambda state, move: move.action(state, ref, **move.args))
        ledger = self.scenario.rules.score(settings, state)
        scores = tuple(ledger[side] for side in ledger.sides)
        return Outcome(ledger.winner, scores, state.turn, self.whole.ending(settings, state))

    def game(self, seed: int, number: int) -> Game:
        """The same game as `outcome` plays, with its log and every position."""
        rng, dice = Random(f"{seed}/{number}/players"), SimulatedDice(f"{seed}/{number}")
        game = Game(self.scenario, blank=True, seed=seed)
        game.start = self._start(rng)

        def take(_: object, move: Move) -> Any:
            game.take(move, NotedDice(dice))
            return game.steps[-1].state

        self._play(game.start, rng, take)
        return game

    def _start(self, rng: Random) -> Any:
        if self.view is None:
            return self._set_up
        sample_hidden = self.whole.sample_hidden
        return sample_hidden(self.scenario.settings, self.view, rng) if sample_hidden else self.view

    def _play(self, state: Any, rng: Random, take: Callable[[Any, Move], Any]) -> Any:
        settings, whole, view = self.scenario.settings, self.whole, self.scenario.rules.view
        players = {side: whole.style(side, name).choose for side, name in self.styles.items()}
        if not state.over and (move := firefight.switch(state, on=True)):
            state = take(state, move)
        for _ in range(MOST_STEPS - 1):
            due = None if state.over else whole.due(settings, state)
            if due is None:
                return state
            if isinstance(due, tuple):
                due = players[due[0]](settings, view(state, due[0]), rng)
            state = take(state, due)
        raise KitError(f"A game passed the limit of {MOST_STEPS:,} actions.")

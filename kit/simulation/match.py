"""One scenario with a style for each side, and a game of it for any seed."""

import pickle
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from random import Random
from typing import Any

from kit.bots import own_players, playout, search
from kit.bots.own_players import OwnPlayer
from kit.bots.players import Choose, WholeGame
from kit.bots.studies import Outcome
from kit.core.errors import KitError
from kit.play.game import Game
from kit.rules.actions import Move
from kit.rules.dice_sources import SimulatedDice
from kit.rules.referee import TABLE
from kit.rules.settings import changed
from kit.rules.table_dice import NotedDice
from kit.scenario.definition import Scenario
from kit.simulation.casualties import CountingReferee


@dataclass(frozen=True)
class Match:
    scenario: Scenario
    styles: Mapping[str, str]
    view: Any = None  # the position to play on from, as somebody knows it. None: from the set-up
    own: Mapping[str, OwnPlayer] = field(default_factory=dict)  # by side. `styles` has their names

    @classmethod
    def of(
        cls, scenario: Scenario, styles: Mapping[str, str | OwnPlayer] | None = None, view: Any = None
    ) -> "Match":
        whole = scenario.whole_game
        usual = {side: next(iter(names)) for side, names in whole.styles.items()}
        named = isinstance(styles, Mapping) and all(
            isinstance(s, str) or callable(s) for s in styles.values()
        )
        if not (named or styles is None):
            raise KitError(f"'styles' must give a style for a side, such as {usual}.")
        chosen = usual | dict(styles or {})
        for side, style in chosen.items():
            whole.style(side, style if isinstance(style, str) else usual.get(side, ""))
        own = {side: style for side, style in chosen.items() if not isinstance(style, str)}
        return cls(scenario, {side: own_players.name_of(style) for side, style in chosen.items()}, view, own)

    @classmethod
    def from_game(
        cls,
        game: Game,
        scenario: Scenario,
        styles: Mapping[str, str | OwnPlayer] | None = None,
        viewer: str = TABLE,
        at: int | None = None,
    ) -> "Match":
        """A game's forces and table, under a scenario's rules. A game that is over goes back to its set-up's end."""
        if not game.scenario.is_like(scenario):
            raise KitError(f"That is a game of {game.scenario.title}, not of {scenario.title}.")
        if game.view(viewer, at).over:
            at = next((n for n, step in enumerate(game.steps) if step.state.turn), 0)
        return cls.of(scenario, styles, game.view(viewer, at))

    def is_too_late(self, setting: str, value: object) -> bool:
        """Whether a change is to how the example is set up, which a position from a game has left behind."""
        if self.view is None:
            return False
        try:
            return bool(self.changed({setting: value})._set_up != self._set_up)
        except KitError:
            return False

    def changed(self, changes: Mapping[str, Any]) -> "Match":
        """The match with other settings. A side's name, as a key, chooses its style, and "example" the forces."""
        styles = {side: name for side, name in changes.items() if side in self.styles}
        settings = {name: value for name, value in changes.items() if name not in styles}
        scenario = replace(self.scenario, example=settings.pop("example", self.scenario.example))
        return Match.of(scenario.variant(**settings), {**self.styles, **self.own, **styles}, self.view)

    def changes_to(self, other: Scenario) -> dict[str, Any]:
        """What `changed` needs to make this a match of another variant of its scenario."""
        example = {"example": other.example} if other.example != self.scenario.example else {}
        return changed(self.scenario.settings, other.settings) | example

    @property
    def whole(self) -> WholeGame[Any, Any, Any]:
        return self.scenario.whole_game

    @cached_property
    def packed(self) -> bytes:
        """The match pickled, for a worker process."""
        for player in self.own.values():
            try:
                pickle.dumps(player)
            except (pickle.PicklingError, AttributeError, TypeError):
                raise KitError(
                    f"{own_players.name_of(player)} cannot be sent to other processes. "
                    "Define it at the top of a module, or give no executor."
                ) from None
        return pickle.dumps(replace(self))

    @property
    def is_slow(self) -> bool:
        return any(style in search.LEVELS for style in self.styles.values())

    @cached_property
    def _set_up(self) -> Any:
        scenario, muster = self.scenario, self.whole.muster
        example = muster(scenario.settings, scenario.example) if muster else scenario.example
        return scenario.rules.start(scenario.settings, example)

    def outcome(self, seed: int, number: int) -> Outcome:
        settings, rng = self.scenario.settings, Random(f"{seed}/{number}/players")
        rules, start = self.scenario.rules, self._start(rng)
        ref = CountingReferee(settings, SimulatedDice(f"{seed}/{number}"), rules.stand_in, start)
        state = self._play(start, rng, ref.take)
        ledger, ending = rules.score(settings, state), self.whole.ending(settings, state)
        scores = tuple(ledger[side] for side in ledger.sides)
        return Outcome(ledger.winner, scores, state.turn, ending, ref.contact, ref.losses)

    def game(self, seed: int, number: int, note: Callable[[Move], None] = lambda move: None) -> Game:
        """The same game as `outcome` plays, with its log and every position. `note` is given each move."""
        rng, dice = Random(f"{seed}/{number}/players"), SimulatedDice(f"{seed}/{number}")
        game = Game(self.scenario, blank=True, seed=seed)
        game.start = self._start(rng)

        def take(_: object, move: Move) -> Any:
            note(move)
            game.take(move, NotedDice(dice))
            return game.steps[-1].state

        self._play(game.start, rng, take)
        return game

    def _start(self, rng: Random) -> Any:
        return (
            self._set_up if self.view is None else self.whole.guessed(self.scenario.settings, self.view, rng)
        )

    def players(self) -> dict[str, Choose]:
        whole = self.whole
        return {
            side: partial(own_players.ask, self.own[side], whole, side)
            if side in self.own
            else whole.style(side, name).choose
            for side, name in self.styles.items()
        }

    def _play(self, state: Any, rng: Random, take: playout.Take) -> Any:
        return playout.play_out(self.scenario.rules, self.scenario.settings, state, self.players(), rng, take)

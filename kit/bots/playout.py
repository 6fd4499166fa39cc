"""Computer players playing a position to its end."""

import gc
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from random import Random
from typing import Any, Protocol

from kit.bots import firefight
from kit.bots.players import Choose, WholeGame
from kit.core.errors import KitError
from kit.rules.actions import Move
from kit.rules.combat import Combat
from kit.rules.dice_sources import KeyedDice, SimulatedDice
from kit.rules.ledger import Ledger
from kit.rules.position import MOST_STEPS
from kit.rules.referee import SilentReferee
from kit.rules.settings import Settings

Take = Callable[[Any, Move], Any]  # the state after a move


class Rules(Protocol):
    """What computer players need of a Ruleset."""

    @property
    def sides(self) -> tuple[str, ...]: ...
    @property
    def view(self) -> Callable[[Any, str], Any]: ...
    @property
    def score(self) -> Callable[[Any, Any], Ledger]: ...
    @property
    def stand_in(self) -> Combat: ...
    @property
    def players(self) -> WholeGame[Any, Any, Any]: ...


def silently(rules: Rules, settings: Settings, seed: str) -> Take:
    """Moves with seeded dice and no log."""
    ref = SilentReferee(settings, SimulatedDice(seed), stand_in=rules.stand_in)
    return lambda state, move: move.action(state, ref, **move.args)


def with_shared_luck(rules: Rules, settings: Settings, seed: str, rng: Random) -> Take:
    """As `silently`, but the dice and `rng` start afresh each turn, so that games on one seed stay alike."""
    dice, turn = KeyedDice(seed), None
    ref = SilentReferee(settings, dice, stand_in=rules.stand_in)

    def take(state: Any, move: Move) -> Any:
        nonlocal turn
        if state.turn != turn:
            turn = state.turn
            dice.reseed(f"{seed}/{turn}")
            rng.seed(f"{seed}/{turn}")
        return move.action(state, ref, **move.args)

    return take


@contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """A game makes thousands of short-lived records and no cycles, so looking for cycles only slows it."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()


@_no_garbage_collection()
def play_out(
    rules: Rules, settings: Settings, state: Any, players: Mapping[str, Choose], rng: Random, take: Take
) -> Any:
    due_now, view = rules.players.due, rules.view
    if not state.over and (move := firefight.switch(state, on=True)):
        state = take(state, move)
    for _ in range(MOST_STEPS - 1):
        due = None if state.over else due_now(settings, state)
        if due is None:
            return state
        if isinstance(due, tuple):
            due = players[due[0]](settings, view(state, due[0]), rng)
        state = take(state, due)
    raise KitError(f"A game passed the limit of {MOST_STEPS:,} actions.")

"""Players that are not a ruleset's scripts: a designer's own function, and one that does nothing."""

from collections.abc import Callable
from random import Random
from typing import Any

from kit.bots.players import RANDOM, WholeGame
from kit.core import words
from kit.core.errors import KitError
from kit.rules.actions import Move
from kit.rules.settings import Settings

OwnPlayer = Callable[[Any, list[Move]], Move]  # given its side's view and the candidate moves
RANDOM_MOVES = 6


def name_of(player: str | OwnPlayer) -> str:
    return player if isinstance(player, str) else getattr(player, "__name__", type(player).__name__)


def candidates(
    whole: WholeGame[Any, Any, Any], side: str, settings: Settings, view: Any, rng: Random
) -> list[Move]:
    """What each script would do, the usual one first. Then the ruleset's other choices, and some at random."""
    scripted = [style.choose(settings, view, rng) for style in whole.scripts(side).values()]
    at_random = [whole.styles[side][RANDOM]] * RANDOM_MOVES if RANDOM in whole.styles[side] else []
    moves = [
        *scripted,
        *whole.candidates(settings, view, side),
        *(style.choose(settings, view, rng) for style in at_random),
    ]
    return list({repr(move): move for move in moves}.values())


def ask(
    player: OwnPlayer, whole: WholeGame[Any, Any, Any], side: str, settings: Settings, view: Any, rng: Random
) -> Move:
    move = player(view, candidates(whole, side, settings, view, rng))
    if not isinstance(move, Move):
        raise KitError(f"{name_of(player)} must return one of its moves, not {words.cut(repr(move), 60)}.")
    return move


def do_nothing(
    whole: WholeGame[Any, Any, Any], side: str, settings: Settings, view: Any, rng: Random
) -> Move:
    """Pass wherever the rules allow it, and otherwise do as the usual script does."""
    passed = whole.passes(settings, view, side) if whole.passes else None
    return passed or next(iter(whole.styles[side].values())).choose(settings, view, rng)

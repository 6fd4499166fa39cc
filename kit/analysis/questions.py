"""The odds of a rule's outcomes, exact or simulated, and the `question` decorator."""

import inspect
from collections import Counter
from collections.abc import Callable
from functools import partial, wraps
from itertools import count
from typing import Any, ParamSpec, TypeVar

from kit.analysis.odds import K, Odds
from kit.core.frozen import arguments_of, checked
from kit.rules.dice import NEGLIGIBLE, Dice
from kit.rules.dice_sources import SimulatedDice, every_outcome
from kit.rules.game_length import GameLength

Args = ParamSpec("Args")
T = TypeVar("T")


def exact(rule: Callable[[Dice], K]) -> Odds[K]:
    return Odds(every_outcome(rule))


def simulated(rule: Callable[[Dice], K], samples: int, seed: int) -> Odds[K]:
    dice = SimulatedDice(seed)
    tally = Counter(rule(dice) for _ in range(samples))
    return Odds(((outcome, times / samples) for outcome, times in tally.items()), samples=samples)


def last_turn(length: GameLength) -> Odds[int]:
    chances, playing = [], 1.0
    for turn in count(1):
        ends = exact(partial(length.ends, turn))[True]
        chances.append((turn, playing * ends))
        playing *= 1 - ends
        if playing < NEGLIGIBLE:
            break
    return Odds(chances, "Last turn")


def question(method: Callable[Args, T]) -> Callable[Args, T]:
    """Check a method's arguments against their types and limits before it is asked."""
    signature = inspect.signature(method)
    names = list(signature.parameters)[1:]

    @wraps(method)
    def ask(*args: Any, **named: Any) -> T:
        questions, *values = args
        signature.bind_partial(*args, **{k: v for k, v in named.items() if k in names})
        given = checked(arguments_of(method, 1), dict(zip(names, values, strict=False)) | named)
        return method(questions, **dict(given))

    return ask

"""The player that looks ahead: it tries each move by playing on from it, with unseen secrets guessed afresh."""

import math
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from random import Random
from statistics import fmean, stdev
from typing import Any

from kit.bots import playout
from kit.bots.players import Choose, Style
from kit.bots.playout import Rules
from kit.core.errors import KitError
from kit.rules.actions import Move
from kit.rules.ledger import DRAW
from kit.rules.settings import Settings

SEARCH = "search"
LEVELS = {"quick search": 16, SEARCH: 40, "deep search": 80}  # the games played on, for one choice
FIRST_LOOK = 3  # games for each plan before any is dropped
MARGIN_COUNTS = 0.2  # beside a win's 1, so that a lost game is still played well
# The standard errors by which a plan must beat the usual one. A script is the likelier to be sound.
DOUBT_OF_A_SCRIPT, DOUBT_OF_A_MOVE = 0.5, 1.3


@dataclass
class _Plan:
    """A move, and the script that plays on from it."""

    move: Move
    then: Choose
    doubt: float
    values: list[float] = field(default_factory=list)

    def gain_over(self, usual: "_Plan") -> float:
        """How much better it is on the same trials, less what luck could explain."""
        gains = [mine - theirs for mine, theirs in zip(self.values, usual.values, strict=True)]
        return fmean(gains) - self.doubt * stdev(gains) / math.sqrt(len(gains))


def styles(rules: Rules, side: str) -> dict[str, Style[Any, Any]]:
    about = "Tries its choices by playing {} games on from them, and takes the best. Whole games are slow."
    return {
        name: Style(about.format(trials), partial(choose, rules, side, trials))
        for name, trials in LEVELS.items()
    }


def choose(rules: Rules, side: str, trials: int, settings: Settings, view: Any, rng: Random) -> Move:
    """The usual script's move, unless another does clearly better. The worse half is dropped in each round."""
    usual, *rivals = _plans(rules, side, settings, view, rng)
    if all(repr(plan.move) == repr(usual.move) for plan in rivals):
        return usual.move
    seed, numbers = rng.getrandbits(48), count()
    rivals = rivals[: max(1, trials // FIRST_LOOK - 1)]
    for rounds_left in range(math.ceil(math.log2(len(rivals))) + 1, 0, -1):
        each = trials // rounds_left // (len(rivals) + 1)
        for _ in range(each if usual.values else max(FIRST_LOOK, each)):
            number = next(numbers)
            for plan in (usual, *rivals):
                plan.values.append(_trial(rules, side, settings, view, plan, seed, number))
            trials -= len(rivals) + 1
            if number > FIRST_LOOK and all(plan.values == usual.values for plan in rivals):
                return usual.move  # the choice has made no difference
        rivals.sort(key=lambda plan: -plan.gain_over(usual))
        rivals = rivals[: (len(rivals) + 1) // 2]
    return rivals[0].move if rivals[0].gain_over(usual) > 1e-9 else usual.move


def _plans(rules: Rules, side: str, settings: Settings, view: Any, rng: Random) -> list[_Plan]:
    whole, luck = rules.players, rng.getrandbits(48)
    scripts = [style.choose for style in whole.scripts(side).values()]
    plans = [_Plan(script(settings, view, Random(luck)), script, DOUBT_OF_A_SCRIPT) for script in scripts]
    known = {repr(plan.move) for plan in plans}
    others = [move for move in whole.candidates(settings, view, side) if repr(move) not in known]
    rng.shuffle(others)
    return plans + [_Plan(move, scripts[0], DOUBT_OF_A_MOVE) for move in others]


def _trial(
    rules: Rules, side: str, settings: Settings, view: Any, plan: _Plan, seed: int, number: int
) -> float:
    """What one game played on is worth. Trials with one number share their secrets, dice and opponent."""
    whole, rng = rules.players, Random(f"{seed}/{number}/players")
    players = {}
    for each in rules.sides:
        scripts = list(whole.scripts(each).values())
        players[each] = plan.then if each == side else scripts[(seed + number) % len(scripts)].choose
    take = playout.with_shared_luck(rules, settings, f"{seed}/{number}", rng)
    try:
        state = take(whole.guessed(settings, view, rng), plan.move)
        ledger = rules.score(settings, playout.play_out(rules, settings, state, players, rng, take))
    except KitError:
        return -1  # worse than any loss
    margin = ledger[side] - max(ledger[other] for other in rules.sides if other != side)
    return (ledger.winner == side) + (ledger.winner == DRAW) / 2 + MARGIN_COUNTS * margin / (abs(margin) + 5)

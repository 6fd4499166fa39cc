"""The player that looks ahead: it tries each move by playing on from it, with unseen secrets guessed afresh."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count
from random import Random
from typing import Any

from kit.bots import playout
from kit.bots.players import Choose, Style
from kit.bots.playout import Rules
from kit.core.errors import KitError
from kit.rules.actions import Move
from kit.rules.ledger import DRAW
from kit.rules.settings import Settings

SEARCH = "search"
LEVELS = {"quick search": 16, SEARCH: 40, "deep search": 64}  # the trials for one choice, at most
A_REPLY = 64  # the trials for all the choices that a person waits for at once
# A trial counts by its length, so that a level takes about as long early or late, in a small game or a large one.
ACTIONS_A_TRIAL, ACTIONS_TO_SET_UP = 100, 8
FIRST_LOOK = 3  # games for each rival before any is dropped
MARGIN_COUNTS = 0.3  # of a game's worth. The score tells moves apart in fewer games than the result does
# What is believed before any trial, in shares of a win: a rival is a little worse than the usual move, give or take.
USUAL_GAIN, SPREAD, LUCK = -0.03, 0.1, 0.3
WORTH_FINDING = 0.03


@dataclass
class _Plan:
    """A move, the script that plays on from it, and its gains over the usual move on the same trials."""

    move: Move
    then: Choose
    games: int = 0
    total: float = 0
    squares: float = 0

    def add(self, gain: float) -> None:
        self.games, self.total, self.squares = self.games + 1, self.total + gain, self.squares + gain * gain

    def gain(self, errors: float = 0) -> float:
        """Its likely gain, weighing the trials against the first belief, plus so many standard errors."""
        scatter = self.squares - self.total**2 / (self.games + 2)
        variance = (scatter + 2 * LUCK**2) / (self.games + 2)
        precision = self.games / variance + 1 / SPREAD**2
        return (self.total / variance + USUAL_GAIN / SPREAD**2) / precision + errors / math.sqrt(precision)


def styles(rules: Rules, side: str) -> dict[str, Style[Any, Any]]:
    about = (
        "Tries its choices by playing about {} games on from them, and takes the best. Whole games are slow."
    )
    return {
        name: Style(about.format(trials), partial(choose, rules, side, trials))
        for name, trials in LEVELS.items()
    }


def choose(rules: Rules, side: str, trials: int, settings: Settings, view: Any, rng: Random) -> Move:
    return _search(rules, side, trials * ACTIONS_A_TRIAL, settings, view, rng)[0]


def for_one_reply(rules: Rules, side: str, style: str) -> Choose:
    """A style's player for one unbroken run of choices. A search shares its trials among them."""
    if style not in LEVELS or style in rules.players.styles[side]:
        return rules.players.style(side, style).choose
    left = A_REPLY * ACTIONS_A_TRIAL

    def reply(settings: Settings, view: Any, rng: Random) -> Move:
        nonlocal left
        move, spent = _search(rules, side, min(left, LEVELS[style] * ACTIONS_A_TRIAL), settings, view, rng)
        left -= spent
        return move

    return reply


def _search(
    rules: Rules, side: str, allowed: int, settings: Settings, view: Any, rng: Random
) -> tuple[Move, int]:
    """The usual script's move, unless a rival is likely to do better, and the actions that it took to tell.

    Rivals are dropped as their hopes fade.
    """
    usual, *rivals = _plans(rules, side, settings, view, rng)
    if not rivals or allowed < 2 * FIRST_LOOK * ACTIONS_A_TRIAL:
        return usual.move, 0
    seed, spent, most = rng.getrandbits(48), 0, len(rivals)
    for number in count():
        base, actions = _trial(rules, side, settings, view, usual, seed, number)
        spent += actions
        if not number:
            rivals = rivals[: max(1, allowed // actions // FIRST_LOOK - 1)]
            most = len(rivals)
        for plan in rivals:
            worth, actions = _trial(rules, side, settings, view, plan, seed, number)
            plan.add(worth - base)
            spent += actions
        if spent >= allowed:
            break
        if number + 1 >= FIRST_LOOK:
            rivals = _hopeful(rivals)[: math.ceil(most * (1 - spent / allowed))]
            if not rivals or (len(rivals) == 1 and rivals[0].gain(-2) > 0):
                break
    return max((plan for plan in rivals if plan.gain() > 0), key=_Plan.gain, default=usual).move, spent


def _hopeful(rivals: Sequence[_Plan]) -> list[_Plan]:
    """Those that may yet prove the best by enough to matter, the likeliest first."""
    bar = max(WORTH_FINDING, *(plan.gain() for plan in rivals))
    return sorted((plan for plan in rivals if plan.gain(1) > bar), key=lambda plan: -plan.gain(1))


def _plans(rules: Rules, side: str, settings: Settings, view: Any, rng: Random) -> list[_Plan]:
    """One for each different move: the usual script's, the other scripts', and the ruleset's candidates."""
    whole, luck, plans = rules.players, rng.getrandbits(48), dict[str, _Plan]()
    scripts = [style.choose for style in whole.scripts(side).values()]
    others = list(whole.candidates(settings, view, side))
    rng.shuffle(others)
    scripted = [_Plan(script(settings, view, Random(luck)), script) for script in scripts]
    for plan in (*scripted, *(_Plan(move, scripts[0]) for move in others)):
        plans.setdefault(repr(plan.move), plan)
    return list(plans.values())


def _trial(
    rules: Rules, side: str, settings: Settings, view: Any, plan: _Plan, seed: int, number: int
) -> tuple[float, int]:
    """One game's worth, and its length. Trials with one number share their secrets, dice and opponent."""
    whole, rng, actions = rules.players, Random(f"{seed}/{number}/players"), ACTIONS_TO_SET_UP
    players = {}
    for each in rules.sides:
        usual, *others = [style.choose for style in whole.scripts(each).values()]
        opponent = others[number // 2 % len(others)] if others and number % 2 else usual
        players[each] = plan.then if each == side else opponent
    silently = playout.with_shared_luck(rules, settings, f"{seed}/{number}", rng)

    def take(state: Any, move: Move) -> Any:
        nonlocal actions
        actions += 1
        return silently(state, move)

    try:
        state = take(whole.guessed(settings, view, rng), plan.move)
        ledger = rules.score(settings, playout.play_out(rules, settings, state, players, rng, take))
    except KitError:
        return -1, actions  # worse than any loss
    margin = ledger[side] - max(ledger[other] for other in rules.sides if other != side)
    result, lead = (ledger.winner == side) + (ledger.winner == DRAW) / 2, 0.5 + margin / (abs(margin) + 5)
    return result + MARGIN_COUNTS * (lead - result), actions

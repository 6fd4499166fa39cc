"""Whether the searching player beats a side's best script and, if it does, what it does differently."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass, replace
from random import Random
from typing import Any, NamedTuple

from kit.bots import playout
from kit.bots.firefight import use_model
from kit.bots.search import SEARCH
from kit.bots.studies import Case, wins
from kit.core import words
from kit.core.errors import KitError
from kit.play.game import Game
from kit.rules.actions import Move
from kit.simulation import estimates
from kit.simulation.findings import Claim, Experiment, Run, Sight, figure, with_interval
from kit.simulation.match import Match
from kit.simulation.match_ups import MatchUps
from kit.simulation.results import Results
from kit.simulation.stages import Stage, Stages

LOOKS = ("quick search", 12), (SEARCH, 6)  # each plays a case's games divided by this, since it is slow
TRICK = 0.1  # the least gain in a share of wins that is worth telling
READ, MOST_WEIGHED = 2, 12  # games that are read, and departures that are weighed in each
WEIGHED, CONFIRMED = 16, 100  # games played on from each departure, and then from the weightiest
MOST_LETTERS = 150
TRICKS = "Is there a trick that the styles miss?"


@dataclass(frozen=True)
class _Opened(Match):
    """A match from a position, which begins with a given move."""

    first: Move | None = None

    def _play(self, state: Any, rng: Random, take: playout.Take) -> Any:
        return super()._play(take(state, self.first) if self.first else state, rng, take)


class Departure(NamedTuple):
    """A move that the script would not have made."""

    number: int
    game: Game
    at: int  # the actions before it
    move: Move
    scripted: Move


@dataclass(frozen=True)
class Attempt:
    side: str
    script: Results  # the side's best, against the same opponent
    search: Run | None = None  # None if the script leaves no room to do better
    how: str = ""  # if it is a trick
    sight: Sight | None = None


def attempt(stages: Stages, experiment: Experiment, grid: MatchUps, side: str, part: float) -> Stage[Attempt]:
    """Search plays the other side's best style. It plays in earnest only if a quick look is promising."""
    script, measure = grid.best_answer(side, grid.best(grid.scenario.other_side(side))), wins(side)
    usual, run = script.estimate(measure), None
    if usual.value > 1 - TRICK:
        return Attempt(side, script)
    for level, divisor in LOOKS:
        label = " against ".join((script.styles | {side: level}).values())
        few = replace(experiment, match=script.match, games=max(1, experiment.games // divisor))
        [run] = yield from stages.play(few, [Case(label, {side: level})], part / 2)
        gain = estimates.gap(run.results.estimate(measure), usual)
        if gain.value < TRICK:
            break
    assert run
    if gain.value < TRICK or gain.low <= 0:
        return Attempt(side, script, run)
    return Attempt(side, script, run, *(yield from explained(stages, experiment, side, run, script)))


def departures(run: Run, number: int, side: str, style: str) -> Iterator[Departure]:
    match, moves = run.results.match, list[Move]()
    game, settings = match.game(run.results.seed, number, moves.append), match.scenario.settings
    for at, move in enumerate(moves):
        view = game.view(side, at)
        due = match.whole.due(settings, view) if move.action is not use_model else None
        if isinstance(due, tuple) and due[0] == side:
            scripted = [match.whole.style(side, style).choose(settings, view, Random(n)) for n in range(3)]
            told = set(map(repr, scripted))
            only_luck = len(told) > 1 and not list(match.whole.candidates(settings, view, side))
            if repr(move) not in told and not only_luck:
                yield Departure(number, game, at, move, scripted[0])


def explained(
    stages: Stages, experiment: Experiment, side: str, run: Run, script: Results
) -> Stage[tuple[str, Sight]]:
    """What was done differently in the games that gained most, and the one choice there that mattered most."""
    measure, style, found = wins(side), script.styles[side], list[Departure]()
    pairs = enumerate(zip(run.results.outcomes, script.outcomes, strict=False), 1)
    gains = {number: (measure.of(mine), -measure.of(theirs)) for number, (mine, theirs) in pairs}
    read, weighed = sorted(gains, key=gains.__getitem__, reverse=True)[:READ], list[Departure]()
    for number in read:
        found += (more := list(departures(run, number, side, style)))
        weighed += more[:: len(more) // MOST_WEIGHED + 1]
        yield stages.so_far()

    def weigh(
        choices: Sequence[Departure], games: int, seed: int
    ) -> Stage[list[tuple[Departure, Results, Results]]]:
        matches = [
            _Opened(script.match.scenario, script.styles, each.game.view(side, each.at), first=move)
            for each in choices
            for move in (each.move, each.scripted)
        ]
        played = yield from stages.play_on(replace(experiment, games=games, seed=seed), matches)
        both = zip(choices, played[::2], played[1::2], strict=True)
        return [(each, mine, theirs) for each, mine, theirs in both if not (mine.trouble or theirs.trouble)]

    label = f"Watch {words.the(side)} do it"
    if not (tried := (yield from weigh(weighed, WEIGHED, experiment.seed))):
        return "No one choice stands out.", Sight(label, run, read[0], 0)
    key = max(tried, key=lambda each: each[1].gain_over(each[2], measure).value)[0]
    turn = (
        f"{script.match.scenario.rules.turn} {n}" if (n := key.game.view(side, key.at).turn) else "the set-up"
    )
    effect = "That choice alone does not explain the gain."
    for _, mine, theirs in (yield from weigh([key], CONFIRMED, experiment.seed + 1)):
        if mine.gain_over(theirs, measure).low > 0:
            old, new = (figure(each.estimate(measure).value, measure) for each in (theirs, mine))
            effect = f"That one choice takes its share from {old} to {new}."
    told = [_told(key, move, side) for move in (key.move, key.scripted)]
    quotes = [f"“{each}”" for each in told]
    if told[0] == told[1]:  # the log does not say how they differ
        quotes = [f"“{told[0]}” ({_unlike(key.move, key.scripted)}).", f"{_unlike(key.scripted, key.move)}."]
    said = (
        _habit(found, len(read), style),
        f"In {turn} of game {key.number}: {quotes[0]}",
        f"That style would have played: {quotes[1]}",
        effect,
    )
    return " ".join(said), Sight(label, run, key.number, key.at + 1, key.game)


def _habit(found: Sequence[Departure], games: int, style: str) -> str:
    def name(move: Move) -> str:
        return f"“{move.name.replace('_', ' ')}”"

    [((mine, theirs), _)] = Counter((name(each.move), name(each.scripted)) for each in found).most_common(1)
    kind = f"in how to {mine}" if mine == theirs else f"with {mine} in place of {theirs}"
    return f"In {words.count(games, 'game')}, {len(found)} of its choices differed from “{style}”, most often {kind}."


def _unlike(move: Move, other: Move) -> str:
    """The arguments of a move that the other lacks, with numbers cut to one decimal place."""
    own = (
        f"{name.replace('_', ' ')} {value}"
        for name, value in move.args.items()
        if value != other.args.get(name)
    )
    return words.cut(re.sub(r"(\.\d)\d+", r"\1", ", ".join(own)) or move.name.replace("_", " "), MOST_LETTERS)


def _told(departure: Departure, move: Move, side: str) -> str:
    """A move in the log's words. A secret one is told as its side reads it."""
    game, at = copy(departure.game), departure.at
    record, game.steps = game.steps[at].record, game.steps[:at]
    try:
        lines = (record if move is departure.move else game.judge(move).record).log
    except KitError:
        lines = ()
    told = [line.text for line in lines if line.secret_to == side] or [line.text for line in lines[:1]]
    return words.cut(" ".join(told) or f"{words.capital(move.name.replace('_', ' '))}.", MOST_LETTERS)


def _of_one_side(attempt: Attempt) -> str:
    side, measure, style = words.the(attempt.side), wins(attempt.side), attempt.script.styles[attempt.side]
    usual = figure(attempt.script.estimate(measure).value, measure)
    if not attempt.search:
        return f"It did not try {side}, since “{style}” already gets {usual}."
    results = attempt.search.results
    share = f"{with_interval(results.estimate(measure), measure)} in {words.count(results.games, 'game')}"
    return f"As {side}, its share of wins is {share}, where “{style}” gets {usual}.\n{attempt.how}".strip()


def claim(attempts: Sequence[Attempt]) -> Claim:
    winners = [words.the(each.side) for each in attempts if each.how]
    games = words.count(sum(each.search.results.games for each in attempts if each.search), "game")
    lead = f"Yes, for {words.listed(winners)}." if winners else f"None was found in {games}."
    lead += " A stronger computer player, which looks ahead, was set against each side’s best style."
    answer = "\n".join([lead, *map(_of_one_side, attempts)])
    sights = tuple(each.sight for each in attempts if each.sight)
    return Claim(TRICKS, answer, sights=sights, tried_once=True)

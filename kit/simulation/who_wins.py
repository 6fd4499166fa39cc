"""The plainest study: one scenario, many games, and how they went."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from kit.analysis.odds import Odds
from kit.bots.studies import Case, wins
from kit.core import words
from kit.display.charts import Bar, Bars, Span, Spans
from kit.play.game import Game
from kit.rules.ledger import DRAW
from kit.simulation import estimates, reasons
from kit.simulation.balance import balance
from kit.simulation.club_results import club_claims
from kit.simulation.findings import Claim, Experiment, Finding, Run, with_interval

MOST_ENDINGS = 6
STAND_INS = "The forces are stand-ins, so this is no verdict on fairness."


def who_wins(experiment: Experiment) -> Iterator[Finding]:
    """Findings on who wins. With stand-in forces, the search for their break-even ratio follows."""
    break_even = experiment.match.whole.break_even if experiment.match.view is None else None
    share, finding = 0.5 if break_even else 1, Finding(0)
    scenario, view = experiment.match.scenario, experiment.match.view
    start = (
        f"From “{scenario.rules.status(scenario.settings, view)}”" if view is not None and view.turn else ""
    )
    for done, runs, _ in experiment.play([Case(start or "As things stand")]):
        finding = replace(_finding(runs[0], start), runs=tuple(runs), done=share * done)
        yield replace(finding, sentences=(*finding.sentences, STAND_INS)) if break_even else finding
    fewer = replace(experiment, games=max(1, experiment.games // 6), precision=None)
    for search in balance(break_even, fewer) if break_even else ():
        sentences = (*finding.sentences, " ".join((STAND_INS, *search.sentences)))
        yield replace(
            finding, done=share + search.done / 2, sentences=sentences, runs=finding.runs + search.runs
        )


def _spans(title: str, odds: Odds[str], games: int, most: int) -> Spans:
    shares = {name: estimates.share(share, games) for name, share in odds.items()}
    if len(shares) > most:
        shares = dict(list(shares.items())[: most - 1])
        shares["Some other way"] = estimates.share(
            max(0, 1 - sum(each.value for each in shares.values())), games
        )
    spans = (
        Span(words.capital(name), *each, with_interval(each, wins(name))) for name, each in shares.items()
    )
    return Spans(title, tuple(spans), (0, 1))


def _bars(title: str, odds: Odds[Any], signed: bool = False) -> Bars:
    """A bar for each outcome, and for each whole number between them unless there are too many."""
    between = range(math.ceil(min(odds)), math.floor(max(odds)) + 1)
    bars = (
        Bar(f"{n:+g}" if signed and n else f"{n:g}", odds[n], f"{odds[n]:.0%}" if n in odds else "")
        for n in sorted({*odds, *(between if len(between) <= 200 else ())})
    )
    return Bars(title, tuple(bars))


def _finding(run: Run, start: str) -> Finding:
    results, match = run.results, run.results.match
    first, second = match.scenario.sides
    winner, games, measure = results.winner, results.games, wins(first)
    shares = {name: with_interval(estimates.share(share, games), measure) for name, share in winner.items()}
    drawn = f", and {winner[DRAW]:.0%} are drawn" if winner[DRAW] else ""
    played = "1 game" if games == 1 else f"{games:,} games"
    lead = f"Wins in {played}: {first} {shares[first]}, {second} {shares[second]}{drawn}."
    decided = round(games * (1 - winner[DRAW]))
    if not decided or estimates.share(winner[first] * games / decided, decided).covers(0.5):
        edge = "Neither side leads by more than the noise."
    else:
        edge = f"Ahead with these players and forces: {max((first, second), key=winner.__getitem__)}."
    turn, unit = match.scenario.rules.turn, Game(match.scenario).score().unit
    scores = ", ".join(f"{side} {results.score(side).mean:.1f}" for side in (first, second))
    average = (
        f"The average score ({unit}) is {scores}. The average game ends on {turn} {results.length.mean:.1f}."
    )
    charts = (
        _spans("Who wins", winner, games, len(winner)),
        _bars(f"{words.capital(unit)}: {first} less {second}", results.margin, signed=True),
        reasons.losses_chart(results) if results.causes else _bars(f"Last {turn}", results.length),
        _spans("How games end", results.ending, games, MOST_ENDINGS),
    )
    how = " ".join((reasons.of_the_ending(results), *reasons.of_losses(results))).strip()
    why = Claim("Why?", f"{how}\n{average}", games=run)
    said = f"{start}. {lead}" if start else lead, f"{edge} {reasons.of_draws(results)}".strip()
    return Finding(0, said, charts, claims=(why,))


def with_the_club(experiment: Experiment) -> Iterator[Finding]:
    """`who_wins`, and at its end the club's real results."""
    scenario = experiment.match.scenario
    for finding in who_wins(experiment):
        if finding.done >= 1:
            simulated = finding.runs[0].results.estimate(wins(scenario.sides[0]))
            finding = replace(finding, claims=(*finding.claims, *club_claims(scenario, simulated)))
        yield finding

"""Why games went as they did, read from a sample of them played again with their logs."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_low
from typing import Any

from kit.bots.firefight import MODEL
from kit.core import words
from kit.play.game import ActionRecord, Game
from kit.rules.ledger import DRAW
from kit.rules.referee import UMPIRE
from kit.scenario.definition import Scenario
from kit.simulation.results import Results

SAMPLE = 20


@dataclass(frozen=True)
class Anatomy:
    scenario: Scenario
    games: int
    losses: dict[str, dict[str, float]]  # models in the average game, by cause and then by side
    first_losses: list[int]  # the turn, in each game that had any
    decided: list[int]  # the turn from which the winner led to the end, in each game that had one

    def of_losses(self) -> str:
        if not self.first_losses:
            return f"Nothing. No model was lost in a sample of {words.count(self.games, 'game')}."
        causes = (
            f"{cause}: {', '.join(f'{side} {lost:.1f}' for side, lost in sides.items())}."
            for cause, sides in self.losses.items()
        )
        first = f"The first loss usually comes on {self.scenario.rules.turn} {median_low(self.first_losses)}."
        lead = f"Most models fall to “{next(iter(self.losses))}”."
        return " ".join(
            [lead, f"These are the averages of {words.count(self.games, 'game')}.", *causes, first]
        )

    def of_the_lead(self) -> str:
        if not self.decided:
            return f"It is not. A sample of {words.count(self.games, 'game')} had no winner."
        turn, (early, late) = self.scenario.rules.turn, (min(self.decided), max(self.decided))
        spread = f", from {turn} {early} to {late}" if early < late else ""
        return (
            f"Usually {turn} {median_low(self.decided)}. That is when the winner takes the lead for good, "
            f"in a sample of {words.count(len(self.decided), 'won game')}{spread}."
        )


def anatomy(results: Results) -> Anatomy:
    scenario = results.match.scenario
    games = [results.game(n + 1) for n in range(min(results.games, 1 if results.match.is_slow else SAMPLE))]
    totals: dict[str, Counter[str]] = {}
    first_losses = []
    for game in games:
        turns = []
        for step, (before, after) in zip(game.steps, pairwise(_states(game)), strict=True):
            if before.turn and (lost := _lost(before, after)):
                totals.setdefault(_cause(scenario, step.record), Counter()).update(lost)
                turns.append(before.turn)
        first_losses += turns[:1]
    losses = {
        cause: {side: lost[side] / len(games) for side in scenario.sides}
        for cause, lost in sorted(totals.items(), key=lambda item: -item[1].total())
    }
    decided = [_decided(game) for game in games if game.score(UMPIRE).winner != DRAW]
    return Anatomy(scenario, len(games), losses, first_losses, decided)


def _states(game: Game) -> list[Any]:
    return [game.start, *(step.state for step in game.steps)]


def _lost(before: Any, after: Any) -> Counter[str]:
    had, lost = {unit.name: len(unit.models) for unit in before.units}, Counter[str]()
    for unit in after.units:
        lost[unit.side] += max(0, had.get(unit.name, 0) - len(unit.models))
    return +lost


def _cause(scenario: Scenario, record: ActionRecord) -> str:
    """The title of the first numbered rule that an action cites, unless it was the stand-in's shooting."""
    cited = [line.rule for line in record.log]
    if MODEL in cited and "target" in record.args:
        return "Shooting"
    titles = scenario.rule_titles
    return next(
        (titles[rule] for rule in cited if rule in titles), words.capital(record.action.replace("_", " "))
    )


def _decided(game: Game) -> int:
    ends = {state.turn: at for at, state in enumerate(_states(game)) if state.turn}
    winner = game.score(UMPIRE).winner
    behind = [turn for turn, at in ends.items() if game.score(UMPIRE, at).winner != winner]
    return max(behind, default=min(ends, default=1) - 1) + 1

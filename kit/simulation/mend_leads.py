"""Which changes might make a scenario fair, from a few games between its best styles."""

import math
from collections.abc import Sequence
from itertools import starmap
from typing import Any

from kit.bots.studies import Case, wins
from kit.core import words
from kit.rules.ledger import DRAW
from kit.simulation import claims
from kit.simulation.assumptions import Screen
from kit.simulation.findings import Experiment, Run
from kit.simulation.match_ups import MatchUps
from kit.simulation.parameters import Parameter
from kit.simulation.stages import Stage, Stages

STEPS = 4  # values tried for each number
MOST_TOGETHER = 4  # changes made at once, if no one will do
Lead = tuple[Parameter, list[Any]]  # a setting, and ever larger changes to it


def as_case(changes: Sequence[tuple[Parameter, Any]]) -> Case:
    def told(each: Parameter, value: Any) -> str:
        if not each.choices:
            return f"“{each.about.label}” at {each.shown(value)} in place of {each.shown(each.now)}"
        # A reading in words says enough, without the gap that it fills.
        if each.about.rule and " " in each.shown(value):
            return f"the ruling “{each.about.rule}: {each.shown(value)}”"
        return f"the ruling “{each.told(value)}”"

    label = words.capital(words.listed(starmap(told, changes)))
    return Case(label, {each.name: value for each, value in changes})


def _pull(grid: MatchUps, run: Run) -> float:
    """How well the losing side does: in share of wins, and a little in score, which moves even if it never wins."""
    towards, margin = -1 if grid.value > 0.5 else 1, run.results.margin.mean
    return towards * (run.results.estimate(grid.measure).value + margin / (abs(margin) + 5) / 10)


def steepest(grid: MatchUps, screened: Screen) -> list[Lead]:
    """The scenario's own numbers, the steepest first, each with values further towards even chances."""
    nudged: dict[str, tuple[Parameter, dict[float, float]]] = {}
    for each, run in screened.changed:
        if not (each.choices or each.is_doubtful):
            nudged.setdefault(each.name, (each, {}))[1][run.case.changes[each.name]] = _pull(grid, run)
    slopes = []
    for each, pulls in nudged.values():
        ends = pulls if len(pulls) > 1 else pulls | {each.now: _pull(grid, screened.base)}
        worse, better = sorted(ends, key=ends.__getitem__)
        steps = (each.rounded(each.now + (better - each.now) * step) for step in (0.5, *range(1, STEPS)))
        within = map(each.in_range, steps)
        values = [v for v in dict.fromkeys(round(s) if each.whole else s for s in within) if v != each.now]
        if values and ends[better] > ends[worse]:
            slopes.append((ends[better] - ends[worse], each, values))
    return [(each, values) for _, each, values in sorted(slopes, key=lambda slope: -slope[0])]


def strongest(
    stages: Stages, experiment: Experiment, grid: MatchUps, leads: Sequence[Lead]
) -> Stage[list[Lead]]:
    """The leads, by what each does at its furthest value. A small step's effect is easily lost in the luck."""
    cases = [each.set_in(Case(""), values[-1]) for each, values in leads]
    base, *runs = yield from stages.play(experiment, [Case(""), *cases], 0.15)
    pulls = {name: _pull(grid, run) for run in runs for name in run.case.changes}
    return sorted(leads, key=lambda lead: -pulls.get(lead[0].name, _pull(grid, base)))


def rulings(grid: MatchUps, screened: Screen) -> list[tuple[Parameter, Any]]:
    """The other reading of a gap in the text that clearly helps the losing side most, if any does."""
    loser = wins(grid.sides[grid.value > 0.5])
    gains = [
        (run.results.gain_over(screened.base.results, loser), each, run.case.changes[each.name])
        for each, run in screened.changed
        if each.choices and each.about.source == "ruling"
    ]
    best = sorted((gain for gain in gains if gain[0].low > 0), key=lambda gain: -gain[0].value)
    return [(each, value) for _, each, value in best[:1]]


def hope(grid: MatchUps, setting: Parameter, runs: Sequence[Run]) -> tuple[float, float, Any] | None:
    """The least change that comes near to even, or else the nearest: how far it misses, its size, and its value."""
    line = {run.case.changes[setting.name]: run for run in runs if setting.name in run.case.changes}
    misses = {value: abs(run.results.estimate(grid.measure).value - 0.5) for value, run in line.items()}
    if not misses or min(misses.values()) >= abs(grid.value - 0.5) - claims.FAIR / 2:
        return None
    near = (value for value, miss in misses.items() if miss <= claims.FAIR / 2)
    value = next(near, min(misses, key=misses.__getitem__))
    size = abs(value - setting.now) / (abs(setting.now) or 1)
    return 0 if misses[value] <= claims.FAIR else misses[value], size, value


def together(
    stages: Stages, experiment: Experiment, grid: MatchUps, leads: Sequence[Lead]
) -> Stage[list[tuple[Parameter, Any]]]:
    """Two or more changes, or none. Each that is added is the one that comes nearest to even."""
    chosen, nearest = list[tuple[Parameter, Any]](), (math.inf, 0.0)
    away = 1 if grid.value > 0.5 else -1

    def miss(run: Run) -> tuple[float, float]:
        """More draws count against it, since they only hide who is ahead."""
        drawn = max(0, run.results.winner[DRAW] - grid.drawn - claims.FAIR)
        return abs(run.results.estimate(grid.measure).value - 0.5) + drawn / 2, away * run.results.margin.mean

    while len(chosen) < MOST_TOGETHER and nearest[0] > claims.FAIR / 2:
        left = [(each, values) for each, values in leads if all(each is not used for used, _ in chosen)]
        tries = [[*chosen, (each, value)] for each, values in left for value in values[::-2]]
        by_label = {as_case(changes).label: changes for changes in tries}
        runs = (yield from stages.play(experiment, list(map(as_case, tries)), 0.2)) if tries else []
        if not runs or miss(run := min(runs, key=miss)) >= nearest:
            break
        chosen = by_label[run.case.label]
        nearest = miss(run) if len(chosen) > 1 else nearest  # one alone has failed, however well it did here
    return chosen if len(chosen) > 1 else []

"""The smallest changes that make a scenario fair, each confirmed on fresh seeds and then put under strain."""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import starmap
from typing import Any

from kit.bots.studies import Case, wins
from kit.core import words
from kit.core.errors import KitError
from kit.rules.ledger import DRAW
from kit.simulation import assumptions, claims
from kit.simulation.assumptions import Reach, Screen
from kit.simulation.findings import FEW_GAMES, MOSTLY_DRAWN, Claim, Experiment, Run, with_interval
from kit.simulation.match_ups import MatchUps
from kit.simulation.parameters import Parameter
from kit.simulation.stages import Stage, Stages

LEADS, STEPS = 3, 4  # numbers followed up, and values tried for each
MORE_LEADS = 8  # numbers that are tried at their furthest value, to choose the leads
MOST_TOGETHER = 4  # changes made at once, if no one will do
MOST_TRIED, MOST_EVEN = 4, 2  # changes played on fresh seeds, and those of them put under strain
NEAR = 0.2  # a change that leaves the share this far from even is not worth confirming alone
MEND = "What would mend it?"
Lead = tuple[Parameter, list[Any]]  # a setting, and ever larger changes to it


@dataclass(frozen=True)
class Mend:
    case: Case  # its label says what to change
    grid: MatchUps  # on fresh seeds
    reach: Reach | None  # None if it is not worth putting under strain

    @property
    def evens(self) -> bool:
        return self.reach is not None

    @property
    def depends(self) -> tuple[str, ...]:
        ends = self.reach.ends.values() if self.reach else ()
        by_players = any(map(claims.is_unfair, claims.between_scripts(self.grid)))
        return claims.depends(by_players, any(claims.is_unfair(end.estimate) for end in ends))

    @property
    def is_sound(self) -> bool:
        return self.evens and not self.depends

    @property
    def verdict(self) -> str:
        grid = self.grid
        if not claims.is_fair(grid.value):
            return f"leaves {grid.measure.label} at {with_interval(grid.estimate, grid.measure)}"
        if not self.reach:
            return f"only turns it into a draw, in {grid.drawn:.0%} of games"
        return f"evens it only for some {words.listed(self.depends)}" if self.depends else "mends it"

    @property
    def evidence(self) -> str:
        grid = self.grid
        share = f"In fresh games, {grid.measure.label} is {with_interval(grid.estimate, grid.measure)}."
        players = claims.of_the_players(claims.between_scripts(grid), grid.estimate)
        reach = claims.of_the_reach(grid, self.reach) if self.reach else ""
        return f"{share}{claims.of_the_draws(grid)} {players} {reach}".strip()


def _case(changes: Sequence[tuple[Parameter, Any]]) -> Case:
    def told(each: Parameter, value: Any) -> str:
        if not each.choices:
            return f"“{each.about.label}” at {each.shown(value)} in place of {each.shown(each.now)}"
        # A reading says enough, without the gap that it fills.
        read = (
            f"{each.about.rule}: {each.shown(value)}"
            if each.about.rule and len(each.shown(value)) > 12
            else ""
        )
        return f"the ruling “{read or each.told(value)}”"

    label = words.capital(words.listed(starmap(told, changes)))
    return Case(label, {each.name: value for each, value in changes})


def find(stages: Stages, best: Experiment, grid: MatchUps, screened: Screen) -> Stage[list[Mend]]:
    """The changes that were confirmed, the best first. It stops at one that is sound."""
    fewer = replace(best, games=min(best.games, max(FEW_GAMES, best.games // 2)))
    every_lead = yield from _strongest(stages, fewer, grid, _leads(grid, screened)[:MORE_LEADS])
    leads = every_lead[:LEADS]
    cases = [each.set_in(Case(""), value) for each, values in leads for value in values]
    runs = yield from stages.play(fewer, [Case(""), *cases], 0.2)
    hopes = [(hope, each) for each, _ in leads if (hope := _hope(grid, each, runs))]
    styles = {
        side: [style for style, share in grid.mix(side).items() if share or style in grid.scripts(side)]
        for side in grid.sides
    }
    steps = {each.name: values for each, values in leads}
    waiting = [
        (each, value) for (miss, _, value), each in sorted(hopes, key=lambda h: h[0][:2]) if miss < NEAR
    ]
    mends, tried = list[Mend](), list[tuple[str, Any]]()
    waiting[2:2] = _rulings(grid, screened)
    while waiting and len(tried) < MOST_TRIED and not _enough(mends):
        each, value = waiting.pop(0)
        tried.append((each.name, value))
        try:
            mends.append(
                mend := (yield from confirmed(stages, best, _case([(each, value)]), styles, len(tried)))
            )
        except KitError:
            continue  # some other pair of styles cannot play it
        if each.name in steps and not mend.evens:  # the sides changed styles to suit: step further, or back
            overshot = not claims.is_fair(mend.grid.value) and (mend.grid.value > 0.5) != (grid.value > 0.5)
            place = steps[each.name].index(value) + (-1 if overshot else 1)
            if 0 <= place < len(steps[each.name]) and (each.name, steps[each.name][place]) not in tried:
                waiting.insert(0 if len(tried) == 1 else len(waiting), (each, steps[each.name][place]))
    if not any(mend.evens for mend in mends):
        changes = [*every_lead, *((each, [value]) for each, value in _rulings(grid, screened))]
        if together := (yield from _together(stages, fewer, grid, changes)):
            with suppress(KitError):
                mends.append((yield from confirmed(stages, best, _case(together), styles, len(tried) + 1)))
    return sorted(mends, key=lambda m: (not m.evens, len(m.depends) if m.evens else abs(m.grid.value - 0.5)))


def _together(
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
        by_label = {_case(changes).label: changes for changes in tries}
        runs = (yield from stages.play(experiment, list(map(_case, tries)), 0.2)) if tries else []
        if not runs or miss(run := min(runs, key=miss)) >= nearest:
            break
        chosen = by_label[run.case.label]
        nearest = miss(run) if len(chosen) > 1 else nearest  # one alone has failed, however well it did here
    return chosen if len(chosen) > 1 else []


def _enough(mends: Sequence[Mend]) -> bool:
    return any(mend.is_sound for mend in mends) or sum(mend.evens for mend in mends) >= MOST_EVEN


def _rulings(grid: MatchUps, screened: Screen) -> list[tuple[Parameter, Any]]:
    """The other reading of a gap in the text that clearly helps the losing side most, if any does."""
    loser = wins(grid.sides[grid.value > 0.5])
    gains = [
        (run.results.gain_over(screened.base.results, loser), each, run.case.changes[each.name])
        for each, run in screened.changed
        if each.choices and each.about.source == "ruling"
    ]
    best = sorted((gain for gain in gains if gain[0].low > 0), key=lambda gain: -gain[0].value)
    return [(each, value) for _, each, value in best[:1]]


def confirmed(
    stages: Stages, before: Experiment, case: Case, styles: Mapping[str, Sequence[str]], attempt: int
) -> Stage[Mend]:
    """The assumptions are screened again: one that did nothing to a hopeless game may sway an even one."""
    fresh = replace(before, match=before.match.changed(case.changes), seed=before.seed + attempt)
    grid = yield from stages.match_ups(fresh, styles, 0.2)
    if not claims.is_fair(grid.value) or grid.drawn >= MOSTLY_DRAWN:
        return Mend(case, grid, None)
    best = replace(fresh, match=grid.best_games.match)
    own = (each for each in assumptions.settings_of(best.match) if each.is_the_kits)
    screened = yield from assumptions.screen(stages, best, own, 0.15)
    return Mend(case, grid, (yield from assumptions.reach(stages, best, grid, screened, 0.25)))


def _pull(grid: MatchUps, run: Run) -> float:
    """How well the losing side does: in share of wins, and a little in score, which moves even if it never wins."""
    towards, margin = -1 if grid.value > 0.5 else 1, run.results.margin.mean
    return towards * (run.results.estimate(grid.measure).value + margin / (abs(margin) + 5) / 10)


def _leads(grid: MatchUps, screened: Screen) -> list[Lead]:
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
        within = (min(each.about.high, max(each.about.low, step)) for step in steps)
        values = [v for v in dict.fromkeys(round(s) if each.whole else s for s in within) if v != each.now]
        if values and ends[better] > ends[worse]:
            slopes.append((ends[better] - ends[worse], each, values))
    return [(each, values) for _, each, values in sorted(slopes, key=lambda slope: -slope[0])]


def _strongest(
    stages: Stages, experiment: Experiment, grid: MatchUps, leads: Sequence[Lead]
) -> Stage[list[Lead]]:
    """The leads, by what each does at its furthest value. A small step's effect is easily lost in the luck."""
    cases = [each.set_in(Case(""), values[-1]) for each, values in leads]
    base, *runs = yield from stages.play(experiment, [Case(""), *cases], 0.15)
    pulls = {name: _pull(grid, run) for run in runs for name in run.case.changes}
    return sorted(leads, key=lambda lead: -pulls.get(lead[0].name, _pull(grid, base)))


def _hope(grid: MatchUps, setting: Parameter, runs: Sequence[Run]) -> tuple[float, float, Any] | None:
    """The least change that comes near to even, or else the nearest: how far it misses, its size, and its value."""
    line = {run.case.changes[setting.name]: run for run in runs if setting.name in run.case.changes}
    misses = {value: abs(run.results.estimate(grid.measure).value - 0.5) for value, run in line.items()}
    if not misses or min(misses.values()) >= abs(grid.value - 0.5) - claims.FAIR / 2:
        return None
    near = (value for value, miss in misses.items() if miss <= claims.FAIR / 2)
    value = next(near, min(misses, key=misses.__getitem__))
    size = abs(value - setting.now) / (abs(setting.now) or 1)
    return 0 if misses[value] <= claims.FAIR else misses[value], size, value


def claim(mends: Sequence[Mend]) -> Claim:
    told = [f"{mend.case.label}: that {mend.verdict}." for mend in mends]
    if not (mends and mends[0].evens):
        lead = "No change to its numbers was found to be enough. Try other forces, or another table."
        return Claim(MEND, "\n".join([lead, *told]), tried_once=True)
    first = mends[0]
    lead = first.case.label + ("." if first.is_sound else ": it helps, but is no sure mend.")
    others = [f"Also tried. {' '.join(told[1:])}"] if told[1:] else []
    return Claim(MEND, "\n".join([lead, f"That {first.verdict}. {first.evidence}", *others]), first.depends)

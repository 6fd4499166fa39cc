"""The smallest changes that make a scenario fair, each confirmed on fresh seeds and then put under strain."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from kit.bots.studies import Case
from kit.core import words
from kit.core.errors import KitError
from kit.simulation import assumptions, claims
from kit.simulation.assumptions import Reach, Screen
from kit.simulation.findings import FEW_GAMES, Claim, Experiment, Run, with_interval
from kit.simulation.match_ups import MatchUps
from kit.simulation.parameters import Parameter
from kit.simulation.stages import Stage, Stages

LEADS, STEPS, MOST_MENDS = 3, 4, 2  # settings followed up, values tried for each, and changes confirmed
MEND = "What would mend it?"


@dataclass(frozen=True)
class Mend:
    case: Case
    was: str  # the setting's value before
    grid: MatchUps  # on fresh seeds
    reach: Reach | None  # None if it does not even the scenario as set

    @property
    def depends(self) -> tuple[str, ...]:
        ends = self.reach.ends.values() if self.reach else ()
        by_players = any(map(claims.is_unfair, claims.between_scripts(self.grid)))
        return claims.depends(by_players, any(claims.is_unfair(end.estimate) for end in ends))

    @property
    def is_sound(self) -> bool:
        return bool(self.reach) and not self.depends

    @property
    def change(self) -> str:
        return f"“{self.case.label}”, in place of {self.was}"

    def told(self, subject: str) -> str:
        grid = self.grid
        share = f"In fresh games, {grid.measure.label} is {with_interval(grid.estimate, grid.measure)}."
        if not self.reach:
            return f"{subject} does not even it. {share}"
        verdict = f"evens it only for some {words.listed(self.depends)}" if self.depends else "mends it"
        players = claims.spread(each.value for each in claims.between_scripts(grid))
        strain = f"Depending on who plays how, it is {players}. {claims.of_the_reach(grid, self.reach)}"
        return f"{subject} {verdict}. {share} {strain}".strip()


def find(stages: Stages, best: Experiment, grid: MatchUps, screened: Screen) -> Stage[list[Mend]]:
    """The changes that were confirmed, the best first. It stops at one that is sound."""
    leads = _leads(grid, screened)
    cases = [each.set_in(Case(""), value) for each, values in leads for value in values]
    fewer = replace(best, games=min(best.games, max(FEW_GAMES, best.games // 2)))
    runs = yield from stages.play(fewer, [Case(""), *cases], 0.2)
    hopes = [(hope, each) for each, _ in leads if (hope := _hope(grid, each, runs))]
    styles = {
        side: [style for style, share in grid.mix(side).items() if share or style in grid.scripts(side)]
        for side in grid.sides
    }
    mends: list[Mend] = []
    for number, ((*_, case), each) in enumerate(sorted(hopes, key=lambda hope: hope[0][:2])[:MOST_MENDS]):
        fresh = replace(best, match=best.match.changed(case.changes), seed=best.seed + 1 + number)
        try:
            mends.append((yield from confirmed(stages, fresh, case, each.shown(each.now), styles)))
        except KitError:
            continue  # some other pair of styles cannot play it
        if mends[-1].is_sound:
            break
    return sorted(mends, key=lambda mend: (not mend.reach, len(mend.depends) if mend.reach else 0))


def confirmed(
    stages: Stages, fresh: Experiment, case: Case, was: str, styles: Mapping[str, Sequence[str]]
) -> Stage[Mend]:
    """The assumptions are screened again: one that did nothing to a hopeless game may sway an even one."""
    grid = yield from stages.match_ups(fresh, styles, 0.2)
    if not claims.is_fair(grid.value):
        return Mend(case, was, grid, None)
    best = replace(fresh, match=grid.best_games.match)
    own = (each for each in assumptions.settings_of(best.match) if each.is_the_kits)
    screened = yield from assumptions.screen(stages, best, own, 0.15)
    return Mend(case, was, grid, (yield from assumptions.reach(stages, best, grid, screened, 0.25)))


def _leads(grid: MatchUps, screened: Screen) -> list[tuple[Parameter, list[Any]]]:
    """The scenario's own numbers that pull hardest towards even chances, each with values further that way."""
    towards = -1 if grid.value > 0.5 else 1

    def pull(run: Run) -> tuple[float, float]:
        """In share of wins, and then in score, which still moves when one side always wins."""
        return towards * run.results.estimate(grid.measure).value, towards * run.results.margin.mean

    leads: dict[str, tuple[Parameter, list[Any]]] = {}
    for each, run in sorted(screened.changed, key=lambda pair: pull(pair[1]), reverse=True):
        if pull(run) > pull(screened.base) and not (each.choices or each.is_doubtful or each.name in leads):
            nudge = run.case.changes[each.name] - each.now
            steps = (each.rounded(each.now + nudge * step) for step in (0.5, *range(1, STEPS)))
            within = (min(each.about.high, max(each.about.low, step)) for step in steps)
            values = dict.fromkeys(round(step) if each.whole else step for step in within)
            leads[each.name] = each, [step for step in values if step != each.now]
    return list(leads.values())[:LEADS]


def _hope(grid: MatchUps, setting: Parameter, runs: Sequence[Run]) -> tuple[float, float, Case] | None:
    """The least change that comes near to even, or else the nearest: how far it misses, its size, and its case."""
    line = {run.case.changes[setting.name]: run for run in runs if setting.name in run.case.changes}
    misses = {value: abs(run.results.estimate(grid.measure).value - 0.5) for value, run in line.items()}
    if not misses or min(misses.values()) >= abs(grid.value - 0.5) - claims.FAIR / 2:
        return None
    near = (value for value, miss in misses.items() if miss <= claims.FAIR / 2)
    value = next(near, min(misses, key=misses.__getitem__))
    size = abs(value - setting.now) / (abs(setting.now) or 1)
    return 0 if misses[value] <= claims.FAIR else misses[value], size, line[value].case


def claim(mends: Sequence[Mend], own_forces: bool) -> Claim:
    told = [mend.told(f"{mend.change},") for mend in mends]
    if not (mends and mends[0].reach):
        advice = "Change the forces, or try" if own_forces else "Try"
        return Claim(
            MEND, "\n".join([f"No one number that was tried. {advice} two at once, with Sweep.", *told])
        )
    first = mends[0]
    lead = f"{first.change}." if first.is_sound else f"{first.change}, helps but is no sure mend."
    return Claim(MEND, "\n".join([lead, first.told("That"), *told[1:]]), first.depends)

"""The smallest changes that make a scenario fair, each confirmed on fresh seeds and then put under strain."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from kit.bots.studies import Case
from kit.core import words
from kit.core.errors import KitError
from kit.simulation import assumptions, claims, mend_leads
from kit.simulation.assumptions import Reach, Screen
from kit.simulation.findings import MOSTLY_DRAWN, Claim, Experiment, with_interval
from kit.simulation.match_ups import MatchUps
from kit.simulation.stages import Stage, Stages

LEADS = 3  # numbers followed up
MORE_LEADS = 8  # numbers that are tried at their furthest value, to choose the leads
MOST_TRIED, MOST_EVEN = 4, 2  # changes played on fresh seeds, and those of them put under strain
NEAR = 0.2  # a change that leaves the share this far from even is not worth confirming alone
MEND = "What would mend it?"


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


def find(stages: Stages, best: Experiment, grid: MatchUps, screened: Screen) -> Stage[list[Mend]]:
    """The changes that were confirmed, the best first. It stops at one that is sound."""
    fewer, rulings = best.fewer(2), mend_leads.rulings(grid, screened)
    every_lead = yield from mend_leads.strongest(
        stages, fewer, grid, mend_leads.steepest(grid, screened)[:MORE_LEADS]
    )
    leads = every_lead[:LEADS]
    cases = [each.set_in(Case(""), value) for each, values in leads for value in values]
    runs = yield from stages.play(fewer, [Case(""), *cases], 0.2)
    hopes = [(hope, each) for each, _ in leads if (hope := mend_leads.hope(grid, each, runs))]
    styles = {
        side: [style for style, share in grid.mix(side).items() if share or style in grid.scripts(side)]
        for side in grid.sides
    }
    steps = {each.name: values for each, values in leads}
    waiting = [
        (each, value) for (miss, _, value), each in sorted(hopes, key=lambda h: h[0][:2]) if miss < NEAR
    ]
    mends, tried = list[Mend](), list[tuple[str, Any]]()
    waiting[2:2] = rulings
    while waiting and len(tried) < MOST_TRIED and not _enough(mends):
        each, value = waiting.pop(0)
        tried.append((each.name, value))
        try:
            mend = yield from confirmed(stages, best, mend_leads.as_case([(each, value)]), styles, len(tried))
        except KitError:
            continue  # some other pair of styles cannot play it
        mends.append(mend)
        if each.name in steps and not mend.evens:  # the sides changed styles to suit: step further, or back
            overshot = not claims.is_fair(mend.grid.value) and (mend.grid.value > 0.5) != (grid.value > 0.5)
            place = steps[each.name].index(value) + (-1 if overshot else 1)
            if 0 <= place < len(steps[each.name]) and (each.name, steps[each.name][place]) not in tried:
                waiting.insert(0 if len(tried) == 1 else len(waiting), (each, steps[each.name][place]))
    if not any(mend.evens for mend in mends):
        changes = [*every_lead, *((each, [value]) for each, value in rulings)]
        if together := (yield from mend_leads.together(stages, fewer, grid, changes)):
            case = mend_leads.as_case(together)
            with suppress(KitError):
                mends.append((yield from confirmed(stages, best, case, styles, len(tried) + 1)))
    return sorted(mends, key=lambda m: (not m.evens, len(m.depends) if m.evens else abs(m.grid.value - 0.5)))


def _enough(mends: Sequence[Mend]) -> bool:
    return any(mend.is_sound for mend in mends) or sum(mend.evens for mend in mends) >= MOST_EVEN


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


def claim(mends: Sequence[Mend]) -> Claim:
    told = [f"{mend.case.label}: that {mend.verdict}." for mend in mends]
    if not (mends and mends[0].evens):
        lead = "No change to its numbers was found to be enough. Try other forces, or another table."
        return Claim(MEND, "\n".join([lead, *told]), tried_once=True)
    first = mends[0]
    lead = first.case.label + ("." if first.is_sound else ": it helps, but is no sure mend.")
    others = [f"Also tried. {' '.join(told[1:])}"] if told[1:] else []
    return Claim(MEND, "\n".join([lead, f"That {first.verdict}. {first.evidence}", *others]), first.depends)

"""How far the kit's own assumptions, and the rulings, move the value of some match-ups."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from kit.bots.studies import Case
from kit.core.errors import KitError
from kit.simulation.estimates import Estimate
from kit.simulation.findings import Experiment, Run
from kit.simulation.match import Match
from kit.simulation.match_ups import MatchUps
from kit.simulation.parameters import Parameter, parameters
from kit.simulation.stages import Stage, Stages

FOLLOWED_UP = 3  # changes in each direction


@dataclass(frozen=True)
class Screen:
    """A few games between the best styles as things stand, and then with one setting changed at a time."""

    base: Run
    changed: list[tuple[Parameter, Run]]


@dataclass(frozen=True)
class Reach:
    tried: int  # changes to the kit's own assumptions
    ends: dict[str, MatchUps]  # under the changes that lower and raise the value most, if they clearly do
    rulings: dict[str, Estimate]  # about what the value is, with each other reading that clearly moves it


def settings_of(match: Match) -> list[Parameter]:
    left_out = (*match.styles, *match.whole.force_sizes)
    return [each for name, each in parameters(match).items() if name not in left_out]


def screen(stages: Stages, best: Experiment, settings: Iterable[Parameter], part: float = 1) -> Stage[Screen]:
    nudged = [
        (each, each.set_in(Case(""), value))
        for each in settings
        for value in each.nudges()
        if not best.match.is_too_late(each.name, value)
    ]
    quick = best.fewer(5)
    base, *changed = yield from stages.play(quick, [Case(""), *(case for _, case in nudged)], part)
    about = {each.name: each for each, _ in nudged}
    return Screen(base, [(about[next(iter(run.case.changes))], run) for run in changed])


def reach(
    stages: Stages, best: Experiment, grid: MatchUps, screened: Screen, part: float = 1
) -> Stage[Reach]:
    """The changes that stood out are played in full, since the largest of many small samples is mostly luck."""
    own = [run for each, run in screened.changed if each.is_the_kits]
    ruled = [run for each, run in screened.changed if each.is_doubtful and not each.is_the_kits]
    cases = [Case(""), *_outliers(own, screened, grid), *_outliers(ruled, screened, grid)]
    base, *changed = yield from stages.play(best, cases, part / 3)
    gains = [(run.results.gain_over(base.results, grid.measure), run.case) for run in changed]
    clear = sorted(((gain, case) for gain, case in gains if not gain.covers(0)), key=lambda each: each[0])
    assumed = [(gain.value, case) for gain, case in clear if case in [run.case for run in own]]
    furthest = [case for gain, case in assumed[:1] if gain < 0] + [
        case for gain, case in assumed[-1:] if gain > 0
    ]
    ends = {}
    for number, case in enumerate(furthest):
        changed_rules = replace(best.fewer(2), match=best.match.changed(case.changes))
        with suppress(KitError):  # some other pair of styles cannot play it
            share = part / (len(furthest) - number)
            ends[case.label] = yield from stages.match_ups(changed_rules, grid.styles, share)
    rulings = {
        case.label: Estimate(*(min(1, max(0, grid.value + end)) for end in gain))
        for gain, case in clear
        if case in [run.case for run in ruled]
    }
    return Reach(len(own), ends, rulings)


def _outliers(changed: Sequence[Run], screened: Screen, grid: MatchUps) -> list[Case]:
    gains = [(run.results.gain_over(screened.base.results, grid.measure).value, run.case) for run in changed]
    ranked = sorted(gains, key=lambda each: each[0])
    lowest = [case for gain, case in ranked[:FOLLOWED_UP] if gain < 0]
    return lowest + [case for gain, case in ranked[-FOLLOWED_UP:] if gain > 0]

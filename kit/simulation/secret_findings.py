"""A solved secret choice, in words and on the table."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from kit.bots.secret_choices import Dilemma, Option
from kit.bots.studies import Secret, wins
from kit.core import words
from kit.core.errors import unknown
from kit.display.charts import Mark, Marked
from kit.rules.referee import TABLE
from kit.rules.scatter import Floats
from kit.simulation.estimates import Estimate
from kit.simulation.findings import FEW_GAMES, Claim, Finding, Run, change, with_interval
from kit.simulation.match import Match

MOST_NAMED, TOO_RARE = 4, 0.005
NIL = Estimate(0, 0, 0)


class Solution(NamedTuple):
    options: Floats  # the share of each
    answers: Floats
    habit: int  # the best option to take every time
    value: Estimate  # the blend's payoff, against its best answer
    habitual: Estimate  # and the habit's
    gain: Estimate
    runs: tuple[Run, ...] = ()  # on fresh seeds. There are none if the odds are exact
    fitted: int = 0  # the games of each pair that the blend was fitted to
    played: int = 0


@dataclass(frozen=True, repr=False)
class SecretChoice(Finding):
    """What `scenario.secret_choice` returns."""

    mixes: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    value: Estimate = NIL
    given_away: Estimate = NIL
    picture: str = ""  # as SVG, once it has been drawn

    @classmethod
    def of(cls, secret: Secret, dilemma: Dilemma, match: Match, solution: Solution, whence: str) -> Self:
        scenario, side = match.scenario, secret.side
        other = next(each for each in scenario.sides if each != side)
        sides = {side: (dilemma.options, solution.options), other: (dilemma.answers, solution.answers)}
        mixes = {who: _by_name(*chosen) for who, chosen in sides.items()}
        taken = {option.at for option in dilemma.options if option.size}
        answers = [mark for mark in _marks(other, *sides[other], named=True) if mark.at not in taken]
        marks = (*_marks(side, *sides[side]), *answers)
        table = scenario.rules.scene(scenario.settings, scenario.rules.view(match.view, TABLE))
        title = f"How often {words.the(side)} should choose each"
        title += f", and how {words.the(other)} should answer" if answers else ""
        said = (*_said(secret, dilemma, solution, mixes, other), f"{_method(solution)} {whence}".strip())
        return cls(
            1,
            said,
            (Marked(title, table, scenario.sides, marks),),
            solution.runs,
            played=solution.played,
            mixes=mixes,
            value=solution.value,
            given_away=solution.gain,
        )

    def mix(self, side: str) -> dict[str, float]:
        """How often a side should take each of its options."""
        if side not in self.mixes:
            raise unknown("side", side, self.mixes)
        return dict(self.mixes[side])

    def _repr_html_(self) -> str:
        return super()._repr_html_() + self.picture


def claim(question: str, finding: Finding) -> Claim:
    return Claim(question, " ".join(finding.sentences))


def _by_name(options: Sequence[Option], shares: Floats) -> dict[str, float]:
    return {option.name: share for option, share in zip(options, shares.tolist(), strict=True)}


def _marks(side: str, options: Sequence[Option], shares: Floats, named: bool = False) -> Iterator[Mark]:
    for option, share in zip(options, shares.tolist(), strict=True):
        if share >= TOO_RARE:
            name = f"{option.name}: " if named and not option.start else ""  # an arrow speaks for itself
            text = "" if option.part else f"{name}{share:.0%}"
            yield Mark(side, share, option.at, option.size, option.start, text)


def _is_even(mix: Mapping[str, float]) -> bool:
    return max(mix.values()) - min(mix.values()) < 1e-9


def _listed(mix: Mapping[str, float]) -> str:
    used = sorted((name for name in mix if mix[name] >= TOO_RARE), key=lambda name: -round(mix[name], 6))
    if len(used) == 1:
        return f"always {used[0]}"
    if _is_even(mix):
        return "any, at random"
    named = used if len(used) <= MOST_NAMED + 1 else used[:MOST_NAMED]
    rest = [f"{len(used) - len(named)} others"] if len(used) > len(named) else []
    return words.listed([*(f"{name} ({mix[name]:.0%})" for name in named), *rest])


def _said(
    secret: Secret, dilemma: Dilemma, solution: Solution, mixes: Mapping[str, Mapping[str, float]], other: str
) -> Iterator[str]:
    side, opponent, habit = words.the(secret.side), words.the(other), dilemma.options[solution.habit].name
    measure, gain, exact = secret.measure or wins(secret.side), solution.gain, not solution.runs
    label, blend = dilemma.counts if exact else measure.label, _listed(mixes[secret.side])
    value, habitual = (
        f"{round(each.value, 2) + 0:.2f}" if exact else with_interval(each, measure)
        for each in (solution.value, solution.habitual)
    )
    both = f"Against the best answer, {label} is {value} with that blend, and {habitual} with {habit} every time."
    if not exact and solution.runs[0].results.games < FEW_GAMES:
        yield f"These are too few games to tell if it pays to vary. A first guess for {side}: {blend}."
        yield both
    elif max(solution.options) > 1 - TOO_RARE or (exact and not gain.value):
        yield f"Being predictable gives nothing away{'' if exact else ' in these games'}."
        yield f"Best for {side}: always {habit}. Even if {opponent} knows it, {label} is {value}."
    elif gain.low > 0:
        lost = f"{gain.value:.2g}" if exact else change(gain, measure).replace("+", "")
        if exact and solution.habitual.value >= 0:
            lost += f", or {gain.value / solution.value.value:.0%}"
        yield f"It pays to vary. Best for {side}: {blend}."
        best = f"No single choice {'does' if exact else 'looked'} better than {habit}"
        yield f"{both} {best}, so a predictable player gives away {lost}."
    elif gain.high < 0:
        yield f"The blend did not hold up in fresh games: always {habit} is better for {side}."
        yield f"The blend was {blend}. {both}"
    else:
        if _is_even(mixes[secret.side]):
            yield f"These games cannot tell the choices apart, so {side} may as well pick at random."
        else:
            yield f"These games show no clear gain from varying. A fair guess for {side}: {blend}."
        yield f"{both} The blend gains {change(gain, measure)}, which is within luck."
    if not any(answer.part for answer in dilemma.answers):
        yield f"The best answer for {opponent}: {_listed(mixes[other])}."


def _method(solution: Solution) -> str:
    if not solution.runs:
        return "The odds are exact."
    return (
        f"The blend was fitted to {solution.fitted:,} games of each option against each answer, "
        f"and then measured in {solution.runs[0].results.games:,} fresh games against each."
    )

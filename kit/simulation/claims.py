"""What a check of a scenario can say from its match-ups: a designer's questions, answered in words.

Each answer is tried again with other pairs of styles, and at each end of the assumptions' reach.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from kit.bots.players import RANDOM
from kit.bots.studies import wins
from kit.core import words
from kit.rules.ledger import DRAW
from kit.simulation import reasons
from kit.simulation.assumptions import Reach
from kit.simulation.estimates import Estimate
from kit.simulation.findings import (
    ASSUMPTIONS,
    MANY_DRAWS,
    MOSTLY_DRAWN,
    PLAYERS,
    Claim,
    figure,
    with_interval,
)
from kit.simulation.match_ups import MatchUps
from kit.simulation.results import Results

FAIR = 0.1  # how far from an even share still counts as fair
WIDEST = 0.4  # an interval wider than this cannot show that a scenario is fair
SURE = 0.95  # a share of wins at which the styles hardly matter
CLEAR_HABIT = 0.05  # a smaller cost of being predictable may be luck
Idle = Mapping[str, Sequence[Results]]  # each side's games in which it passes, against the best style first


def is_fair(share: float) -> bool:
    return abs(round(share, 2) - 0.5) <= FAIR + 1e-9  # as it is shown


def is_unfair(share: Estimate) -> bool:
    return not is_fair(share.value) and not share.covers(0.5)


def overturns(other: Estimate, verdict: Estimate) -> bool:
    """Whether another share reads differently. Luck alone should not make a fair game seem unfair."""
    if abs(other.value - verdict.value) < FAIR / 2:
        return False
    if is_unfair(verdict):
        return is_fair(other.value) or (other.value > 0.5) != (verdict.value > 0.5)
    return is_unfair(other)


def depends(on_players: object, on_assumptions: object) -> tuple[str, ...]:
    return tuple(name for name, does in ((PLAYERS, on_players), (ASSUMPTIONS, on_assumptions)) if does)


def spread(shares: Iterable[float]) -> str:
    shares = sorted(shares)
    return " to ".join(dict.fromkeys(f"{share:.0%}" for share in (shares[0], shares[-1])))


def quoted(names: Iterable[str], last: str = "and") -> str:
    return words.listed((f"“{name}”" for name in names), last)


def between_scripts(grid: MatchUps) -> list[Estimate]:
    return [results.estimate(grid.measure) for results in grid.scripted]


def of_the_players(shares: Sequence[Estimate], verdict: Estimate) -> str:
    """Their spread. It says so if some lie outside what is fair, but too few games to overturn a fair verdict."""
    unclear = not is_unfair(verdict) and not any(map(is_unfair, shares))
    luck = ", which luck could explain" if unclear and not all(is_fair(s.value) for s in shares) else ""
    if " to " not in (told := spread(each.value for each in shares)):
        return f"It is {told} with every pair of styles."
    return f"Depending on who plays how, it is {told}{luck}."


def of_the_draws(grid: MatchUps) -> str:
    if grid.drawn < MANY_DRAWS:
        return ""
    return f" But {grid.drawn:.0%} of those games are drawn. {reasons.of_draws(grid.best_games)}".rstrip()


def of_the_reach(grid: MatchUps, reach: Reach) -> str:
    if not reach.ends:
        changes = words.count(reach.tried, "change")
        return f"None of {changes} to the kit’s own assumptions clearly moved it." if reach.tried else ""
    ends = {label: each.value for label, each in reach.ends.items()}
    named = words.listed(f"{value:.0%} with “{label}”" for label, value in ends.items())
    return f"Changing one of the kit’s own assumptions gives {spread([grid.value, *ends.values()])}: {named}."


def _favours(grid: MatchUps) -> str:
    """It is only "probably" unfair while its interval reaches what counts as fair."""
    share = grid.estimate
    side, most = words.the(grid.sides[share.value < 0.5]), max(share.value, 1 - share.value)
    no = "Probably not" if is_fair(share.low) or is_fair(share.high) else "No"
    return f"{no}: it favours {side}, with {figure(most, grid.measure)} of the wins."


def fairness(grid: MatchUps, reach: Reach | None = None, tricks: Sequence[Results] = ()) -> Claim:
    share, measure, games = grid.estimate, grid.measure, grid.best_games
    known = is_unfair(share) or (is_fair(share.value) and share.high - share.low <= WIDEST)
    yes = "Yes" if is_fair(share.low) and is_fair(share.high) else "Probably"
    answer = f"{yes}: {words.the(grid.sides[0])} can expect {share.value:.0%} of the wins."
    if not known:
        answer = "Too few games to say."
    if known and grid.drawn >= MOSTLY_DRAWN:
        answer = "It is even, but most games are drawn."
    if is_unfair(share):
        answer = _favours(grid)
    said = [
        f"{answer} When each side picks its styles as well as it can, {measure.label} is "
        f"{with_interval(share, measure)}.{of_the_draws(grid)} "
        f"A share from {0.5 - FAIR:.0%} to {0.5 + FAIR:.0%} counts as fair."
    ]
    others = [*between_scripts(grid), *(results.estimate(measure) for results in tricks)]
    said.append(of_the_players(others, share))
    by_players, by_assumptions = any(overturns(each, share) for each in others), False
    if reach:
        rulings = {label: each for label, each in reach.rulings.items() if overturns(each, share)}
        by_assumptions = bool(rulings) or any(overturns(each.estimate, share) for each in reach.ends.values())
        said[1] += f" {of_the_reach(grid, reach)}"
        if rulings:
            label = max(rulings, key=lambda label: abs(rulings[label].value - share.value))
            said.append(
                f"Reading the rules another way changes the verdict{', for example' if len(rulings) > 1 else ''}: "
                f"if both sides keep their styles, it is about {rulings[label].value:.0%} with “{label}”."
            )
    if games.match.whole.break_even and games.match.view is None:
        said.append(
            "The forces are stand-ins, so this is a verdict on them, and not on the published scenario."
        )
    return Claim(
        "Is it fair?", "\n".join(said), depends(by_players, by_assumptions) if reach and known else None
    )


def _elsewhere(reach: Reach | None, differs: Callable[[MatchUps], object]) -> list[str]:
    return [label for label, grid in reach.ends.items() if differs(grid)] if reach else []


def _not_with(labels: Sequence[str]) -> list[str]:
    return [f"The answer changes with {quoted(labels, 'or')}."] if labels else []


def _edge(grid: MatchUps, side: str, against: str = "") -> tuple[Results, Results, Estimate]:
    """A side's best script and its random style against one opponent, and what the script gains."""
    against = against or grid.best(grid.scenario.other_side(side))
    good, chance = grid.best_answer(side, against), grid.between(side, RANDOM, against)
    return good, chance, good.gain_over(chance, wins(side))


def skill(grid: MatchUps, reach: Reach | None = None) -> Claim:
    sides, told, clear, exceptions = [side for side in grid.sides if RANDOM in grid.styles[side]], [], [], []
    for side in sides:
        good, chance, gain = _edge(grid, side)
        shares = [figure(each.estimate(wins(side)).value, wins(side)) for each in (good, chance)]
        told.append(
            f"{words.capital(wins(side).label)} is {shares[0]} as “{good.styles[side]}”, and {shares[1]} at random."
        )
        clear += [side] if gain.low > 0 else []
        opponents = grid.scripts(grid.scenario.other_side(side))
        if other := [each for each in opponents if _changes(gain, _edge(grid, side, each)[2])]:
            exceptions.append(f"For {words.the(side)}, the answer changes against {quoted(other, 'or')}.")
    elsewhere = _elsewhere(
        reach, lambda end: any(_changes(_edge(grid, s)[2], _edge(end, s)[2]) for s in sides)
    )
    answer = "Yes." if clear else "These games do not show it."
    if len(clear) == 1:
        answer = f"Only for {words.the(clear[0])}."
    lucky = [words.the(side) for side in sides if _edge(grid, side)[1].estimate(wins(side)).low > 0.5]
    if clear and lucky:
        answer = f"It helps, but {lucky[0]} can win even by playing at random."
    said = [answer, *told, "Each faces the other side’s best style.", *exceptions, *_not_with(elsewhere)]
    return Claim("Does skill beat luck?", " ".join(said), depends(exceptions, elsewhere) if reach else None)


def _changes(gain: Estimate, elsewhere: Estimate) -> bool:
    """Whether a clear gain has gone, or one has appeared."""
    return elsewhere.value <= 0 if gain.low > 0 else elsewhere.low > 0


def _gains(grid: MatchUps, side: str, style: str, rival: str) -> Iterator[Estimate]:
    for against in grid.scripts(grid.scenario.other_side(side)):
        yield grid.between(side, style, against).gain_over(grid.between(side, rival, against), wins(side))


def _dominant(grid: MatchUps) -> dict[str, str]:
    def dominates(gains: list[Estimate]) -> bool:
        return all(gain.value >= 0 for gain in gains) and any(gain.low > 0 for gain in gains)

    return {
        side: style
        for side in grid.sides
        for style in grid.scripts(side)
        if (rivals := [rival for rival in grid.scripts(side) if rival != style])
        and all(dominates([*_gains(grid, side, style, rival)]) for rival in rivals)
    }


def dominant_plan(grid: MatchUps, reach: Reach | None = None) -> Claim:
    found = _dominant(grid)

    def differs(end: MatchUps) -> bool:
        rivals = ((side, style, rival) for side, style in found.items() for rival in grid.scripts(side))
        beaten = any(gain.high < 0 for pair in rivals for gain in _gains(end, *pair))
        return beaten if found else bool(_dominant(end))

    said = ["No. No style is clearly the best against every opponent."]
    ahead = grid.sides[grid.value < 0.5]
    if all(results.estimate(wins(ahead)).value >= SURE for results in grid.scripted):
        said = [f"No: {words.the(ahead)} wins with any of its styles."]
    if found:
        plans = words.listed(f"“{style}” for {words.the(side)}" for side, style in found.items())
        said = [f"Yes: {plans}. On the same seeds, no other style does better against any opponent."]
    said += [
        f"{words.capital(words.the(side))} should mix {grid.blend(side)}: "
        f"keeping to one style gives away {cost * 100:.0f} wins in 100."
        for side in grid.sides
        if (cost := grid.cost_of_a_habit(side)) >= CLEAR_HABIT
    ]
    elsewhere = _elsewhere(reach, differs)
    answer = " ".join([*said, *_not_with(elsewhere)])
    return Claim("Is there one dominant plan?", answer, depends(False, elsewhere) if reach else None)


def doing_nothing(idle: Idle, at_the_ends: Mapping[str, Idle]) -> Claim:
    shares = {side: [results.estimate(wins(side)) for results in played] for side, played in idle.items()}
    drawers = [side for side in shares if idle[side][0].winner[DRAW] >= MOSTLY_DRAWN]
    winners = [side for side in shares if shares[side][0].value >= 0.5 and side not in drawers]

    def differs(side: str, share: Estimate) -> bool:
        return share.high < 0.5 if side in winners else share.low > 0.5

    said = [f"Yes: {words.listed(map(words.the, winners))}." if winners else "No."]
    if drawers and not winners:
        said = [f"No, but {words.listed(map(words.the, drawers))} can draw that way."]
    said.append("A player who passes whenever it may was set against the other side’s best style.")
    for side, (share, *others) in shares.items():
        unlike = any(differs(side, each) for each in others)
        more = f", but {spread(each.value for each in others)} against other styles" if unlike else ""
        said.append(f"As {words.the(side)}, its share of wins is {with_interval(share, wins(side))}{more}.")
    by_players = any(differs(side, share) for side in shares for share in shares[side])
    elsewhere = [
        label
        for label, end in at_the_ends.items()
        if any(differs(side, played[0].estimate(wins(side))) for side, played in end.items())
    ]
    answer = " ".join([*said, *_not_with(elsewhere)])
    return Claim("Can a side win by doing nothing?", answer, depends(by_players, elsewhere))


def losses(grid: MatchUps, reach: Reach | None = None) -> Claim:
    usual, said = reasons.deadliest(grid.best_games), list(reasons.of_losses(grid.best_games))
    if others := set(map(reasons.deadliest, grid.scripted)) - {usual, ""}:
        said.append(f"Between some other styles, more fall to {words.listed(sorted(others), 'or')}.")
    elsewhere = _elsewhere(reach, lambda end: reasons.deadliest(end.best_games) != usual)
    answer = " ".join([*said, *_not_with(elsewhere)])
    return Claim("What is lost?", answer, depends(others, elsewhere) if reach else None)

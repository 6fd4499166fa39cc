"""What a check of a scenario can say from its games: each of a designer's questions, answered in words."""

from collections.abc import Sequence
from itertools import product

from kit.bots.players import RANDOM
from kit.bots.studies import wins
from kit.core import words
from kit.rules.ledger import DRAW
from kit.simulation.estimates import Estimate
from kit.simulation.findings import MANY_DRAWS, Claim, Run, figure, with_interval
from kit.simulation.match_ups import MatchUps
from kit.simulation.parameters import parameters
from kit.simulation.results import Results

FAIR = 0.1  # how far from an even share still counts as fair
MOST_NAMED = 6


def is_fair(share: float) -> bool:
    return abs(share - 0.5) <= FAIR + 1e-9


def is_unfair(share: Estimate) -> bool:
    return not is_fair(share.value) and not share.covers(0.5)


def best_games(grid: MatchUps) -> Results:
    first, second = map(grid.best, grid.sides)
    return grid[first, second]


def _scripts(grid: MatchUps, side: str) -> list[str]:
    return [style for style in grid.styles[side] if style != RANDOM] or list(grid.styles[side])


def _reading(share: float) -> int:
    """Which side a share favours, as 1 or -1, or 0 if it is fair."""
    return 0 if is_fair(share) else 1 if share > 0.5 else -1


def fairness(grid: MatchUps, screened: Sequence[Run]) -> Claim:
    """`screened` is the best pair of styles as things stand, and then with one setting changed at a time."""
    share, measure, match = grid.estimate, grid.measure, grid.runs[0].results.match
    answer = f"Yes, within {FAIR * 100:.0f} points." if is_fair(share.value) else "Too few games to say."
    if is_unfair(share):
        answer = f"No: it favours {words.the(grid.sides[share.value < 0.5])}."
    said = [
        answer,
        f"With each side's best blend of styles, {measure.label} is {with_interval(share, measure)}.",
    ]
    pairs = product(*(_scripts(grid, side) for side in grid.sides))
    shares = [grid[a, b].estimate(measure).value for a, b in pairs]
    spread = " to ".join(dict.fromkeys(figure(end(shares), measure) for end in (min, max)))
    holds = all(_reading(each) == _reading(share.value) for each in shares)
    said.append(
        f"That holds for {'every pair of' if holds else 'only some'} styles: their games give {spread}."
    )
    said += _across_assumptions(grid, screened) if screened else ()
    if (drawn := (games := best_games(grid)).winner[DRAW]) >= MANY_DRAWS:
        endings = [game.ending for game in games.outcomes if game.winner == DRAW]
        usual = max(dict.fromkeys(endings), key=endings.count)
        said.append(f"But {drawn:.0%} of games between the best styles are drawn, most often as “{usual}”.")
    if match.whole.break_even and match.view is None:
        said.append(
            "The forces are stand-ins, so this is a verdict on them, and not on the published scenario."
        )
    return Claim("Is it fair?", " ".join(said))


def _across_assumptions(grid: MatchUps, screened: Sequence[Run]) -> list[str]:
    base, *changed = screened
    about, measure = parameters(base.results.match), grid.measure
    doubtful = [run for run in changed if about[next(iter(run.case.changes))].is_doubtful]
    flips = {
        run.case.label: gain.value
        for run in doubtful
        if not (gain := run.results.gain_over(base.results, measure)).covers(0)
        and _reading(grid.value + gain.value) != _reading(grid.value)
    }
    tried = f"{words.count(len(doubtful), 'change')} to the rulings and assumptions, at {base.results.games} games each"
    if not flips:
        return [f"It survived {tried}."] if doubtful else []
    largest = sorted(flips, key=lambda label: -abs(flips[label]))[:2]
    named = words.listed(f"“{label}” ({flips[label] * 100:+.0f} points)" for label in largest)
    return [f"It holds under only some assumptions: of {tried}, {len(flips)} overturned it, led by {named}."]


def skill(grid: MatchUps) -> Claim:
    told, clear = [], []
    for side in grid.sides:
        against, measure = grid.best(grid.scenario.other_side(side)), wins(side)
        if RANDOM in grid.styles[side]:
            played = [grid.between(side, style, against) for style in _scripts(grid, side)]
            good = max(played, key=lambda results: results.estimate(measure).value)
            chance = grid.between(side, RANDOM, against)
            clear += [side] * (good.gain_over(chance, measure).low > 0)
            shares = [figure(each.estimate(measure).value, measure) for each in (good, chance)]
            told.append(
                f"{words.capital(words.the(side))}: {shares[0]} as “{good.styles[side]}”, and {shares[1]} at random."
            )
    answer = (
        "Yes."
        if len(clear) == 2
        else f"Only for {words.the(clear[0])}."
        if clear
        else "These games do not show it."
    )
    return Claim(
        "Does skill beat luck?", " ".join([answer, *told, "Each faces the other side's best style."])
    )


def _dominates(grid: MatchUps, side: str, style: str, rival: str) -> bool:
    gains = [
        grid.between(side, style, against).gain_over(grid.between(side, rival, against), wins(side))
        for against in _scripts(grid, grid.scenario.other_side(side))
    ]
    return all(gain.value >= 0 for gain in gains) and any(gain.low > 0 for gain in gains)


def dominant_plan(grid: MatchUps) -> Claim:
    found, habits = [], []
    for side in grid.sides:
        scripts = _scripts(grid, side)
        for style in scripts if len(scripts) > 1 else ():
            if all(_dominates(grid, side, style, rival) for rival in scripts if rival != style):
                found.append(f"“{style}” for {words.the(side)}")
        if (cost := grid.cost_of_a_habit(side)) >= 0.01:
            habits.append(
                f"{words.capital(words.the(side))} should mix {grid.blend(side)}: "
                f"being predictable gives away {cost * 100:.0f} points."
            )
    answer = "None that these games can show."
    if found:
        answer = f"Yes: {words.listed(found)}. No other style does better against any opponent."
    return Claim("Is there one dominant plan?", " ".join([answer, *habits]))


def doing_nothing(idle: dict[str, Results]) -> Claim:
    """`idle` has each side's games in which it passes."""
    shares = {side: results.estimate(wins(side)) for side, results in idle.items()}
    winners = [f"{words.the(side)}" for side, share in shares.items() if share.value >= 0.5]
    told = words.listed(
        f"{with_interval(share, wins(side))} as {words.the(side)}" for side, share in shares.items()
    )
    answer = f"Yes: {words.listed(winners)}." if winners else "No."
    return Claim(
        "Can a side win by doing nothing?",
        f"{answer} Passing whenever it may, against the other side's best style, a player's share is {told}.",
    )


def idle_rules(screened: Sequence[Run]) -> Claim:
    base, *changed = screened
    about = parameters(base.results.match)
    mattered: dict[str, bool] = {}
    for run in changed:
        name = next(iter(run.case.changes))
        same = all(a == b for a, b in zip(run.results.outcomes, base.results.outcomes, strict=False))
        mattered[name] = mattered.get(name, False) or not same
    idle = [
        f"“{about[name].about.numbered_label}”"
        for name, did in mattered.items()
        if not did and about[name].about.source != "model"
    ]
    games = f"{base.results.games} games between the best styles"
    text = f"None. Each number and ruling changed at least one of {games}."
    if idle:
        more = [f"{len(idle) - MOST_NAMED} more"] if len(idle) > MOST_NAMED else []
        named = words.listed([*idle[:MOST_NAMED], *more])
        text = f"{len(idle)} made no difference. A small change to these altered none of {games}: {named}."
        text += " People may use what the computer does not."
    return Claim("Which rules never matter?", text)

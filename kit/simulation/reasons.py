"""Why a run's games went as they did, in words: its losses, its first contact and its draws."""

from collections.abc import Iterator
from itertools import accumulate

from kit.core import words
from kit.display.charts import Span, Spans
from kit.rules.ledger import DRAW
from kit.simulation.findings import MANY_DRAWS
from kit.simulation.results import Results

MOST_CAUSES = 3


def _models(average: float) -> str:
    return f"{average:.1f}" if average >= 0.05 or not average else "under 0.1"


def _lower(cause: str) -> str:
    """A cause in the middle of a sentence. One that has a name in it is left as it is."""
    return cause.lower() if cause == cause.capitalize() else cause


def deadliest(results: Results) -> str:
    return _lower(results.causes[0]) if results.causes else ""


def of_losses(results: Results) -> Iterator[str]:
    """The first sentence is the headline."""
    yield (
        f"More models fall to {cause} than to anything else."
        if (cause := deadliest(results))
        else "No model is lost."
    )
    for side in results.match.scenario.sides:
        lost = [f"{_models(n)} to {_lower(cause)}" for cause, n in results.losses(side).items() if n]
        if lost:
            yield f"Models lost by {words.the(side)} in an average game: {words.listed(lost)}."
        if side in results.struck_by_their_own:
            own = results.friendly_fire(side)
            yield f"Of those, {_models(own.mean)} are friendly fire, which strikes in {1 - own[0]:.0%} of games."
    yield from _of_contact(results)


def _of_contact(results: Results) -> Iterator[str]:
    contact = results.first_contact
    if turns := [turn for turn in contact if turn]:
        so_far = zip(turns, accumulate(contact[turn] for turn in turns), strict=True)
        middle = next(turn for turn, share in so_far if share >= (1 - contact[0]) / 2 - 1e-9)
        never = f", but in {words.percent(contact[0])} of games they never do" if contact[0] else ""
        yield f"The sides usually first fight on {results.match.scenario.rules.turn} {middle}{never}."


def of_the_ending(results: Results) -> str:
    """Empty if every game ends alike."""
    ending, share = max(results.ending.items(), key=lambda each: each[1])
    return f"The commonest ending is “{ending}”, in {share:.0%} of games." if share < 1 - 1e-9 else ""


def of_draws(results: Results) -> str:
    """Empty if there are none."""
    if not results.winner[DRAW]:
        return ""
    most = 2 if results.winner[DRAW] >= MANY_DRAWS else 1
    usual = [(ending.removeprefix("Draw: "), share) for ending, share in results.draws.items()]
    if len(usual) == 1:
        return f"Every draw ends as “{usual[0][0]}”."
    return (
        f"Of the draws, {words.listed(f'{share:.0%} end as “{ending}”' for ending, share in usual[:most])}."
    )


def losses_chart(results: Results) -> Spans:
    lost = {
        f"{words.capital(side)}, to {_lower(cause)}": results.lost(side, cause)
        for side in results.match.scenario.sides
        for cause in results.causes[:MOST_CAUSES]
    }
    spans = (Span(label, *each, _models(each.value)) for label, each in lost.items() if each.value)
    return Spans("Models lost in the average game", tuple(spans))

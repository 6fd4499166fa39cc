"""The moments that mattered most in a finished game, found by playing on from positions in it."""

from bisect import insort
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from itertools import pairwise, takewhile
from statistics import fmean
from time import monotonic
from typing import NamedTuple

from kit.core import words
from kit.core.errors import KitError
from kit.play.game import Game
from kit.rules.ledger import DRAW
from kit.rules.referee import Line, may_see
from kit.simulation import estimates, runs
from kit.simulation.match import Match

MOMENTS, MOST_LETTERS = 3, 130
FEWEST_STRETCHES, MOST_STRETCHES = 5, 8
FEWEST_GAMES, MOST_GAMES = 20, 200  # from each position
SECONDS, SEED = 4, 1
SMALLEST_LEAD = 0.5  # a change of fewer points is not worth telling
LEAD_WEIGHT = 0.3  # a swing across the whole range of leads counts as this much chance


class Outlook(NamedTuple):
    """How a side's games go from one position."""

    chance: float  # of winning, with a draw as half
    lead: float  # in points, on average
    games: int  # 0 if the game is over, so that it is certain


class Moment(NamedTuple):
    at: int  # the replay's place
    turn: int
    happened: str
    before: Outlook
    after: Outlook

    def effect(self, unit: str) -> str:
        """The change in the chance of winning. If that is within its noise, the change in the lead."""
        old, new = (_percent(each) for each in (self.before, self.after))
        if _differ(self.before, self.after) and old != new:
            return f"Around then, your chance of winning went from {old} to {new}."
        if abs(self.after.lead - self.before.lead) < SMALLEST_LEAD:
            return f"Your chance of winning stayed near {old}."
        leads = f"{self.before.lead:+.1f} to {self.after.lead:+.1f} {unit}"
        return f"Around then, your likely lead went from {leads}."


def _percent(outlook: Outlook) -> str:
    """A simulated chance is given to the nearest 5%, and never as a certainty."""
    if not outlook.games:
        return ("a loss", "a draw", "a win")[round(2 * outlook.chance)]
    return f"{min(95, max(5, 5 * round(20 * outlook.chance)))}%"


def _differ(before: Outlook, after: Outlook) -> bool:
    """Whether each chance lies outside the other's interval."""
    pairs = ((before, after), (after, before))
    return all(not estimates.share(a.chance, a.games).covers(b.chance) for a, b in pairs if a.games)


def moments(
    game: Game, side: str, executor: Executor | None = None, clock: Callable[[], float] = monotonic
) -> list[Moment]:
    """The key action of each turn with the largest swing for `side`, in order. It uses only what that side knew.

    Swings are measured over turns: that of a single action is lost in the noise of a few seconds' games.
    """
    if len(places := _places(game, side)) < 2:
        return []
    known = _outlooks(game, side, places, executor, clock)
    leads = [outlook.lead for outlook in known.values()]
    spread = max(leads) - min(leads) or 1

    def swing(stretch: tuple[int, int]) -> float:
        before, after = (known[at] for at in stretch)
        return after.chance - before.chance + LEAD_WEIGHT * (after.lead - before.lead) / spread

    told = [(a, b) for a, b in pairwise(places) if any(_lines(game, side, at) for at in range(a + 1, b + 1))]
    found = []
    for start, end in sorted(sorted(told, key=lambda each: -abs(swing(each)))[:MOMENTS]):
        at = _key_action(game, side, range(start + 1, end + 1), swing((start, end)) >= 0)
        turn = game.view(side, at - 1).turn
        found.append(Moment(at, turn, _summary(_lines(game, side, at)), known[start], known[end]))
    return found


def _places(game: Game, side: str) -> list[int]:
    """Where each turn begins, and the end. A long game's shortest turns are joined, and a short game's are halved."""
    last = len(game.steps)
    starts = {game.view(side, at).turn: at for at in reversed(range(last))}
    places = sorted({at for turn, at in starts.items() if turn} | {last})
    while len(places) > MOST_STRETCHES + 1:
        del places[min(range(1, len(places) - 1), key=lambda n: places[n + 1] - places[n - 1])]
    while 1 < len(places) <= min(FEWEST_STRETCHES, last - places[0]):
        start, end = max(pairwise(places), key=lambda stretch: stretch[1] - stretch[0])
        insort(places, (start + end) // 2)
    return places


def _outlooks(
    game: Game, side: str, places: Sequence[int], executor: Executor | None, clock: Callable[[], float]
) -> dict[int, Outlook]:
    """As many games from each place as there is time for. The last place is the end of the game."""
    mine, against, stop = game.scenario.sides.index(side), game.opponent, clock() + SECONDS
    styles = {against.side: against.style} if against else {}

    def outlook(endings: Sequence[tuple[str, Sequence[float]]], games: int) -> Outlook:
        chance = fmean(0.5 if winner == DRAW else winner == side for winner, _ in endings)
        return Outlook(chance, fmean(scores[mine] - scores[1 - mine] for _, scores in endings), games)

    matches = [Match.of(game.scenario, styles, game.view(side, at)) for at in places[:-1]]
    for results in runs.run(matches, MOST_GAMES, SEED, executor):
        if trouble := next((each.trouble for each in results if each.trouble), ""):
            raise KitError(trouble)
        if clock() > stop and all(len(each.outcomes) >= FEWEST_GAMES for each in results):
            break
    final = game.score(side)
    found = [outlook([(o.winner, o.scores) for o in each.outcomes], len(each.outcomes)) for each in results]
    found.append(outlook([(final.winner, [final[each] for each in final.sides])], 0))
    return dict(zip(places, found, strict=True))


def _lines(game: Game, side: str, at: int) -> list[Line]:
    """What a side was told of an action, up to the start of the next turn."""
    begins = f"{game.scenario.rules.turn} {game.view(side, at).turn} begins".lower()
    lines = (line for line in game.steps[at - 1].record.log if may_see(side, line.secret_to))
    return list(takewhile(lambda line: not line.text.lower().startswith(begins), lines))


def _key_action(game: Game, side: str, places: range, good: bool) -> int:
    """The action that did most in the swing's direction: to the score, then in losses, then in dice thrown."""
    gains = side if good else game.scenario.other_side(side)

    def standing(at: int) -> tuple[float, ...]:
        ledger, view = game.score(side, at), game.view(side, at)
        lead = 2 * ledger[gains] - sum(ledger[each] for each in ledger.sides)
        return view.over, lead, -sum(unit.size for unit in view.units if unit.side != gains)

    def weight(at: int) -> tuple[float, ...]:
        over, lead, losses = (new - old for old, new in zip(standing(at - 1), standing(at), strict=True))
        record, lines = game.steps[at - 1].record, len(_lines(game, side, at))
        return lead, losses, over, lines > 1, record.side in (gains, None), len(record.dice), lines

    return max((at for at in places if _lines(game, side, at)), key=weight)


def _summary(lines: Sequence[Line]) -> str:
    """How an action began and how it ended, or only the end if both are too long."""
    both = " ".join(dict.fromkeys((lines[0].text, lines[-1].text)))
    return both if len(both) <= MOST_LETTERS else words.cut(lines[-1].text, MOST_LETTERS)

"""The searching player: how well it plays against each script, and how long it takes to answer a person."""

import time
from itertools import groupby
from random import Random
from statistics import fmean, median

import kit
from kit.bots import search
from kit.bots.studies import wins
from kit.simulation import runs
from kit.simulation.findings import with_interval
from kit.simulation.match import Match

SCRIPT_GAMES, SEARCH_GAMES, SEED = 300, 30, 7
TIMED_GAMES = 2


def _sides():
    """Each side of the five. Of two that have the same styles, only the first."""
    for scenario in map(kit.load, kit.bundled()):
        styles = scenario.whole_game.styles
        alike = len({tuple(names) for names in styles.values()}) == 1
        yield from ((scenario, side) for side in scenario.sides[: 1 if alike else 2])


def _strength(scenario, side, workers):
    """Against each script: search's share of wins, the usual script's and the best script's."""
    whole, other, measure = scenario.whole_game, scenario.other_side(side), wins(side)
    for against in whole.scripts(other):

        def share(style, games, against=against):
            styles = {side: style, other: against}
            return scenario.simulate(games, SEED, styles=styles, executor=workers).estimate(measure)

        scripts = [share(style, SCRIPT_GAMES).value for style in whole.scripts(side)]
        yield against, share(search.SEARCH, SEARCH_GAMES), scripts[0], max(scripts)


def _replies(scenario, side, level):
    """The processor time of each unbroken run of a side's choices, in games between the usual styles."""
    whole, settings = scenario.whole_game, scenario.settings
    for number in range(1, TIMED_GAMES + 1):
        game = Match.of(scenario).game(SEED, number)
        views = (game.view(side, at) for at in range(1, len(game.steps)))
        for due, run in groupby(views, lambda view: whole.due(settings, view)):
            if isinstance(due, tuple) and due[0] == side:
                began, choose = time.process_time(), search.for_one_reply(scenario.rules, side, level)
                for view in run:
                    choose(settings, view, Random(number))
                yield time.process_time() - began


def measure():
    for level in search.LEVELS:
        times = [seconds for scenario, side in _sides() for seconds in _replies(scenario, side, level)]
        late = sum(seconds > 2 for seconds in times)
        yield level, f"{median(times):.2f} s | {max(times):.2f} s | {late} of {len(times)} over 2 s"
    lost = []
    with runs.workers(2) as workers:
        for scenario, side in _sides():
            for against, share, usual, best in _strength(scenario, side, workers):
                lost.append((1 - share.value, 1 - usual))
                found = f"{with_interval(share, wins(side))} | {usual:.0%} | {best:.0%}"
                yield f"{scenario.title}, {side}, against “{against}”", found
    mine, usual = map(fmean, zip(*lost, strict=True))
    yield "Losses, with a draw as half", f"{mine:.1%} against the usual script's {usual:.1%}"

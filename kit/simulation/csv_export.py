"""Results as CSV."""

import csv
import io
from collections.abc import Iterable, Sequence

from kit.simulation.findings import Run


def _text(rows: Iterable[Sequence[object]]) -> str:
    sheet = io.StringIO()
    csv.writer(sheet).writerows(rows)
    return sheet.getvalue()


def _about(run: Run) -> list[object]:
    match = run.results.match
    return [run.case.label, "; ".join(match.scenario.changes()), *match.styles.values(), run.results.seed]


def _heads(sides: Sequence[str]) -> list[str]:
    return ["case", "changes from the published scenario", *(f"{side} style" for side in sides), "seed"]


def summary(runs: Sequence[Run]) -> str:
    """A row for each case. `low` and `high` are the ends of a 95% interval."""
    sides, winners = runs[0].results.match.scenario.sides, runs[0].results.winner
    shares = (
        f"{name}{' wins' * (name in sides)} {part}" for name in winners for part in ("share", "low", "high")
    )
    rows: list[Sequence[object]] = [
        [
            *_heads(sides),
            "simulated games",
            *shares,
            *(f"{side} mean score" for side in sides),
            "mean last turn",
        ]
    ]
    for run in runs:
        results = run.results
        figures = [
            part for name, share in results.winner.items() for part in (share, *results.interval(name))
        ]
        figures += [*(results.score(side).mean for side in sides), results.length.mean]
        rows.append([*_about(run), results.games, *(round(figure, 4) for figure in figures)])
    return _text(rows)


def every_game(runs: Sequence[Run]) -> str:
    sides = runs[0].results.match.scenario.sides
    heads = [
        *_heads(sides),
        "simulated game",
        "winner",
        *(f"{side} score" for side in sides),
        "last turn",
        "ending",
    ]
    games = (
        [*about, number, game.winner, *game.scores, game.turns, game.ending]
        for run in runs
        for about in [_about(run)]
        for number, game in enumerate(run.results.outcomes, 1)
    )
    return _text([heads]) + _text(games)

"""Results as CSV."""

import csv
import io
from collections.abc import Iterable, Sequence

from kit.simulation.findings import Run

_PARTS = "share", "low", "high"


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
    heads = [*_heads(sides), "simulated games"]
    for name in winners:
        heads += [f"{name} wins {part}" if name in sides else f"{name} {part}" for part in _PARTS]
    rows: list[Sequence[object]] = [[*heads, *(f"{side} mean score" for side in sides), "mean last turn"]]
    for run in runs:
        results = run.results
        figures = [
            part for name, share in results.winner.items() for part in (share, *results.interval(name))
        ]
        figures += [*(results.score(side).mean for side in sides), results.length.mean]
        rows.append([*_about(run), results.games, *(round(figure, 4) for figure in figures)])
    return _text(rows)


def every_game(runs: Sequence[Run]) -> str:
    heads = [*_heads(runs[0].results.match.scenario.sides), *runs[0].results.rows()[0]]
    games = (
        [*about, *row.values()]
        for run, about in zip(runs, map(_about, runs), strict=True)
        for row in run.results.rows()
    )
    return _text([heads]) + _text(games)

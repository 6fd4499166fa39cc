"""Results as CSV."""

import csv
import io
from collections.abc import Iterator, Mapping, Sequence

from kit.core.text import as_cell
from kit.simulation.findings import Run
from kit.simulation.results import Results

_PARTS = "share", "low", "high"


def _text(rows: Sequence[Mapping[str, object]]) -> str:
    """Cases may have different causes of loss. One that a case lacks cost it nothing."""
    sheet, heads = io.StringIO(), list(dict.fromkeys(head for row in rows for head in row))
    lines: list[Sequence[object]] = [heads, *([row.get(head, 0) for head in heads] for row in rows)]
    csv.writer(sheet).writerows([as_cell(c) if isinstance(c, str) else c for c in line] for line in lines)
    return sheet.getvalue()


def _about(run: Run) -> dict[str, object]:
    match = run.results.match
    return {
        "case": run.case.label,
        "changes from the published scenario": "; ".join(match.scenario.changes()),
        **{f"{side} style": style for side, style in match.styles.items()},
        "seed": run.results.seed,
    }


def _figures(results: Results) -> Iterator[tuple[str, float]]:
    sides, contact = results.match.scenario.sides, results.first_contact
    yield "simulated games", results.games
    for name, share in results.winner.items():
        for part, figure in zip(_PARTS, (share, *results.interval(name)), strict=True):
            yield f"{name} wins {part}" if name in sides else f"{name} {part}", figure
    yield from ((f"{side} mean score", results.score(side).mean) for side in sides)
    yield "mean last turn", results.length.mean
    yield "mean first contact", contact.mean / (1 - contact[0]) if contact.mean else 0
    for side in sides:
        yield from ((f"{side} mean lost to {cause.lower()}", n) for cause, n in results.losses(side).items())
    for side in results.struck_by_their_own:
        yield f"{side} mean lost to friendly fire", results.friendly_fire(side).mean


def summary(runs: Sequence[Run]) -> str:
    """A row for each case. `low` and `high` are the ends of a 95% interval."""
    return _text([_about(run) | {head: round(n, 4) for head, n in _figures(run.results)} for run in runs])


def every_game(runs: Sequence[Run]) -> str:
    cases = zip(runs, map(_about, runs), strict=True)
    return _text([about | row for run, about in cases for row in run.results.rows()])

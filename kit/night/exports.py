"""The standings as a spreadsheet, and as a web page that stands alone."""

import csv
import io
from collections.abc import Iterable, Sequence
from html import escape

from kit.core.text import as_cell
from kit.night.records import Night, Table
from kit.night.standings import HEADS, METHOD, Standing, standings

_STYLE = """
body { max-width: 760px; margin: 24px auto; padding: 0 12px; font: 16px/1.4 system-ui, sans-serif; color: #111; }
h1, h2, h3 { margin: 1.1em 0 0.3em; line-height: 1.2; } p, li { color: #444; overflow-wrap: anywhere; }
div { overflow-x: auto; } table { width: 100%; border-collapse: collapse; }
th, td { padding: 6px 8px; text-align: left; border-bottom: 1px solid #ccc; } th { font-size: 13px; }
.kit-standings :is(td, th):nth-child(n + 3) { text-align: right; }
.kit-standings td:is(:nth-child(2), :nth-child(3)) { font-weight: 700; }
@media (max-width: 600px) { table { font-size: 13px; } th { font-size: 10px; } th, td { padding: 6px 2px; } }
"""


def file_name(night: Night, ending: str) -> str:
    return f"standings-{night.started:%Y-%m-%d}.{ending}"


def as_csv(night: Night) -> bytes:
    text = io.StringIO()
    rows = (
        [row.place, as_cell(str(row.player)), *(f"{n:g}" for n in row.numbers)] for row in standings(night)
    )
    csv.writer(text).writerows([HEADS, *rows])
    return text.getvalue().encode("utf-8-sig")


def as_page(night: Night) -> bytes:
    """It has no script, and asks for no other file."""
    rounds = (
        f"<h3>Round {number}</h3>"
        + _table(
            ("Table", "Scenario", "Players", "Score", "Result"),
            (_game(t) for t in night.tables if t.round == number),
        )
        for number in range(1, night.round + 1)
    )
    rulings = "".join(f"<li>{escape(ruling.text)}</li>" for ruling in night.rulings)
    credits = dict.fromkeys(f"{table.scenario.title}: {table.scenario.credit}" for table in night.tables)
    title = f"Club night, {night.title}"
    return "\n".join(
        [
            '<!DOCTYPE html><html lang="en"><head><meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>{title}</title><style>{_STYLE}</style></head><body><h1>{title}</h1>",
            f"<h2>{heading(night)}</h2>{standings_table(standings(night))}<p>{METHOD}</p>",
            *rounds,
            f"<h2>Rulings</h2><ul>{rulings}</ul>" if rulings else "",
            *(f"<p><small>{escape(credit)}</small></p>" for credit in credits),
            "</body></html>",
        ]
    ).encode()


def heading(night: Night) -> str:
    if night.ended:
        return "Final standings"
    return (
        f"Standings {'during' if night.unfinished else 'after'} round {night.round}"
        if night.round
        else "Standings"
    )


def standings_table(rows: Iterable[Standing]) -> str:
    """As HTML, for any page."""

    def cells(row: Standing) -> list[str]:
        *counts, allowance, margin = row.numbers
        signed = (f"{number:+g}".replace("-", "−") if number else "0" for number in (allowance, margin))
        return [str(row.place), str(row.player), *(f"{n:g}".replace("-", "−") for n in counts), *signed]

    return _table(HEADS, map(cells, rows), "kit-standings")


def _game(table: Table) -> list[str]:
    players = " against ".join(f"{table.name(side)} ({side})" for side in table.scenario.sides)
    score = " to ".join(f"{points:g}" for points in (table.result and table.result.points) or ())
    return [str(table.number), table.scenario.title, players, score, table.outcome or "Not finished"]


def _table(heads: Sequence[str], rows: Iterable[Sequence[str]], classes: str = "") -> str:
    top = "".join(f"<th>{head}</th>" for head in heads)
    body = "".join(f"<tr>{''.join(f'<td>{escape(cell)}</td>' for cell in row)}</tr>" for row in rows)
    return f'<div><table class="{classes}"><tr>{top}</tr>{body}</table></div>'

"""A study's charts as HTML tables, for pages that have no script. All text is escaped."""

from collections.abc import Mapping, Sequence
from html import escape
from itertools import zip_longest

from kit.display.charts import Bands, Bars, Chart, Spans, Tiles


def table(chart: Chart, tappable: bool = False) -> str:
    match chart:
        case Tiles():
            rows = _tiles(chart, tappable)
        case Spans():
            rows = [_row(span.label, _cell(span.text)) for span in chart.spans]
        case Bars():
            rows = [_row(bar.label, _cell(bar.text)) for bar in chart.bars]
        case Bands():
            rows = _bands(chart)
        case _:
            return ""
    hint = (
        ". Tap a figure to watch its games" if tappable and isinstance(chart, Tiles) and chart.cases else ""
    )
    caption = f"<caption>{escape(chart.title)}{hint}</caption>"
    return f'<div class="wide"><table class="chart">{caption}{"".join(rows)}</table></div>'


def records(rows: Sequence[Mapping[str, object]], taps: Sequence[str] = ()) -> str:
    """Rows with the same keys. With `taps`, each is a row that a Pane reports."""
    heads = "".join(f"<th>{escape(head)}</th>" for row in rows[:1] for head in row)
    body = "".join(
        f"<tr{_tap(tap)}>{''.join(_cell(str(cell)) for cell in row.values())}</tr>"
        for row, tap in zip_longest(rows, taps)
    )
    return f'<div class="wide"><table class="chart records"><tr>{heads}</tr>{body}</table></div>'


def _tap(value: str | None) -> str:
    return f' data-tap="{escape(value)}"' if value else ""


def _row(head: str, *cells: str) -> str:
    return f"<tr><th>{escape(head)}</th>{''.join(cells)}</tr>"


def _cell(text: str, shade: float | None = None, tap: str | None = None) -> str:
    if shade is None:
        return f"<td>{escape(text)}</td>"
    colour = f"{'47,150,212' if shade > 0.5 else '230,159,0'},{abs(shade - 0.5):.2f}"
    lead, _, interval = text.partition("\n")
    figures = f"<b>{escape(lead)}</b> <small>{escape(interval)}</small>"
    return f'<td style="background:rgba({colour})"{_tap(tap)}>{figures}</td>'


def _tiles(chart: Tiles, tappable: bool) -> list[str]:
    (across, columns), (up, rows) = chart.across, chart.up
    heads = _row(f"{up} ↓ {across} →", *(f"<th>{escape(column)}</th>" for column in columns))

    def cell(place: tuple[int, int]) -> str:
        shade, text = chart.tiles.get(place, (0.5, ""))
        return _cell(text, shade, chart.cases.get(place) if tappable else None)

    return [heads, *(_row(row, *(cell((x, y)) for x in range(len(columns)))) for y, row in enumerate(rows))]


def _bands(chart: Bands) -> list[str]:
    def cell(figures: tuple[float, float, float] | None) -> str:
        shown = [f"{part:.0%}" if chart.percent else f"{part:.1f}" for part in figures or ()]
        return _cell("{} ({} to {})".format(*shown) if shown else "")

    heads = _row(chart.across, *(f"<th>{escape(name)}</th>" for name in chart.lines))
    tried = sorted({x for line in chart.lines.values() for x in line})
    return [heads, *(_row(f"{x:g}", *(cell(line.get(x)) for line in chart.lines.values())) for x in tried)]

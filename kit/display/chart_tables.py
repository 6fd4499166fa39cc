"""A study's charts as HTML tables, for pages that have no script. All text is escaped."""

from html import escape

from kit.display.charts import Bands, Bars, Chart, Spans, Tiles


def table(chart: Chart) -> str:
    match chart:
        case Tiles():
            rows = _tiles(chart)
        case Spans():
            rows = [_row(span.label, _cell(span.text)) for span in chart.spans]
        case Bars():
            rows = [_row(bar.label, _cell(bar.text)) for bar in chart.bars]
        case Bands():
            rows = _bands(chart)
        case _:
            return ""
    body = "".join(rows)
    return (
        f'<div class="wide"><table class="chart"><caption>{escape(chart.title)}</caption>{body}</table></div>'
    )


def _row(head: str, *cells: str) -> str:
    return f"<tr><th>{escape(head)}</th>{''.join(cells)}</tr>"


def _cell(text: str, shade: float | None = None) -> str:
    if shade is None:
        return f"<td>{escape(text)}</td>"
    colour = f"{'47,150,212' if shade > 0.5 else '230,159,0'},{abs(shade - 0.5):.2f}"
    lead, _, interval = text.partition("\n")
    return (
        f'<td style="background:rgba({colour})"><b>{escape(lead)}</b> <small>{escape(interval)}</small></td>'
    )


def _tiles(chart: Tiles) -> list[str]:
    (across, columns), (up, rows) = chart.across, chart.up
    heads = _row(f"{up} ↓ {across} →", *(f"<th>{escape(column)}</th>" for column in columns))
    blank = 0.5, ""
    return [heads] + [
        _row(
            row,
            *(
                _cell(text, shade)
                for shade, text in (chart.tiles.get((x, y), blank) for x in range(len(columns)))
            ),
        )
        for y, row in enumerate(rows)
    ]


def _bands(chart: Bands) -> list[str]:
    def cell(figures: tuple[float, float, float] | None) -> str:
        shown = [f"{part:.0%}" if chart.percent else f"{part:.1f}" for part in figures or ()]
        return _cell("{} ({} to {})".format(*shown) if shown else "")

    heads = _row(chart.across, *(f"<th>{escape(name)}</th>" for name in chart.lines))
    tried = sorted({x for line in chart.lines.values() for x in line})
    return [heads, *(_row(f"{x:g}", *(cell(line.get(x)) for line in chart.lines.values())) for x in tried)]

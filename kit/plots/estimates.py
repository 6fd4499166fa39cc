"""Charts of simulated figures. Each shows how sure it is."""

from collections.abc import Sequence
from itertools import cycle
from typing import Any

from bokeh.models.annotations.geometry import Span as Rule

from kit.core import words
from kit.display.charts import Bands, Spans
from kit.plots import looks
from kit.plots.looks import TEXT

ROW_PX, HEAD_PX = 36, 34


def _dashed(plot: Any, dimension: str, colour: str) -> Rule:
    rule = Rule(location=0, line_color=colour, line_dash="dashed", line_alpha=0.7)
    rule.update(dimension=dimension)
    plot.add_layout(rule)
    return rule


class SpansPlot:
    """A row for each estimate. It is as tall as its rows need."""

    def __init__(self, sides: Sequence[str], height: int) -> None:
        self._sides = {side: look.colour for side, look in looks.of_sides(sides).items()}
        self.figure = plot = looks.bare_figure(sizing_mode="stretch_width", height=height, min_border=10)
        columns = ("y", "zero", "value", "low", "high", "colour", "left", "right", "label", "text")
        self._rows, self._title = looks.source(*columns), looks.source("x", "y", "text")
        self._level = looks.source("x", "y0", "y1")
        rows = {"source": self._rows}
        plot.hbar("y", 0.3, "right", "left", color=looks.CHALK, alpha=0.06, **rows)
        plot.hbar("y", 0.3, "value", "zero", color="colour", **rows)
        plot.segment("x", "y0", "x", "y1", source=self._level, color=looks.GOLD, line_width=2)
        plot.segment("low", "y", "high", "y", color=looks.CHALK, line_width=2, **rows)
        for end in ("low", "high"):
            plot.scatter(
                end, "y", marker="dash", angle=1.5708, size=9, color=looks.CHALK, line_width=2, **rows
            )
        plot.text("left", "y", "label", y_offset=-7, **rows, **TEXT)
        plot.text(
            "right", "y", "text", y_offset=-7, text_align="right", text_font_style="bold", **rows, **TEXT
        )
        plot.text("x", "y", "text", source=self._title, text_baseline="top", text_font_style="bold", **TEXT)

    def show(self, chart: Spans) -> None:
        ends = [0.0, *(end for span in chart.spans for end in (span.low, span.high))]
        left, right = chart.scale or (min(ends), max(ends) if max(ends) > min(ends) else 1)
        rows = [
            {"y": -y, "zero": 0, "left": left, "right": right, "text": span.text}
            | {"value": span.value, "low": span.low, "high": span.high, "label": words.cut(span.label, 84)}
            | {"colour": self._sides.get(span.label.lower().partition(",")[0], looks.PLAIN)}
            for y, span in enumerate(chart.spans)
        ]
        ticks = [{"x": chart.level, "y0": -y - 0.22, "y1": -y + 0.2} for y in range(len(rows))]
        top = 0.3 + HEAD_PX / ROW_PX
        looks.fill(self._rows, rows)
        looks.fill(self._level, ticks if chart.level is not None else [])
        looks.fill(self._title, [{"x": left, "y": top, "text": chart.title}])
        self.figure.height = 20 + round(ROW_PX * (top + len(rows) - 0.7))
        self.figure.x_range.update(start=left - (right - left) / 200, end=right + (right - left) / 200)
        self.figure.y_range.update(start=0.7 - len(rows), end=top)


class BandsPlot:
    def __init__(self, sides: Sequence[str], height: int) -> None:
        self.figure = plot = looks.figure_with_axes(height)
        plot.ygrid[0].update(visible=True, grid_line_color=looks.CHALK, grid_line_alpha=0.1)
        self._lines = looks.source("xs", "ys", "round_xs", "round_ys", "colour")
        self._points = looks.source("x", "y", "colour", "marker")
        self._key, self._notes = (
            looks.source("x", "y", "colour", "marker", "text"),
            looks.source("x", "y", "text"),
        )
        plot.patches("round_xs", "round_ys", source=self._lines, color="colour", alpha=0.18, line_width=0)
        plot.multi_line("xs", "ys", source=self._lines, color="colour", line_width=2)
        for source in (self._points, self._key):
            plot.scatter("x", "y", source=source, color="colour", marker="marker", size=9)
        plot.text("x", "y", "text", source=self._key, x_offset=10, text_baseline="middle", **TEXT)
        plot.text(
            "x", "y", "text", source=self._notes, x_offset=4, y_offset=-3, **TEXT | {"text_color": looks.GOLD}
        )
        self._level, self._now = _dashed(plot, "width", looks.GOLD), _dashed(plot, "height", looks.GOLD)

    def show(self, chart: Bands) -> None:
        xs = sorted({x for line in chart.lines.values() for x in line})
        ys = [y for line in chart.lines.values() for estimate in line.values() for y in estimate]
        low, high = (0, 1) if chart.percent else (min(0, *ys), max(1, *ys))
        wide, tall = (xs[-1] - xs[0]) or 1, high - low
        lines, points, key = [], [], []
        for number, (name, (colour, marker)) in enumerate(zip(chart.lines, cycle(looks.OTHERS))):
            along = sorted(chart.lines[name])
            values, lows, highs = ([chart.lines[name][x][part] for x in along] for part in range(3))
            outline = {"round_xs": along + along[::-1], "round_ys": lows + highs[::-1]}
            lines.append({"xs": along, "ys": values, "colour": colour, **outline})
            style = {"colour": colour, "marker": marker}
            points += [{"x": x, "y": y, **style} for x, y in zip(along, values, strict=True)]
            at = {"x": xs[0] + number % 2 * wide / 2, "y": high + tall * 0.07 * (1 + number // 2)}
            if name:
                key.append({"text": name, **at, **style})
        now = chart.now if chart.now is not None and xs[0] <= chart.now <= xs[-1] else None
        notes = (
            [{"x": xs[0] - wide / 25, "y": chart.level, "text": "even"}] if chart.level is not None else []
        )
        if now is not None:
            notes.append({"x": now, "y": low, "text": "now"})
        for source, rows in (
            (self._lines, lines),
            (self._points, points),
            (self._key, key),
            (self._notes, notes),
        ):
            looks.fill(source, rows)
        self._level.update(location=chart.level or 0, visible=chart.level is not None)
        self._now.update(location=now or 0, visible=now is not None)
        plot = self.figure
        plot.x_range.update(start=xs[0] - wide / 25, end=xs[-1] + wide / 20)
        plot.y_range.update(start=low - tall / 40, end=high + tall * (0.04 + 0.07 * ((len(key) + 1) // 2)))
        plot.title.text, plot.xaxis.axis_label = chart.title, chart.across
        whole = all(x == round(x) for x in xs)
        plot.xaxis.ticker.ticks = xs if len(xs) <= 7 else looks.round_ticks(xs[0], xs[-1], whole)
        plot.xaxis.formatter.format = "0,0.[00]"
        plot.yaxis.ticker.ticks = looks.round_ticks(low, high, whole=False)
        plot.yaxis.formatter.format = "0%" if chart.percent else "0.[0]"

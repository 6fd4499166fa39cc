"""Bar charts of odds, and the score by turn."""

from collections.abc import Mapping, Sequence

from bokeh.models import FixedTicker

from kit.plots import looks
from kit.rules.ledger import Ledger
from kit.rules.what_if import Bars

_TEXT = {"text_font": {"value": looks.FONT}, "text_font_size": "11px", "text_color": looks.CHALK}


class BarsPlot:
    """Labels are text glyphs: an axis would read a name with $$ in it as maths."""

    def __init__(self, height: int = 190) -> None:
        self.figure = plot = looks.bare_figure(sizing_mode="stretch_width", height=height, min_border=8)
        self._bars = looks.source("x", "value", "colour", "label", "text", "top", "foot")
        self._title = looks.source("x", "y", "text")
        plot.vbar("x", 0.72, "value", source=self._bars, color="colour")
        centred = {"source": self._bars, "text_align": "center", **_TEXT}
        plot.text("x", "top", "text", y_offset=-2, **centred)
        plot.text("x", "foot", "label", y_offset=4, text_baseline="top", **centred)
        plot.text("x", "y", "text", source=self._title, text_baseline="top", text_font_style="bold", **_TEXT)

    def show(self, chart: Bars) -> None:
        values = [0.0, *(bar.value for bar in chart.bars)]
        low, high = min(values), max(values)
        span, every = (high - low) or 1, 1 + len(chart.bars) // 14
        rows = [
            {
                "x": x,
                "value": bar.value,
                "top": max(bar.value, 0),
                "foot": low,
                "colour": looks.GOLD if bar.label == chart.marked else "#8fb8a0",
                "label": bar.label * (x % every == 0),
                "text": bar.text * (x % every == 0),
            }
            for x, bar in enumerate(chart.bars)
        ]
        looks.fill(self._bars, rows)
        looks.fill(self._title, [{"x": -0.55, "y": low + 1.34 * span, "text": chart.title}])
        self.figure.x_range.update(start=-0.6, end=max(len(rows), 1) - 0.4)
        self.figure.y_range.update(start=low - 0.17 * span, end=low + 1.36 * span)


class ScoresPlot:
    def __init__(self, sides: Sequence[str], height: int = 190) -> None:
        self.figure = plot = looks.bare_figure(
            sizing_mode="stretch_width",
            height=height,
            min_border=10,
            x_axis_location="below",
            y_axis_location="left",
        )
        self._scores = {side: looks.source("turn", "points") for side in sides}
        # The first side is drawn larger, so that equal scores both show.
        for (side, scores), look, size in zip(self._scores.items(), looks.SIDES, (13, 9), strict=False):
            line = {"source": scores, "color": look.colour, "legend_label": side.title()}
            plot.line("turn", "points", line_width=size / 4, **line)
            plot.scatter("turn", "points", size=size, marker=look.marker, **line)
        plot.legend[0].update(
            background_fill_alpha=0, border_line_alpha=0, label_text_color=looks.CHALK, margin=0
        )
        plot.add_layout(plot.legend[0], "right")
        for axis in plot.axis:
            axis.update(
                axis_line_color=looks.DIM, major_label_text_color=looks.CHALK, major_tick_line_color=None
            )
            axis.update(axis_label_text_color=looks.DIM, axis_label_text_font_style="normal")
        plot.ygrid[0].update(visible=True, grid_line_color=looks.CHALK, grid_line_alpha=0.1)
        plot.xaxis[0].update(
            axis_label="Turn", ticker=FixedTicker(ticks=[0]), major_label_overrides={0: "Set-up"}
        )
        plot.yaxis.ticker = FixedTicker(ticks=[0])

    def show(self, by_turn: Mapping[int, Ledger]) -> None:
        for side, scores in self._scores.items():
            looks.fill(scores, [{"turn": turn, "points": ledger[side]} for turn, ledger in by_turn.items()])
        points = [ledger[side] for ledger in by_turn.values() for side in self._scores]
        last, low, high = max(4, *by_turn), min(0, *points), max(3, *points)
        self.figure.x_range.update(start=-0.4, end=last + 0.4)
        self.figure.y_range.update(start=low - 0.1 * (high - low), end=high + 0.1 * (high - low))
        self.figure.xaxis.ticker.ticks = list(range(0, last + 1, 1 + last // 12))
        self.figure.yaxis.ticker.ticks = list(range(low, high + 1, 1 + (high - low) // 7))
        self.figure.yaxis.axis_label = next(iter(by_turn.values())).unit

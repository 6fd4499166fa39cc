"""Line charts. Names are drawn as text glyphs: an axis would read $$ in one as maths."""

import math
from collections.abc import Sequence
from itertools import cycle

from kit.display.charts import Curves
from kit.plots import looks
from kit.plots.looks import TEXT


class CurvesPlot:
    def __init__(self, sides: Sequence[str], height: int) -> None:
        self._sides = {side: (look.colour, look.marker) for side, look in looks.of_sides(sides).items()}
        self.figure = plot = looks.figure_with_axes(height)
        plot.ygrid[0].update(visible=True, grid_line_color=looks.CHALK, grid_line_alpha=0.1)
        self._lines = looks.source("xs", "ys", "colour", "width")
        self._points = looks.source("x", "y", "colour", "marker", "size")
        self._key = looks.source("x", "y", "colour", "marker", "text")
        plot.multi_line("xs", "ys", source=self._lines, color="colour", line_width="width")
        plot.scatter("x", "y", source=self._points, color="colour", marker="marker", size="size")
        plot.scatter("x", "y", source=self._key, color="colour", marker="marker", size=10)
        plot.text("x", "y", "text", source=self._key, x_offset=10, text_baseline="middle", **TEXT)

    def show(self, chart: Curves) -> None:
        xs, ys = zip(*(point for line in chart.lines.values() for point in line.items()), strict=True)
        first, last = min(xs), max(min(xs) + 4, *xs)
        low, high = min(0, *ys), max(1 if chart.percent else 3, *ys)
        span, others, columns = high - low, cycle(looks.OTHERS), min(3, len(chart.lines))
        step = span * 26 / self.figure.height  # between the key's rows
        lines, points, key = [], [], []
        for number, (name, line) in enumerate(chart.lines.items()):
            colour, marker = self._sides.get(name.lower()) or next(others)
            style, size = (
                {"colour": colour, "marker": marker},
                9 if number else 13,
            )  # so that equal values both show
            lines.append({"xs": list(line), "ys": list(line.values()), "width": size / 4, **style})
            points += [{"x": x, "y": y, "size": size, **style} for x, y in line.items()]
            at = {
                "x": first + number % columns * (last - first) / columns,
                "y": high + step * (1 + number // columns),
            }
            key.append({"text": name[:1].upper() + name[1:], **at, **style})
        looks.fill(self._lines, lines)
        looks.fill(self._points, points)
        looks.fill(self._key, key)
        plot, ticks = self.figure, looks.round_ticks(low, high, whole=not chart.percent)
        plot.x_range.update(start=first - 0.4, end=last + 0.4)
        plot.y_range.update(start=low - 0.08 * span, end=high + step * (0.7 + math.ceil(len(key) / columns)))
        plot.title.text, plot.xaxis.axis_label = chart.title, chart.across
        plot.xaxis.ticker.ticks = list(range(first, last + 1, 1 + (last - first) // 14))
        plot.yaxis.ticker.ticks = ticks
        plot.yaxis.formatter.format = "0%" if chart.percent else "0,0"

"""A grid of chances, with a line where they cross a level."""

from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np
from bokeh.models import LinearColorMapper, NumeralTickFormatter
from bokeh.models.annotations.legends import ColorBar
from bokeh.palettes import Cividis256

from kit.display.charts import Cells
from kit.plots import looks


class CellsPlot:
    def __init__(self, sides: Sequence[str], height: int) -> None:
        self.figure = plot = looks.figure_with_axes(height)
        self._image, self._mark = looks.source("image", "x", "y", "dw", "dh"), looks.source("x", "y")
        self._line = looks.source("x0", "y0", "x1", "y1")
        colours = LinearColorMapper(palette=Cividis256, low=0, high=1)
        plot.image("image", "x", "y", "dw", "dh", source=self._image, color_mapper=colours)
        for colour, width in ((looks.INK, 5), (looks.CHALK, 2)):
            plot.segment(
                "x0", "y0", "x1", "y1", source=self._line, color=colour, line_width=width, line_cap="round"
            )
        plot.rect("x", "y", 1, 1, source=self._mark, fill_alpha=0, line_color=looks.FIRE, line_width=3)
        key = ColorBar(color_mapper=colours, formatter=NumeralTickFormatter(format="0%"), width=12)
        key.update(background_fill_alpha=0, major_label_text_color=looks.CHALK)
        plot.add_layout(key, "right")

    def show(self, chart: Cells) -> None:
        plot, (across, xs), (up, ys) = self.figure, chart.across, chart.up
        image = np.asarray(chart.chances, dtype=np.float32)
        looks.fill(
            self._image, [{"image": image, "x": xs[0] - 0.5, "y": ys[0] - 0.5, "dw": len(xs), "dh": len(ys)}]
        )
        looks.fill(self._mark, [{"x": chart.marked[0], "y": chart.marked[1]}] if chart.marked else [])
        looks.fill(self._line, list(border(chart)))
        plot.title.text, plot.xaxis.axis_label, plot.yaxis.axis_label = chart.title, across, up
        for scale, axis, values in ((plot.x_range, plot.xaxis, xs), (plot.y_range, plot.yaxis, ys)):
            scale.update(start=values[0] - 0.5, end=values[-1] + 0.5)
            axis.ticker.ticks = [value for value in values if value % (1 + len(values) // 16) == 0]


def border(chart: Cells) -> Iterator[dict[str, float]]:
    """The edges between cells that are above the level and cells that are not."""
    if chart.level is None:
        return
    above = np.asarray(chart.chances) > chart.level + 1e-12
    for (row, y), (column, x) in product(enumerate(chart.up[1]), enumerate(chart.across[1])):
        if column and above[row, column] != above[row, column - 1]:
            yield {"x0": x - 0.5, "y0": y - 0.5, "x1": x - 0.5, "y1": y + 0.5}
        if row and above[row, column] != above[row - 1, column]:
            yield {"x0": x - 0.5, "y0": y - 0.5, "x1": x + 0.5, "y1": y - 0.5}

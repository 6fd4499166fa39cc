"""Any chart as a widget."""

from collections.abc import Callable, Sequence
from typing import Any

from kit.display import chart_tables
from kit.display.charts import Bands, Bars, Cells, Chart, Curves, Marked, Spans, Tiles
from kit.panels.widgets import parts
from kit.panels.widgets.bridge import BokehView
from kit.panels.widgets.live import Pane
from kit.plots import picture
from kit.plots.bars import bars
from kit.plots.cells import CellsPlot
from kit.plots.charts import CurvesPlot
from kit.plots.estimates import BandsPlot, SpansPlot

_PLOTS: dict[type, Any] = {Curves: CurvesPlot, Cells: CellsPlot, Spans: SpansPlot, Bands: BandsPlot}


class ChartView:
    """Each kind's figure is made when it is first needed, and then kept. `on_tap` is given a tile's case."""

    def __init__(
        self, sides: Sequence[str], height: int, on_tap: Callable[[str], None] | None = None
    ) -> None:
        self._sides, self._height, self._on_tap = sides, height, on_tap
        self._made: dict[type, tuple[Any, BokehView]] = {}
        self._table: Pane | None = None
        self._bars: Pane | None = None
        self.widget = parts.box("kit-column kit-charts")

    def show(self, chart: Chart | None) -> None:
        if chart is None:
            self.widget.children = []
            return
        if isinstance(chart, Bars):
            self._bars = self._bars or Pane("kit-chart")
            self._bars.show(bars(chart, self._height))
            self.widget.children = [self._bars]
            return
        if isinstance(chart, Tiles | Marked):  # as markup, which fits itself to a phone
            self._table = self._table or Pane("kit-tiles", on_tap=self._on_tap)
            self._table.show(
                picture.marked(chart)
                if isinstance(chart, Marked)
                else chart_tables.table(chart, bool(self._on_tap))
            )
            self.widget.children = [self._table]
            return
        if type(chart) not in self._made:
            plot = _PLOTS[type(chart)](self._sides, self._height)
            self._made[type(chart)] = plot, BokehView(plot.figure)
        plot, view = self._made[type(chart)]
        with view.repainting():
            plot.show(chart)
        self.widget.children = [view]

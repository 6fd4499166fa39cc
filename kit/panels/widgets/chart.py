"""Any chart as a widget."""

from collections.abc import Sequence
from typing import Any

from kit.display.charts import Bands, Bars, Cells, Chart, Curves, Spans, Tiles
from kit.panels.widgets import parts
from kit.panels.widgets.bridge import BokehView
from kit.plots.cells import CellsPlot
from kit.plots.charts import BarsPlot, CurvesPlot
from kit.plots.estimates import BandsPlot, SpansPlot, TilesPlot

_PLOTS: dict[type, Any] = {Bars: BarsPlot, Curves: CurvesPlot, Cells: CellsPlot}
_PLOTS |= {Spans: SpansPlot, Bands: BandsPlot, Tiles: TilesPlot}


class ChartView:
    """Each kind's figure is made when it is first needed, and then kept."""

    def __init__(self, sides: Sequence[str], height: int) -> None:
        self._sides, self._height = sides, height
        self._made: dict[type, tuple[Any, BokehView]] = {}
        self.widget = parts.box("kit-column kit-charts")

    def show(self, chart: Chart | None) -> None:
        if chart is None:
            self.widget.children = []
            return
        if type(chart) not in self._made:
            plot = _PLOTS[type(chart)](self._sides, self._height)
            self._made[type(chart)] = plot, BokehView(plot.figure)
        plot, view = self._made[type(chart)]
        with view.repainting():
            plot.show(chart)
        self.widget.children = [view]

"""The floor to compare panels with: a 144 x 96 heat map and 200 tokens, with trivial rules."""

import ipywidgets as w
import numpy as np
from bokeh.models import ColumnDataSource
from bokeh.plotting import figure

from kit.panels.widgets.bridge import BokehView
from kit.panels.widgets.live import script

DRAG = """
export default { render({ model, el }) {
  el.classList.add("bare");
  el.onpointermove = (event) => event.buttons && model.send({ kind: "drag", x: event.clientX });
  return mirror(model, el, element("div", "", el));
} };
"""


class Bare(BokehView):
    _esm = script("live.js", "bridge.js") + DRAG

    def __init__(self):
        plot = figure(
            x_range=(0, 72), y_range=(0, 48), width=680, height=470, toolbar_location=None, tools=""
        )
        plot.axis.visible = plot.grid.visible = False
        self.heat, self.tokens = ColumnDataSource(), ColumnDataSource()
        self.draw(0)
        plot.image("image", x=0, y=0, dw=72, dh=48, source=self.heat, palette="Inferno256")
        plot.circle("x", "y", 0.5, source=self.tokens)
        super().__init__(plot)

    def draw(self, shift):
        self.heat.data = {"image": [((np.arange(144 * 96).reshape(96, 144) + shift) % 250).astype(np.uint8)]}
        self.tokens.data = {"x": (np.arange(200.0) * 7 + shift) % 72, "y": np.arange(200.0) * 5 % 48}

    def heard(self, message, buffers):
        with self.repainting():
            self.draw(int(message["x"]))


def bare():
    view, slider = Bare(), w.IntSlider(10, _dom_classes=["bare-slider"])
    slider.observe(lambda change: view.heard({"x": change["new"]}, []), "value")
    return w.VBox([slider, view])

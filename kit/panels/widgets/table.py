"""The table as a widget: it draws a scene, and reports taps and drags."""

import json
from collections.abc import Callable, Sequence
from typing import Any

from kit.display.scene import Handle, Scene
from kit.panels.widgets.bridge import BokehView
from kit.panels.widgets.live import script
from kit.plots.table import TablePlot, bounds
from kit.rules.geometry import Point


class TableView(BokehView):
    """A drag is reported once, on release, unless `follow` asks to hear of that handle as it goes."""

    _esm = script(
        "live.js", "bridge.js", "hand.js", "lettering.js", "pieces.js", "stage.js", "tools.js", "table.js"
    )

    def __init__(
        self,
        sides: Sequence[str],
        on_drag: Callable[[Handle, Point, int | None], None] | None = None,
        on_tap: Callable[[Point, str | None], None] | None = None,
        follow: Callable[[Handle], bool] = lambda handle: False,
    ) -> None:
        self._plot = TablePlot(sides)
        super().__init__(self._plot.figure, *self._plot.notes.values())
        self._on_drag, self._on_tap, self._follow = on_drag, on_tap, follow
        self.scene = Scene(1, 1)

    def show(self, scene: Scene, pointing_from: Point | None = None, viewer: str = "") -> None:
        """With `pointing_from`, a drag draws a direction from there, and is reported as a tap.

        The browser drops its zoom, tool and drawing whenever `viewer` changes.
        """
        self.scene = scene
        handles = [
            {
                name: getattr(handle, name)
                for name in ("piece", "at", "spots", "outline", "radius", "models", "fixed")
            }
            | {"follow": self._follow(handle)}
            for handle in scene.handles
        ]
        handling = {
            "bounds": bounds(scene),
            "size": (scene.width, scene.depth),
            "focus": scene.focus,
            "handles": handles,
            "templates": dict(scene.templates),
            "squads": any(handle.models and len(handle.spots) > 1 for handle in scene.handles),
            "band": scene.band,
            "unit": " cm" if scene.centimetres else '"',
            "pointing": pointing_from,
            "viewer": viewer,
            "tools": self._on_drag is not None,
        }
        with self.repainting():
            self._plot.show(scene)
            self._plot.figure.tags = [json.dumps(handling)]

    def heard(self, message: dict[str, Any], buffers: list[Any]) -> None:
        try:
            at = round(message["at"][0], 2), round(message["at"][1], 2)
            if message["kind"] == "tap" and self._on_tap:
                self._on_tap(at, message["piece"])
            elif (
                message["kind"] == "drag"
                and self._on_drag
                and (handle := self.scene.handle(message["piece"]))
            ):
                self._on_drag(handle, at, message["model"])
        finally:
            self.send({"kind": "settled"})

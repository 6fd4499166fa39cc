"""Draws a scene. The figure is built once, and only its data changes."""

import math
from collections.abc import Sequence
from types import MappingProxyType
from typing import Any

import numpy as np
from bokeh.models import LinearColorMapper
from bokeh.palettes import Inferno256

from kit.display.scene import Area, Disc, Label, Path, Scene, Shape
from kit.plots import labels, looks
from kit.plots.looks import LETTERING, LOOKS, Lettering, Look
from kit.rules import geometry
from kit.rules.geometry import Point

_LAYER = {role: layer for layer, role in enumerate(LOOKS)}
_HEAT = [
    f"{colour}{min(215, 16 * i if i < 6 else 80 + i):02x}" for i, colour in enumerate(Inferno256[50:250])
]
_RAMP = np.arange(len(_HEAT), dtype=np.uint8)[None, :]
_SOLID = ("base", "marker", "aim", "ghost", "asteroids")


def bounds(scene: Scene) -> tuple[float, float, float, float]:
    """Left, bottom, right and top of all that is drawn."""
    rim = 0.036 * max(scene.width, scene.depth)
    return -rim, -rim, scene.width + rim, scene.depth + max(rim, scene.tray)


def solids(scene: Scene) -> list[Disc]:
    """What a label should not hide."""
    return [_as_disc(s) for s in scene.shapes if s.role in _SOLID and isinstance(s, Disc | Area)]


class TablePlot:
    def __init__(self, sides: Sequence[str]) -> None:
        self._sides = dict(zip(sides, looks.SIDES, strict=False))
        self.figure = plot = looks.bare_figure(sizing_mode="stretch_both")
        look, lettering = looks.by_column(Look), looks.by_column(Lettering)
        line = {name: column for name, column in look.items() if name.startswith("line")}
        self._areas, self._heads = looks.source("xs", "ys", *look), looks.source("xs", "ys", *look)
        self._under, self._over = looks.source("xs", "ys", *line), looks.source("xs", "ys", *line)
        self._heat = looks.source("image", "x", "y", "dw", "dh")
        self._key = looks.source("image", "x", "y", "dw", "dh")
        self._plate = looks.source("x", "y", "dw", "dh")
        self._discs = looks.source("x", "y", "radius", *look)
        self._badges = looks.source("x", "y", "radius", "n", "angle", "colour")
        self._labels = looks.source("x", "y", "text", "x_offset", "y_offset", *lettering)
        colours = LinearColorMapper(palette=_HEAT, low=0, high=len(_HEAT))
        text = {
            "text_font": {"value": looks.FONT},
            "text_align": "center",
            "padding": (2, 0),
            "border_radius": 3,
        }
        text |= {"background_fill_color": looks.INK, "text_line_height": 1.1}

        plot.patches("xs", "ys", source=self._areas, **look)
        plot.multi_line("xs", "ys", source=self._under, **line)
        plot.image("image", "x", "y", "dw", "dh", source=self._heat, color_mapper=colours)
        plot.circle("x", "y", "radius", source=self._discs, **look)
        plot.ngon("x", "y", "radius", n="n", angle="angle", source=self._badges, color="colour", line_width=0)
        plot.multi_line("xs", "ys", source=self._over, **line)
        plot.patches("xs", "ys", source=self._heads, **look)
        plot.block("x", "y", "dw", "dh", source=self._plate, color=looks.FRAME)
        plot.image("image", "x", "y", "dw", "dh", source=self._key, color_mapper=colours)
        placed = {"x_offset": "x_offset", "y_offset": "y_offset", "text_baseline": "middle"}
        plot.text("x", "y", "text", source=self._labels, **placed, **text, **lettering)

        # The player's hand: drawn by the browser alone, during a drag.
        hand = {"line_color": looks.GOLD, "line_width": 2}
        discs, lines = (
            looks.source("x", "y", "radius", name="hand discs"),
            looks.source("xs", "ys", name="hand lines"),
        )
        plot.circle("x", "y", "radius", source=discs, fill_color=looks.GOLD, fill_alpha=0.25, **hand)
        plot.multi_line("xs", "ys", source=lines, **hand)
        words = looks.source("x", "y", "text", name="hand words")
        plot.text(
            "x", "y", "text", source=words, y_offset=-22, text_color=looks.GOLD, text_font_size="14px", **text
        )

    def show(self, scene: Scene) -> None:
        drawn = sorted((s for s in scene.shapes if not isinstance(s, Label)), key=lambda s: _LAYER[s.role])
        discs = [shape for shape in drawn if isinstance(shape, Disc)]
        paths = [shape for shape in drawn if isinstance(shape, Path)]
        felt = _outline(geometry.rectangle(0, 0, scene.width, scene.depth)) | looks.styled(
            looks.SPACE if scene.space else looks.GROUND, ""
        )
        areas = [_outline(area.outline) | self._style(area) for area in drawn if isinstance(area, Area)]
        looks.fill(self._areas, [felt, *areas])
        looks.fill(self._under, [_outline(p.points) | self._style(p) for p in paths if p.role == "grid"])
        looks.fill(self._heat, _heat(scene))
        looks.fill(self._discs, [_spot(d.at) | {"radius": d.radius} | self._style(d) for d in discs])
        looks.fill(self._badges, [self._badge(d) for d in discs if d.side and d.role in ("base", "marker")])
        looks.fill(self._over, [_outline(p.points) | self._style(p) for p in paths if p.role != "grid"])
        looks.fill(self._heads, [self._head(p, scene.width / 90) for p in paths if p.arrow])
        looks.fill(self._plate, [_plate(scene)] if scene.heat else [])
        looks.fill(self._key, [{"image": _RAMP, **_key(scene)}] if scene.heat else [])
        looks.fill(self._labels, self._lettered(scene))

    def _badge(self, disc: Disc) -> dict[str, Any]:
        """Sides differ in shape as well as in colour."""
        side = self._sides[str(disc.side)]
        colour, size = (side.colour, 0.9) if disc.role == "base" else (looks.INK, 0.6)
        angle = math.pi / side.corners * (side.corners % 2 == 0)
        return _spot(disc.at) | {
            "radius": size * disc.radius,
            "n": side.corners,
            "angle": angle,
            "colour": colour,
        }

    def _head(self, arrow: Path, size: float) -> dict[str, Any]:
        tip, style = arrow.points[-1], self._style(arrow)
        back = geometry.bearing_of(tip, arrow.points[-2])
        size = min(size, math.dist(tip, arrow.points[-2]))
        corners = [tip, geometry.towards(tip, back - 24, size), geometry.towards(tip, back + 24, size)]
        return _outline(corners) | style | {"fill_color": style["line_color"], "fill_alpha": 1}

    def _lettered(self, scene: Scene) -> list[dict[str, Any]]:
        written = [shape for shape in scene.shapes if isinstance(shape, Label)] + _legend(scene)
        zoom = scene.focus[1] if scene.focus else 1
        written.sort(key=lambda label: list(LETTERING).index(label.role))
        rows = []
        for label, x, y, right, up in labels.place(written, solids(scene), bounds(scene), zoom):
            row = _spot((x, y)) | self._style(label)
            row.update(text=label.text, x_offset=right, y_offset=-up)
            if scene.heat and 0 < x < scene.width and 0 < y < scene.depth:  # pale words on bright heat
                row["background_fill_alpha"] = max(0.7, row["background_fill_alpha"])
            rows.append(row)
        return rows

    def _style(self, shape: Shape) -> MappingProxyType[str, Any]:
        colour = self._sides[shape.side].colour if shape.side in self._sides else looks.CHALK
        return looks.styled((LETTERING if isinstance(shape, Label) else LOOKS)[shape.role], colour)


def _spot(at: Point) -> dict[str, Any]:
    return {"x": round(at[0], 3), "y": round(at[1], 3)}


def _outline(points: Sequence[Point]) -> dict[str, Any]:
    return {"xs": [round(x, 3) for x, _ in points], "ys": [round(y, 3) for _, y in points]}


def _as_disc(shape: Disc | Area) -> Disc:
    if isinstance(shape, Disc):
        return shape
    middle = geometry.centre(shape.outline)
    return Disc(middle, 0.8 * min(math.dist(middle, corner) for corner in shape.outline), shape.role)


def _key(scene: Scene) -> dict[str, float]:
    """Where the heat map's key goes: in the rim above the table."""
    rim = -bounds(scene)[0]
    return {"x": 0.5 * scene.width, "y": scene.depth + 0.3 * rim, "dw": 0.25 * scene.width, "dh": 0.4 * rim}


def _plate(scene: Scene) -> dict[str, float]:
    """Behind the key and its words, to hide what spills over the table's edge."""
    rim = -bounds(scene)[0]
    return {"x": 0.22 * scene.width, "y": scene.depth + 0.25 * rim, "dw": 0.6 * scene.width, "dh": 2 * rim}


def _legend(scene: Scene) -> list[Label]:
    if not scene.heat:
        return []
    key = _key(scene)
    y = key["y"] + key["dh"] / 2
    low, high = scene.heat.legend
    return [Label((0.37 * scene.width, y), low, "caption"), Label((0.78 * scene.width, y), high, "caption")]


def _heat(scene: Scene) -> list[dict[str, Any]]:
    if not scene.heat:
        return []
    levels = np.ceil(np.clip(scene.heat.values / scene.heat.top, 0, 1) * len(_HEAT) - 1e-6).astype(np.uint8)
    return [{"image": levels, "x": 0, "y": 0, "dw": scene.width, "dh": scene.depth}]

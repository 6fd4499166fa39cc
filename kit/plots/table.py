"""Draws a scene. The figure is built once, and only its data changes.

What depends on pixels or on time goes to the browser as notes: it shows the scenery under the figure, finds
room for the labels, and fills the figure's "pieces" as they move.
"""

import json
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from types import MappingProxyType
from typing import Any, TypeGuard

import numpy as np
from bokeh import models
from bokeh.palettes import Inferno256

from kit.display.scene import Area, Disc, Label, Path, Scene, Shape
from kit.plots import looks, scenery
from kit.plots.looks import LETTERING, LOOKS, Look
from kit.rules import geometry
from kit.rules.geometry import Point

_LAYER = {role: layer for layer, role in enumerate(LOOKS)}
_RANK = {role: rank for rank, role in enumerate(LETTERING)}
_HEAT = [
    f"{colour}{min(215, 16 * i if i < 6 else 80 + i):02x}" for i, colour in enumerate(Inferno256[50:250])
]


def bounds(scene: Scene) -> tuple[float, float, float, float]:
    """Left, bottom, right and top of the table and its tray. The browser adds room for labels beyond them."""
    rim = 0.004 * max(scene.width, scene.depth)
    return -rim, -rim, scene.width + rim, scene.depth + max(rim, scene.tray)


def is_piece(shape: Shape) -> TypeGuard[Disc]:
    return isinstance(shape, Disc) and shape.role in ("base", "marker")


def in_layers(scene: Scene) -> list[Disc | Area | Path]:
    """All but the scenery and the labels, from the bottom to the top."""
    drawn = (s for s in scene.shapes if not isinstance(s, Label) and s.role in _LAYER)
    return sorted(drawn, key=lambda shape: _LAYER[shape.role])


def by_rank(scene: Scene) -> list[Label]:
    return sorted((s for s in scene.shapes if isinstance(s, Label)), key=lambda label: _RANK[label.role])


def arrowhead(arrow: Path, size: float) -> tuple[Point, ...]:
    before, tip = arrow.points[-2:]
    back, size = geometry.bearing_of(tip, before), min(size, 0.7 * math.dist(tip, before))
    return geometry.towards(tip, back - 28, size), tip, geometry.towards(tip, back + 28, size)


class TablePlot:
    def __init__(self, sides: Sequence[str]) -> None:
        self._sides = looks.of_sides(sides)
        self.figure = plot = looks.bare_figure(sizing_mode="stretch_both")
        plot.update(background_fill_color=None, border_fill_color=None)
        names = ("ground", "terrain", "figures", "placings", "labels", "throws", "key")
        self.notes = {name: looks.source("json", name=name) for name in names}
        self._told: dict[str, object] = {}
        look = looks.by_column(Look)
        line = {name: column for name, column in look.items() if name.startswith("line")}
        self._areas, self._lines = looks.source("xs", "ys", *look), looks.source("xs", "ys", *line)
        self._under, self._over = (looks.source("x", "y", "radius", *look) for _ in range(2))
        self._heat = looks.source("image", "x", "y", "dw", "dh")
        pieces = looks.source("xs", "ys", "fill", "line", "width", "alpha", name="pieces")
        colours = models.LinearColorMapper(palette=_HEAT, low=0, high=len(_HEAT))

        glyphs: Any = models  # its stubs lack some of these
        painted = {"fill_color": "fill", "line_color": "line", "line_width": "width"}
        hand = {"line_color": looks.GOLD, "line_width": 2}
        layers = (
            (self._areas, glyphs.Patches(**look)),
            (self._heat, glyphs.Image(color_mapper=colours)),
            (self._under, glyphs.Circle(radius="radius", **look)),
            (pieces, glyphs.Patches(**painted, fill_alpha="alpha", line_alpha="alpha", line_join="round")),
            (self._over, glyphs.Circle(radius="radius", **look)),
            (self._lines, glyphs.MultiLine(line_join="round", **line)),
            # The player's hand: filled by the browser alone, during a drag.
            (
                looks.source("x", "y", "radius", name="hand discs"),
                glyphs.Circle(radius="radius", fill_color=looks.GOLD, fill_alpha=0.25, **hand),
            ),
            (looks.source("xs", "ys", name="hand lines"), glyphs.MultiLine(**hand)),
        )
        unused = dict.fromkeys(("selection_glyph", "nonselection_glyph", "muted_glyph"))
        plot.renderers = [
            glyphs.GlyphRenderer(data_source=source, glyph=glyph, **unused) for source, glyph in layers
        ]

    def show(self, scene: Scene) -> None:
        drawn = in_layers(scene)
        discs = [shape for shape in drawn if isinstance(shape, Disc) and not is_piece(shape)]
        paths = [shape for shape in drawn if isinstance(shape, Path)]
        looks.fill(self._areas, [_outline(a.outline) | self._style(a) for a in drawn if isinstance(a, Area)])
        looks.fill(self._heat, _heat(scene))
        for source, over in ((self._under, False), (self._over, True)):
            layer = (disc for disc in discs if (_LAYER[disc.role] > _LAYER["base"]) == over)
            looks.fill(source, [_spot(d.at) | {"radius": d.radius} | self._style(d) for d in layer])
        heads = [_outline(arrowhead(p, scene.width / 80)) | self._style(p) for p in paths if p.arrow]
        looks.fill(self._lines, [*(_outline(p.points) | self._style(p) for p in paths), *heads])
        for name, note in self._noted(scene, list(filter(is_piece, drawn)), paths).items():
            if name not in self._told or note != self._told[name]:  # the scenery is slow to encode
                looks.fill(self.notes[name], [{"json": json.dumps(note)}])
                self._told[name] = note

    def _noted(self, scene: Scene, pieces: list[Disc], paths: list[Path]) -> dict[str, object]:
        kinds = list(dict.fromkeys((p.role, p.side, p.figure, p.square) for p in pieces))
        return {
            "ground": scenery.ground(scene),
            "terrain": scenery.terrain(scene),
            "figures": [
                looks.paint(role, side := self._sides.get(str(owner)))._asdict()
                | {"body": figure.body if figure else (), "marks": figure.marks if figure else ()}
                | {"marker": role == "marker", "square": square}
                | ({"badge": [_rounded(p) for p in looks.badge(side)], "colour": side.colour} if side else {})
                for role, owner, figure, square in kinds
            ],
            "placings": [
                (
                    p.piece,
                    kinds.index((p.role, p.side, p.figure, p.square)),
                    *_rounded(p.at),
                    round(p.radius, 3),
                    p.facing,
                )
                for p in pieces
            ],
            "labels": list(self._labels(scene)),
            "throws": [(p.points[0], p.points[-1], p.burst) for p in paths if p.burst is not None],
            "key": scene.heat and {"ends": scene.heat.legend, "colours": _HEAT[::18]},
        }

    def _labels(self, scene: Scene) -> Iterator[dict[str, object]]:
        written = by_rank(scene)
        shared = Counter(
            text for label in written if label.role != "caption" for text in {label.text, *label.short}
        )
        for label in written:
            short = [text for text in label.short if text != label.text and shared[text] < 2]
            yield {
                "texts": [label.text, *short],
                "at": _rounded(label.at),
                "clear": _rounded(label.clear),
                "sits": label.sits,
                "role": label.role,
                "piece": label.piece,
            } | self._style(label)

    def _style(self, shape: Shape) -> MappingProxyType[str, Any]:
        colour = self._sides[shape.side].colour if shape.side in self._sides else looks.CHALK
        return looks.styled((LETTERING if isinstance(shape, Label) else LOOKS)[shape.role], colour)


def _rounded(at: Point) -> Point:
    return round(at[0], 3), round(at[1], 3)


def _spot(at: Point) -> dict[str, Any]:
    return {"x": round(at[0], 3), "y": round(at[1], 3)}


def _outline(points: Sequence[Point]) -> dict[str, Any]:
    return {"xs": [round(x, 3) for x, _ in points], "ys": [round(y, 3) for _, y in points]}


def _heat(scene: Scene) -> list[dict[str, Any]]:
    if not scene.heat:
        return []
    levels = np.ceil(np.clip(scene.heat.values / scene.heat.top, 0, 1) * len(_HEAT) - 1e-6).astype(np.uint8)
    return [{"image": levels, "x": 0, "y": 0, "dw": scene.width, "dh": scene.depth}]

"""A small picture made of scene shapes, in black, white and grey."""

import math
from collections.abc import Sequence
from typing import Any

from kit.display.pack import PICTURE
from kit.display.scene import Area, Disc, Label, Path, Shape
from kit.printing.fonts import BOLD
from kit.printing.lettering import centred
from kit.rules.geometry import Point

LETTERS, FIGURE, ARROWHEAD = 10, 28, 7  # points
_GREYS = {
    "marker": 0,
    "ghost": 1,
    "building": 1,
    "hull": 0.45,
    "zone": 0.85,
    "template": 0.75,
    "struck": 0.45,
}
_DASHED = ("range", "field", "ruin", "arc", "blocked")


def draw(canvas: Any, shapes: Sequence[Shape], scale: float, sides: Sequence[str]) -> None:
    """From the canvas's origin. The first side's bases are black, and the second's white."""

    def placed(point: Point) -> Point:
        return point[0] * scale, point[1] * scale

    for shape in sorted(shapes, key=lambda shape: isinstance(shape, Label)):
        canvas.saveState()
        if isinstance(shape, Label):
            size = FIGURE if shape.text == "?" else LETTERS
            x, y = placed(shape.at)
            y += {"above": 1, "below": -1}.get(shape.sits, 0) * (shape.clear[1] * scale + 0.7 * size)
            centred(canvas, x, min(max(y, size / 2), PICTURE[1] * scale - size / 2), shape.text, size, BOLD)
        else:
            canvas.setLineWidth(1.7 if isinstance(shape, Path) else 1.2)
            canvas.setLineJoin(1)
            canvas.setDash([2.5, 2] if shape.role in _DASHED else [])
            grey = float(shape.side == sides[-1]) if shape.role == "base" else _GREYS.get(shape.role)
            canvas.setFillGray(grey or 0)
            if isinstance(shape, Disc):
                canvas.circle(*placed(shape.at), shape.radius * scale, fill=grey is not None)
            elif isinstance(shape, Area):
                _trace(canvas, [placed(p) for p in shape.outline], closed=True, fill=grey is not None)
            else:
                _path(canvas, [placed(p) for p in shape.points], shape.arrow)
        canvas.restoreState()


def _path(canvas: Any, points: list[Point], arrow: bool) -> None:
    (x, y), (tip_x, tip_y) = points[-2:]
    if arrow:
        heading = math.atan2(tip_y - y, tip_x - x)
        left, middle, right = (
            (tip_x - ARROWHEAD * math.cos(heading + turn), tip_y - ARROWHEAD * math.sin(heading + turn))
            for turn in (-0.45, 0, 0.45)
        )
        head = canvas.beginPath()
        head.moveTo(tip_x, tip_y)
        head.lineTo(*left)
        head.lineTo(*right)
        canvas.setFillGray(0)
        canvas.drawPath(head, stroke=0, fill=1)
        points = [*points[:-1], ((middle[0] * 3 + tip_x) / 4, (middle[1] * 3 + tip_y) / 4)]
    _trace(canvas, points, closed=False, fill=False)


def _trace(canvas: Any, points: Sequence[Point], closed: bool, fill: bool) -> None:
    path = canvas.beginPath()
    path.moveTo(*points[0])
    for point in points[1:]:
        path.lineTo(*point)
    if closed:
        path.close()
    canvas.drawPath(path, fill=fill)

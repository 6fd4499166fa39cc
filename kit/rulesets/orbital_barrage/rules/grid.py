"""The grid that meteors are aimed on (B5). The letters and numbers are the kit's own.

A point is written "B-4", so that it is never taken for rule B4.
"""

import math
import re
from collections.abc import Mapping
from functools import lru_cache
from string import ascii_uppercase

from kit.core import words
from kit.core.errors import KitError
from kit.rules import geometry
from kit.rules.geometry import Point
from kit.rulesets.orbital_barrage.settings import BarrageSettings


def _lines(length: float, spacing: float) -> list[float]:
    return [step * spacing for step in range(math.ceil(length / spacing - 1e-9))] + [length]


def columns(settings: BarrageSettings) -> dict[str, float]:
    left, *inner, right = _lines(settings.width, settings.grid)
    letters = {ascii_uppercase[i % 26] * (1 + i // 26): x for i, x in enumerate(inner)}
    return {"LS": left, **letters, "RS": right}


def rows(settings: BarrageSettings) -> dict[str, float]:
    return {str(row): y for row, y in enumerate(_lines(settings.depth, settings.grid))}


@lru_cache(maxsize=16)
def points(settings: BarrageSettings) -> Mapping[str, Point]:
    return {f"{c}-{r}": (x, y) for c, x in columns(settings).items() for r, y in rows(settings).items()}


@lru_cache(maxsize=16)
def _names(settings: BarrageSettings) -> Mapping[Point, str]:
    return {point: name for name, point in points(settings).items()}


def find(settings: BarrageSettings, reference: str | Point) -> Point:
    """The point that "C-4", "C4" or "c 4" means. A pair of coordinates is taken as it is."""
    if not isinstance(reference, str):
        return reference
    typed = re.fullmatch(r"([A-Z]+)-?(\d+)", "".join(reference.split()).upper())
    if typed and (point := points(settings).get(f"{typed[1]}-{typed[2]}")):
        return point
    first, *_, last = points(settings)
    raise KitError(f"'{reference[:20]}' is not a grid point. They run from {first} to {last} (B5).")


def reference(settings: BarrageSettings, point: Point) -> str | None:
    if name := _names(settings).get(point):
        return name
    return next((name for name, spot in points(settings).items() if math.dist(spot, point) < 1e-6), None)


def name(settings: BarrageSettings, point: Point) -> str:
    return reference(settings, point) or words.place(point)


def told(settings: BarrageSettings, point: Point) -> str:
    """A point as a sentence names it, such as "grid C-4"."""
    named = reference(settings, point)
    return f"grid {named}" if named else words.place(point)


def snap(settings: BarrageSettings, point: Point) -> Point:
    return geometry.nearest(point, points(settings).values())

"""What terrain does in the kit's own model: it blocks sight, slows movement and gives cover.

Lines run from centre to centre. A piece is its rectangle or its ellipse, without the lumps that are drawn.
"""

import math
from collections.abc import Iterable
from itertools import repeat
from typing import NamedTuple

from kit.core.caching import by_identity
from kit.rules.geometry import Point, towards
from kit.rules.position import Ground, Terrain

TALL: tuple[Ground, ...] = ("woods", "ruin", "hill", "building", "gas cloud", "planet")
ROUGH: tuple[Ground, ...] = ("woods", "ruin", "crater", "building", "asteroids")
_GRAZE = 1e-6  # the share of a line that may touch a piece without crossing it


class _Shape(NamedTuple):
    box: tuple[float, float, float, float]  # left, bottom, right and top
    to_unit: tuple[float, float, float, float]  # the matrix that makes it a unit circle or square
    at: Point
    square: bool
    piece: Terrain


def _shape(piece: Terrain) -> _Shape:
    cos, sin = math.cos(math.radians(piece.turned)), math.sin(math.radians(piece.turned))
    xs, ys = zip(*piece.outline, strict=True)
    half = piece.fullness / 2 * (1 - 1e-4)  # so that its very edge is outside it, whatever the rounding
    across, up = piece.width * half, piece.depth * half
    to_unit = cos / across, -sin / across, sin / up, cos / up
    return _Shape((min(xs), min(ys), max(xs), max(ys)), to_unit, piece.at, piece.is_square, piece)


@by_identity
def _tall(terrain: tuple[Terrain, ...]) -> list[_Shape]:
    return [_shape(piece) for piece in terrain if piece.kind in TALL]


@by_identity
def _rough(terrain: tuple[Terrain, ...]) -> list[_Shape]:
    return [_shape(piece) for piece in terrain if piece.kind in ROUGH]


def _crossings(shapes: list[_Shape], start: Point, end: Point) -> list[tuple[float, float, Terrain]]:
    """Where a line enters and leaves each piece that it crosses, as shares of its length."""
    (x0, y0), (x1, y1), found = start, end, []
    for (left, bottom, right, top), (a, b, c, d), (x, y), square, piece in shapes:
        if (x0 < left > x1) or (x0 > right < x1) or (y0 < bottom > y1) or (y0 > top < y1):
            continue
        x, y, dx, dy = x0 - x, y0 - y, x1 - x0, y1 - y0
        u, v, du, dv = a * x + b * y, c * x + d * y, a * dx + b * dy, c * dx + d * dy
        enters, leaves = 0.0, 1.0
        if square:
            for at, step in ((u, du), (v, dv)):
                if abs(step) > 1e-12:
                    middle, half = -at / step, 1 / abs(step)
                    enters, leaves = max(enters, middle - half), min(leaves, middle + half)
                elif abs(at) > 1:
                    leaves = 0
        elif length := du * du + dv * dv:
            middle = -(u * du + v * dv) / length
            if (half := middle * middle - (u * u + v * v - 1) / length) <= 0:
                continue
            enters, leaves = max(0.0, middle - math.sqrt(half)), min(1.0, middle + math.sqrt(half))
        if leaves - enters > _GRAZE:
            found.append((enters, leaves, piece))
    return found


def screen(terrain: tuple[Terrain, ...], start: Point, end: Point) -> Terrain | None:
    """A piece that blocks sight between two points. One can see into a piece and out of it, but not through."""
    for enters, leaves, piece in _crossings(_tall(terrain), start, end):
        if enters > 0 and leaves < 1:
            return piece
    return None


def _stretches(terrain: tuple[Terrain, ...], start: Point, end: Point) -> list[tuple[float, float]]:
    """The rough parts of a line, in order, as shares of its length. Pieces that overlap count once."""
    stretches, passed = [], 0.0
    for enters, leaves in sorted([crossing[:2] for crossing in _crossings(_rough(terrain), start, end)]):
        if leaves > passed:
            stretches.append((max(enters, passed), leaves))
            passed = leaves
    return stretches


def going(terrain: tuple[Terrain, ...], start: Point, end: Point, slow: float) -> float:
    """How much of a move the straight way takes, where rough ground counts `slow` times over."""
    rough = 0.0
    for enters, leaves in _stretches(terrain, start, end) if slow != 1 else ():
        rough += leaves - enters
    return math.dist(start, end) * (1 + rough * (slow - 1))


def reach(terrain: tuple[Terrain, ...], start: Point, goal: Point, allowance: float, slow: float) -> float:
    """How far a move of `allowance` could go in the direction of a goal, even if that is past it."""
    if slow == 1 or not (away := math.dist(start, goal)) or not allowance:
        return allowance
    (x, y), scale, furthest = start, allowance / away, 1.0
    for enters, leaves in _stretches(terrain, start, (x + (goal[0] - x) * scale, y + (goal[1] - y) * scale)):
        if enters >= furthest:
            break
        furthest -= min(leaves - enters, (furthest - enters) / slow) * (slow - 1)
    return allowance * furthest


def ring(terrain: tuple[Terrain, ...], start: Point, allowance: float, slow: float) -> tuple[Point, ...]:
    """The outline of where a move of `allowance` can end: a circle, dented by rough ground."""
    bearings = range(0, 360, 5)
    lengths = (reach(terrain, start, towards(start, bearing, 1), allowance, slow) for bearing in bearings)
    return tuple(map(towards, repeat(start), bearings, lengths))


def slows(terrain: tuple[Terrain, ...], start: Point, allowance: float, slow: float) -> bool:
    """Whether rough ground shortens a move of `allowance` in any direction."""
    return any(math.dist(start, edge) < 0.99 * allowance for edge in ring(terrain, start, allowance, slow))


def cover(terrain: Iterable[Terrain], models: tuple[Point, ...]) -> int:
    """The best cover of any piece that holds more than half of these models."""
    best = 0
    for piece in terrain:
        if piece.cover > best and 2 * piece.holds(models) > len(models):
            best = piece.cover
    return best

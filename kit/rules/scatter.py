"""Exact chances for a template that scatters a rolled distance in any direction.

It lands on one of a few rings. Each model is covered from one arc of each ring.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kit.rules.geometry import HAIR

Floats = NDArray[np.float64]
TURN = 2 * np.pi


def _arcs(offsets: Floats, reach: ArrayLike, ring: float) -> tuple[Floats, Floats]:
    """The middle and half-width of the arc of a ring that is within `reach` of each offset."""
    away = np.hypot(offsets[..., 0], offsets[..., 1])
    cosine = (ring**2 + away**2 - (np.asarray(reach) + HAIR) ** 2) / np.maximum(2 * ring * away, 1e-300)
    return np.arctan2(offsets[..., 1], offsets[..., 0]), np.arccos(np.clip(cosine, -1, 1))


def chance_covered(offsets: ArrayLike, reach: ArrayLike, rings: Mapping[int, float]) -> Floats:
    """The chance of landing within `reach` of any model.

    `offsets` run from the aim point to the models, shaped (..., models, 2) to ask about many units at once.
    """
    points = np.asarray(offsets, dtype=float)
    covered = np.zeros(points.shape[:-2])
    for ring, chance in rings.items():
        middle, half = _arcs(points, reach, ring)
        start = (middle - half) % TURN
        order = np.argsort(start, axis=-1)
        start, end = (np.take_along_axis(a, order, axis=-1) for a in (start, start + 2 * half))
        # Sweep round once. Whatever runs past a full turn has covered the beginning already.
        wrapped = end.max(axis=-1, keepdims=True) - TURN
        reached = np.maximum.accumulate(np.concatenate([wrapped, end[..., :-1]], axis=-1), axis=-1)
        covered += chance * np.maximum(end - np.maximum(start, reached), 0).sum(axis=-1) / TURN
    return np.clip(covered, 0, 1)


def chance_of_each_group(
    units: Sequence[ArrayLike], reaches: Sequence[float], rings: Mapping[int, float]
) -> dict[tuple[int, ...], float]:
    """The chance of covering each set of units, listed by whose model's centre is nearest the landing."""
    shapes = [np.asarray(unit, dtype=float) for unit in units]
    near = [i for i, unit in enumerate(shapes) if np.hypot(*unit.T).min() <= max(rings) + reaches[i]]
    if not near:
        return {(): 1.0}
    models = np.concatenate([shapes[i] for i in near])
    owner = np.concatenate([[i] * len(shapes[i]) for i in near])
    reach = np.asarray(reaches)[owner]
    landings, chances = _stretches(models, owner, reach, rings)
    away = np.hypot(landings[:, :1] - models[:, 0], landings[:, 1:] - models[:, 1])
    away[away > reach + HAIR] = np.inf
    closest = np.minimum.reduceat(away, np.searchsorted(owner, near), axis=1)
    order = np.argsort(closest, axis=1, kind="stable")
    ranked = np.where(np.isinf(np.sort(closest, axis=1)), -1, np.asarray(near)[order])
    groups: defaultdict[tuple[int, ...], float] = defaultdict(float)
    for row, chance in zip(map(tuple, ranked.tolist()), chances.tolist(), strict=True):
        groups[row] += chance
    return {tuple(unit for unit in row if unit >= 0): chance for row, chance in groups.items()}


def _stretches(
    models: Floats, owner: NDArray[np.int_], reach: Floats, rings: Mapping[int, float]
) -> tuple[Floats, Floats]:
    """Cut the rings wherever the answer can change. Gives the middle of each stretch, and its chance."""
    a, b = np.nonzero(owner[:, None] < owner[None, :])
    apart = np.hypot(*(models[b] - models[a]).T)
    rivals = (apart > 0) & (apart <= reach[a] + reach[b])
    a, b, apart = a[rivals], b[rivals], apart[rivals]
    # Two models are equally near along a line: its normal, and its distance from the aim point.
    normal = np.arctan2(*(models[b] - models[a]).T[::-1])
    offset = ((models[b] ** 2).sum(axis=1) - (models[a] ** 2).sum(axis=1)) / (2 * apart)
    landings, chances = [], []
    for ring, chance in rings.items():
        middle, half = _arcs(models, reach, ring)
        crosses = (np.abs(offset) < ring) & (half[a] > 0) & (half[b] > 0)
        spread = np.arccos(offset[crosses] / max(ring, HAIR))
        cuts = np.concatenate(
            [middle - half, middle + half, normal[crosses] - spread, normal[crosses] + spread]
        )
        cuts = np.unique(np.concatenate([cuts % TURN, [0, TURN]]))
        angles = (cuts[:-1] + cuts[1:]) / 2
        landings.append(ring * np.column_stack([np.cos(angles), np.sin(angles)]))
        chances.append(chance * np.diff(cuts) / TURN)
    return np.concatenate(landings), np.concatenate(chances)

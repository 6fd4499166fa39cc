"""Finding each label of a still picture a place, by estimated widths. On a screen, lettering.js measures them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from kit.display.scene import Disc, Label

ACROSS_PX = 640  # the picture's width, at a zoom of 1
LETTER_PX, LINE_PX, GAP_PX = 6.9, 13, 2
_WAYS = {"above": (0, 1), "below": (0, -1), "right": (1, 0), "left": (-1, 0), "on": (0, 0)}


class Placed(NamedTuple):
    """A label's middle: a point on the table, and a nudge from there in pixels."""

    label: Label
    x: float
    y: float
    right: float
    up: float


def _places(label: Label, half: tuple[float, float]) -> Iterator[Placed]:
    """Where the label could go, best first."""
    ways = [_WAYS[label.sits]]
    if label.role != "caption":
        ways += [way for way in _WAYS.values() if way != (0, 0)] + [(1, 1), (-1, 1), (1, -1), (-1, -1)]
    for further in (0,) if label.role == "caption" else (0, LINE_PX + GAP_PX):
        for dx, dy in ways:
            lean = 0.7 if dx and dy else 1
            x, y = label.at[0] + lean * dx * label.clear[0], label.at[1] + lean * dy * label.clear[1]
            yield Placed(label, x, y, dx * (half[0] + GAP_PX), dy * (half[1] + GAP_PX + further))


def place(
    labels: Iterable[Label], solids: Sequence[Disc], bounds: tuple[float, ...], zoom: float = 1
) -> Iterator[Placed]:
    """Earlier labels get the first choice. Captions stay where they are, and only one that names a thing is avoided."""
    scale = zoom * ACROSS_PX / (bounds[2] - bounds[0])
    frame = scale * np.array(bounds)
    taken = scale * np.array([(*(v - d.radius for v in d.at), *(v + d.radius for v in d.at)) for d in solids])
    taken = taken.reshape(-1, 4)
    costs = [0.1 if d.role == "ghost" else 3 for d in solids]  # on a model, a label seems to name it
    for label in labels:
        lines = label.text.split("\n")
        half = LETTER_PX * max(map(len, lines)) / 2 + GAP_PX, LINE_PX * len(lines) / 2
        options = list(_places(label, half))
        if label.role == "caption" and not any(label.clear):
            yield options[0]
            continue
        middles = np.array([(scale * p.x + p.right, scale * p.y + p.up) for p in options])
        boxes = np.hstack([middles - half, middles + half])
        outside = 4 * half[0] * half[1] - _overlap(boxes, frame[None, :])[:, 0]
        best = int(np.argmin(_overlap(boxes, taken) @ costs + 3 * outside + 2 * np.arange(len(options))))
        taken = np.vstack([taken, boxes[best]])
        costs.append(1)
        yield options[best]


def _overlap(boxes: np.ndarray, others: np.ndarray) -> np.ndarray:
    """For each box, the area that it shares with each of the others."""
    sides = np.minimum(boxes[:, None, 2:], others[:, 2:]) - np.maximum(boxes[:, None, :2], others[:, :2])
    area: np.ndarray = np.clip(sides, 0, None).prod(axis=-1)
    return area

"""Where defending ships stand so that most of them can help against boarders."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from kit.rules import geometry
from kit.rules.geometry import Point
from kit.rulesets.agent_extraction.bots.movement import HEADINGS

_GAP = 0.004  # between bases, so that rounding never makes them overlap
_MOST_BERTHS = 24


class Hull(NamedTuple):
    radius: float
    weight: int  # what one more helper beside it is worth. 0 if it cannot have the agent


Settled = tuple[tuple[Point, Hull], ...]


def worth(help_range: float, settled: Settled, hull: Hull, place: Point) -> int:
    """The help that a ship in this place gives and gets."""
    return sum([other.weight + hull.weight for at, other in settled if math.dist(at, place) <= help_range])


def _touching(settled: Settled, radius: float) -> Iterator[Point]:
    """Places where a base touches two others, or else one that might have the agent."""
    rings = [(at, hull.radius + radius + _GAP) for at, hull in settled]
    for ((x, y), near), (there, far) in combinations(rings, 2):
        if abs(near - far) < (apart := math.dist((x, y), there)) < near + far:
            along = (near * near - far * far + apart * apart) / (2 * apart)
            aside = math.sqrt(max(0, near * near - along * along))
            dx, dy = (there[0] - x) / apart, (there[1] - y) / apart
            yield x + dx * along - dy * aside, y + dy * along + dx * aside
            yield x + dx * along + dy * aside, y + dy * along - dx * aside
    for number, ((x, y), near) in enumerate(rings):
        if settled[number][1].weight or not number:
            yield from ((x + dx * near, y + dy * near) for dx, dy in HEADINGS)


@lru_cache(maxsize=512)
def berths(help_range: float, settled: Settled, hull: Hull) -> list[tuple[int, Point]]:
    """The best free places beside these ships, each with its worth. The tightest comes first among equals."""
    middle = geometry.centre([at for at, each in settled if each.weight] or [settled[0][0]])
    free = [
        (worth(help_range, settled, hull, place), place)
        for place in _touching(settled, hull.radius)
        if all(math.dist(place, at) >= other.radius + hull.radius for at, other in settled)
    ]
    return sorted(free, key=lambda berth: (-berth[0], round(math.dist(berth[1], middle), 6)))[:_MOST_BERTHS]


@lru_cache(maxsize=32)
def formation(help_range: float, hulls: tuple[Hull, ...]) -> tuple[list[Point], bool]:
    """A place for each ship, about (0, 0), and whether every ship helps every one that might have the agent.

    The knot grows from the first ship or from the largest, whichever is better.
    """

    def grown_from(first: int) -> tuple[int, dict[int, Point]]:
        total, places = 0, {first: (0.0, 0.0)}
        for number, hull in enumerate(hulls):
            if number != first:
                settled = tuple((at, hulls[each]) for each, at in places.items())
                gain, places[number] = berths(help_range, settled, hull)[0]
                total += gain
        return total, places

    largest = hulls.index(max(hulls))
    total, places = max(grown_from(0), grown_from(largest), key=lambda knot: knot[0])
    x, y = geometry.centre(list(places.values()))
    offsets = [(places[number][0] - x, places[number][1] - y) for number in range(len(hulls))]
    return offsets, total == sum(hull.weight for hull in hulls) * (len(hulls) - 1)

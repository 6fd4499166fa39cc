"""Which manoeuvres of a dial would hit an asteroid, as a pilot judges it: each asteroid is the disc that holds it."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from kit.core.caching import for_last_call
from kit.rulesets.spy_shuttle.bots import lookahead
from kit.rulesets.spy_shuttle.bots.lookahead import Pose, Table
from kit.rulesets.spy_shuttle.rules import asteroids, templates
from kit.rulesets.spy_shuttle.rules.asteroids import Asteroid
from kit.rulesets.spy_shuttle.rules.ships import BASES, Kind, dial_up_to
from kit.rulesets.spy_shuttle.rules.templates import CORNER, Base, Manoeuvre
from kit.rulesets.spy_shuttle.settings import ShuttleSettings

CELL, ASIDE, BEHIND, BEYOND = 6.0, 246.0, 96.0, 366.0  # mm: a cell, and the ground that a manoeuvre may touch
COLUMNS, ROWS = int(2 * ASIDE / CELL), int((BEHIND + BEYOND) / CELL)
_ACROSS, _ALONG = (np.indices((COLUMNS, ROWS)).reshape(2, -1) + 0.5) * CELL
RIGHT, AHEAD = (_ACROSS - ASIDE).astype(np.float32), (_ALONG - BEHIND).astype(np.float32)


@lru_cache(maxsize=256)
def _clearance(manoeuvre: Manoeuvre, size: float, width: float) -> Table:
    """How far each cell is from the template, and from the base where it ends."""
    flight = templates.fly(Base((0, 0), 0, size), manoeuvre)
    x, y, sin, cos = lookahead.pose(flight.end)
    dx, dy = RIGHT - x, AHEAD - y
    gap = np.hypot(*((abs(part) - size / 2).clip(0) for part in (dx * cos - dy * sin, dx * sin + dy * cos)))
    line = flight.line
    for (x0, y0), (x1, y1) in pairwise((*line[:-1:4], line[-1]) if flight.flown else ()):
        dx, dy, across, on = RIGHT - x0, AHEAD - y0, x1 - x0, y1 - y0
        part = ((dx * across + dy * on) / (across**2 + on**2)).clip(0, 1)
        gap = np.minimum(gap, np.hypot(dx - part * across, dy - part * on) - width / 2)
    return np.asarray(gap, np.float32)


@lru_cache(maxsize=1024)
def _hits(kind: Kind, width: float, number: int) -> Sequence[int]:
    """For this asteroid in each cell, a bit for each notch of the dial that would hit it."""
    bits = np.zeros(COLUMNS * ROWS, np.uint32)
    for notch, manoeuvre in enumerate(dial_up_to(kind).values()):
        hit = _clearance(manoeuvre, BASES[kind], width) < asteroids.REACH[number] + CELL / 2
        bits |= hit.astype(np.uint32) << np.uint32(notch)
    return bits.data


class Chart:
    """One game's asteroid field, and what has been worked out on it."""

    def __init__(self, settings: ShuttleSettings, field: tuple[Asteroid, ...]) -> None:
        self.settings, self.width, self.depth = settings, settings.width, settings.depth
        self.rocks = [(*asteroid.at, asteroid.number) for asteroid in field]
        self.courses: dict[object, tuple[float, lookahead.Option]] = {}  # the shuttle's best moves
        self._template_width = settings.template_width

    def hits(self, kind: Kind, start: Pose, spared: int | None = None) -> list[int]:
        """For each asteroid in the way, a bit for each notch of the dial that would hit it."""
        (x0, y0, sin, cos), found = start, []
        low, high = x0 - BEYOND, x0 + BEYOND
        for x, y, number in self.rocks:
            if low < x < high:
                dx, dy = x - x0, y - y0
                if -BEHIND < (ahead := dx * sin + dy * cos) < BEYOND - 1 and (
                    -ASIDE < (right := dx * cos - dy * sin) < ASIDE - 1
                ):
                    place = int((right + ASIDE) / CELL) * ROWS + int((ahead + BEHIND) / CELL)
                    if (bits := _hits(kind, self._template_width, number)[place]) and number != spared:
                        found.append(bits)
        return found

    def inside(self, at: Pose, margin: float) -> bool:
        return margin < at[0] < self.width - margin and margin < at[1] < self.depth - margin

    def holds(self, at: Pose, size: float) -> bool:
        """Whether a base there is on the table."""
        return self.inside(at, CORNER * size) or lookahead.base_at(at, size).on_table(self.width, self.depth)


def crashes(hits: list[int], notch: int) -> int:
    count = 0
    for bits in hits:
        count += bits >> notch & 1
    return count


chart = for_last_call(Chart)

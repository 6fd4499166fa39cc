"""Looking one move ahead, for a whole dial at once, by tables that are worked out in the ship's own frame."""

import math
from collections.abc import Callable, Iterable
from functools import cache, cached_property, lru_cache
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from kit.rulesets.spy_shuttle.rules import manoeuvres, templates
from kit.rulesets.spy_shuttle.rules.ships import BASES, Kind, dial_up_to
from kit.rulesets.spy_shuttle.rules.templates import Base, Manoeuvre, new_base

T = TypeVar("T")
Pose = tuple[float, float, float, float]  # a base's centre, and how far a step forward goes in x and in y
Table = NDArray[np.float32]  # a figure for each cell round a ship, or for each manoeuvre of its dial

CELL, HALF = 20.0, 43  # a cell's side in mm, and the cells from the ship to each edge of a table
SIDE = 2 * HALF + 1
CELLS = SIDE * SIDE
HORIZON = 600.0  # mm. Anything further is seen as this far, so that it is still in a table after a move
RIGHT, AHEAD = ((np.indices((SIDE, SIDE)).reshape(2, -1) - HALF) * CELL).astype(np.float32)
NEVER = 1e6  # the cost of a manoeuvre that cannot be flown


def pose(base: Base) -> Pose:
    (x, y), angle = base.at, math.radians(base.facing)
    return x, y, math.sin(angle), math.cos(angle)


def base_at(at: Pose, size: float) -> Base:
    return new_base((at[:2], math.degrees(math.atan2(at[2], at[3])), size))


def moved(start: Pose, step: Pose) -> Pose:
    """Where a step ends, if it is flown from `start`."""
    (x, y, sin, cos), (right, on, s, c) = start, step
    return x + right * cos + on * sin, y - right * sin + on * cos, s * cos + c * sin, c * cos - s * sin


def cell(own: Pose, other: Pose) -> int:
    """The cell in which one ship sees another."""
    x, y, sin, cos = own
    dx, dy = other[0] - x, other[1] - y
    far = math.hypot(dx, dy)
    scale = 1 / CELL if far < HORIZON else HORIZON / CELL / far
    return int((dx * cos - dy * sin) * scale + (HALF + 0.5)) * SIDE + int(
        (dx * sin + dy * cos) * scale + (HALF + 0.5)
    )


class Option(NamedTuple):
    notch: int  # its place on the dial
    manoeuvre: Manoeuvre
    step: Pose  # where it ends, from (0, 0) facing up
    stress: int  # afterwards


@cache
def _steps(kind: Kind) -> list[tuple[Manoeuvre, Pose]]:
    start = Base((0, 0), 0, BASES[kind])
    return [(manoeuvre, pose(templates.fly(start, manoeuvre).end)) for manoeuvre in dial_up_to(kind).values()]


@cache
def _cells_after(kind: Kind) -> NDArray[np.int16]:
    right, on, sin, cos = np.array([step for _, step in _steps(kind)], np.float32).T
    dx, dy = RIGHT[:, None] - right, AHEAD[:, None] - on
    across, ahead = (
        np.rint(part / CELL).clip(-HALF, HALF) + HALF for part in (dx * cos - dy * sin, dx * sin + dy * cos)
    )
    return np.asarray(across * SIDE + ahead, np.int16)


class Dial:
    """The manoeuvres that a ship would really fly. Each array has a figure for every notch of the printed dial."""

    def __init__(self, kind: Kind, speed: int, stress: int) -> None:
        self.kind, steps = kind, _steps(kind)
        flown = [manoeuvres.as_flown(manoeuvre, stress) for manoeuvre, _ in steps]
        self.notches = [Option(n, *steps[n], after) for n, (_, after) in enumerate(flown)]
        self.options = [
            option
            for option, (really, _) in zip(self.notches, flown, strict=True)
            if really == option.manoeuvre and really.speed <= speed
        ]
        self.stress = np.array([after for _, after in flown], np.float32)
        self.barred = np.array([NEVER * (option not in self.options) for option in self.notches], np.float32)

    @cached_property
    def cells_after(self) -> NDArray[np.int16]:
        """For a thing in each cell, the cell that it is in after each manoeuvre."""
        return _cells_after(self.kind)


dial = lru_cache(maxsize=512)(Dial)


def best(ranked: Iterable[tuple[float, T]], penalty: Callable[[T, float], float]) -> tuple[float, T]:
    """Of candidates with falling estimates, the one whose estimate less its penalty is highest.

    Penalties are slow, so few are worked out. Each is told how much would lose, and may stop counting there.
    """
    candidates = iter(ranked)
    estimate, chosen = next(candidates)
    worth = estimate - penalty(chosen, math.inf)
    for estimate, other in candidates:
        if estimate <= worth:
            break
        if (rival := estimate - penalty(other, estimate - worth)) > worth:
            worth, chosen = rival, other
    return worth, chosen

"""Quick estimates of the damage that one ship could do to another, as tables of the cells round the first."""

import math
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache

import numpy as np

from kit.rulesets.spy_shuttle.bots import lookahead
from kit.rulesets.spy_shuttle.bots.lookahead import AHEAD, RIGHT, Table
from kit.rulesets.spy_shuttle.odds import questions
from kit.rulesets.spy_shuttle.rules import targets
from kit.rulesets.spy_shuttle.rules.ranges import BAND, BANDS
from kit.rulesets.spy_shuttle.rules.ships import ARCS, BASES, Kind, Weapon

SURE, LIKELY, UNSURE = range(3)  # how well a ship's place is known
DOUBTS = (12.0, 45.0, 80.0)  # mm, for each of those
ION_HIT = 1.3  # in points of damage
NO_ACTION = 0.7  # a shot without a token, against one with
TURNING = 0.25  # for each radian that a ship must turn
FAR = 500.0  # mm from the target that cost a point of damage
_FAR = np.hypot(RIGHT, AHEAD)


@cache
def _damage(weapon: Weapon, agility: int, band: int) -> float:
    """A weapon's mean damage at a range, with a focus."""
    if band > min(weapon.ranges, BANDS):
        return 0
    left = questions.through(*targets.pools(weapon, agility, band), questions.Tokens(focus=True))
    return sum(p * (ION_HIT * any(hits) if weapon.ion else sum(hits)) for hits, p in left.items())


def _in_arc(weapon: Weapon, own_size: float, size: float, doubt: float) -> Table:
    """The chance that a base which seems to be in each cell is in a weapon's arc."""
    edge = math.radians(ARCS[own_size] / 2)
    aside = math.cos(edge) * abs(RIGHT) - 0.55 * size
    inside = {
        "front": math.sin(edge) * AHEAD - aside,
        "rear": math.sin(edge) * abs(AHEAD) - aside,
        "wide": AHEAD + 0.55 * size,
        "turret": np.full_like(AHEAD, doubt),
    }[weapon.arc]
    return np.asarray((0.5 + inside / (2 * doubt)).clip(0, 1), np.float32)


@lru_cache(maxsize=512)
def shots(weapons: tuple[Weapon, ...], agility: int, own_size: float, size: float, doubt: float) -> Table:
    """The expected damage of a shot at a base of this size, which will be within `doubt` of each cell."""
    gap, most = _FAR - 0.56 * (own_size + size), np.zeros_like(_FAR)
    bands = [((gap + off) // BAND).clip(0, BANDS).astype(int) for off in (-30, -10, 10, 30)]
    for weapon in weapons:
        by_band = np.array([_damage(weapon, agility, band + 1) for band in range(BANDS + 1)], np.float32)
        blurred = sum(by_band[band] for band in bands) / len(bands)
        most = np.maximum(most, blurred * _in_arc(weapon, own_size, size, doubt))
    return np.asarray(most * (gap > -10), np.float32)


class Guns:
    """One kind of ship's weapons, against targets of one agility and size."""

    def __init__(self, kind: Kind, weapons: tuple[Weapon, ...], agility: int, size: float) -> None:
        self.kind = kind
        self.shots = [shots(weapons, agility, BASES[kind], size, doubt) for doubt in DOUBTS]
        self.shot: list[Sequence[float]] = [table.data for table in self.shots]  # quicker for one cell

    @cached_property
    def chase(self) -> Table:
        """How well placed it is for a target that will be in each cell next round: unstressed, and then stressed.

        That is the best shot that one more move would give, less something for being far off or facing away.
        """
        astray = TURNING * np.arctan2(abs(RIGHT), AHEAD - 60) + _FAR / FAR
        layers = []
        for stress in (0, 1):
            dial = lookahead.dial(self.kind, 5, stress)
            keeps = np.where(dial.stress, NO_ACTION, 1).astype(np.float32)
            layers.append((self.shots[LIKELY][dial.cells_after] * keeps - dial.barred).max(axis=1) - astray)
        return np.concatenate(layers, dtype=np.float32)


guns = lru_cache(maxsize=256)(Guns)

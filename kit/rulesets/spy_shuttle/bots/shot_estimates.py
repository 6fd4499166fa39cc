"""Quick estimates of the damage that one ship could do to another, by range and arc."""

import math
from collections.abc import Callable
from functools import cache

from kit.rulesets.spy_shuttle.bots.lookahead import Pose
from kit.rulesets.spy_shuttle.odds import questions
from kit.rulesets.spy_shuttle.rules import targets
from kit.rulesets.spy_shuttle.rules.ranges import BAND, BANDS
from kit.rulesets.spy_shuttle.rules.ships import ARCS, SMALL, Weapon

# For each STEP of range: the damage that a ship does in any direction, and how much more it does in its
# front arc, in a rear arc, and in the rest of a wide arc.
Guns = tuple[tuple[float, float, float, float], ...]
Scorer = Callable[[Pose, int], float]  # how well placed a ship is for the next round, given its stress

STEP, STEPS = 20, 17
# The direction of an arc's edge, roughly. A large base's arc is taken to be a small one's.
ARC_SIN, ARC_COS = (round(part(math.radians(ARCS[SMALL] / 2)), 2) for part in (math.sin, math.cos))
ION_HIT = 1.3  # in points of damage
NEXT_ROUND = 0.7  # a shot next round, against one now
ON_ITS_TAIL = 0.5  # for flying the same way as a target at full speed
TURNING = 0.25  # for each radian that a ship must turn
FAR = 500.0  # mm from the target that cost a point of damage


def _damage(weapon: Weapon, agility: int, band: int) -> float:
    """A weapon's mean damage at a range, with a focus."""
    if band > min(weapon.ranges, BANDS):
        return 0
    left = questions.through(*targets.pools(weapon, agility, band), questions.Tokens(focus=True))
    return sum(p * (ION_HIT * any(hits) if weapon.ion else sum(hits)) for hits, p in left.items())


@cache
def guns(weapons: tuple[Weapon, ...], agility: int) -> Guns:
    def blurred(some: list[Weapon], gap: int) -> float:
        bands = [max(0, int((gap + off * STEP) // BAND)) + 1 for off in (-1, 0, 1, 2)]
        return sum(max((_damage(gun, agility, band) for gun in some), default=0) for band in bands) / 4

    def step(gap: int) -> tuple[float, float, float, float]:
        all_round = blurred([gun for gun in weapons if gun.turret], gap)
        rear, wide = (
            blurred([gun for gun in weapons if gun.arc in (arc, "turret")], gap) for arc in ("rear", "wide")
        )
        return all_round, blurred(list(weapons), gap) - all_round, rear - all_round, wide - all_round

    return tuple(step(n * STEP) for n in range(STEPS))


def _share(inside: float, doubt: float) -> float:
    """The chance of being in an arc, for a base that seems to be this far inside it."""
    return 0 if inside <= -doubt else 1 if inside >= doubt else 0.5 + inside / (2 * doubt)


def shot(mine: Guns, own: Pose, other: Pose, own_size: float, size: float, doubt: float) -> float:
    """The expected damage of a shot at a base of this size, which will be within `doubt` of `other`."""
    x, y, sin, cos = own
    dx, dy = other[0] - x, other[1] - y
    gap = math.hypot(dx, dy) - 0.56 * (own_size + size)
    if not -10 < gap < STEP * STEPS:
        return 0
    all_round, front, rear, wide = mine[int(gap / STEP)]
    ahead, aside = dx * sin + dy * cos, ARC_COS * abs(dx * cos - dy * sin) - 0.55 * size
    more = front * _share(ARC_SIN * ahead - aside, doubt)
    if rear:
        more = max(more, rear * _share(-ARC_SIN * ahead - aside, doubt))
    if wide:
        more = max(more, wide * _share(ahead + 0.55 * size, doubt))
    return all_round + more


def chase(mine: Guns, now: Pose, then: Pose, size: float, priority: float) -> Scorer:
    """A function that scores a position for next round's shot at a target that goes from `now` to `then`."""
    x, y, sin, cos = then
    worth, tail = NEXT_ROUND * priority, ON_ITS_TAIL * math.dist(now[:2], (x, y)) / 200
    closed = 170 + size / 2  # by that move

    def next_round(at: Pose, stress: int) -> float:
        x0, y0, s, c = at
        dx, dy = x - x0, y - y0
        far, off = math.hypot(dx, dy), math.atan2(abs(dx * c - dy * s), dx * s + dy * c - 60)
        total, step = -TURNING * off - far / FAR, int((far - closed) / STEP)
        if step < STEPS:
            all_round, in_arc, rear, wide = mine[step if step > 0 else 0]
            if off > 0.9:  # it takes a hard turn, or a K-turn if it has no stress
                in_arc *= max(0 if stress else 0.3, 1 - (off - 0.9) / 1.1)
                in_arc = max(in_arc, wide if off < 2 else rear / 2)
            total += all_round + in_arc + tail * (s * sin + c * cos)
        return worth * total

    return next_round

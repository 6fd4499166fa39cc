"""Where a ship may start, and the first free place that is (S4, S5)."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from kit.rules import geometry
from kit.rulesets.spy_shuttle.rules import ranges, templates
from kit.rulesets.spy_shuttle.rules.ships import LARGE, SMALL
from kit.rulesets.spy_shuttle.rules.templates import Base
from kit.rulesets.spy_shuttle.settings import EMPIRE, ShuttleSettings

STEP = 10  # mm between the places that are tried


def shuttles_place(settings: ShuttleSettings) -> Base:
    return Base((LARGE / 2, settings.depth / 2), 90, LARGE)


@lru_cache(maxsize=1024)
def escorts_gap(settings: ShuttleSettings, escort: Base, shuttle: Base) -> tuple[float, bool]:
    """How far an escort is from the shuttle, and whether that is near enough (S4)."""
    gap = ranges.how_far(escort.shape, shuttle.shape, settings.within_range == "wholly")
    return gap, geometry.within(gap, settings.escort_range * ranges.BAND)


def _in_range(settings: ShuttleSettings, escort: Base) -> bool:
    return escorts_gap(settings, escort, shuttles_place(settings))[1]


def _escorts_places(settings: ShuttleSettings, size: float, tight: bool) -> Iterator[Base]:
    """Legal places for an escort: spaced out beside the shuttle's lane, then anywhere. `tight` leaves no gaps."""
    spaced = {
        SMALL: [(x, y) for x in (20, 65, 110, 155) for y in (85, -85)],
        LARGE: [(x, y) for y in (100, 165) for x in (40, 130) for y in (y, -y)],
    }
    half, reach = int(size / 2), int(ranges.BAND + (LARGE + size) / 2)
    packed = [
        (x, y) for x in range(half, reach + int(LARGE / 2), STEP) for y in range(-reach, reach + 1, STEP)
    ]
    packed.sort(key=lambda at: (at[0], abs(at[1]) if at[0] <= LARGE else at[1]))
    for x, y in packed if tight else (*spaced[size], *packed):
        if _in_range(settings, base := Base((x, settings.depth / 2 + y), 90, size)):
            yield base


def _rebels_places(settings: ShuttleSettings, size: float) -> Iterator[Base]:
    edge = int(settings.depth / 2)
    for y in (*range(60, edge, 60 if size == SMALL else 110), *range(0, edge, STEP)):
        for sign in (1, -1):
            yield Base((settings.width / 2, settings.depth / 2 + y * sign), 270, size)


def free_place(
    settings: ShuttleSettings, side: str, size: float, others: Sequence[Base], tight: bool = False
) -> Base | None:
    places = _escorts_places(settings, size, tight) if side == EMPIRE else _rebels_places(settings, size)
    free = (base for base in places if not any(map(base.overlaps, others)))
    return next((base for base in free if base.on_table(settings.width, settings.depth)), None)


def nearest_place(settings: ShuttleSettings, side: str, size: float, others: Sequence[Base]) -> Base:
    """A legal place if one is free, and otherwise as near as other ships allow."""
    if free := free_place(settings, side, size, others):
        return free
    wanted = free_place(settings, side, size, ()) or shuttles_place(settings)
    return templates.cleared(wanted, others, settings.width, settings.depth)

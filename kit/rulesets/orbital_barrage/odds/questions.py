"""Orbital Barrage's exact odds."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Annotated

import numpy as np
from pydantic import Field

from kit.analysis.odds import Odds
from kit.analysis.questions import exact, last_turn, question
from kit.core.errors import KitError
from kit.rules import geometry, plane
from kit.rules.dice import d, totals
from kit.rules.geometry import Point
from kit.rules.position import Layout, Terrain
from kit.rules.scatter import Floats, chance_covered, chance_of_each_group
from kit.rulesets.antares.rules import base_game
from kit.rulesets.antares.rules.squad import Squad
from kit.rulesets.orbital_barrage.rules import grid, meteors
from kit.rulesets.orbital_barrage.settings import DEFENDER, BarrageSettings, Weight
from kit.rulesets.orbital_barrage.state import Meteor, Trooper

MOST_MODELS = 200
CELL = 0.5  # inches, for maps


class BarrageOdds:
    """The public questions, which a program reaches as `scenario.odds`."""

    def __init__(self, settings: BarrageSettings) -> None:
        self._settings = settings

    @question
    def strike(
        self,
        meteor: Weight,
        aim: Point | str,
        models: Annotated[Sequence[Point], Field(min_length=1, max_length=MOST_MODELS)],
        base_mm: Annotated[float, Field(ge=0, le=200)] = 25,
    ) -> Odds[int]:
        """Hits on one unit, with no other unit near. 0 is a miss."""
        offsets = np.subtract(models, grid.find(self._settings, aim))
        reach = meteors.reach(self._settings, meteor, geometry.base_radius(base_mm))
        struck = float(chance_covered(offsets, reach, rings(self._settings)))
        hits = Odds([(False, 1 - struck), (True, struck)])
        return hits.then(
            lambda hit, dice: meteors.roll_hits(self._settings, meteor, dice) if hit else 0
        ).named(f"Hits from a {meteor} meteor")

    def game_length(self) -> Odds[int]:
        """The chance that each turn is the last."""
        return last_turn(self._settings.length)


def rings(settings: BarrageSettings) -> Mapping[int, float]:
    """The chance of each distance that a meteor can scatter."""
    return totals(d(settings.scatter), 1)


@lru_cache(maxsize=64)
def strike(settings: BarrageSettings, meteor: Meteor, unit: Squad) -> Odds[int]:
    return BarrageOdds(settings).strike(meteor.weight, meteor.aim, unit.models, unit.base_mm)


def total_hits(settings: BarrageSettings, falling: Iterable[Meteor], unit: Squad) -> Odds[int]:
    """Hits from all of these meteors, on a unit that shares them with no other."""
    hits: Odds[int] = Odds([(0, 1.0)])
    for more in (strike(settings, meteor, unit) for meteor in falling):
        hits = Odds((a + b, p * q) for a, p in hits.items() for b, q in more.items())
    return hits


def chance_struck(settings: BarrageSettings, falling: Iterable[Meteor], unit: Squad) -> float:
    """The chance that at least one of these meteors strikes the unit."""
    return 1 - float(np.prod([strike(settings, meteor, unit)[0] for meteor in falling]))


def losses(
    settings: BarrageSettings, falling: Iterable[Meteor], unit: Squad, terrain: Iterable[Terrain]
) -> Odds[int]:
    """Models lost by a unit that shares no hits, and whose cover stays as it is."""
    lost: Odds[int] = Odds([(0, 1.0)])
    for meteor in falling:
        save = sum(meteors.save_parts(settings, meteor.weight, unit, terrain).values())
        hits = strike(settings, meteor, unit)
        lost = Odds(
            (before + more, p * q * r)
            for before, p in lost.items()
            for taken, q in hits.items()
            for more, r in _lost(taken, len(unit.models) - before, save).items()
        )
    return lost.named("Models lost")


@lru_cache(maxsize=4096)
def _lost(hits: int, models: int, save: int) -> Odds[int]:
    return exact(lambda dice: base_game.models_lost(hits, models, save, dice))


def cells(settings: BarrageSettings) -> Floats:
    width, depth = settings.width, settings.depth
    return plane.cell_centres(width, depth, round(width / CELL), round(depth / CELL))


def danger_map(settings: BarrageSettings, falling: Iterable[Meteor], unit: Squad) -> Floats:
    """For each cell, the chance that the unit is struck if it stands there in its present shape."""
    shape = tuple((round(x, 4), round(y, 4)) for x, y in geometry.centred(unit.models, (0, 0)))
    rows, columns = cells(settings).shape[:2]
    cell = settings.width / columns, settings.depth / rows
    safe = np.ones((rows, columns))
    for meteor in falling:
        (column, x), (row, y) = divmod(meteor.aim[0], cell[0]), divmod(meteor.aim[1], cell[1])
        around = _danger_around(
            settings, (x, y), cell, meteors.reach(settings, meteor.weight, unit.radius), shape
        )
        # Cells beyond the patch read its rim, which is safe.
        up, across = (
            np.clip(np.arange(count) - int(aimed) + len(around) // 2, 0, len(around) - 1)
            for count, aimed in ((rows, row), (columns, column))
        )
        safe *= 1 - around[np.ix_(up, across)]
    return 1 - safe


@lru_cache(maxsize=64)
def _danger_around(
    settings: BarrageSettings, aim: Point, cell: Point, reach: float, shape: tuple[Point, ...]
) -> Floats:
    """A square patch of the danger map. `aim` is within its middle cell, so grid points can share a patch."""
    furthest = settings.scatter + reach + np.linalg.norm(shape, axis=-1).max()
    half = math.ceil(furthest / min(cell)) + 1
    side = 2 * half + 1
    offsets = plane.cell_centres(side * cell[0], side * cell[1], side, side) - np.multiply(half, cell) - aim
    near = np.linalg.norm(offsets, axis=-1) <= furthest
    danger = np.zeros(near.shape)
    danger[near] = chance_covered(offsets[near][:, None, :] + shape, reach, rings(settings))
    return danger


@lru_cache(maxsize=256)
def _hits_by_rank(settings: BarrageSettings, weight: Weight, struck: int) -> tuple[Odds[int], ...]:
    """The hits on the nearest struck unit, the next nearest, and so on."""
    shares = exact(
        lambda dice: meteors.shares(settings, meteors.roll_hits(settings, weight, dice), struck, dice)
    )
    return tuple(Odds((share[rank], p) for share, p in shares.items()) for rank in range(struck))


def aim_values(
    settings: BarrageSettings, weight: Weight, layout: Layout[Trooper]
) -> dict[str, tuple[float, float]]:
    """For each grid point, the attackers and the defenders that one meteor can expect to kill."""
    units = layout.standing()
    if sum(len(unit.models) for unit in units) > MOST_MODELS:
        raise KitError(f"This question takes up to {MOST_MODELS} models on the table.")
    models = [np.array(unit.models) for unit in units]
    reaches = [meteors.reach(settings, weight, unit.radius) for unit in units]
    saves = [sum(meteors.save_parts(settings, weight, unit, layout.terrain).values()) for unit in units]

    @lru_cache(maxsize=4096)
    def killed(unit: int, rank: int, struck: int) -> float:
        hits = _hits_by_rank(settings, weight, struck)[rank]
        return sum(p * _lost(taken, len(models[unit]), saves[unit]).mean for taken, p in hits.items())

    values = {}
    for name, aim in grid.points(settings).items():
        dead: defaultdict[bool, float] = defaultdict(float)
        for group, chance in chance_of_each_group(
            [m - aim for m in models], reaches, rings(settings)
        ).items():
            for rank, unit in enumerate(group):
                dead[units[unit].side == DEFENDER] += chance * killed(unit, rank, len(group))
        values[name] = dead[False], dead[True]
    return values

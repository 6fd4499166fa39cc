"""The best blend of choices in a zero-sum game, by linear programming."""

from collections.abc import Sequence
from typing import NamedTuple

import highspy
import numpy as np
from numpy.typing import ArrayLike

from kit.rules.scatter import Floats

RESAMPLES, LEAST_SHARE = 100, 0.05


class Blends(NamedTuple):
    rows: Floats
    columns: Floats
    value: float


def _solved(table: Floats, parts: ArrayLike) -> Blends:
    """Each part has a value, which none of its columns may hold the blend below. The duals are the columns' blend."""
    rows, columns = table.shape
    member = np.equal.outer(parts, np.unique(parts))
    values, endless, program = member.shape[1], highspy.kHighsInf, highspy.Highs()
    program.silent()
    program.addVars(rows + values, np.repeat([0, -endless], [rows, values]), np.full(rows + values, endless))
    program.changeColsCost(values, np.arange(rows, rows + values), np.full(values, -1.0))
    limits = np.block([[table.T, -1.0 * member], [np.ones(rows), np.zeros(values)]])
    limit, variable = np.nonzero(limits)
    low, high = np.append(np.zeros(columns), 1), np.append(np.full(columns, endless), 1)
    starts = np.searchsorted(limit, range(columns + 1))
    program.addRows(columns + 1, low, high, len(limit), starts, variable, limits[limit, variable])
    program.run()
    found = program.getSolution()
    shares, duals = np.maximum(found.col_value[:rows], 0), np.maximum(found.row_dual[:columns], 0)
    return Blends(shares, duals, sum(found.col_value[rows:]) + 0)


def solve(payoffs: ArrayLike) -> tuple[list[float], float]:
    """In a zero-sum game, the blend of rows that guarantees the most, and how much that is."""
    table = np.asarray(payoffs, dtype=float)
    rows, _, value = _solved(table, np.zeros(table.shape[1]))
    return rows.tolist(), value


def _evened(shares: Floats, lines: Floats) -> Floats:
    """The shares, with choices that pay just the same given equal ones."""
    alike = np.unique(lines.round(9) + 0, axis=0, return_inverse=True)[1].ravel()
    return np.asarray((np.bincount(alike, shares) / np.bincount(alike))[alike], dtype=float)


def both(table: Floats, parts: Sequence[int]) -> Blends:
    """Both sides' best blends. The opponent takes one column of each part, and their payoffs add up."""
    rows, columns, value = _solved(table, parts)
    return Blends(_evened(rows, table), _evened(columns, np.column_stack([table.T, parts])), value)


def guaranteed(table: Floats, parts: Sequence[int]) -> Floats:
    """What each row gets against an opponent who knows it."""
    worst = [table[:, np.equal(parts, part)].min(axis=1) for part in set(parts)]
    return np.asarray(np.sum(worst, axis=0), dtype=float)


def steadied(games: Floats, seed: int) -> tuple[Floats, Floats]:
    """Both blends, from a payoff for each row, column and game.

    One solution would follow the luck of those games, so this is the mean of many, each of a resample of them.
    A side whose choices differ by no more than luck takes each as often.
    """
    rng, (_, columns, count) = np.random.default_rng(seed), games.shape
    draws = rng.multinomial(count, np.full(count, 1 / count), RESAMPLES) / count
    means, tables = games.mean(axis=-1), [games @ draw for draw in draws]
    found = [both(table, [0] * columns) for table in tables]

    def blend(axis: int, solutions: Sequence[Floats]) -> Floats:
        luck = np.quantile([(table - means).var(axis=axis).mean() for table in tables], 0.95)
        if means.var(axis=axis).mean() <= luck * count / (count - 1):
            return np.full(means.shape[axis], 1 / means.shape[axis])
        return _pruned(solutions)

    return blend(0, [each.rows for each in found]), blend(1, [each.columns for each in found])


def _pruned(blends: Sequence[Floats]) -> Floats:
    mean = np.mean(blends, axis=0)
    kept: Floats = np.where(mean >= min(LEAST_SHARE, mean.max() / 2), mean, 0)
    return kept / float(kept.sum())

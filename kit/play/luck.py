"""Each side's dice in one game, against their expectation."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kit.analysis.pools import pool_chances
from kit.play.game import Game
from kit.rules.dice import NOBODY, Die
from kit.rules.table_dice import Pool, Roll

UNTOLD = "untold"  # in place of a side: the kit does not know whose roll it was
# A result is a little out, unusual or very unusual if it, or one further out, has at most this chance.
LIMITS = (0.1, 0.025, 0.001)


@dataclass(frozen=True)
class Luck:
    """All of one side's rolls of one kind. The chances are exact, for the same dice thrown again."""

    side: str  # or NOBODY, or UNTOLD
    kind: str
    good: str  # "high", "low", or "" if neither is known to be
    dice: int
    rolled: int
    expected: float
    at_least: float
    at_most: float
    usual: tuple[int, int]  # the results that are ordinary

    @property
    def high(self) -> bool:
        return self.rolled > self.expected

    @property
    def chance(self) -> float:
        """The chance of this result, or of one further from the expectation on the same side."""
        return self.at_least if self.high else self.at_most

    @property
    def rarity(self) -> int:
        """How unusual it is, from 0 (ordinary) to 3."""
        return sum(self.chance <= limit + 1e-12 for limit in LIMITS)

    @property
    def way(self) -> str:
        if not self.good:
            return "high" if self.high else "low"
        return "lucky" if self.high == (self.good == "high") else "unlucky"

    @property
    def verdict(self) -> str:
        return ("Ordinary", "A little {}", "Unusually {}", "Remarkably {}")[self.rarity].format(self.way)


@dataclass(frozen=True)
class LuckReport:
    rows: tuple[Luck, ...]  # in the order that each kind was first rolled
    typed: int  # throws of real dice
    throws: int
    directions: int  # which are neither high nor low
    unknown: int  # throws saved with neither a pool nor numbered faces


def luck_report(game: Game) -> LuckReport:
    """Each side's luck, undone steps apart. Until the game is over, steps with secret dice are left out."""
    pools: defaultdict[tuple[str, str, str], list[Pool]] = defaultdict(list)
    rolls: list[Roll] = []
    for record in (step.record for step in game.steps):
        if not game.over and any(line.secret_to for line in record.log):
            continue
        rolls += record.dice
        for roll in record.dice:
            if pool := roll.pool or _from_faces(roll):
                side = (pool.by or record.side) if pool.kind else None
                side = side if side in (*game.scenario.sides, NOBODY) else UNTOLD
                pools[str(side), pool.kind or f"Other rolls of the {roll.die}", pool.good].append(pool)
    directions = sum(roll.bearing is not None for roll in rolls)
    return LuckReport(
        rows=tuple(_luck(*key, thrown) for key, thrown in pools.items()),
        typed=sum(roll.typed for roll in rolls),
        throws=len(rolls),
        directions=directions,
        unknown=len(rolls) - directions - sum(map(len, pools.values())),
    )


def _from_faces(roll: Roll) -> Pool | None:
    """A pool for a throw that was saved without one: its numbered faces, added up."""
    faces = [face for face in roll.faces if isinstance(face, int)]
    if not faces or not (named := re.fullmatch(r"D([1-9]\d{0,2})", roll.die)):
        return None
    die = Die(tuple(range(1, int(named[1]) + 1)))
    return Pool.thrown(die, len(faces), sum(faces), f"{roll.die} faces, added up", UNTOLD, "")


def _luck(side: str, kind: str, good: str, pools: Sequence[Pool]) -> Luck:
    dice: Counter[Die] = Counter()
    for pool in pools:
        dice[Die(pool.worth, pool.explodes)] += pool.dice
    chances = np.ones(1)  # of each total, from 0
    for die, count in dice.items():
        chances = np.convolve(chances, pool_chances(die, count))
    rolled = sum(pool.score for pool in pools)
    up_to, from_on = chances.cumsum(), chances[::-1].cumsum()[::-1]
    usual = np.flatnonzero(np.minimum(up_to, from_on) > LIMITS[0] + 1e-12)
    return Luck(
        side,
        kind,
        good,
        dice=dice.total(),
        rolled=rolled,
        expected=round(float(chances @ np.arange(len(chances))), 9),
        at_least=float(chances[rolled:].sum()),
        at_most=float(chances[: rolled + 1].sum()),
        usual=(int(usual[0]), int(usual[-1])),
    )

"""The referee's dice: typed from real ones or rolled by the kit, and recorded."""

from collections import deque
from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from pydantic import Field, NonNegativeInt

from kit.core import words
from kit.core.errors import KitError
from kit.core.frozen import Frozen
from kit.rules.dice import Dice, Die
from kit.rules.geometry import Point
from kit.rules.typed_dice import read_bearing, read_faces

ROLL = "roll"  # in place of typed faces: the kit rolls this one


class Pool(Frozen):
    """A throw's dice and score, for the report on luck. `Dice.roll` explains the first three fields."""

    kind: str
    by: str
    good: str
    dice: int = Field(ge=0)  # 0 for the extra dice that an earlier pool earned
    worth: tuple[NonNegativeInt, ...] = Field(min_length=1)  # what each face scores
    explodes: bool
    score: int

    @classmethod
    def thrown(cls, die: Die, dice: int, total: int, kind: str, by: str, good: str) -> "Pool":
        worth, score = tuple(map(die.score, die.values)), die.score(total)
        return cls.of(kind=kind, by=by, good=good, dice=dice, worth=worth, explodes=die.explodes, score=score)


class Roll(Frozen):
    """One throw: a pool's faces and their worth, or a direction."""

    why: str
    typed: bool
    die: str = ""
    faces: tuple[int | str, ...] = ()
    total: int = 0
    bearing: float | None = None
    pool: Pool | None = None  # a direction has none, and a save may leave it out


class Scattered(NamedTuple):
    """Where a throw sent something, and the radius of its template if it has one."""

    start: Point
    end: Point
    radius: float = 0


class DiceNeeded(KitError):
    """The typed dice ran out. Give these too, and the action runs again from the start."""

    def __init__(self, why: str, die: Die | None = None, count: int = 1, origin: Point | None = None) -> None:
        super().__init__(why, die, count, origin)
        self.why, self.die, self.count, self.origin = why, die, count, origin
        self.so_far: tuple[str, ...] = ()  # what the dice before these led to
        self.sketch: tuple[Scattered, ...] = ()  # and how that looks

    def __str__(self) -> str:
        needs = f"roll {self.count} × {self.die.name}" if self.die else "which way does the die point?"
        return f"{self.why}: {needs}"


class TableDice:
    """Answers each throw from `typed`, in order. With none given, the kit rolls them all."""

    def __init__(self, seed: str, typed: Iterable[str] | None = None) -> None:
        self._seed = seed
        self._typed = None if typed is None else deque(typed)
        self.rolls: list[Roll] = []

    def roll(self, die: Die, count: int, why: str, kind: str = "", by: str = "", good: str = "") -> int:
        return self._throw(die, count, why, (kind, by, good))

    def _throw(self, die: Die, count: int, why: str, about: tuple[str, str, str], extra: bool = False) -> int:
        if count == 0:
            return 0
        if (text := self._next(DiceNeeded(why, die, count))) is None:
            random = self._random()
            faces = tuple(1 + int(random.random() * die.sides) for _ in range(count))
        else:
            faces = read_faces(text, die, count)
        total = sum(die.values[face - 1] for face in faces)
        shown = tuple(die.symbols[face - 1] if die.symbols else face for face in faces)
        pool = Pool.thrown(die, 0 if extra else count, total, *about)
        self.rolls.append(
            Roll(why=why, typed=text is not None, die=die.name, faces=shown, total=total, pool=pool)
        )
        again = faces.count(die.sides) if die.explodes else 0
        return total + self._throw(die, again, why.removesuffix(", extra dice") + ", extra dice", about, True)

    def bearing(self, why: str, origin: Point) -> float:
        text = self._next(DiceNeeded(why, origin=origin))
        bearing = 360 * self._random().random() if text is None else read_bearing(text)
        self.rolls.append(Roll(why=why, typed=text is not None, bearing=bearing))
        return bearing

    def check_all_used(self) -> None:
        if self._typed:
            used = words.count(len(self.rolls), "roll")
            raise KitError(f"This action takes {used}, but you gave {len(self.rolls) + len(self._typed)}.")

    def _next(self, needed: DiceNeeded) -> str | None:
        if self._typed is None:
            return None
        if not self._typed:
            raise needed
        text = self._typed.popleft()
        return None if text.strip().lower() == ROLL else text

    def _random(self) -> Random:
        # Only a throw's place in the game decides it, so no undo, edit or new name leads to a better one.
        return Random(f"{self._seed}/{len(self.rolls)}")


class NotedDice:
    """Records another source's throws. A simulated pool has a total, but no faces."""

    def __init__(self, source: Dice) -> None:
        self._source = source
        self.rolls: list[Roll] = []

    def roll(self, die: Die, count: int, why: str, kind: str = "", by: str = "", good: str = "") -> int:
        total = self._source.roll(die, count, why)
        if count:
            pool = Pool.thrown(die, count, total, kind, by, good)
            self.rolls.append(Roll(why=why, typed=False, die=die.name, total=total, pool=pool))
        return total

    def bearing(self, why: str, origin: Point) -> float:
        bearing = self._source.bearing(why, origin)
        self.rolls.append(Roll(why=why, typed=False, bearing=bearing))
        return bearing

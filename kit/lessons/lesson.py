"""Lessons, described as data: a position, one task, and a way for the rules to mark the answer."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any, Generic, NamedTuple

from kit.core import words
from kit.core.errors import KitError, Refusal
from kit.display.charts import Chart
from kit.display.prompts import Number, Pick, Spot, Ticks
from kit.display.scene import Scene, Shape
from kit.rules.actions import E, Move, P, S
from kit.rules.geometry import Point
from kit.rules.referee import TABLE, Referee, may_see
from kit.rules.settings import Settings
from kit.rules.table_dice import TableDice

Answers = Mapping[str, Any]  # by the name of each ask
CLOSE = 8  # percentage points within which a guess at the odds is right


@dataclass(frozen=True)
class Mark:
    """Whether an answer is right, and why. `shapes` show it on the table."""

    right: bool
    why: str
    rule: str
    shapes: tuple[Shape, ...] = ()
    chart: Chart | None = None
    scene: Scene | None = None  # the table afterwards, if the answer changed it


@dataclass(frozen=True)
class Lesson:
    """A Pick is shown as buttons, and starts with "" for none. Tapping a piece ticks or picks its name."""

    title: str
    rules: tuple[str, ...]  # the numbered rules that it teaches
    teaches: str
    task: str
    scene: Callable[[Answers], Scene]
    asks: tuple[Number | Pick | Spot | Ticks, ...]
    mark: Callable[[Answers], Mark]
    hints: tuple[str, ...]
    solution: Answers  # one right answer, for "Show me"
    drags: Mapping[str, str] = field(default_factory=dict)  # each piece that moves, and the Spot that it sets
    focus: tuple[Point, float] | None = None  # as a scene's

    @property
    def start(self) -> dict[str, Any]:
        return {ask.name: ask.value for ask in self.asks}

    @property
    def is_a_guess(self) -> bool:
        return [ask.name for ask in self.asks] == ["guess"]


@dataclass(frozen=True)
class Syllabus(Generic[S, E]):
    lessons: tuple[Callable[[S, E], Lesson], ...]
    drill: Callable[[S, E, Random], Lesson]  # a fresh position, for the scenario's main skill


class Tried(NamedTuple, Generic[P]):
    state: P  # as it was, if the action was refused
    said: str  # what everybody is told
    refusal: Mark | None


def tried(
    settings: Settings, state: P, move: Move, dice: Iterable[str] = (), seen_by: str = TABLE
) -> Tried[P]:
    """Put an action to the referee, with these dice."""
    source = TableDice("lesson", dice)
    ref = Referee(settings, source, source.rolls)
    try:
        after = move.action(state, ref, **move.args)
    except Refusal as refusal:
        return Tried(state, "", Mark(False, refusal.text, refusal.rule))
    return Tried(after, " ".join(line.text for line in ref.lines if may_see(seen_by, line.secret_to)), None)


def guess(label: str = "Your guess (%)", start: int = 50) -> Number:
    return Number("guess", label, start, 0, 100, slider=True)


def guessed(answers: Answers, chance: float) -> tuple[bool, str]:
    """Whether a guess at the odds is close, and a sentence that gives them."""
    off = answers["guess"] - 100 * chance
    verdict = "close enough" if abs(off) <= CLOSE else "too high" if off > 0 else "too low"
    return abs(off) <= CLOSE, f"It is {words.percent(chance)}, so {answers['guess']:g}% is {verdict}."


def require_answered(lesson: Lesson, answers: Answers) -> None:
    for ask in lesson.asks:
        value = answers[ask.name]
        if isinstance(ask, Pick) and value not in ask.options:
            raise KitError("Choose an answer first.")
        if isinstance(ask, Number) and not (
            ask.low <= value <= ask.high and (value == int(value) or not ask.whole)
        ):
            raise KitError(
                f"{ask.label}: give a {'whole number' if ask.whole else 'number'} from {ask.low:g} to {ask.high:g}."
            )
        if isinstance(ask, Spot) and not all(abs(part) <= 10_000 for part in value):
            raise KitError(f"{ask.label}: that is far off the table.")

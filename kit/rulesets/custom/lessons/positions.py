"""Setting out a lesson's table, and the two commonest kinds of task."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

from kit.core.errors import KitError
from kit.display import drawing
from kit.display.prompts import Pick, Spot
from kit.display.scene import Area, Disc, Path, Scene, Shape
from kit.lessons.lesson import Answers, Lesson, Mark, Tried, tried
from kit.rules import forces
from kit.rules.actions import Move
from kit.rules.geometry import Point
from kit.rulesets.custom.mission import Mission
from kit.rulesets.custom.parts.block import TABLE_RULE, Block
from kit.rulesets.custom.screen import examples, wording
from kit.rulesets.custom.screen.scene import scene
from kit.rulesets.custom.settings import MissionSettings
from kit.rulesets.custom.state import Battle, Forces, Troop

MOST_WORDS = 65  # that a lesson teaches


@dataclass(frozen=True)
class Topic:
    """What one lesson is made from. Its task is about the first of `blocks`."""

    settings: MissionSettings
    example: Forces
    blocks: Sequence[Block]
    also: tuple[str, ...] = ()  # rules that its table shows
    seed: int = 1

    @property
    def mission(self) -> Mission:
        return self.settings.mission

    @property
    def rule(self) -> str:
        return self.rules[0]

    @property
    def rules(self) -> tuple[str, ...]:
        return (*map(self.mission.rule, self.blocks), *self.also) or (TABLE_RULE,)

    @property
    def teaches(self) -> str:
        return wording.summary(self.mission, self.blocks, MOST_WORDS)

    @cached_property
    def deployed(self) -> Battle:
        """The example's game at deployment. Every lesson with the same seed has the same one."""

        def made() -> Battle:
            return examples.set_up_until(self.settings, self.example, Random(self.seed))

        return self.mission.kept(("lesson table", self.example), made) if self.seed == 1 else made()

    def drawn(self, table: Battle, dragged: Mapping[str, Point] | None = None) -> Scene:
        return scene(self.settings, forces.stood_at(table, dragged or {}), tray=False)

    def unmarked(self, table: Battle) -> Scene:
        """The table without the colours that say who holds what."""
        shown, plain = self.drawn(table), list[Shape]()
        for shape in shown.shapes:
            tells = isinstance(shape, Disc | Area) and shape.role in ("range", "marker")
            plain.append(replace(shape, side=None) if tells else shape)
        return replace(shown, shapes=tuple(plain))

    def tried(self, table: Battle, move: Move, dice: Iterable[str] = ()) -> Tried[Battle]:
        """As a lesson's `tried`, with what cannot be done at all marked as wrong too."""
        try:
            return tried(self.settings, table, move, dice)
        except KitError as error:
            return Tried(table, "", Mark(False, str(error), self.rule))

    def picking(
        self,
        title: str,
        task: str,
        shown: Scene,
        options: Mapping[str, str],
        right: Mark,
        answer: str,
        hint: str,
        teaches: str = "",
    ) -> Lesson:
        """A question with a few answers. `right` explains the one that the rules gave."""
        return Lesson(
            title,
            self.rules,
            teaches or self.teaches,
            task,
            lambda _: shown,
            (Pick("answer", "Your answer", "", options),),
            lambda answers: replace(right, right=answers["answer"] == answer),
            (hint,),
            {"answer": answer},
        )

    def dragging(
        self,
        title: str,
        task: str,
        table: Battle,
        unit: Troop,
        mark: Callable[[Point], Mark],
        hint: str,
        to: Point,
    ) -> Lesson:
        """One unit to drag. `to` is a right place for it."""

        def shown(answers: Answers) -> Scene:
            return self.drawn(table, {unit.name: answers["to"]})

        return Lesson(
            title,
            self.rules,
            self.teaches,
            task,
            shown,
            (Spot("to", unit.name, unit.centre),),
            lambda answers: mark(answers["to"]),
            (hint,),
            {"to": to},
            {drawing.unit_piece(unit.name): "to"},
        )


def far_from(chance: float) -> int:
    """Where a guess's slider starts, so that leaving it alone is wrong."""
    return 50 if abs(chance - 0.5) > 0.1 else 10


def outlined(shapes: Iterable[Shape]) -> tuple[Shape, ...]:
    """Areas and lines, as the green outline of where something may go."""
    found = (
        Path((*shape.outline, shape.outline[0]), "clear") if isinstance(shape, Area) else shape
        for shape in shapes
    )
    return tuple(replace(shape, role="clear") for shape in found if isinstance(shape, Path))
